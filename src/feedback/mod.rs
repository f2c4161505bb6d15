//! Sharpening a ranking: which test to run next, Lei's feedback loop, and a person's marks.

mod machine;
mod marks;
mod next;
mod outcomes;
mod pool;
mod target;
mod timeline;

use serde::{Deserialize, Serialize};

pub use machine::{FeedbackLoop, LoopSettings, Step, Stop, WantedLine};
pub use marks::{Mark, MarkKind, Markable};
pub(crate) use marks::{apply_marks, check_marks};
pub(crate) use next::Situation;
pub use next::{Advice, NextOptions, Strategy, Suggestion, TestToWrite};
pub use outcomes::Entered;
pub(crate) use outcomes::apply_outcomes;
pub(crate) use pool::draw;
pub use target::MarkTarget;
pub use timeline::{Frame, Movement, Timeline};

use crate::analysis::extend_distinct;

/// What was added to an analysis after its files: outcomes, round by round, and marks on code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Feedback {
    /// In a replay, what is known at first. The inputs' other outcomes are held back until a round names them.
    pub start: Option<Vec<Entered>>,
    /// The outcomes that each round added.
    pub rounds: Vec<Vec<Entered>>,
    /// Marks on code, oldest first.
    pub marks: Vec<Mark>,
}

impl Feedback {
    /// Whether only marks differ, so that counts and scores still hold.
    pub(crate) fn same_outcomes(&self, other: &Self) -> bool {
        (&self.start, &self.rounds) == (&other.start, &other.rounds)
    }

    /// Adds the feedback of a saved analysis.
    pub(crate) fn adopt(&mut self, saved: Self) {
        self.start = self.start.take().or(saved.start);
        extend_distinct(&mut self.rounds, saved.rounds);
        extend_distinct(&mut self.marks, saved.marks);
    }
}
