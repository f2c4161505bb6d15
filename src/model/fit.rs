//! Finds the weights under which the known faults of some cases are likeliest.

use libm::log;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::causes::{SIGNS, Signs};
use super::minimize::minimize;
use super::suspects::Suspects;
use super::weights::{Supposing, dot, late, logistic, softmax, stated};
use super::{Measurements, Weights};
use crate::spectrum::ElementId;

/// How hard the weights of signals, and those of the signs of several faults, are pulled towards 0.
const RIDGE: f64 = 2.0;
const RIDGE_OF_SIGNS: f64 = 0.5;
/// Down to this rank every suspect is kept. Further down, fewer and fewer stand for the rest.
const ALL_KEPT: u32 = 40;

/// A case, cut down to what fitting needs.
pub(crate) struct Example {
    faults: usize,
    /// The suspects of all failures if there is one fault, and else those of each cause.
    choices: Vec<Choice>,
    /// None if one cause will do.
    signs: Option<Signs>,
    has_late_evidence: bool,
}

/// Suspects to choose among.
struct Choice {
    /// The measurements of each line, with the late signals last.
    rows: Vec<Vec<f64>>,
    /// What the stated signals add to each line's score, with the log of how many lines it stands for.
    offsets: Vec<f64>,
    /// Each fault, as positions among the rows.
    faults: Vec<Vec<usize>>,
}

impl Choice {
    fn new(suspects: &Suspects, supposing: Supposing, faults: &[Vec<ElementId>]) -> Self {
        let mut this = Self { rows: vec![], offsets: vec![], faults: vec![vec![]; faults.len()] };
        let mut random = ChaCha8Rng::seed_from_u64(0);
        for line in &suspects.lines {
            let own = Vec::from_iter((0..faults.len()).filter(|&nth| faults[nth].contains(&line.id)));
            let stands_for = if own.is_empty() && !line.is_changed && line.tried == Default::default() {
                line.standing.doubled_rank().div_ceil(2 * ALL_KEPT)
            } else {
                1
            };
            if random.random_ratio(1, stands_for) {
                own.into_iter().for_each(|nth| this.faults[nth].push(this.rows.len()));
                this.rows.push(
                    supposing.fitted_signals().chain(late()).map(|signal| (signal.measure)(line)).collect(),
                );
                let fixed: f64 = stated().map(|(signal, weight)| weight * (signal.measure)(line)).sum();
                this.offsets.push(fixed + log(stands_for.into()));
            }
        }
        this
    }

    fn shares(&self, weights: &[f64]) -> Vec<f64> {
        softmax(self.rows.iter().zip(&self.offsets).map(|(row, offset)| dot(row, weights) + offset).collect())
    }
}

impl Example {
    pub(crate) fn new(case: &Measurements, faults: &[Vec<ElementId>]) -> Self {
        let choices = match faults {
            [_] => vec![Choice::new(&case.whole, Supposing::OneCause, faults)],
            _ => {
                case.causes.iter().map(|cause| Choice::new(cause, Supposing::SeveralCauses, faults)).collect()
            }
        };
        let has_late_evidence = case.change != Default::default()
            || !case.findings.is_empty()
            || case.whole.lines.iter().any(|line| line.unchecked > 0.0);
        Self {
            faults: faults.len(),
            choices,
            signs: (!case.causes.is_empty()).then_some(case.signs),
            has_late_evidence,
        }
    }

    /// Minus the log of each fault's share, summed over the faults that a failure runs.
    fn loss(&self, weights: &[f64], slope: &mut [f64]) -> f64 {
        let shares = Vec::from_iter(self.choices.iter().map(|choice| choice.shares(weights)));
        let mut loss = 0.0;
        for fault in 0..self.faults {
            let found_in = |(choice, shares): (&Choice, &Vec<f64>)| {
                choice.faults[fault].iter().map(|&at| shares[at]).sum::<f64>()
            };
            let total: f64 = self.choices.iter().zip(&shares).map(found_in).sum();
            if total == 0.0 {
                continue;
            }
            loss -= log(total);
            for (choice, shares) in self.choices.iter().zip(&shares) {
                let mut add = |at: usize, factor: f64| {
                    let terms = slope.iter_mut().zip(&choice.rows[at]);
                    terms.for_each(|(sum, value)| *sum += factor * shares[at] * value);
                };
                choice.faults[fault].iter().for_each(|&at| add(at, -1.0 / total));
                let found = found_in((choice, shares));
                (0..shares.len()).for_each(|at| add(at, found / total));
            }
        }
        loss
    }

    /// Minus the log of the chance that is given to its true number of faults.
    fn loss_of_signs(&self, weights: &[f64], slope: &mut [f64]) -> f64 {
        let Some(signs) = self.signs else { return 0.0 };
        let miss = logistic(dot(weights, &signs)) - f64::from(self.faults > 1);
        slope.iter_mut().zip(signs).for_each(|(sum, sign)| *sum += miss * sign);
        -log(1.0 - miss.abs())
    }
}

impl Weights {
    pub(crate) fn fit(examples: &[&Example]) -> Self {
        let (richer, plain): (Vec<&Example>, Vec<_>) =
            examples.iter().partition(|example| example.has_late_evidence);
        let (several, one): (Vec<_>, Vec<_>) = plain.iter().partition(|example| example.faults > 1);
        let of_lines = [(Supposing::OneCause, one), (Supposing::SeveralCauses, several)]
            .map(|(it, examples)| best(it.fitted_signals().count(), RIDGE, &examples, Example::loss));
        let fixed = &of_lines[Supposing::OneCause as usize];
        let late_loss = |example: &Example, weights: &[f64], slope: &mut [f64]| {
            let mut whole = vec![0.0; fixed.len() + weights.len()];
            let loss = example.loss(&[fixed, weights].concat(), &mut whole);
            slope.iter_mut().zip(&whole[fixed.len()..]).for_each(|(sum, part)| *sum += part);
            loss
        };
        let richer = Vec::from_iter(richer.into_iter().filter(|example| example.faults == 1));
        Self {
            late: best(late().count(), RIDGE, &richer, late_loss),
            of_signs: best(SIGNS.len(), RIDGE_OF_SIGNS, &plain, Example::loss_of_signs),
            of_lines,
        }
    }
}

/// The weights of least loss, rounded to the two decimals that are published. A loss adds its own slope.
fn best(
    count: usize,
    ridge: f64,
    examples: &[&Example],
    loss: impl Fn(&Example, &[f64], &mut [f64]) -> f64,
) -> Vec<f64> {
    let objective = |weights: &[f64]| {
        let mut slope = Vec::from_iter(weights.iter().map(|weight| ridge * weight));
        let total: f64 = examples.iter().map(|example| loss(example, weights, &mut slope)).sum();
        (total + ridge * dot(weights, weights) / 2.0, slope)
    };
    minimize(vec![0.0; count], objective).into_iter().map(|weight| (100.0 * weight).round() / 100.0).collect()
}
