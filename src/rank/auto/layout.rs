//! How a line sits among the other executable lines of its file.

use std::ops::Range;

use crate::spectrum::{ElementId, Program};

/// Where functions are not known, a longer gap between executable lines is taken to part two.
const LONGEST_GAP: u32 = 5;

/// How far the neighbourhood of a line reaches, in source lines and in elements.
const NEAR: u32 = 16;

/// The next executable line of the same function.
pub(super) fn next(program: &Program, id: ElementId) -> Option<ElementId> {
    let (here, next) = (&program.elements[id as usize], program.elements.get(id as usize + 1)?);
    let together = here.line > 0
        && (here.file, here.function) == (next.file, next.function)
        && (here.function.is_some() || next.line - here.line <= LONGEST_GAP);
    together.then_some(id + 1)
}

/// The distance from the executable line before: 1 in a run of statements, and more after a blank line,
/// a comment, a brace or a long statement.
pub(super) fn gap_before(program: &Program, id: ElementId) -> u32 {
    let here = &program.elements[id as usize];
    let before = id.checked_sub(1).map(|id| &program.elements[id as usize]).filter(|it| it.file == here.file);
    here.line - before.map_or(0, |before| before.line)
}

/// Gives the executable lines near a line, itself included. Lines must be asked for in order.
pub(super) fn neighbourhoods(program: &Program) -> impl FnMut(ElementId) -> Range<ElementId> {
    let (mut start, mut end) = (0, 0);
    let line_of = |id: ElementId| program.elements[id as usize].line;
    move |id| {
        let (line, file) = (line_of(id), &program.file_of(id).elements);
        if line == 0 {
            return id..id + 1;
        }
        (start, end) = (id.saturating_sub(NEAR).max(file.start).max(start), (id + 1).max(end));
        while line_of(start) < line.saturating_sub(NEAR) {
            start += 1;
        }
        while end < file.end.min(id + NEAR + 1) && line_of(end) <= line.saturating_add(NEAR) {
            end += 1;
        }
        start..end
    }
}
