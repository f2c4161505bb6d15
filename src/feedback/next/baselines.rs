//! The published strategies. Each gives a candidate's worth, or none if it runs no suspect.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Situation;
use crate::hash::IndexMap;
use crate::model::softmax;
use crate::spectrum::{ElementId, for_each_line};

/// A test is worth the rank of the best line that it runs.
pub(super) fn cover_top(situation: &Situation) -> impl FnMut(u32) -> Option<f64> {
    let (positions, ranks) = (situation.ranking.positions(), situation.ranking.ranks());
    let below = |rank: &u32| ranks.len() as u32 + 1 - rank;
    let standing = situation.by_element(|id| ranks.get(positions[id as usize] as usize).map_or(0, below));
    move |trial| {
        let mut best = 0;
        for_each_line(&situation.row(trial), |id| best = standing[id].max(best));
        (best > 0).then_some(best.into())
    }
}

/// Fault diagnosability gain: half Split and half Cover, with Ochiai scaled to a maximum of 1 as the weight.
pub(super) fn fdg(situation: &Situation) -> impl FnMut(u32) -> Option<f64> {
    let (trials, counts) = (situation.evidence.trials, situation.evidence.counts);
    let decided = trials.list.iter().filter(|trial| trial.outcome.is_decided());
    let prints = fingerprints(situation, decided.map(|trial| trial.id));
    // Lines of identical coverage so far: the Ochiai score of each, and how many there are.
    let mut groups: IndexMap<(u32, u32), (f64, f64)> = IndexMap::default();
    for &id in &situation.suspects {
        let tally = counts.tally(id);
        let ochiai = f64::from(tally.ef) / (f64::from(counts.failed) * f64::from(tally.ef + tally.ep)).sqrt();
        groups.entry(prints[id as usize]).or_insert((ochiai, 0.0)).1 += 1.0;
    }
    let group_of = situation.by_element(|id| groups.get_index_of(&prints[id as usize]));
    let highest = groups.values().map(|group| group.0).fold(0.0, f64::max);
    let total: f64 = groups.values().map(|(score, size)| score * size).sum();
    let unsplit: f64 = groups.values().map(|(score, size)| score * size * (size - 1.0)).sum();
    let elements = counts.ef.len() as f64;
    let (mut inside, mut touched) = (vec![0.0; groups.len()], Vec::new());
    move |trial| {
        for_each_line(&situation.row(trial), |id| {
            let Some(group) = group_of[id] else { return };
            if inside[group] == 0.0 {
                touched.push(group);
            }
            inside[group] += 1.0;
        });
        let (mut covered, mut ambiguity) = (0.0, unsplit);
        for group in touched.drain(..) {
            let ((score, size), run) = (groups[group], std::mem::take(&mut inside[group]));
            covered += score * run;
            ambiguity -= 2.0 * score * run * (size - run);
        }
        let split = 1.0 - ambiguity / total / (elements - 1.0).max(1.0);
        (covered > 0.0).then_some((split + covered / highest / elements) / 2.0)
    }
}

/// The mutual information between a test's outcome and the place of a single fault.
pub(super) fn information_gain(situation: &Situation) -> impl FnMut(u32) -> Option<f64> {
    const UNEXPLAINED_FAILURE: f64 = 0.0001;
    let tally = |id: ElementId| situation.evidence.counts.tally(id);
    let log_weight = |&id: &ElementId| {
        log_likelihood(tally(id).ef, tally(id).ep) + f64::from(tally(id).nf) * libm::log(UNEXPLAINED_FAILURE)
    };
    let posterior = softmax(Vec::from_iter(situation.suspects.iter().map(log_weight)));
    let mut terms = situation.by_element(|_| (0.0, 0.0));
    for (&id, probability) in situation.suspects.iter().zip(posterior) {
        let rate = f64::from(tally(id).ef + 1) / f64::from(tally(id).ef + tally(id).ep + 2);
        terms[id as usize] = (probability * rate, probability * entropy(rate));
    }
    move |trial| {
        let (mut fails, mut noise) = (0.0, 0.0);
        for_each_line(&situation.row(trial), |id| {
            (fails, noise) = (fails + terms[id].0, noise + terms[id].1)
        });
        (fails > 0.0).then(|| entropy(fails) - noise)
    }
}

fn entropy(chance: f64) -> f64 {
    -chance * libm::log(chance) - (1.0 - chance) * libm::log1p(-chance)
}

/// For each element, how many of these trials run it, and a number that only elements run by the same ones share.
fn fingerprints(situation: &Situation, trials: impl Iterator<Item = u32>) -> Vec<(u32, u32)> {
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut prints = vec![(0, 0u32); situation.evidence.counts.ef.len()];
    for trial in trials {
        let salt = random.next_u32();
        for_each_line(&situation.row(trial), |id| {
            let (runs, print) = &mut prints[id];
            (*runs, *print) = (*runs + 1, print.wrapping_add(salt));
        });
    }
    prints
}

/// The logarithm of the chance of these outcomes among the tests that run a faulty line, whose rate of
/// failure is unknown.
fn log_likelihood(ef: u32, ep: u32) -> f64 {
    let (a, b) = (f64::from(ef) + 1.0, f64::from(ep) + 1.0);
    libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b)
}
