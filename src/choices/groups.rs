//! Groups that a person made, changed or removed.

use serde::{Deserialize, Serialize};

use crate::spectrum::Outcome;

/// A group made by hand. It replaces an imported group of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupEdit {
    /// The group's name.
    pub name: String,
    /// The relation's name.
    pub relation: String,
    /// Names of the source tests.
    pub sources: Vec<String>,
    /// Names of the follow-up tests.
    pub follow_ups: Vec<String>,
    /// Failed for violated, passed for satisfied.
    pub verdict: Outcome,
    /// Leaves the group of this name out instead.
    #[serde(default)]
    pub removed: bool,
}
