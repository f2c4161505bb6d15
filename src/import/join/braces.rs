//! Clears a line such as `} else if a {` where only its brace ran.
//!
//! LLVM and Go count a line if any block on it ran, and the branch before ends on this one.

use std::ops::Range;
use std::sync::Arc;

use crate::hash::HashMap;
use crate::spectrum::{ElementId, Program, Row, Test, column};
use crate::syntax::{Kind, Language};

struct Else {
    /// The head of the whole `if`.
    head: ElementId,
    /// The body of the branch before, and all that can run only after this line has.
    before: Range<ElementId>,
    after: Range<ElementId>,
    /// The chain ends in a plain `else`, so something of `after` runs whenever this line does.
    is_complete: bool,
}

pub(super) fn correct(tests: &mut [Test], program: &Program) {
    let elses = elses(program);
    let lines: Row = elses.keys().collect();
    for test in tests.iter_mut().filter(|_| !lines.is_empty()) {
        let Some(row) = &mut test.coverage else { continue };
        let ran = |lines: &Range<ElementId>| row.range_cardinality(lines.clone()) > 0;
        let ran_once =
            |id| test.columns.get(column::HITS).is_some() && !test.columns.set(column::HITS).contains(id);
        let is_only_brace = |id: &ElementId| {
            let Else { head, before, after, is_complete } = &elses[id];
            ran(before) && !ran(after) && (*is_complete || ran_once(*head))
        };
        let cleared: Row = (&**row & &lines).into_iter().filter(is_only_brace).collect();
        if !cleared.is_empty() {
            *Arc::make_mut(row) -= cleared;
        }
    }
}

fn elses(program: &Program) -> HashMap<ElementId, Else> {
    let mut elses = HashMap::default();
    for (index, file) in (0..).zip(&program.files) {
        let outline = &file.outline;
        let Some(source) =
            file.source.as_deref().filter(|_| matches!(outline.language, Language::Rust | Language::Go))
        else {
            continue;
        };
        let continues = |line: u32| outline.at(line).filter(|it| it.text(source).starts_with("} else"));
        let between = |from: u32, to: u32| {
            let start = program.elements_at(index, from).end;
            start..program.elements_at(index, to).start.max(start)
        };
        for first in outline.statements.iter().filter(|it| !it.text(source).starts_with('}')) {
            let next = |branch: &&crate::syntax::Statement| {
                continues(outline.within(branch.end + 1..=u32::MAX).first()?.first)
                    .filter(|it| it.parent == branch.parent)
            };
            let chain = Vec::from_iter(std::iter::successors(Some(first), next));
            let (Some(head), Some(last)) = (program.elements_at(index, first.first).next(), chain.last())
            else {
                continue;
            };
            for pair in chain.windows(2).filter(|pair| pair[1].kind == Kind::Condition) {
                let (before, after) = (between(pair[0].last, pair[1].first), between(pair[1].last, last.end));
                let own = program.elements_at(index, pair[1].first).next();
                elses.extend(
                    own.map(|id| (id, Else { head, before, after, is_complete: last.kind == Kind::Frame })),
                );
            }
        }
    }
    elses
}
