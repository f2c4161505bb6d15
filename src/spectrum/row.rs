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

/// For each of `elements` ids, how many of the rows hold it.
pub(super) fn count_members(rows: &[&Row], elements: usize) -> Vec<u32> {
    // Each share of the rows needs counters of its own, which only many rows repay.
    #[cfg(feature = "cli")]
    if rows.len() >= 256 {
        use rayon::prelude::*;
        let share = rows.len().div_ceil(rayon::current_num_threads().min(4));
        let add = |sum: Vec<u32>, more: Vec<u32>| sum.into_iter().zip(more).map(|(a, b)| a + b).collect();
        return rows
            .par_chunks(share)
            .map(|rows| count_in_turn(rows, elements))
            .reduce_with(add)
            .unwrap_or_default();
    }
    count_in_turn(rows, elements)
}

fn count_in_turn(rows: &[&Row], elements: usize) -> Vec<u32> {
    // A run adds one to `steps` where it starts, and takes it off after its end.
    let (mut counts, mut steps) = (vec![0_u32; elements], vec![0_i32; elements + 1]);
    for row in rows {
        let (mut members, layout) = (row.iter(), row.statistics());
        if layout.n_run_containers < layout.n_containers {
            members.for_each(|element| counts[element as usize] += 1);
            continue;
        }
        while let Some(run) = members.next_range() {
            steps[*run.start() as usize] += 1;
            steps[*run.end() as usize + 1] -= 1;
        }
    }
    let mut open_runs = 0;
    for (count, step) in counts.iter_mut().zip(steps) {
        open_runs += step;
        *count += open_runs as u32;
    }
    counts
}

/// Builds a row from a bit for each element, lowest bit first.
///
/// Lines run in stretches, so a row is several times smaller and faster to count as runs. Roaring has
/// no quick way to add runs but to read them in its portable format, which is therefore written here:
/// <https://github.com/RoaringBitmap/RoaringFormatSpec>.
pub(crate) fn row_from_bits(words: &[u64]) -> Row {
    const WORDS_IN_CONTAINER: usize = 1024;
    const COOKIE_WITH_RUNS: u16 = 12347;
    const MOST_WITHOUT_OFFSETS: usize = 3;

    let (mut headers, mut bodies) = (Vec::<u16>::new(), Vec::<u16>::with_capacity(1024));
    for (key, container) in (0..).zip(words.chunks(WORDS_IN_CONTAINER)) {
        let count_at = bodies.len();
        bodies.push(0);
        push_edges(container, &mut bodies);
        let (runs, _) = bodies[count_at + 1..].as_chunks_mut::<2>();
        // A run is stored as its start and its length less one.
        runs.iter_mut().for_each(|[start, end]| *end = end.wrapping_sub(*start).wrapping_sub(1));
        let (count, members) =
            (runs.len(), runs.iter().map(|[_, more]| usize::from(*more) + 1).sum::<usize>());
        if count * 2 > members + 16 || count > 2 * WORDS_IN_CONTAINER {
            let bytes: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
            return Row::from_lsb0_bytes(0, &bytes);
        } else if count == 0 {
            bodies.pop();
        } else {
            bodies[count_at] = count as u16;
            headers.extend([key, (members - 1) as u16]);
        }
    }
    let containers = headers.len() / 2;
    if containers == 0 {
        return Row::new();
    }
    let mut bytes: Vec<u8> =
        [COOKIE_WITH_RUNS, containers as u16 - 1].into_iter().flat_map(u16::to_le_bytes).collect();
    bytes.resize(bytes.len() + containers.div_ceil(8), u8::MAX);
    // The offsets serve random access, and a reader that goes through in order skips them.
    headers.resize(headers.len() * if containers > MOST_WITHOUT_OFFSETS { 2 } else { 1 }, 0);
    for numbers in [&mut headers, &mut bodies] {
        numbers.iter_mut().for_each(|number| *number = number.to_le());
        bytes.extend_from_slice(bytemuck::cast_slice(numbers));
    }
    Row::deserialize_unchecked_from(&bytes[..]).expect("a row written to the specification")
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
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn rows_from_bits_are_valid_and_hold_those_bits() {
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
                let row = row_from_bits(&bits.chunks(64).map(word).collect::<Vec<_>>());
                assert_eq!(row.internal_validate(), Ok(()));
                assert_eq!(row, (0..).zip(&bits).filter(|(_, bit)| **bit == 1).map(|(id, _)| id).collect());
            }
        }
    }
}
