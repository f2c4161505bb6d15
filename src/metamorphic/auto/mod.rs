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
pub(crate) use signals::{SIGNALS, Signal, Signals, Values};

use crate::rank::Evidence;
use crate::rank::fit::{dot, softmax};

/// In the order of [`Signal::ALL`]. `suspectra evaluate --study fit-groups` prints them.
pub(crate) const WEIGHTS: Values = [2.66, 0.27, 0.57, 0.59, 2.21, 0.83];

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
    pub signals: Signals,
    /// For each suspect line, its share of the blame if there are several faults.
    blame: Option<Vec<f64>>,
    chance_of_several: f64,
}

/// Infers the fault from trials that are groups.
pub(crate) fn infer(evidence: Evidence, show_hidden: bool) -> Inference {
    let signals = Signals::new(evidence, show_hidden);
    let one_could_do = signals.lines.iter().any(|&line| evidence.counts.tally(line).nf == 0);
    let mut inference = Inference {
        probability: Vec::new(),
        blame: several::blame(evidence, &signals.lines),
        chance_of_several: if one_could_do { SEVERAL_FAULTS } else { SEVERAL_FAULTS_APART },
        signals,
    };
    inference.probability = inference.probability_with(&WEIGHTS);
    inference
}

impl Inference {
    pub(crate) fn probability_with(&self, weights: &Values) -> Vec<f64> {
        let scores: Vec<f64> = self.signals.values.iter().map(|values| dot(values, weights)).collect();
        let several = self.chance_of_several;
        let mut probability = vec![0.0; self.signals.shared.ef.len()];
        for (index, (&line, alone)) in self.signals.lines.iter().zip(softmax(&scores)).enumerate() {
            probability[line as usize] =
                self.blame.as_ref().map_or(alone, |blame| (1.0 - several) * alone + several * blame[index]);
        }
        probability
    }
}
