//! FLITSR and FLITSR*, after Callaghan and Fischer: a few lines that account for every failure go first.

use super::{Evidence, Formula};
use crate::hash::HashMap;
use crate::spectrum::Failures;
use crate::spectrum::Tally;

/// No further round starts once this many patterns have been looked at. That is hundreds of lines
/// down the ranking, where the formula's own order takes over.
const EFFORT: u64 = 750_000;

/// A step for each element: the picks of the first round highest, and 0 for lines never picked.
pub(super) fn steps(evidence: Evidence, formula: &Formula, rounds: u32) -> Vec<u32> {
    let program = &evidence.spectrum.program;
    // A failing test's own body would account for its failure and for nothing else.
    let failures = Failures::new(evidence, usize::MAX, |id| program.hidden(id).is_none());
    let mut search = Search {
        failures: &failures,
        formula,
        passed: evidence.counts.passed,
        values: HashMap::default(),
        remaining: (0..failures.patterns.len() as u32).collect(),
        original: Vec::new(),
        effort: 0,
    };
    let failed = evidence.counts.failed;
    search.original = failures.patterns.iter().map(|it| search.value(it.ef, it.ep, failed)).collect();

    let mut step_of = vec![0; failures.patterns.len()];
    let mut next = failures.patterns.len() as u32;
    for _ in 0..rounds {
        if search.remaining.is_empty() || search.effort > EFFORT {
            break;
        }
        for pattern in search.basis(&step_of) {
            step_of[pattern as usize] = next;
            next -= 1;
        }
        search.remaining.retain(|&pattern| step_of[pattern as usize] == 0);
    }
    let mut steps = vec![0; evidence.counts.ef.len()];
    failures.lines.iter().for_each(|&(id, pattern)| steps[id as usize] = step_of[pattern as usize]);
    steps
}

struct Search<'a> {
    failures: &'a Failures,
    formula: &'a Formula,
    passed: u32,
    values: HashMap<[u32; 3], f64>,
    /// The patterns that no earlier round took.
    remaining: Vec<u32>,
    /// Each pattern's score with all failures, which breaks ties.
    original: Vec<f64>,
    effort: u64,
}

impl Search<'_> {
    fn value(&mut self, ef: u32, ep: u32, failed: u32) -> f64 {
        let tally = Tally { ef, ep, nf: failed - ef, np: self.passed - ep };
        *self.values.entry([ef, ep, failed]).or_insert_with(|| self.formula.value(tally))
    }

    /// One round: patterns that together run every failing trial, in the order of reading.
    fn basis(&mut self, step_of: &[u32]) -> Vec<u32> {
        let failures = self.failures;
        let has_lines = |&trial: &usize| failures.runs[trial].iter().any(|&it| step_of[it as usize] == 0);
        let mut open: Vec<usize> = (0..failures.runs.len()).filter(has_lines).collect();
        let mut ef: Vec<u32> = failures.patterns.iter().map(|pattern| pattern.ef).collect();
        let mut candidates = self.remaining.clone();
        let mut picks = Vec::new();
        while let Some(best) = self.best(&candidates, &ef, open.len() as u32) {
            let removed: Vec<usize> = open.extract_if(.., |trial| failures.runs(*trial, best)).collect();
            for &trial in &removed {
                failures.runs[trial].iter().for_each(|&pattern| ef[pattern as usize] -= 1);
                self.effort += failures.runs[trial].len() as u64 / 16;
            }
            candidates.retain(|&pattern| ef[pattern as usize] > 0);
            picks.push((best, removed));
        }
        let mut kept: Vec<u32> = Vec::new();
        for (pick, removed) in picks.into_iter().rev() {
            if !removed.iter().all(|&trial| kept.iter().any(|&later| failures.runs(trial, later))) {
                kept.push(pick);
            }
        }
        kept.reverse();
        kept.sort_by(|&a, &b| self.original[b as usize].total_cmp(&self.original[a as usize]));
        kept
    }

    fn best(&mut self, candidates: &[u32], ef: &[u32], failed: u32) -> Option<u32> {
        self.effort += candidates.len() as u64;
        let scored = candidates.iter().rev().map(|&pattern| {
            let at = pattern as usize;
            (self.value(ef[at], self.failures.patterns[at].ep, failed), self.original[at], pattern)
        });
        scored.max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|best| best.2)
    }
}
