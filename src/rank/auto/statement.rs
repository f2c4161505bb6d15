//! The kind of statement on a line.

use super::hints::Hint;
use crate::rank::Evidence;
use crate::spectrum::{Column, ElementId, Program, column};
use crate::syntax::Kind;

pub(super) fn hints(Evidence { spectrum, .. }: Evidence) -> Vec<(ElementId, Hint)> {
    let kinds = statements(&spectrum.program).values(spectrum.program.elements.len());
    let hints = [
        (Kind::Frame, Hint::DoesNothing),
        (Kind::Declaration, Hint::Declares),
        (Kind::Function, Hint::Declares),
        (Kind::Log, Hint::Logs),
        (Kind::Condition, Hint::Computes),
    ];
    (0..)
        .zip(kinds)
        .filter_map(|(id, kind)| Some((id, hints.iter().find(|it| it.0.number() == kind)?.1)))
        .collect()
}

pub(crate) fn statements(program: &Program) -> Column {
    let kind = |id: u32| {
        Some((id, program.file_of(id).outline.at(program.elements[id as usize].line)?.kind.number()))
    };
    program
        .columns
        .get(column::KIND)
        .cloned()
        .unwrap_or_else(|| (0..program.elements.len() as u32).filter_map(kind).collect())
}
