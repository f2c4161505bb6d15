//! Everything that a person decided, as one value that can be saved and undone.

use serde::{Deserialize, Serialize};

use super::Settings;
use crate::feedback::Feedback;
use crate::import::Repairs;
use crate::metamorphic::GroupEdit;
use crate::views::Note;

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

/// The steps from inputs to a ranking, in order. Each is computed when first needed.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Stage {
    Join,
    Edit,
    Observe,
    Score,
    Order,
}

impl Choices {
    /// The first stage whose result differs under `other`.
    pub(super) fn first_stale_stage(&self, other: &Self) -> Option<Stage> {
        let (old, new) = (&self.settings, &other.settings);
        if self.repairs != other.repairs {
            Some(Stage::Join)
        } else if self.groups != other.groups || !self.feedback.same_outcomes(&other.feedback) {
            Some(Stage::Edit)
        } else if !old.same_trials(new) {
            Some(Stage::Observe)
        } else if (Settings { level: old.level, ..new.clone() }) != *old {
            Some(Stage::Score)
        } else {
            (old != new || self.feedback != other.feedback).then_some(Stage::Order)
        }
    }

    /// Takes on the choices of a saved analysis, keeping the work done here so far.
    pub(super) fn adopt(&mut self, saved: Self) {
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
pub(crate) fn extend_distinct<T: PartialEq>(items: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|item| !items.contains(item));
    items.append(&mut more);
}
