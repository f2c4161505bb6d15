//! Sets of elements.

/// A compressed set of element ids, such as the lines that one test ran.
pub type Row = roaring::RoaringBitmap;

/// Builds a row from ids in any order, with repeats.
#[derive(Default)]
pub(crate) struct RowBuilder {
    row: Row,
    pending: Vec<u32>,
}

impl RowBuilder {
    /// Few enough that a builder for each of 30,000 tests stays small.
    const BATCH: usize = 256;

    pub(crate) fn push(&mut self, id: u32) {
        self.pending.push(id);
        if self.pending.len() == Self::BATCH {
            self.flush();
        }
    }

    fn flush(&mut self) {
        self.pending.sort_unstable();
        self.pending.dedup();
        // Appending is much faster than inserting, and works when the batch lies past all before it.
        if self.row.append(self.pending.iter().copied()).is_err() {
            self.row.extend(&self.pending);
        }
        self.pending.clear();
    }

    pub(crate) fn finish(mut self) -> Row {
        self.flush();
        self.row
    }
}
