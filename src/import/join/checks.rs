//! What is missing from the joined inputs, and what would mislead.

use super::pieces::Pieces;
use crate::import::ImportSummary;
use crate::import::formats::NOT_PER_TEST;
use crate::import::part::FirstTestOnly;
use crate::import::recipes::{PYTEST_COV, SEE_RECIPES};
use crate::spectrum::{Outcome, Renumbering, Rerun, Row, Shard, Spectrum, Test};
use crate::words::{agree, count, here, some_of};
use crate::{Diagnostic, Severity};

/// Whether half the tests, and a failing one, run none of the code under test. So it looks when each
/// line is given to its first test.
fn many_ran_nothing(spectrum: &Spectrum) -> bool {
    let hidden = &spectrum.program.test_code | &spectrum.program.third_party;
    let decided = || spectrum.tests.iter().filter(|test| test.outcome.is_decided());
    let idle: Vec<_> =
        decided().filter(|test| test.coverage.as_ref().is_none_or(|row| row.is_subset(&hidden))).collect();
    idle.len() >= 2
        && idle.len() * 2 >= decided().count()
        && idle.iter().any(|test| test.outcome == Outcome::Failed)
}

fn is_first_test_only(signs: &FirstTestOnly, spectrum: &Spectrum, renumbering: &Renumbering) -> bool {
    /// A record is false if one function in this many shows the sign. In true ones it is one in hundreds.
    const FUNCTIONS_PER_SIGN: usize = 25;
    let program = &spectrum.program;
    // A generator or a coroutine can go on in a later test than the one that started it.
    let can_resume = |&id: &u32| {
        let file = program.file_of(id);
        let function = file
            .outline
            .at(program.elements[id as usize].line)
            .and_then(|it| file.outline.function_around(it));
        let body = function.map_or(&[][..], |function| file.outline.within(function.span()));
        let source = file.source.as_deref().unwrap_or_default();
        body.iter().any(|it| ["yield", "await"].iter().any(|word| it.text(source).contains(word)))
    };
    match (
        signs.entered_late.len()
            - renumbering.list(&signs.entered_late).iter().filter(|id| can_resume(id)).count(),
        signs.has_shared_lines,
    ) {
        (0, false) => many_ran_nothing(spectrum),
        (_, false) => true,
        (late, true) => late >= 2 && late * FUNCTIONS_PER_SIGN >= signs.functions,
    }
}

/// Why the inputs must not be ranked, if so.
pub(super) fn obstacle(
    spectrum: &Spectrum,
    pieces: &Pieces,
    renumbering: &Renumbering,
) -> Option<Diagnostic> {
    let misleads = |signs: &FirstTestOnly| is_first_test_only(signs, spectrum, renumbering);
    if let Some(piece) = pieces.used().find(|piece| piece.part.first_test_only.as_ref().is_some_and(misleads))
    {
        let problem = "each line is given only to the first test that ran it, as coverage.py's default core \
                       (sysmon) does from Python 3.14 on, so any ranking would be wrong";
        let hint = format!("Record again with COVERAGE_CORE=ctrace:\n{}", PYTEST_COV.text());
        return Some(Diagnostic::error("first-test-only", problem, hint).in_file(piece.path));
    }
    if let Some(foreign) = pieces.diagnostics.iter().find(|diagnostic| diagnostic.severity == Severity::Error)
    {
        return Some(foreign.clone());
    }
    if !spectrum.program.elements.is_empty() && spectrum.tests.iter().any(|test| test.coverage.is_some()) {
        return None;
    }
    let cause = pieces.refusals().min_by_key(|refusal| refusal.code != NOT_PER_TEST).cloned();
    let cause = cause.or_else(|| pieces.diagnostics.iter().find(|d| d.code == "source-needed").cloned());
    Some(cause.unwrap_or_else(|| {
        let message = match spectrum.tests.len() {
            0 => "There is no coverage here.".to_owned(),
            tests => format!("There are results for {}, but no line of coverage.", count(tests, "test")),
        };
        let hint = format!("Add the coverage of each test. {SEE_RECIPES}");
        Diagnostic::error("no-coverage", message, hint)
    }))
}

