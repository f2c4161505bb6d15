//! Places the hunks of diffs in the source.

use std::cell::LazyCell;

use super::pieces::Pieces;
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::part::{Hunk, fingerprint};
use crate::spectrum::{FileIndex, Program, Row};
use crate::words::some_of;

/// A hunk is looked for this many lines to either side of where it says that it is.
const REACH: usize = 2000;

/// The elements that changed. A hunk that the source does not hold is no change to it.
pub(super) fn changed(program: &Program, pieces: &mut Pieces) -> Row {
    let files = LazyCell::new(|| FileIndex::new(program));
    let given: LazyCell<HashMap<&str, &str>, _> = LazyCell::new(|| {
        pieces.list.iter().filter_map(|it| Some((it.path, it.part.source.as_deref()?))).collect()
    });
    // `tests/util.py` is not `util.py` if both are here.
    let find = |path: &str| {
        let is_same = |&file: &u32| {
            given.get(path).is_none_or(|text| program.files[file as usize].source.as_deref() == Some(text))
        };
        files.find(path).filter(is_same)
    };
    let (mut changed, mut warnings) = (Row::new(), Vec::new());
    for piece in pieces.used() {
        let mut unmatched = Vec::new();
        for (file, hunks) in piece.part.changes.iter().filter_map(|(path, hunks)| Some((find(path)?, hunks)))
        {
            let own = &program.files[file as usize];
            let text: Option<Vec<u64>> =
                own.source.as_deref().map(|source| source.lines().map(fingerprint).collect());
            for hunk in hunks {
                let Some(start) = text.as_deref().map_or(Some(hunk.start), |text| place(hunk, text)) else {
                    unmatched.push(own.path.as_str());
                    continue;
                };
                let lines =
                    hunk.changed.iter().map(|line| line.saturating_add(start).saturating_sub(hunk.start));
                let first = |line| own.outline.at(line).map_or(line, |statement| statement.first);
                let on = |line| Some(program.elements_at(file, line)).filter(|elements| !elements.is_empty());
                changed.extend(lines.filter_map(|line| on(line).or_else(|| on(first(line)))).flatten());
            }
        }
        unmatched.dedup();
        warnings.extend((!unmatched.is_empty()).then(|| {
            let message =
                format!("it has changes that are not in {}, and those are left out", some_of(&unmatched));
            Diagnostic::warning("patch-differs", message, "Make the diff again, from the code that ran.")
                .in_file(piece.path)
        }));
    }
    drop(given);
    pieces.diagnostics.append(&mut warnings);
    changed
}

/// The line at which the source has a hunk's new side.
fn place(hunk: &Hunk, text: &[u64]) -> Option<u32> {
    let said = (hunk.start as usize).saturating_sub(1);
    let nearest_first =
        (0..=REACH).flat_map(|distance| [said.checked_add(distance), said.checked_sub(distance)]).flatten();
    let mut places =
        nearest_first.filter(|&at| text.get(at..).is_some_and(|rest| rest.starts_with(&hunk.lines)));
    places.next().map(|at| at as u32 + 1)
}
