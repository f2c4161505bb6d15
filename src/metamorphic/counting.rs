//! Counts over groups without making a row for any of them.
//!
//! The members' slices are unpacked a block of lines at a time. A group then costs a few word
//! operations for each block, whatever its members ran.

use std::array;

use crate::spectrum::{Counts, Outcome, Row, Spectrum, Trials};

/// Words in a block: few enough that the blocks of 10,000 members stay in cache.
const WORDS: usize = 16;
const LINES: usize = WORDS * 64;

/// One bit for each line of a block.
pub(super) type Bits = [u64; WORDS];

/// A slice's bits in one block, and the first word of the next.
type Unpacked = [u64; WORDS + 1];

/// Which lines of a block a group's members ran.
pub(super) struct Overlap {
    any: Unpacked,
    all: Unpacked,
}

impl Overlap {
    /// Lines that any member ran: the group's mice.
    pub(super) fn any(&self) -> Bits {
        array::from_fn(|word| self.any[word])
    }

    /// Lines that every member ran.
    pub(super) fn all(&self) -> Bits {
        array::from_fn(|word| self.all[word])
    }

    /// Lines that every member ran, where only some ran the next line.
    pub(super) fn forks(&self) -> Bits {
        let split = |word: usize| self.any[word] ^ self.all[word];
        array::from_fn(|word| self.all[word] & (split(word) >> 1 | split(word + 1) << 63))
    }
}

/// The violated and satisfied groups, with each distinct member's slice listed once.
pub(super) struct Membership<'a> {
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
    pub(super) fn new(spectrum: &'a Spectrum, trials: &Trials) -> Self {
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
    pub(super) fn groups(&self) -> impl Iterator<Item = (bool, &[u32])> {
        self.groups.iter().scan(self.members.as_slice(), |rest, &(violated, size)| {
            Some((violated, rest.split_off(..size as usize)?))
        })
    }

    /// For each set of lines that `pick` takes from a group, counts the groups that hold each line.
    pub(super) fn count<const N: usize>(&self, pick: impl Fn(&Overlap) -> [Bits; N]) -> [Counts; N] {
        self.count_with_members(pick).0
    }

    /// The same, and how many members run each line.
    pub(super) fn count_with_members<const N: usize>(
        &self,
        pick: impl Fn(&Overlap) -> [Bits; N],
    ) -> ([Counts; N], Vec<u32>) {
        let failed = self.groups.iter().filter(|(violated, _)| *violated).count() as u32;
        let passed = self.groups.len() as u32 - failed;
        let mut counts = array::from_fn(|_| Counts { failed, passed, ..Counts::new(self.lines) });
        let mut runners = vec![0; self.lines];
        let mut table = vec![[0; WORDS + 1]; self.slices.len()];
        let mut is_empty = vec![true; self.slices.len()];
        for start in (0..self.lines).step_by(LINES) {
            let mut members_counter = Counter::default();
            for ((slice, bits), is_empty) in self.slices.iter().zip(&mut table).zip(&mut is_empty) {
                *bits = unpack(slice, start as u32);
                *is_empty = *bits == [0; WORDS + 1];
                members_counter.add(array::from_fn(|word| bits[word]));
            }
            members_counter.write(&mut runners[start..]);

            let mut counters: [[Counter; 2]; N] = array::from_fn(|_| Default::default());
            for (violated, members) in self.groups() {
                if members.iter().all(|&member| is_empty[member as usize]) {
                    continue;
                }
                let overlap = overlap(members.iter().map(|&member| &table[member as usize]));
                for (counter, bits) in counters.iter_mut().zip(pick(&overlap)) {
                    counter[usize::from(violated)].add(bits);
                }
            }
            for ([satisfied, violated], counts) in counters.iter().zip(&mut counts) {
                satisfied.write(&mut counts.ep[start..]);
                violated.write(&mut counts.ef[start..]);
            }
        }
        (counts, runners)
    }
}

fn unpack(slice: &Row, start: u32) -> Unpacked {
    let mut bits = [0; WORDS + 1];
    slice.range(start..=start + LINES as u32).for_each(|line| {
        let offset = (line - start) as usize;
        bits[offset / 64] |= 1 << (offset % 64);
    });
    bits
}

fn overlap<'a>(members: impl Iterator<Item = &'a Unpacked>) -> Overlap {
    let mut overlap = Overlap { any: [0; WORDS + 1], all: [u64::MAX; WORDS + 1] };
    for bits in members {
        overlap.any = array::from_fn(|word| overlap.any[word] | bits[word]);
        overlap.all = array::from_fn(|word| overlap.all[word] & bits[word]);
    }
    overlap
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

/// Counts the violated and the satisfied groups whose mice hold each line.
pub(crate) fn count_groups(spectrum: &Spectrum, trials: &Trials) -> Counts {
    let [counts] = Membership::new(spectrum, trials).count(|overlap| [overlap.any()]);
    counts
}
