//! Quick ways to make a row.
//!
//! Lines run in stretches, so a row is several times smaller and faster to count as runs. Roaring has
//! no quick way to add runs but to read them in its portable format, which is therefore written here:
//! <https://github.com/RoaringBitmap/RoaringFormatSpec>.

use std::ops::Range;

use super::Row;

const CONTAINER_IDS: u32 = 1 << 16;

/// Builds a row from ids below `u32::MAX`, in any order and with repeats.
#[derive(Default)]
pub(crate) struct RowBuilder {
    runs: Vec<Range<u32>>,
    is_disordered: bool,
}

impl RowBuilder {
    #[inline]
    pub(crate) fn push(&mut self, id: u32) {
        self.push_run(id..id + 1);
    }

    #[inline]
    pub(crate) fn push_run(&mut self, run: Range<u32>) {
        match self.runs.last_mut() {
            Some(last) if (last.start..=last.end).contains(&run.start) => last.end = last.end.max(run.end),
            last => {
                self.is_disordered |= last.is_some_and(|last| run.start < last.start);
                self.runs.push(run);
                // Merging before each growth keeps repeats from taking room.
                if self.is_disordered && self.runs.len() == self.runs.capacity() {
                    self.merge();
                    self.runs.reserve(self.runs.len().max(64));
                }
            }
        }
    }

    fn merge(&mut self) {
        self.runs.sort_by_key(|run| run.start);
        self.runs.dedup_by(|next, run| {
            let touches = next.start <= run.end;
            run.end = if touches { run.end.max(next.end) } else { run.end };
            touches
        });
        self.is_disordered = false;
    }

    pub(crate) fn finish(mut self) -> Row {
        if self.is_disordered {
            self.merge();
        }
        row_from_runs(&self.runs)
    }
}

/// Whether runs take no more room than the better of a list of `members` and a bit for each of `ids`.
fn are_worthwhile(runs: usize, members: usize, ids: usize) -> bool {
    2 * runs <= members.min(ids / 16) + 16
}

/// Builds a row from runs that are in order, with gaps between them.
pub(crate) fn row_from_runs(runs: &[Range<u32>]) -> Row {
    let end = runs.last().map_or(0, |run| run.end as usize);
    if !are_worthwhile(runs.len(), runs.iter().map(Range::len).sum(), end) {
        return Row::from_sorted_iter(runs.iter().cloned().flatten()).unwrap_or_default();
    }
    let (mut portable, mut key) = (Portable::new(), 0);
    for Range { mut start, end } in runs.iter().cloned() {
        while start < end {
            if start / CONTAINER_IDS != key {
                portable.end_container(key as u16);
                key = start / CONTAINER_IDS;
            }
            let stop = end.min((key + 1).saturating_mul(CONTAINER_IDS));
            portable.bodies.extend([start as u16, stop as u16]);
            start = stop;
        }
    }
    portable.end_container(key as u16);
    portable.finish()
}

/// Builds a row from a bit for each element, lowest bit first.
pub(crate) fn row_from_bits(words: &[u64]) -> Row {
    let mut portable = Portable::new();
    for (key, container) in (0..).zip(words.chunks(CONTAINER_IDS as usize / 64)) {
        push_edges(container, &mut portable.bodies);
        let (runs, members) = portable.end_container(key);
        if !are_worthwhile(runs, members, CONTAINER_IDS as usize) {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            return Row::from_lsb0_bytes(0, &bytes);
        }
    }
    portable.finish()
}

/// A row in the portable format, with only run containers.
struct Portable {
    headers: Vec<u16>,
    /// It ends with the open container: a place for its number of runs, then each run's start and end.
    bodies: Vec<u16>,
    open_at: usize,
}

impl Portable {
    fn new() -> Self {
        let mut bodies = Vec::with_capacity(1024);
        bodies.push(0);
        Self { headers: Vec::new(), bodies, open_at: 0 }
    }

