//! Counting passing trials by how much they are like the failing ones.
//!
//! A passing test that runs nearly what the failures run says more about where they differ than one that
//! does something else.

use super::standings::strength;
use super::suspects::Line;
use crate::spectrum::{Evidence, Oracle, Outcome, Row, runs};

/// As many passing trials are looked at as make this many cells with the suspects, within these bounds. A
/// group's row has to be made first, which costs several times more than reading it.
const CELLS_OF_TESTS: usize = 20_000_000;
const CELLS_OF_GROUPS: usize = 3_000_000;
const SAMPLE: (usize, usize) = (200, 4000);
/// The weight of the most similar trial. Whole numbers add up alike in any order.
const HEAVIEST: f64 = 4096.0;
/// Trials that weigh less are left out, which spares a pass over most rows.
const LIGHTEST: i64 = 4;
/// The part of its plain count that a line keeps.
const PLAIN: f64 = 0.002;

/// Each line's strength when a passing trial weighs the fourth power of its Jaccard likeness to the failures.
pub(super) fn strengths(evidence: Evidence, lines: &[Line]) -> Vec<f64> {
    let Evidence { spectrum, trials, counts } = evidence;
    let hidden = &spectrum.program.test_code | &spectrum.program.third_party;
    let mut failures_before = vec![0_u64; counts.ef.len() + 1];
    lines.iter().for_each(|line| failures_before[line.id as usize + 1] = counts.ef[line.id as usize].into());
    (1..failures_before.len()).for_each(|id| failures_before[id] += failures_before[id - 1]);
    let per_failure = |sum: u64| sum as f64 / f64::from(counts.failed);
    let failing_size = per_failure(failures_before[counts.ef.len()]);

    let cells = if trials.oracle == Oracle::Tests { CELLS_OF_TESTS } else { CELLS_OF_GROUPS };
    let sample = evidence.sample(Outcome::Passed, (cells / lines.len()).clamp(SAMPLE.0, SAMPLE.1));
    let passing = Vec::from_iter(sample.into_iter().map(|id| trials.row(spectrum, id)));
    let jaccard = |row: &Row| {
        let within = |run: std::ops::Range<u32>| {
            failures_before[run.end as usize] - failures_before[run.start as usize]
        };
        let shared = per_failure(runs(row).map(within).sum());
        shared / (1.0 + row.difference_len(&hidden) as f64 + failing_size - shared)
    };
    let likeness = Vec::from_iter(passing.iter().map(|row| jaccard(row)));
    let closest = likeness.iter().copied().fold(f64::MIN_POSITIVE, f64::max);

    let (mut steps, mut total) = (vec![0_i64; counts.ef.len() + 1], 0);
    for (row, likeness) in passing.iter().zip(likeness) {
        let square = (likeness / closest) * (likeness / closest);
        let weight = (HEAVIEST * square * square) as i64;
        if weight >= LIGHTEST {
            total += weight;
            for run in runs(row) {
                steps[run.start as usize] += weight;
                steps[run.end as usize] -= weight;
            }
        }
    }
    (1..steps.len()).for_each(|id| steps[id] += steps[id - 1]);
    let weighed = |line: &Line| {
        let (id, scale) = (line.id as usize, f64::from(counts.passed) / total.max(1) as f64);
        let ep = scale * steps[id] as f64 + PLAIN * f64::from(counts.ep[id]);
        strength(counts.ef[id], 0) / (1.0 + ep / f64::from(counts.ef[id]))
    };
    lines.iter().map(weighed).collect()
}
