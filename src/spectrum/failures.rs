//! The failing trials against the lines that they run, with lines that look alike folded together.

use std::ops::Range;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{ElementId, Evidence, Outcome, runs};
use crate::hash::HashMap;

/// Lines that the same failing trials run, and equally many passing ones. No formula can tell them
/// apart, whichever failures it is shown.
pub(crate) struct Pattern {
    pub lines: u32,
    pub ef: u32,
    pub ep: u32,
    /// Equal for patterns that the same sampled trials run.
    pub signature: u64,
}

pub(crate) struct Failures {
    /// The failing trials that were looked at.
    pub trials: Vec<u32>,
    /// For each of those, the patterns that it runs.
    pub runs: Vec<Vec<u32>>,
    pub patterns: Vec<Pattern>,
    /// Every line that a failing trial runs and that was asked for, with its pattern.
    pub lines: Vec<(ElementId, u32)>,
}

impl Failures {
    /// Looks at the lines that `keep` accepts, and at up to `most` trials.
    pub fn new(evidence: Evidence, most: usize, keep: impl Fn(ElementId) -> bool) -> Self {
        let Evidence { spectrum, trials, counts } = evidence;
        let sample = evidence.sample(Outcome::Failed, most);
        let rows: Vec<_> = sample.iter().map(|&id| trials.row(spectrum, id)).collect();
        // A trial's key goes in where a run of its lines starts, and out again after its end.
        let mut changes = vec![0u64; counts.ef.len() + 1];
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for row in &rows {
            let key = random.next_u64();
            runs(row).flat_map(|run| [run.start, run.end]).for_each(|edge| changes[edge as usize] ^= key);
        }

        let (mut patterns, mut lines) = (Vec::new(), Vec::new());
        let mut known = HashMap::default();
        let (mut signature, mut patterns_before) = (0, Vec::with_capacity(changes.len()));
        for (id, (&ef, &ep)) in (0..).zip(counts.ef.iter().zip(&counts.ep)) {
            signature ^= changes[id as usize];
            patterns_before.push(patterns.len() as u32);
            if ef > 0 && keep(id) {
                let pattern = *known.entry((signature, ef, ep)).or_insert_with(|| {
                    patterns.push(Pattern { lines: 0, ef, ep, signature });
                    patterns.len() as u32 - 1
                });
                patterns[pattern as usize].lines += 1;
                lines.push((id, pattern));
            }
        }
        patterns_before.push(patterns.len() as u32);
        // Patterns are numbered by their first lines, so a run of lines holds a run of patterns.
        let patterns_in =
            |run: Range<u32>| patterns_before[run.start as usize]..patterns_before[run.end as usize];
        let runs = rows.iter().map(|row| runs(row).flat_map(patterns_in).collect());
        Self { runs: runs.collect(), trials: sample, patterns, lines }
    }

    /// How many of these trials, given by position, run each pattern.
    pub fn count(&self, trials: impl IntoIterator<Item = usize>) -> Vec<u32> {
        let mut counts = vec![0; self.patterns.len()];
        for trial in trials {
            self.runs[trial].iter().for_each(|&pattern| counts[pattern as usize] += 1);
        }
        counts
    }

    /// Whether the trial at this position runs a pattern.
    pub fn runs(&self, trial: usize, pattern: u32) -> bool {
        self.runs[trial].binary_search(&pattern).is_ok()
    }
}