/// Reports tests that lack coverage or an outcome, and names that fit several tests.
pub(super) fn gaps(
    spectrum: &Spectrum,
    repeated: &Row,
    summary: &mut ImportSummary,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let members: Row = spectrum.groups.iter().flat_map(|group| group.members()).collect();
    let names = |wanted: &dyn Fn(u32, &Test) -> bool| -> Vec<String> {
        (0..)
            .zip(&spectrum.tests)
            .filter(|(id, test)| wanted(*id, test))
            .map(|(_, test)| test.name.to_string())
            .collect()
    };
    let is_uncovered = |test: &Test| test.outcome.is_decided() && test.coverage.is_none();
    summary.without_coverage = names(&|id, test| is_uncovered(test) && !repeated.contains(id));
    let namesakes = names(&|id, test| is_uncovered(test) && repeated.contains(id));
    let unfinished = |outcome| names(&|_, test| test.unfinished && test.outcome == outcome);
    summary.without_outcome = names(&|id, test| {
        test.outcome == Outcome::Unknown
            && test.coverage.is_some()
            && !test.unfinished
            && test.rerun.is_none()
            && !members.contains(id)
    });
    let ran_nothing = |test: &Test| test.coverage.as_ref().is_some_and(|row| row.is_empty());
    let failed_on_nothing = names(&|_, test| test.outcome == Outcome::Failed && ran_nothing(test));
    let has_failure_to_rank = spectrum
        .tests
        .iter()
        .any(|t| t.outcome == Outcome::Failed && t.coverage.is_some() && !ran_nothing(t));
    let has_outcomes = spectrum.tests.iter().any(|test| test.outcome.is_decided());

    let mut report = |severity, code, names: &[String], what: [&'static str; 2], hint: &str| {
        if !names.is_empty() {
            let what = agree(names.len(), what[0], what[1]);
            let message = format!("{} {what}: {}.", count(names.len(), "test"), some_of(names));
            diagnostics.push(Diagnostic { severity, ..Diagnostic::note(code, message, hint) });
        }
    };
    let tie_it =
        here("Tie coverage to its test under Review.", "Tie coverage to its test with --link COVERAGE=TEST.");
    report(
        Severity::Warning,
        "ambiguous-match",
        &summary.ambiguous,
        ["fits several names, and is tied to none", "fit several names, and are tied to none"],
        tie_it,
    );
    report(
        Severity::Warning,
        "tests-without-coverage",
        &summary.without_coverage,
        [
            "has an outcome but no coverage, and counts for no line",
            "have an outcome but no coverage, and count for no line",
        ],
        if summary.without_outcome.is_empty() { "Add the missing coverage." } else { tie_it },
    );
    report(
        Severity::Note,
        "repeated-name",
        &namesakes,
        ["has another's name, and counts for no line", "have others' names, and count for no line"],
        "Coverage under a name goes to the first test that has it, or to those that fail. Give each its own title.",
    );
    report(
        Severity::Warning,
        "flaky-test",
        &names(&|_, test| test.rerun == Some(Rerun::Flaky) && test.outcome == Outcome::Unknown),
        ["is flaky, and counts nowhere", "are flaky, and count nowhere"],
        "It failed, and passed when it ran again. Tests that run side by side may share a file or a port.\n\
         To rank by its failure all the same, set its outcome to failed.",
    );
    let slow = here(
        "If that is slow and not stuck, record it again with more time.",
        "If that is slow and not stuck, raise --timeout.",
    );
    report(
        Severity::Warning,
        "test-timeout",
        &unfinished(Outcome::Unknown),
        ["did not finish, and counts nowhere", "did not finish, and count nowhere"],
        &format!(
            "It is ranked by once nothing else fails. To count it as failing now, {}.",
            here("set its outcome under Review", "give --timeout")
        ),
    );
    report(
        Severity::Warning,
        "test-timeout",
        &unfinished(Outcome::Failed),
        [
            "did not finish, and is ranked by since nothing fails",
            "did not finish, and are ranked by since nothing fails",
        ],
        slow,
    );
    let program = &spectrum.program;
    let others = |id: u32| {
        (0..).zip(&spectrum.tests).filter(move |(other, _)| *other != id).flat_map(|(_, it)| &it.coverage)
    };
    let only_loads = |id: u32, row: &Row| {
        let is_outside = |line: u32| program.elements[line as usize].function.is_none();
        let has_functions = || others(id).take(100).any(|other| !other.iter().all(is_outside));
        !row.is_empty()
            && row.iter().all(is_outside)
            && has_functions()
            && others(id).all(|other| row.is_subset(other))
    };
    report(
        Severity::Warning,
        "failing-test-only-loads",
        &names(&|id, test| {
            test.outcome == Outcome::Failed && test.coverage.as_ref().is_some_and(|row| only_loads(id, row))
        }),
        ["fails and runs only what every test loads", "fail and run only what every test loads"],
        "If it was recorded in a run of its own, check that its name selected it: ( and + mean more in a pattern.",
    );
    if has_failure_to_rank {
        let hint =
            "A test that crashes often writes no coverage, so its fault may be missing from the ranking.";
        report(
            Severity::Warning,
            "failing-test-covers-nothing",
            &failed_on_nothing,
            ["fails and covers nothing", "fail and cover nothing"],
            hint,
        );
    }
    if has_outcomes {
        let hint =
            "They count nowhere until they have an outcome, and can be suggested as the test to run next.";
        report(
            Severity::Note,
            "tests-without-outcome",
            &summary.without_outcome,
            ["has coverage but no outcome", "have coverage but no outcome"],
            hint,
        );
    }
}

