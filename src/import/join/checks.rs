//! What is missing from the joined inputs, and what would mislead.

use super::pieces::Pieces;
use crate::import::ImportSummary;
use crate::import::formats::NOT_PER_TEST;
use crate::import::part::FirstTestOnly;
use crate::import::recipes::PYTHON;
use crate::spectrum::{Outcome, Row, Shard, Spectrum, Test};
use crate::words::{agree, count, some_of};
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

/// Why the inputs must not be ranked, if so.
pub(super) fn obstacle(spectrum: &Spectrum, pieces: &Pieces) -> Option<Diagnostic> {
    let misleads =
        |sign| sign == FirstTestOnly::Surely || sign == FirstTestOnly::Possibly && many_ran_nothing(spectrum);
    if let Some(piece) = pieces.used().find(|piece| misleads(piece.part.first_test_only)) {
        let problem = "each line is given only to the first test that ran it, as coverage.py's default core \
                       (sysmon) does from Python 3.14 on, so any ranking would be wrong";
        let hint = format!("Record again with COVERAGE_CORE=ctrace:\n{}", PYTHON.text());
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
        let hint = "Add the coverage of each test. See \"How do I get these files?\" in the page, or run `suspectra recipes`.";
        Diagnostic::error("no-coverage", message, hint)
    }))
}

/// Reports tests that lack coverage or an outcome, and names that fit several tests.
pub(super) fn gaps(spectrum: &Spectrum, summary: &mut ImportSummary, diagnostics: &mut Vec<Diagnostic>) {
    let members: Row = spectrum.groups.iter().flat_map(|group| group.members()).collect();
    let names = |wanted: &dyn Fn(u32, &Test) -> bool| -> Vec<String> {
        (0..)
            .zip(&spectrum.tests)
            .filter(|(id, test)| wanted(*id, test))
            .map(|(_, test)| test.name.to_string())
            .collect()
    };
    summary.without_coverage = names(&|_, test| test.outcome.is_decided() && test.coverage.is_none());
    summary.without_outcome = names(&|id, test| {
        test.outcome == Outcome::Unknown && test.coverage.is_some() && !members.contains(id)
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
    let tie_it = "Tie coverage to its test in the import summary, or with --link COVERAGE=TEST.";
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
                "Check that each job has its own --shard.",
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
