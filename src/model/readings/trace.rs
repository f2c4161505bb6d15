//! The lines that a failure's stack trace points at.

use std::collections::BTreeSet;

use crate::spectrum::trace::Frame;
use crate::spectrum::{ElementId, Program, Row};

/// With each line away from the throw, this much of its suspicion is left: before it, and after it.
const FADE: [f64; 2] = [0.85, 0.4];
/// Beyond this many lines, nothing is left.
const REACH: u32 = 20;

/// Of the lines that the test runs: the innermost frame, the lines around it, and every frame.
pub(super) fn read(program: &Program, frames: &[Frame], own: &Row) -> [Vec<(ElementId, f64)>; 3] {
    let frames =
        Vec::from_iter(frames.iter().filter_map(|it| it.element(program)).filter(|&id| own.contains(id)));
    let Some(&thrown) = frames.first() else { return Default::default() };
    let place = |id: ElementId| (program.elements[id as usize].file, program.elements[id as usize].function);
    let around =
        own.range(thrown.saturating_sub(REACH)..thrown + REACH).filter(|&id| place(id) == place(thrown));
    let faded = |id: ElementId| (id, libm::pow(FADE[usize::from(id > thrown)], id.abs_diff(thrown).into()));
    let each = BTreeSet::from_iter(frames).into_iter().map(|id| (id, 1.0));
    [vec![(thrown, 1.0)], around.map(faded).collect(), each.collect()]
}
