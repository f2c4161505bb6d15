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
        self.settings = saved.settings.clone();
        self.merge(saved);
    }

    /// Adds somebody else's work. Where the two differ, the work here counts; other notes and marks stand beside it.
    pub(crate) fn merge(&mut self, other: Self) {
        let Self { settings: _, repairs, mut groups, feedback, notes } = other;
        let Repairs { links, mut outcomes, left_out_tests, left_out_paths, left_out_inputs } = repairs;
        outcomes.retain(|set| self.repairs.outcomes.iter().all(|own| own.test != set.test));
        groups.retain(|edit| self.groups.iter().all(|own| own.name != edit.name));
        extend_distinct(&mut self.repairs.links, links);
        extend_distinct(&mut self.repairs.left_out_tests, left_out_tests);
        extend_distinct(&mut self.repairs.left_out_paths, left_out_paths);
        extend_distinct(&mut self.repairs.left_out_inputs, left_out_inputs);
        self.repairs.outcomes.append(&mut outcomes);
        self.groups.append(&mut groups);
        self.feedback.merge(feedback);
        let own = self.notes.len();
        for note in notes {
            // A note that comes back with more written under it is still one note.
            let continues = |short: &Note, long: &Note| {
                let rest = long.text.strip_prefix(&short.text).filter(|_| short.element == long.element);
                rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('\n'))
            };
            match self.notes[..own].iter().position(|it| continues(it, &note)) {
                Some(at) => self.notes[at] = note,
                None if self.notes[..own].iter().any(|it| continues(&note, it)) => {}
                None => self.notes.push(note),
            }
        }
    }
}

/// Appends the items that are not there yet.
fn extend_distinct<T: PartialEq>(items: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|item| !items.contains(item));
    items.append(&mut more);
}
