//! Gives a part other numbers for the catalog's files, elements and function spans.

use std::sync::Arc;

use super::catalog::{RawFile, RawId};
use super::part::Part;
use crate::spectrum::Renumbering;

/// The new number for each old one.
pub(super) struct Translation {
    files: Vec<RawFile>,
    spans: Vec<u32>,
    ids: Vec<RawId>,
    rows: Renumbering,
}

impl Translation {
    pub(super) fn new(files: Vec<RawFile>, spans: Vec<u32>, ids: Vec<RawId>) -> Self {
        Self { files, spans, rows: Renumbering::new(ids.clone()), ids }
    }

    /// The pattern names every field, so that a new one with numbers in it cannot be left out unnoticed.
    pub(super) fn apply(&self, part: &mut Part) {
        #[rustfmt::skip]
        let Part {
            listed, files, spans, records, anonymous, column_names, embedded, functions, repository_paths, columns,
            experiments, test_code, third_party, faults, first_test_only, lists_every_statement: _, lists_only_what_ran: _,
            may_be_other_data: _, covers_all_tests: _, pointer_titles: _, groups: _, matrix: _, source: _,
            changes: _, ignore_rules: _, change_title: _, shards: _, saved: _, notes: _,
        } = part;
        for row in [listed, test_code, third_party] {
            *row = self.rows.set(row);
        }
        *files = files.iter().map(|file| self.files[file as usize]).collect();
        *spans = spans.iter().map(|span| self.spans[span as usize]).collect();
        let of_records = records.iter_mut().flat_map(|it| it.covered.iter_mut().chain(it.columns.rows_mut()));
        let of_run = anonymous.iter_mut().flat_map(|run| run.columns.rows_mut().chain([&mut run.covered]));
        let shared = of_records.chain(of_run).chain(columns.rows_mut());
        shared.for_each(|row: &mut Arc<_>| *row = self.rows.row(row));
        let lists = column_names
            .iter_mut()
            .chain(faults)
            .chain(first_test_only.iter_mut().map(|it| &mut it.entered_late));
        let ids = lists.flatten().chain(functions.iter_mut().map(|(id, _)| id));
        let ids = ids.chain(experiments.iter_mut().map(|it| &mut it.element));
        ids.for_each(|id| *id = self.ids[*id as usize]);
        let scripts = anonymous.iter_mut().flat_map(|run| &mut run.scripts).map(|script| &mut script.file);
        let texts = embedded
            .iter_mut()
            .map(|(file, _)| file)
            .chain(repository_paths.iter_mut().map(|(file, _)| file));
        scripts.chain(texts).for_each(|file| *file = self.files[*file as usize]);
    }
}
