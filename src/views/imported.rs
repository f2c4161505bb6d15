//! Imported tests, for a person to check and repair.

use serde::Serialize;

use super::Views;
use crate::spectrum::{Outcome, Test};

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

impl Views<'_> {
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
