//! The account of an import.

use serde::Serialize;

use crate::Analysis;
use crate::spectrum::{Outcome, Test};

/// What was read, what was skipped and why, and which tests lack something.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ImportSummary {
    /// Every file and skipped folder, in order of their paths.
    pub inputs: Vec<InputReport>,
    /// Tests that passed or failed, with no coverage recorded.
    pub without_coverage: Vec<String>,
    /// Tests with coverage and no outcome.
    pub without_outcome: Vec<String>,
    /// Names or coverage files that fit several tests, and were tied to none.
    pub ambiguous: Vec<String>,
}

/// What became of one input.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct InputReport {
    /// Its path, through any archive that holds it.
    pub path: String,
    /// Whether it was used.
    pub status: InputStatus,
    /// The name of its format, if that is known.
    pub format: Option<&'static str>,
    /// What it gave, or why it was not used.
    pub detail: String,
}

/// Whether an input was used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum InputStatus {
    /// It is part of the analysis.
    Read,
    /// It has nothing of use.
    Skipped,
    /// It is damaged or would mislead.
    Refused,
}

/// A test as the import left it, for a person to check and repair.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestReport {
    /// Its name.
    pub name: String,
    /// Its outcome.
    pub outcome: Outcome,
    /// How many lines it ran, if that was recorded.
    pub lines: Option<u32>,
}

impl Analysis {
    /// Up to `most` imported tests whose names hold `text`, in any letter case. Those that lack coverage
    /// come first, then those with no outcome, then failing ones.
    pub fn test_reports(&self, text: &str, most: usize) -> Vec<TestReport> {
        let text = text.to_lowercase();
        // The order goes by the inputs' own outcomes, so that a row stays put while a person changes it.
        let both = self.unrepaired_outcomes().into_iter().zip(&self.imported().tests);
        let mut tests: Vec<_> = both.filter(|(_, test)| test.name.to_lowercase().contains(&text)).collect();
        tests.sort_by_key(|(outcome, test)| match outcome {
            Outcome::Passed | Outcome::Failed if test.coverage.is_none() => 0,
            Outcome::Unknown => 1,
            Outcome::Failed => 2,
            Outcome::Passed | Outcome::Skipped => 3,
        });
        let report = |(_, test): (_, &Test)| TestReport {
            name: test.name.to_string(),
            outcome: test.outcome,
            lines: test.coverage.as_ref().map(|row| row.len() as u32),
        };
        tests.into_iter().take(most).map(report).collect()
    }
}
