//! From signals to probabilities, and fitting the weights that do it.

use std::sync::LazyLock;

use libm::{exp, log};

use super::signals::{ONE, SEVERAL, Suspects};
use crate::rank::fit::{Example, Loss, dot, fit, log_sum, softmax};
use crate::spectrum::ElementId;

/// Written by `suspectra evaluate --study fit`. The last column holds [`Model::weights`] in order.
const WEIGHTS: &str = include_str!("weights.csv");

/// The two scores are divided by these before they meet. The first is so much sharper that it decides the
/// top of the ranking, where the one fault usually is, and leaves the rest to the second.
const ONE_SCALE: f64 = 2.5;
const SEVERAL_SCALE: f64 = 2.0;

/// The weight of the several-faults score rises between these as more causes fit the outcomes better.
const SEVERAL_SHARE: (f64, f64) = (0.06, 0.8);
const CONVINCING_GAIN: f64 = 30.0;

/// The several-faults score was fitted on programs of up to this many suspects. It falls too slowly for
/// larger ones, whose tails would take most of the probability, so past this rank it falls faster.
const FITTED_RANKS: f64 = 200.0;

/// Two linear scores, one for a single fault and one for several. A line keeps the better of the two.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(super) one: [f64; ONE.len()],
    several: [f64; SEVERAL.len()],
    /// The power that calibrates the result. It changes no order.
    sharpness: f64,
}

/// Suspects with what the model makes of each.
#[derive(Debug, PartialEq)]
pub(crate) struct Judged {
    pub suspects: Suspects,
    pub probabilities: Vec<f64>,
    /// How far the several-faults score lies above the other, in log-odds.
    pub(super) lifts: Vec<f64>,
    /// The one-fault signals of the average suspect, which reasons are relative to.
    pub(super) mean: [f64; ONE.len()],
}

impl Model {
    pub fn fitted() -> &'static Self {
        static FITTED: LazyLock<Model> = LazyLock::new(|| {
            let mut weights = WEIGHTS.lines().filter_map(|row| row.rsplit(',').next()?.parse().ok());
            let mut next = |_| weights.next().expect("weights.csv has a row for each weight");
            Model {
                one: std::array::from_fn(&mut next),
                several: std::array::from_fn(&mut next),
                sharpness: next(0),
            }
        });
        &FITTED
    }

    /// Each weight, after the part of the model and the signal that it belongs to.
    pub fn weights(&self) -> impl Iterator<Item = (&'static str, &'static str, f64)> {
        let one = ONE.into_iter().zip(self.one).map(|(signal, weight)| ("one fault", signal, weight));
        let several =
            SEVERAL.into_iter().zip(self.several).map(|(signal, weight)| ("several faults", signal, weight));
        one.chain(several).chain([("both", "the power that calibrates the result", self.sharpness)])
    }

    pub fn judge(&self, suspects: Suspects) -> Judged {
        let [one, several] = self.sides(&suspects);
        let both = || one.iter().zip(&several);
        let scores: Vec<f64> = both().map(|(one, &several)| self.sharpness * one.max(several)).collect();
        let mut mean = [0.0; ONE.len()];
        for row in &suspects.one {
            mean.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
        }
        Judged {
            probabilities: softmax(&scores),
            lifts: both().map(|(one, several)| self.sharpness * (several - one)).collect(),
            mean: mean.map(|sum| sum / suspects.lines.len().max(1) as f64),
            suspects,
        }
    }

    fn scores(&self, suspects: &Suspects) -> impl Iterator<Item = f64> {
        let [one, several] = self.sides(suspects);
        one.into_iter().zip(several).map(|(one, several)| one.max(several))
    }

    /// The log of each suspect's share under one fault, and under several.
    fn sides(&self, suspects: &Suspects) -> [Vec<f64>; 2] {
        // With few failures, a second fault would have had little chance to show.
        let failed = f64::from(suspects.failed);
        let least = SEVERAL_SHARE.0 * (failed - 1.0) / (failed + 10.0);
        let several = SEVERAL_SHARE.1 - (SEVERAL_SHARE.1 - least) * exp(-suspects.gain / CONVINCING_GAIN);
        // Causes that are apart have their own shares, and need less of this one.
        let several = several * (1.0 - suspects.apart);
        let beyond = |row: &[f64; SEVERAL.len()]| (row[0] - log(FITTED_RANKS)).max(0.0);
        let scores =
            suspects.several.iter().map(|row| dot(row, &self.several) / SEVERAL_SCALE - 2.0 * beyond(row));
        [log_shares(self.one_fault(suspects), 1.0 - several), log_shares(scores.collect(), several.max(0.0))]
    }

    /// The one-fault scores. Where causes are apart, each gets a share to spend on its own failures.
    fn one_fault(&self, suspects: &Suspects) -> Vec<f64> {
        let scores: Vec<f64> = suspects.one.iter().map(|row| dot(row, &self.one) / ONE_SCALE).collect();
        if suspects.parts.is_empty() {
            return scores;
        }
        let mut shares: Vec<f64> =
            softmax(&scores).iter().map(|share| share * (1.0 - suspects.apart)).collect();
        for part in &suspects.parts {
            for (id, share) in part.lines.iter().zip(softmax(&self.one_fault(part))) {
                let at = suspects.lines.partition_point(|other| other < id);
                shares[at] += share * suspects.apart / suspects.parts.len() as f64;
            }
        }
        shares.into_iter().map(log).collect()
    }

    /// The log-odds that one unit of a one-fault score is worth.
    pub(super) fn worth(&self) -> f64 {
        self.sharpness / ONE_SCALE
    }

    /// Fits cases, each given as its suspects and its faults. Cases with several faults fit the second score.
    pub fn fit(cases: &[(&Suspects, &[Vec<ElementId>])]) -> Self {
        fn examples<const N: usize>(
            cases: &[(&Suspects, &[Vec<ElementId>])],
            rows: impl Fn(&Suspects) -> Vec<[f64; N]>,
        ) -> Vec<Example<N>> {
            let example = |&(suspects, faults): &(&Suspects, &[Vec<ElementId>])| {
                let positions = |fault: &Vec<_>| {
                    fault.iter().filter_map(|id| suspects.lines.binary_search(id).ok()).collect()
                };
                Example { rows: rows(suspects), faults: faults.iter().map(positions).collect() }
            };
            cases.iter().map(example).collect()
        }
        let (single, multiple): (Vec<_>, Vec<_>) = cases.iter().partition(|(_, faults)| faults.len() == 1);
        let (one, several) =
            (examples(&single, |it| it.one.clone()), examples(&multiple, |it| it.several.clone()));
        let mut model = Self {
            one: fit(&Vec::from_iter(&one), Loss::FirstFault, 0.5).map(round),
            several: fit(&Vec::from_iter(&several), Loss::EveryFault, 9.0).map(round),
            sharpness: 1.0,
        };
        let scored = examples(&single, |it| model.scores(it).map(|score| [score]).collect());
        [model.sharpness] = fit(&Vec::from_iter(&scored), Loss::Likelihood, 0.5).map(round);
        model
    }
}

fn round(weight: f64) -> f64 {
    (100.0 * weight).round() / 100.0
}

/// The logs of shares that add up to `total`.
fn log_shares(mut scores: Vec<f64>, total: f64) -> Vec<f64> {
    let shift = log(total) - log_sum(scores.iter().copied());
    scores.iter_mut().for_each(|score| *score += shift);
    scores
}
