//! Everything that a person decided, as one value that can be saved and undone.

mod feedback;
mod groups;
mod repairs;
mod settings;
mod target;

use serde::{Deserialize, Serialize};

pub use feedback::{Entered, Feedback, Mark, MarkKind};
pub use groups::GroupEdit;
pub use repairs::{Link, Repairs, SetOutcome};
pub use settings::Settings;
pub use target::MarkTarget;
pub(crate) use target::lines_of;

/// What a person decided. It names tests and lines by text, so it still holds when more files arrive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choices {
    /// How to rank.
    pub settings: Settings,
    /// Corrections to what was imported.
    pub repairs: Repairs,
    /// Metamorphic groups made or changed by hand.
    pub groups: Vec<GroupEdit>,
    /// Outcomes entered, and marks on code.
    pub feedback: Feedback,
    /// Notes on lines.
    pub notes: Vec<Note>,
}

/// A person's note on a line.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note {
    /// The line's name, as in the ranking.
    pub element: String,
    /// What the person wrote.
    pub text: String,
}

impl Choices {
    /// Takes on the choices of a saved analysis, keeping the work done here so far.
    pub(crate) fn adopt(&mut self, saved: Self) {
        self.settings = saved.settings;
        extend_distinct(&mut self.repairs.left_out_tests, saved.repairs.left_out_tests);
        extend_distinct(&mut self.repairs.left_out_paths, saved.repairs.left_out_paths);
        extend_distinct(&mut self.repairs.outcomes, saved.repairs.outcomes);
        extend_distinct(&mut self.groups, saved.groups);
        extend_distinct(&mut self.notes, saved.notes);
        self.feedback.adopt(saved.feedback);
    }
}

/// Appends the items that are not there yet.
fn extend_distinct<T: PartialEq>(items: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|item| !items.contains(item));
    items.append(&mut more);
}
