//! From signals to probabilities.

use std::sync::LazyLock;

use libm::{exp, log};

use super::causes::{SIGNS, Signs};

use super::signals::{SIGNALS, Signal, Weighing};
use super::suspects::{Line, Suspects};

/// Written by `suspectra evaluate --study fit`. Each row is a part, a signal and its weight.
const FITTED: &str = include_str!("weights.csv");
const LATE: &str = "late";
const HOW_MANY: &str = "how many causes";

/// What is supposed while lines are weighed.
#[derive(Clone, Copy)]
pub(super) enum Supposing {
    OneCause,
    SeveralCauses,
}

impl Supposing {
    const ALL: [Self; 2] = [Self::OneCause, Self::SeveralCauses];

    fn name(self) -> &'static str {
        ["one cause", "one of several"][self as usize]
    }

    pub(super) fn fitted_signals(self) -> impl Iterator<Item = &'static Signal> {
        let own = [Weighing::One, Weighing::Several][self as usize];
        SIGNALS.iter().filter(move |signal| [own, Weighing::Both].contains(&signal.weighing))
    }
}

pub(super) fn late() -> impl Iterator<Item = &'static Signal> {
    SIGNALS.iter().filter(|signal| signal.weighing == Weighing::Late)
}

pub(super) fn stated() -> impl Iterator<Item = (&'static Signal, f64)> {
    SIGNALS.iter().filter_map(|signal| match signal.weighing {
        Weighing::Stated(factor) => Some((signal, log(factor))),
        _ => None,
    })
}

#[derive(Clone, Debug)]
pub(crate) struct Weights {
    /// Of the fitted signals, for each [`Supposing`].
    pub(super) of_lines: [Vec<f64>; 2],
    pub(super) of_signs: Vec<f64>,
    pub(super) late: Vec<f64>,
}

impl Weights {
    pub(crate) fn fitted() -> &'static Self {
        static PARSED: LazyLock<Weights> = LazyLock::new(|| {
            let weight = |part: &str, name: &str| {
                let start = format!("{part},{name},");
                FITTED.lines().find_map(|row| row.strip_prefix(&start)?.parse().ok()).unwrap_or(0.0)
            };
            Weights {
                of_lines: Supposing::ALL
                    .map(|it| it.fitted_signals().map(|signal| weight(it.name(), signal.name)).collect()),
                of_signs: SIGNS.map(|name| weight(HOW_MANY, name)).into(),
                late: late().map(|signal| weight(LATE, signal.name)).collect(),
            }
        });
        &PARSED
    }

    /// Each fitted weight, after its part and its name.
    pub(crate) fn rows(&self) -> impl Iterator<Item = (&'static str, &'static str, f64)> {
        let of_part =
            |it: Supposing| self.of_fitted(it).map(move |(signal, weight)| (it.name(), signal.name, weight));
        let signs = SIGNS.into_iter().zip(&self.of_signs).map(|(name, &weight)| (HOW_MANY, name, weight));
        let change = self.late().map(|(signal, weight)| (LATE, signal.name, weight));
        Supposing::ALL.into_iter().flat_map(of_part).chain(signs).chain(change)
    }

    fn of_fitted(&self, supposing: Supposing) -> impl Iterator<Item = (&'static Signal, f64)> {
        supposing.fitted_signals().zip(self.of_lines[supposing as usize].iter().copied())
    }

    fn late(&self) -> impl Iterator<Item = (&'static Signal, f64)> {
        late().zip(self.late.iter().copied())
    }

    /// What the late signals multiply a line's odds by.
    pub(super) fn late_odds(&self, line: &Line) -> f64 {
        exp(self.late().map(|(signal, weight)| weight * (signal.measure)(line)).sum())
    }

    /// What each signal adds to the log of a line's odds.
    pub(super) fn effects(
        &self,
        supposing: Supposing,
        line: &Line,
    ) -> impl Iterator<Item = (&'static Signal, f64)> {
        self.of_fitted(supposing)
            .chain(self.late())
            .chain(stated())
            .map(|(signal, weight)| (signal, weight * (signal.measure)(line)))
    }

    /// Each suspect's probability. They add up to 1.
    pub(super) fn shares(&self, supposing: Supposing, suspects: &Suspects) -> Vec<f64> {
        let weighed = Vec::from_iter(self.of_fitted(supposing).chain(self.late()).chain(stated()));
        let score = |line| weighed.iter().map(|(signal, weight)| weight * (signal.measure)(line)).sum();
        softmax(suspects.lines.iter().map(score).collect())
    }

    pub(super) fn chance_of_several(&self, signs: &Signs) -> f64 {
        logistic(dot(&self.of_signs, signs))
    }
}

/// Never exactly 0 or 1, so that it can be divided by.
pub(super) fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + exp(-log_odds.clamp(-30.0, 30.0)))
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Turns logarithms of odds into probabilities that add up to 1.
pub(crate) fn softmax(mut scores: Vec<f64>) -> Vec<f64> {
    let top = scores.iter().copied().fold(f64::MIN, f64::max);
    scores.iter_mut().for_each(|score| *score = exp(*score - top));
    normalize(&mut scores);
    scores
}

pub(super) fn normalize(odds: &mut [f64]) {
    let total = odds.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    odds.iter_mut().for_each(|odds| *odds /= total);
}
