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

/// The executable lines near this one, itself included.
pub(super) fn around(program: &Program, id: ElementId) -> Range<ElementId> {
    let (line, file) = (program.elements[id as usize].line, &program.file_of(id).elements);
    if line == 0 {
        return id..id + 1;
    }
    let (start, end) = (id.saturating_sub(NEAR).max(file.start), (id + NEAR + 1).min(file.end));
    let window = &program.elements[start as usize..end as usize];
    let first = window.partition_point(|other| other.line < line.saturating_sub(NEAR));
    let last = window.partition_point(|other| other.line <= line.saturating_add(NEAR));
    start + first as u32..start + last as u32
}
