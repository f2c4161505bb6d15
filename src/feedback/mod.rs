//! Sharpening a ranking: which test to run next, Lei's feedback loop, and a person's marks.

mod machine;
mod next;
mod outcomes;
mod pool;
mod timeline;

pub(crate) use machine::advance;
pub use machine::{FeedbackLoop, LoopSettings, Step, Stop, WantedLine};
pub use next::{Advice, NextOptions, Strategy, Suggestion, TestToWrite};
pub(crate) use next::{Situation, suggest};
pub(crate) use outcomes::{enter_outcome, find_entered};
pub(crate) use pool::{draw, reveal, run_loop, start_replay};
pub(crate) use timeline::timeline;
pub use timeline::{Frame, Movement, Timeline};

pub use crate::choices::{Entered, Feedback, Mark, MarkKind, MarkTarget};
