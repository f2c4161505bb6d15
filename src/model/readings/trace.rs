//! The lines that a failure's stack trace points at.

use std::collections::BTreeSet;

use crate::spectrum::trace::Frame;
use crate::spectrum::{ElementId, Program, Row};

/// Of the lines that the test runs: the innermost frame, and the other frames.
pub(super) fn read(program: &Program, frames: &[Frame], own: &Row) -> [Vec<(ElementId, f64)>; 2] {
    let mut lines = frames.iter().filter_map(|it| it.element(program)).filter(|&id| own.contains(id));
    let Some(thrown) = lines.next() else { return Default::default() };
    let others = BTreeSet::from_iter(lines.filter(|&id| id != thrown));
    [vec![(thrown, 1.0)], others.into_iter().map(|id| (id, 1.0)).collect()]
}
