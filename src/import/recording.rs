//! What one run did, as a report tells it line by line.

use std::sync::Arc;

use super::catalog::RawId;
use crate::spectrum::{Column, Columns, Row, RowBuilder, column};

#[derive(Default)]
pub(super) struct Recording {
    ran: RowBuilder,
    hits: [RowBuilder; column::HIT_LEVELS.len()],
    branches: [RowBuilder; column::BRANCHES.len()],
}

impl Recording {
    /// A line whose count is above zero.
    #[inline]
    pub(super) fn hit(&mut self, line: RawId, count: f64) {
        self.ran.push(line);
        let reached = self.hits.iter_mut().zip(column::HIT_LEVELS).take_while(|(_, least)| count >= *least);
        reached.for_each(|(level, _)| level.push(line));
    }

    /// The run left a line by its `way`th way out. Later ways share the columns of earlier ones.
    pub(super) fn branch(&mut self, line: RawId, way: usize) {
        self.branches[way % column::BRANCHES.len()].push(line);
    }

    pub(super) fn finish(self) -> (Row, Columns) {
        let mut columns = Columns::default();
        let levels = self.hits.into_iter().map(RowBuilder::finish).take_while(|level| !level.is_empty());
        columns.add(column::HITS, Column { levels: levels.map(Arc::new).collect() });
        for (name, lines) in column::BRANCHES.into_iter().zip(self.branches) {
            columns.add_set(name, lines.finish());
        }
        (self.ran.finish(), columns)
    }
}
