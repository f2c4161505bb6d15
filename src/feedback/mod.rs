//! What a person adds to an analysis: outcomes and marks.

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::analysis::extend_distinct;
use crate::import::SetOutcome;
use crate::rank::{Evidence, Scores};
use crate::spectrum::{Spectrum, TestId};

/// What a person has entered.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Feedback {
    /// Outcomes, in the order that they were entered.
    pub outcomes: Vec<SetOutcome>,
}

impl Feedback {
    /// Whether only marks differ, so that counts and scores still hold.
    pub(crate) fn same_outcomes(&self, other: &Self) -> bool {
        self.outcomes == other.outcomes
    }

    /// Adds the feedback of a saved analysis.
    pub(crate) fn adopt(&mut self, saved: Self) {
        extend_distinct(&mut self.outcomes, saved.outcomes);
    }
}

pub(crate) fn apply_outcomes(
    spectrum: &mut Spectrum,
    feedback: &Feedback,
    find_test: &dyn Fn(&str) -> Option<TestId>,
) -> Vec<Diagnostic> {
    feedback.outcomes.iter().filter_map(|entered| entered.apply(spectrum, find_test).err()).collect()
}

pub(crate) fn apply_marks(_evidence: Evidence, scores: &Scores, _feedback: &Feedback) -> Scores {
    scores.clone()
}

pub(crate) fn check_marks(_spectrum: &Spectrum, _feedback: &Feedback) -> Vec<Diagnostic> {
    Vec::new()
}
