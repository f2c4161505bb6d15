//! A person's corrections to what was imported.

use serde::{Deserialize, Serialize};

use crate::spectrum::Outcome;

/// Corrections to the join. They apply again whenever more files arrive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Repairs {
    /// Coverage tied to a test by hand.
    pub links: Vec<Link>,
    /// Outcomes that replace the imported ones.
    pub outcomes: Vec<SetOutcome>,
    /// Tests that count nowhere, as if skipped.
    pub left_out_tests: Vec<String>,
    /// Source files or folders that are not ranked. `*` stands for any text.
    pub left_out_paths: Vec<String>,
    /// Input files or folders that are not used.
    pub left_out_inputs: Vec<String>,
}

/// Coverage tied to a test by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Link {
    /// A coverage file or folder, or the name that the coverage has for the test.
    pub coverage: String,
    /// The test.
    pub test: String,
}

/// An outcome given by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SetOutcome {
    /// The test.
    pub test: String,
    /// Its outcome.
    pub outcome: Outcome,
}
