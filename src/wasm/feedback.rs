//! Feedback.

/// What a session keeps between calls.
#[derive(Default)]
pub(super) struct State {}