/// The shards that were given, with a diagnostic for each that is missing, repeated or foreign.
pub(super) fn shards(pieces: &mut Pieces) -> Vec<Shard> {
    let mut given: Vec<(Shard, &str)> = pieces
        .used()
        .flat_map(|piece| piece.part.shards.iter().map(|shard| (shard.clone(), piece.path)))
        .collect();
    given.sort();
    let Some((first, first_path)) = given.first().cloned() else { return Vec::new() };
    if let Some((_, path)) =
        given.iter().find(|(shard, _)| (shard.count, &shard.suite) != (first.count, &first.suite))
    {
        pieces.diagnostics.push(Diagnostic::error(
            "foreign-shard",
            format!("{first_path} and {path} are shards of different runs: their code, tests or number of shards differ."),
            "Give only the shards of one run, all collected from the same commit with the same command.",
        ));
    } else {
        for pair in given.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let message = format!(
                "Shard {}/{} is in both {} and {}; it counts once.",
                pair[0].0.index, first.count, pair[0].1, pair[1].1
            );
            pieces.diagnostics.push(Diagnostic::warning(
                "repeated-shard",
                message,
                here(
                    "Check that each job records a shard of its own.",
                    "Check that each job has its own --shard.",
                ),
            ));
        }
        let present: Row = given.iter().map(|(shard, _)| shard.index).collect();
        let missing: Vec<String> = (1..=first.count)
            .filter(|index| !present.contains(*index))
            .take(1000)
            .map(|index| format!("{index}/{}", first.count))
            .collect();
        if !missing.is_empty() {
            let message = format!(
                "This is only part of a run; missing {}: {}.",
                agree(missing.len(), "shard", "shards"),
                some_of(&missing)
            );
            pieces.diagnostics.push(Diagnostic::warning(
                "missing-shard",
                message,
                "Add the other shards to rank the whole run.",
            ));
        }
    }
    let mut shards: Vec<Shard> = given.into_iter().map(|(shard, _)| shard).collect();
    shards.dedup();
    shards
}
