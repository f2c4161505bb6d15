//! How a trial that has not run would end, and what its passing would teach.

use super::weights::normalize;
use crate::spectrum::{Counts, ElementId, Evidence, Outcome, Row, count_members, for_each_line};

/// This many of the trials that have not run are looked at.
const SAMPLE: usize = 2000;
/// Before any outcome is known, one trial fails for this many that run the fault and pass by luck.
const LUCKY_PASSES: f64 = 4.0;
/// A trial that is like the failing ones fails more often. Its odds are as usual at this Jaccard likeness,
/// and their logarithm has this slope.
const USUAL_LIKENESS: f64 = 0.75;
const LIKENESS_SLOPE: f64 = 4.0;

/// The model's belief, with the counts that it rests on.
pub(crate) struct Outlook {
    /// For each element, the probability that it is the fault behind the failures so far.
    pub probabilities: Vec<f64>,
    pub counts: Counts,
}

impl Outlook {
    /// Takes the belief on the condition that the fault is among `suspects`.
    pub(crate) fn new(belief: &[f64], suspects: &[ElementId], evidence: Evidence) -> Self {
        let Evidence { spectrum, trials, counts } = evidence;
        let rows = Vec::from_iter(
            evidence.sample(Outcome::Unknown, SAMPLE).into_iter().map(|id| trials.row(spectrum, id)),
        );
        let waiting = count_members(&Vec::from_iter(rows.iter().map(|row| &**row)), belief.len());
        let scale = trials.with_outcome(Outcome::Unknown).count() as f64 / rows.len().max(1) as f64;
        let mut probabilities = vec![0.0; belief.len()];
        for id in suspects.iter().map(|&id| id as usize) {
            let runs = f64::from(counts.ef[id] + counts.ep[id]) + scale * f64::from(waiting[id]);
            // Most trials that have not run would pass, so a line that few of them run is the likelier fault.
            probabilities[id] = belief[id] / runs.sqrt().sqrt();
        }
        normalize(&mut probabilities);
        Self { probabilities, counts: counts.clone() }
    }

    /// The odds that a trial fails, if it runs the fault and the fault has these counts.
    pub(crate) fn odds_of_failing(ef: u32, ep: u32) -> f64 {
        (f64::from(ef) + 1.0) / (f64::from(ep) + LUCKY_PASSES)
    }

    /// What multiplies those odds for a trial with this Jaccard likeness to the failing ones.
    pub(crate) fn boost(likeness: f64) -> f64 {
        libm::exp(LIKENESS_SLOPE * (likeness - USUAL_LIKENESS))
    }

    /// Applies Bayes' rule as if a trial that runs these lines had passed.
    pub(crate) fn suppose_pass(&mut self, row: &Row) {
        let Counts { ef, ep, .. } = &self.counts;
        for_each_line(row, |id| self.probabilities[id] /= 1.0 + Self::odds_of_failing(ef[id], ep[id]));
        normalize(&mut self.probabilities);
        self.counts.add(row, Outcome::Passed);
    }
}
