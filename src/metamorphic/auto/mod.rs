//! `auto` on groups: the fault and the members' outcomes, inferred together from verdicts alone.
//!
//! A line's probability is a softmax of a few weighted signals. One of them is the likelihood of the
//! verdicts with the members' outcomes summed out; those outcomes then follow from the likely lines.

mod likelihood;
mod members;
mod reasons;
mod several;
mod signals;

pub(crate) use members::wrong_members;
pub(crate) use signals::{Signal, Signals, Values};

use crate::rank::Evidence;

/// In the order of [`Signal::ALL`]. `suspectra fit --oracle groups` prints them.
pub(crate) const WEIGHTS: Values = [2.98, 0.51, 1.08, 1.0, 0.64, 0.83, 0.73];

/// The chance of several faults when they explain the verdicts better than any one line does. It
/// is under a half because one fault in common code often looks like several in rare code.
const SEVERAL_FAULTS: f64 = 0.3;

/// The same, when no line is in every violated group.
const SEVERAL_FAULTS_APART: f64 = 0.9;

/// What `auto` concludes from groups.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inference {
    /// For each element, the chance that it holds the fault. Their sum is 1.
    pub probability: Vec<f64>,
    signals: Signals,
    /// For each suspect line, its share of the blame if there are several faults.
    blame: Option<Vec<f64>>,
}

/// Infers the fault from trials that are groups.
pub(crate) fn infer(evidence: Evidence, show_hidden: bool) -> Inference {
    Inference::new(evidence, Signals::new(evidence, show_hidden), &WEIGHTS)
}

impl Inference {
    pub(crate) fn new(evidence: Evidence, signals: Signals, weights: &Values) -> Self {
        let score =
            |values: &Values| values.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f64>();
        let best = signals.values.iter().map(score).fold(f64::MIN, f64::max);
        let odds: Vec<f64> = signals.values.iter().map(|values| libm::exp(score(values) - best)).collect();
        let total: f64 = odds.iter().sum();

        let blame = several::blame(evidence, &signals.lines);
        let one_could_do = signals.lines.iter().any(|&line| evidence.counts.tally(line).nf == 0);
        let several = if one_could_do { SEVERAL_FAULTS } else { SEVERAL_FAULTS_APART };
        let mut probability = vec![0.0; evidence.counts.ef.len()];
        for (index, &line) in signals.lines.iter().enumerate() {
            let alone = odds[index] / total;
            probability[line as usize] =
                blame.as_ref().map_or(alone, |blame| (1.0 - several) * alone + several * blame[index]);
        }
        Self { probability, signals, blame }
    }
}
