//! The account of an import.

use serde::Serialize;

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
