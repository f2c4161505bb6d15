//! Counts over groups without making a row for any of them.
//!
//! The members' slices are unpacked a block of lines at a time. A group then costs a few word
//! operations for each block, whatever its members ran.

use std::array;

use super::{Counts, Outcome, Row, Spectrum, Trials, runs};

/// Words in a block: few enough that the blocks of 10,000 members stay in cache.
const WORDS: usize = 16;
const LINES: usize = WORDS * 64;

/// One bit for each line of a block.
type Bits = [u64; WORDS];

/// The violated and satisfied groups, with each distinct member's slice listed once.
pub(crate) struct Membership<'a> {
    pub slices: Vec<&'a Row>,
    /// The test behind each slice.
    pub tests: Vec<u32>,
    /// Indexes into `slices`, one group after another.
    members: Vec<u32>,
    /// Whether each group is violated, and how many members it has.
    groups: Vec<(bool, u32)>,
    lines: usize,
}

impl<'a> Membership<'a> {
    pub(crate) fn new(spectrum: &'a Spectrum, trials: &Trials) -> Self {
        let lines = spectrum.program.elements.len();
        let mut this = Self { slices: vec![], tests: vec![], members: vec![], groups: vec![], lines };
        let mut places = vec![None; spectrum.tests.len()];
        for trial in trials.list.iter().filter(|trial| trial.outcome.is_decided()) {
            let before = this.members.len();
            for test in spectrum.groups[trial.id as usize].members() {
                let Some(slice) = trials.slice_of(&spectrum.tests[test as usize]) else { continue };
                let place = *places[test as usize].get_or_insert_with(|| {
                    this.slices.push(slice);
                    this.tests.push(test);
                    this.slices.len() as u32 - 1
                });
                this.members.push(place);
            }
            this.groups.push((trial.outcome == Outcome::Failed, (this.members.len() - before) as u32));
        }
        this
    }

    /// For each group, whether it is violated, and its members as indexes into `slices`.
    pub(crate) fn groups(&self) -> impl Iterator<Item = (bool, &[u32])> {
        self.groups.iter().scan(self.members.as_slice(), |rest, &(violated, size)| {
            Some((violated, rest.split_off(..size as usize)?))
        })
    }

    /// How many groups run each line in any of their members.
    pub(super) fn count(&self) -> Counts {
        let failed = self.groups.iter().filter(|(violated, _)| *violated).count() as u32;
        let mut counts =
            Counts { failed, passed: self.groups.len() as u32 - failed, ..Counts::new(self.lines) };

        let mut table = Vec::with_capacity(self.slices.len());
        let mut blocks: Vec<_> = self.slices.iter().map(|slice| blocks_of(slice)).collect();
        for start in (0..self.lines).step_by(LINES) {
            table.clear();
            table.extend(blocks.iter_mut().map(|next| next()));
            let [mut satisfied, mut violated] = <[Counter; 2]>::default();
            for (is_violated, members) in self.groups() {
                let members = members.iter().map(|&member| table[member as usize]);
                let joined = members.reduce(|a, b| array::from_fn(|word| a[word] | b[word]));
                let counter = if is_violated { &mut violated } else { &mut satisfied };
                counter.add(joined.unwrap_or_default());
            }

            satisfied.write(&mut counts.ep[start..]);
            violated.write(&mut counts.ef[start..]);
        }
        counts
    }
}

/// Gives the next block of a slice at each call.
fn blocks_of(slice: &Row) -> impl FnMut() -> Bits {
    let (mut runs, mut end) = (runs(slice), 0);
    let mut unfinished = runs.next();
    move || {
        let mut bits = [0; WORDS];
        end += LINES as u32;
        while let Some(run) = unfinished.as_mut().filter(|run| run.start < end) {
            let length = (run.end - run.start).min(64 - run.start % 64);
            bits[run.start as usize % LINES / 64] |= u64::MAX >> (64 - length) << (run.start % 64);
            run.start += length;
            if run.start == run.end {
                unfinished = runs.next();
            }
        }
        bits
    }
}

/// A counter for each line of a block, kept as bit planes and advanced by carry-save addition.
#[derive(Default)]
struct Counter {
    /// Plane `k` is worth `2^k`. It holds a sum, and perhaps an addend that waits for a second.
    planes: Vec<(Bits, Option<Bits>)>,
}

impl Counter {
    fn add(&mut self, mut bits: Bits) {
        for (sum, waiting) in &mut self.planes {
            let Some(other) = waiting else {
                *waiting = Some(bits);
                return;
            };
            for word in 0..WORDS {
                let half = other[word] ^ bits[word];
                bits[word] = (other[word] & bits[word]) | (half & sum[word]);
                sum[word] ^= half;
            }
            *waiting = None;
        }
        self.planes.push((bits, None));
    }

    fn write(&self, counts: &mut [u32]) {
        for (plane, (sum, waiting)) in self.planes.iter().enumerate() {
            for bits in std::iter::once(sum).chain(waiting) {
                for (line, count) in counts.iter_mut().take(LINES).enumerate() {
                    *count += ((bits[line / 64] >> (line % 64)) as u32 & 1) << plane;
                }
            }
        }
    }
}
