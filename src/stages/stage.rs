//! Which results a change of choices outdates.

use crate::choices::{Choices, Settings};

/// The steps from inputs to a ranking, in order. Each is computed when first needed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    Join,
    Edit,
    Observe,
    Score,
    Order,
}

impl Stage {
    /// The first stage whose result differs between the two.
    pub(super) fn first_stale(before: &Choices, other: &Choices) -> Option<Self> {
        let (old, new) = (&before.settings, &other.settings);
        if before.repairs != other.repairs {
            Some(Self::Join)
        } else if before.groups != other.groups || !before.feedback.same_outcomes(&other.feedback) {
            Some(Self::Edit)
        } else if !old.same_trials(new) {
            Some(Self::Observe)
        } else if (Settings { level: old.level, ..new.clone() }) != *old {
            Some(Self::Score)
        } else {
            (old != new || before.feedback != other.feedback).then_some(Self::Order)
        }
    }
}
