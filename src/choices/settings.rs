//! How to rank.

use serde::{Deserialize, Serialize};

use crate::spectrum::{Level, Oracle};

/// How to rank. The defaults suit any input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Settings {
    /// `auto`, a formula's name, or an expression such as `ef / (ep + 1)`. A formula may follow a
    /// refinement, as in `flitsr:op2`.
    pub formula: String,
    /// What is ranked.
    pub level: Level,
    /// `None` means groups if there are any, else tests.
    pub oracle: Option<Oracle>,
    /// The relations whose groups count; none means all.
    pub relations: Vec<String>,
    /// Rank by dynamic slices on this variable, in place of coverage.
    pub slice: Option<String>,
    /// A failing test or group. If it is one of several problems, the others' failures do not count.
    pub problem: Option<String>,
    /// Rank test code and third-party code too.
    pub show_hidden: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            formula: "auto".into(),
            level: Level::Line,
            oracle: None,
            relations: Vec::new(),
            slice: None,
            problem: None,
            show_hidden: false,
        }
    }
}

impl Settings {
    /// Whether both choose the same tests or groups, so that their counts still hold.
    pub(crate) fn same_trials(&self, other: &Self) -> bool {
        (self.oracle, &self.relations, &self.slice, &self.problem)
            == (other.oracle, &other.relations, &other.slice, &other.problem)
    }
}
