//! Moves rows from one numbering of elements to another.

use std::sync::Arc;

use crate::spectrum::{Row, row_from_bits};

pub(crate) struct Renumbering {
    /// The new id for each old one.
    ids: Vec<u32>,
    /// Rows are shared, not copied, when nothing moves. A lone matrix in source order is the usual case.
    is_identity: bool,
    end: usize,
}

impl Renumbering {
    /// In place of a new id, for an element that is dropped.
    pub(super) const DROPPED: u32 = u32::MAX;

    pub(crate) fn new(ids: Vec<u32>) -> Self {
        let is_identity = (0..).zip(&ids).all(|(old, &new)| old == new);
        let end = ids.iter().filter(|&&id| id != Self::DROPPED).max().map_or(0, |&id| id as usize + 1);
        Self { ids, is_identity, end }
    }

    fn get(&self, old: u32) -> Option<u32> {
        self.ids.get(old as usize).copied().filter(|&new| new != Self::DROPPED)
    }

    /// The new ids, sorted and without repeats.
    pub(crate) fn list<'a>(&self, old: impl IntoIterator<Item = &'a u32>) -> Vec<u32> {
        self.sorted(old.into_iter().copied())
    }

    fn sorted(&self, old: impl Iterator<Item = u32>) -> Vec<u32> {
        let mut new: Vec<u32> = old.filter_map(|id| self.get(id)).collect();
        new.sort_unstable();
        new.dedup();
        new
    }

    pub(crate) fn set(&self, old: &Row) -> Row {
        // Setting bits beats sorting unless the row is a tiny share of the program.
        if old.len() < self.end as u64 / 1024 {
            return Row::from_sorted_iter(self.sorted(old.iter())).unwrap_or_default();
        }
        let mut bits = vec![0_u64; self.end.div_ceil(64)];
        old.iter().filter_map(|id| self.get(id)).for_each(|id| bits[id as usize / 64] |= 1 << (id % 64));
        row_from_bits(&bits)
    }

    pub(crate) fn row(&self, old: &Arc<Row>) -> Arc<Row> {
        if self.is_identity { old.clone() } else { Arc::new(self.set(old)) }
    }
}
