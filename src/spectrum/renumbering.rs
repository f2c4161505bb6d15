//! Moves rows from one numbering of elements to another.

use std::ops::Range;
use std::sync::Arc;

use super::{Experiment, Row, RowBuilder, runs};

pub(crate) struct Renumbering {
    /// The new id for each old one.
    ids: Vec<u32>,
    /// For each old id, the end of the stretch of ids that move together with it.
    stretch_ends: Vec<u32>,
    /// Rows are shared, not copied, when nothing moves. A lone matrix in source order is the usual case.
    is_identity: bool,
}

impl Renumbering {
    /// In place of a new id, for an element that is dropped.
    pub(crate) const DROPPED: u32 = u32::MAX;

    pub(crate) fn new(ids: Vec<u32>) -> Self {
        let mut stretch_ends = Vec::with_capacity(ids.len());
        for stretch in ids.chunk_by(|id, next| id.saturating_add(1) == *next) {
            let end = stretch_ends.len() + stretch.len();
            stretch_ends.resize(end, end as u32);
        }
        Self { is_identity: (0..).zip(&ids).all(|(old, &new)| old == new), ids, stretch_ends }
    }

    /// The new ids, sorted and without repeats.
    pub(crate) fn list<'a>(&self, old: impl IntoIterator<Item = &'a u32>) -> Vec<u32> {
        self.set(&old.into_iter().collect()).iter().collect()
    }

    /// Those of the experiments whose elements stay.
    pub(crate) fn experiments(&self, old: &[Experiment]) -> Vec<Experiment> {
        let moved = |it: &Experiment| {
            let &element = self.ids.get(it.element as usize).filter(|&&id| id != Self::DROPPED)?;
            Some(Experiment { element, ..it.clone() })
        };
        old.iter().filter_map(moved).collect()
    }

    pub(crate) fn set(&self, old: &Row) -> Row {
        let mut new = RowBuilder::default();
        for Range { mut start, end } in runs(old) {
            while let Some(&id) = self.ids[..self.ids.len().min(end as usize)].get(start as usize) {
                let length = end.min(self.stretch_ends[start as usize]) - start;
                if id != Self::DROPPED {
                    new.push_run(id..id + length);
                }
                start += length;
            }
        }
        new.finish()
    }

    pub(crate) fn row(&self, old: &Arc<Row>) -> Arc<Row> {
        if self.is_identity { old.clone() } else { Arc::new(self.set(old)) }
    }
}