    /// Closes the open container, and says how many runs and members it has.
    fn end_container(&mut self, key: u16) -> (usize, usize) {
        let (runs, _) = self.bodies[self.open_at + 1..].as_chunks_mut::<2>();
        // A run is stored as its start and its length less one.
        runs.iter_mut().for_each(|[start, end]| *end = end.wrapping_sub(*start).wrapping_sub(1));
        let (count, members) = (runs.len(), runs.iter().map(|[_, more]| usize::from(*more) + 1).sum());
        if count > 0 {
            self.bodies[self.open_at] = count as u16;
            self.headers.extend([key, (members - 1) as u16]);
            self.open_at = self.bodies.len();
            self.bodies.push(0);
        }
        (count, members)
    }

    fn finish(self) -> Row {
        const COOKIE_WITH_RUNS: u16 = 12347;
        const MOST_WITHOUT_OFFSETS: usize = 3;

        let Self { mut headers, mut bodies, .. } = self;
        let containers = headers.len() / 2;
        if containers == 0 {
            return Row::new();
        }
        // The offsets serve random access, and a reader that goes through in order skips them.
        headers.resize(headers.len() * if containers > MOST_WITHOUT_OFFSETS { 2 } else { 1 }, 0);
        let mut bytes = Vec::with_capacity(4 + containers + 2 * (headers.len() + bodies.len()));
        bytes.extend([COOKIE_WITH_RUNS, (containers - 1) as u16].into_iter().flat_map(u16::to_le_bytes));
        bytes.resize(bytes.len() + containers.div_ceil(8), u8::MAX);
        for numbers in [&mut headers, &mut bodies] {
            numbers.iter_mut().for_each(|number| *number = number.to_le());
            bytes.extend_from_slice(bytemuck::cast_slice(numbers));
        }
        Row::deserialize_unchecked_from(&bytes[..]).expect("a row written to the specification")
    }
}

/// Pushes each position where a stretch of set bits starts or has just ended, modulo 65,536.
///
/// A branch on the bits cannot be predicted, so both loops write always and advance only when they should.
fn push_edges(words: &[u64], edges: &mut Vec<u16>) {
    let mut carry = 0;
    for (block, words) in words.chunks(64).enumerate() {
        let (mut changed, mut count) = ([(0, 0); 64], 0);
        for (index, &word) in words.iter().enumerate() {
            let changes = word ^ (word << 1 | carry);
            carry = word >> 63;
            changed[count] = (((block * 64 + index) * 64) as u16, changes);
            count += usize::from(changes != 0);
        }
        for &(first, mut changes) in &changed[..count] {
            while changes != 0 {
                let mut found = 0;
                let four: [u16; 4] = std::array::from_fn(|_| {
                    let edge = first | changes.trailing_zeros() as u16;
                    found += usize::from(changes != 0);
                    changes &= changes.wrapping_sub(1);
                    edge
                });
                edges.extend_from_slice(&four);
                edges.truncate(edges.len() - 4 + found);
            }
        }
    }
    edges.extend((carry == 1).then_some((words.len() * 64) as u16));
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn rows_are_valid_and_hold_what_they_were_given() {
        let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(1);
        for (words, longest) in
            [(0, 1), (1, 3), (3, 40), (1024, 200_000), (1025, 2), (5000, 90), (5000, 150_000)]
        {
            for first in [0, 1] {
                let mut bits = Vec::new();
                for stretch in first..first + words * 64 {
                    let length = random.random_range(1..=longest).min(words * 64 - bits.len());
                    bits.resize(bits.len() + length, stretch as u64 % 2);
                }
                let word = |bits: &[u64]| bits.iter().rev().fold(0, |word, bit| word << 1 | bit);
                let ids: Vec<u32> =
                    (0..).zip(&bits).filter(|(_, bit)| **bit == 1).map(|(id, _)| id).collect();
                let mut jumbled = Vec::from_iter(ids.chunks(7).chain(ids.chunks(11)));
                jumbled.shuffle(&mut random);
                let built = [ids.clone(), jumbled.concat()].map(|ids| {
                    let mut builder = RowBuilder::default();
                    ids.into_iter().for_each(|id| builder.push(id));
                    builder.finish()
                });
                for row in
                    built.into_iter().chain([row_from_bits(&Vec::from_iter(bits.chunks(64).map(word)))])
                {
                    assert_eq!(row.internal_validate(), Ok(()));
                    assert!(row.iter().eq(ids.iter().copied()));
                }
            }
        }
    }
}
