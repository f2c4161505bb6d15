//! What the workbench draws.

use serde::{Deserialize, Serialize};

/// A person's note on a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note {
    /// The line's name, as in the ranking.
    pub element: String,
    /// What the person wrote.
    pub text: String,
}

/// What views worked out from one ranking. It is emptied whenever the ranking changes.
#[derive(Default)]
pub(crate) struct Cache {}
