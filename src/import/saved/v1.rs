//! What version 1 of the saved format had in place of columns, and the step from it to version 2.
//!
//! The step goes by what a file holds: the page stores a run and a person's changes apart, so an old run can
//! follow a new version number.

use serde::Deserialize;

use super::v2;
use crate::spectrum::{Column, Program, column};
use crate::syntax::Kind;

#[derive(Clone, Deserialize)]
pub(crate) struct Sets {
    changed: u32,
    /// Where source was left out: a row for each of [`KINDS`].
    statements: [u32; 4],
}

/// Lines that do nothing, that declare, that log, and that compute.
const KINDS: [Kind; 4] = [Kind::Frame, Kind::Declaration, Kind::Log, Kind::Condition];
const STATEMENTS: &str = "statements of version 1";

/// Returns whether the run was of version 1.
pub(super) fn upgrade(run: &mut v2::Run) -> bool {
    let Some(Sets { changed, statements }) = run.sets.of_version_1.take() else { return false };
    run.columns.extend([(column::CHANGED.into(), vec![changed]), (STATEMENTS.into(), statements.into())]);
    for test in &mut run.tests {
        let slices = std::mem::take(&mut test.slices).into_iter();
        test.columns
            .extend(slices.map(|(variable, row)| ([column::SLICE, &variable].concat().into(), vec![row])));
    }
    true
}

/// The rest of the step, which needs the rows unpacked.
pub(super) fn upgrade_statements(program: &mut Program) {
    let sets = program.columns.remove(STATEMENTS).unwrap_or_default().levels;
    if sets.iter().any(|set| !set.is_empty()) {
        let kinds =
            sets.iter().zip(KINDS).flat_map(|(set, kind)| set.iter().map(move |id| (id, kind.number())));
        program.columns.add(column::KIND, Column::from_iter(kinds));
    }
}
