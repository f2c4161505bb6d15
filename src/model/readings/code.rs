//! What a line's own statement is like.

use crate::spectrum::{Column, Columns, ElementId, Program, column};
use crate::syntax::Kind;

/// The columns that stand in for the source when it is left out.
const COLUMNS: [&str; 2] = [column::KIND, "operators"];
const MOST_OPERATORS: u8 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::model) struct Code {
    /// None if the source is not known.
    pub kind: Option<Kind>,
    pub operators: u8,
}

/// Gives the code of any line.
pub(in crate::model) fn code(program: &Program) -> impl Fn(ElementId) -> Code {
    let values = |name| program.columns.get(name).map(|column| column.values(program.elements.len()));
    let saved = COLUMNS.map(values);
    move |id| {
        let [kind, operators] =
            saved.each_ref().map(|it| it.as_ref().map_or(0, |values| values[id as usize]));
        let (file, line) = (program.file_of(id), program.elements[id as usize].line);
        match file.outline.at(line) {
            _ if kind > 0 => Code { kind: Kind::from_number(kind), operators },
            Some(it) => Code { kind: Some(it.kind), operators: it.operators.min(MOST_OPERATORS) },
            // Between statements there are only comments and blank lines.
            None if file.outline.statements.last().is_some_and(|last| (1..last.first).contains(&line)) => {
                Code { kind: Some(Kind::Frame), ..Code::default() }
            }
            None => Code::default(),
        }
    }
}

pub(super) fn save(program: &Program, to: &mut Columns) {
    let all = Vec::from_iter((0..program.elements.len() as u32).map(code(program)));
    let numbers = |code: &Code| [code.kind.map_or(0, Kind::number), code.operators];
    for (nth, name) in COLUMNS.into_iter().enumerate() {
        to.add(name, (0..).zip(all.iter().map(|code| numbers(code)[nth])).collect::<Column>());
    }
}
