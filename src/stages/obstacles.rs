//! Why an analysis has nothing to rank.

use super::{Observed, Stages};
use crate::choices::Settings;
use crate::import::UNNAMED_FAILURE;
use crate::rank::Evidence;
use crate::spectrum::{Oracle, Outcome, Totals};
use crate::words::{agree, count, here, some_of};
use crate::{Diagnostic, Severity};

impl Stages {
    pub(super) fn check_rankable(&self, observed: &Observed, settings: &Settings) -> Result<(), Diagnostic> {
        if let Some(obstacle) = self.refusal() {
            return Err(obstacle.clone());
        }
        if let Some(refusal) = observed.diagnostics.iter().find(|d| d.severity == Severity::Error) {
            return Err(refusal.clone());
        }
        let evidence = observed.evidence(self.spectrum());
        let mut suspects = (0..).zip(&evidence.counts.ef).filter(|(_, ef)| **ef > 0).peekable();
        if suspects.peek().is_some() {
            let is_shown = |(id, _)| settings.show_hidden || evidence.spectrum.program.hidden(id).is_none();
            return suspects.any(is_shown).then_some(()).ok_or_else(only_hidden_code);
        }
        Err(match evidence.trials.oracle {
            Oracle::Tests => self.unseen_failure().unwrap_or_else(|| without_failing_coverage(evidence)),
            Oracle::Groups => without_violated_coverage(evidence),
        })
    }

    /// That no test fails is said only if the run is known to have been green.
    fn unseen_failure(&self) -> Option<Diagnostic> {
        let outcomes: Totals = self.spectrum().tests.iter().map(|test| test.outcome).collect();
        let is_sign = |it: &&Diagnostic| {
            [UNNAMED_FAILURE, "cut-short", "malformed", "tests-not-run"].contains(&it.code)
        };
        let sign = self
            .import_diagnostics()
            .find(is_sign)
            .filter(|_| outcomes.failed == 0 && outcomes.passed > 0)?;
        let message = format!(
            "No failure is among the {} that could be read, but the run may not have been green: {}",
            count(outcomes.passed as usize, "test"),
            sign.message.trim_end_matches('.').to_owned() + "."
        );
        Some(Diagnostic::error("incomplete-results", message, sign.hint.clone()))
    }
}

fn without_failing_coverage(Evidence { spectrum, .. }: Evidence) -> Diagnostic {
    let totals: Totals = spectrum.tests.iter().map(|test| test.outcome).collect();
    if totals.failed + totals.passed == 0 {
        return Diagnostic::error(
            "no-outcomes",
            format!(
                "There are no outcomes: none of the {} passed or failed.",
                count(spectrum.tests.len(), "test")
            ),
            "Add the results of the same run: JUnit XML, TAP, Jest or Vitest JSON, go test -json, \
             or a CSV with the columns test and outcome.",
        );
    }
    if totals.failed == 0 {
        return Diagnostic::error(
            "no-failing-test",
            format!(
                "No test fails ({} passed), so there is no fault to locate.",
                count(totals.passed as usize, "test")
            ),
            "Write a test that shows the problem, and record the run again.",
        );
    }
    let failing = spectrum.tests.iter().filter(|test| test.outcome == Outcome::Failed);
    let names: Vec<&str> = failing.map(|test| &*test.name).collect();
    Diagnostic::error(
        "failing-tests-cover-nothing",
        format!(
            "The failing {} no line that was measured: {}.",
            agree(names.len(), "test covers", "tests cover"),
            some_of(&names)
        ),
        "Check that the coverage is of the same run, names the tests as the results do, and measures your \
         code. A test that crashes often writes no coverage.",
    )
}

fn without_violated_coverage(Evidence { counts, .. }: Evidence) -> Diagnostic {
    match (counts.failed, counts.passed) {
        (0, 0) => Diagnostic::error(
            "no-outcomes",
            "There are no verdicts: no metamorphic group is violated or satisfied.",
            format!(
                "Add groups with their verdicts, or rank by the tests' outcomes{}.",
                here("", " (--oracle tests)")
            ),
        ),
        (0, satisfied) => Diagnostic::error(
            "no-violated-group",
            format!(
                "No group is violated ({} satisfied), so there is no fault to locate.",
                count(satisfied as usize, "group")
            ),
            format!(
                "Try more inputs or other relations, or rank by the tests' outcomes{}.",
                here("", " (--oracle tests)")
            ),
        ),
        _ => Diagnostic::error(
            "failing-tests-cover-nothing",
            "The members of the violated groups cover no line that was measured.",
            "Check that the coverage is of the same run, and measures your code.",
        ),
    }
}

fn only_hidden_code() -> Diagnostic {
    Diagnostic::error(
        "only-hidden-code",
        "What fails runs only test code and third-party code, which are hidden.",
        format!(
            "Rank that code too{}, or check that the coverage measures your own code.",
            here("", " (--show-hidden)")
        ),
    )
}
