//! Where the fault probably is, and how often a test that runs it fails.

use super::{Situation, fingerprints, log_likelihood};
use crate::feedback::marks::weigh;
use crate::hash::{HashMap, IndexMap};
use crate::rank::fit::softmax;
use crate::spectrum::Counts;

/// Before any outcome is known, one test fails for this many that run the fault and pass by luck.
const LUCKY_PASSES: f64 = 4.0;
/// The chance that a failure comes from another fault than the one looked for.
const OTHER_FAULT: f64 = 0.01;
/// A line's weight falls with these powers of the number of trials that run it, and of the size of its block.
const RARITY: f64 = 0.25;
const SHARING: f64 = 0.5;
/// The prior looks at about this many trials at most.
const SAMPLE: usize = 2000;

/// The logarithm of each suspect's weight before any outcome counts, from coverage alone.
///
/// Most tests pass, so a line that few tests run is the likelier fault. Lines that always run together
/// share their weight in part, since a long block holds more faults than a short one, but not in proportion.
pub(super) fn log_prior(situation: &Situation) -> Vec<f64> {
    let (spectrum, trials) = (situation.evidence.spectrum, situation.evidence.trials);
    let mut ids: Vec<u32> = trials.list.iter().map(|trial| trial.id).collect();
    ids.sort_by_key(|&id| trials.name(spectrum, id));
    let stride = ids.len().div_ceil(SAMPLE).max(1);
    let prints = fingerprints(situation, ids.into_iter().step_by(stride));
    let mut block_sizes: HashMap<(u32, u32), f64> = HashMap::default();
    situation.suspects.iter().for_each(|&id| *block_sizes.entry(prints[id as usize]).or_default() += 1.0);
    let weight = |&id: &u32| {
        let print = prints[id as usize];
        let runs = (f64::from(print.0) * stride as f64).max(1.0);
        -RARITY * libm::log(runs) - SHARING * libm::log(block_sizes[&print])
    };
    situation.suspects.iter().map(weight).collect()
}

/// Suspects with the same counts and mark, which tie in a ranking by Ochiai.
pub(super) struct Class {
    pub tier: i8,
    pub ef: u32,
    pub ep: u32,
    /// Its lines, as positions among the suspects.
    pub members: Vec<usize>,
    /// The probability that the fault is one of them.
    pub probability: f64,
}

impl Class {
    /// The odds that a test fails, if the fault is in this class and the test runs it.
    pub fn odds_of_failing(&self) -> f64 {
        (f64::from(self.ef) + 1.0) / (f64::from(self.ep) + LUCKY_PASSES)
    }
}

/// The posterior over the suspects.
pub(super) struct Belief {
    /// For each suspect, the probability that it is the fault.
    pub probabilities: Vec<f64>,
    /// The likeliest first.
    pub classes: Vec<Class>,
}

impl Belief {
    pub fn new(situation: &Situation, log_prior: &[f64], counts: &Counts) -> Self {
        let tiers: Vec<i8> = situation.suspects.iter().map(|&id| situation.tier(id)).collect();
        let mut alike: IndexMap<(i8, u32, u32), Vec<usize>> = IndexMap::default();
        for (at, &id) in situation.suspects.iter().enumerate() {
            alike.entry((tiers[at], counts.ef[id as usize], counts.ep[id as usize])).or_default().push(at);
        }
        let mut log_weights = log_prior.to_vec();
        for (&(_, ef, ep), members) in &alike {
            let unexplained = f64::from(counts.failed - ef) * libm::log(OTHER_FAULT);
            let evidence = log_likelihood(ef, ep, LUCKY_PASSES) + unexplained;
            members.iter().for_each(|&at| log_weights[at] += evidence);
        }
        let mut probabilities = softmax(&log_weights);
        weigh(&mut probabilities, &tiers);
        let class = |((tier, ef, ep), members): ((i8, u32, u32), Vec<usize>)| {
            let probability = members.iter().map(|&at| probabilities[at]).sum();
            Class { tier, ef, ep, members, probability }
        };
        let mut classes: Vec<Class> = alike.into_iter().map(class).collect();
        classes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
        Self { probabilities, classes }
    }
}
