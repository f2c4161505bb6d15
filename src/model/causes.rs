//! How many faults the failures need, and which failures each accounts for.
//!
//! The model is a noisy-OR: each cause that a trial runs fails it at the cause's own rate. Causes are
//! added for as long as one more explains the outcomes clearly better.

use crate::hash::HashMap;
use crate::spectrum::{Evidence, Failures, Oracle};

/// This many failures are looked at.
pub(super) const SAMPLE: usize = 200;

/// The hazard of failing with no cause at all.
const LEAK: f64 = 1e-4;
/// A cause must earn the log of the number of candidates in log-likelihood, or this if that is less.
const HIGHEST_PRICE: f64 = 3.0;
const MOST_CAUSES: usize = 7;
/// How many of the most promising patterns are tried in full as the next cause.
const TRIED: usize = 48;

/// What speaks for several faults, and against one fault that shows in several ways.
pub(super) const SIGNS: [&str; 6] = [
    "constant",
    "gain in likelihood",
    "share explained",
    "rate of failure",
    "passes that run what all failures do",
    "groups",
];
pub(super) type Signs = [f64; SIGNS.len()];

#[derive(Default)]
pub(super) struct Causes {
    /// For each cause, the positions of the sampled failures that it accounts for best. None if one cause will do.
    pub failures: Vec<Vec<usize>>,

    pub signs: Signs,
}

pub(super) fn failures(evidence: Evidence) -> Failures {
    Failures::new(evidence, SAMPLE, |id| evidence.spectrum.program.hidden(id).is_none())
}

#[derive(Clone)]
struct Cause {
    pattern: u32,
    /// The positions of the sampled failures that run it.
    failing: Vec<usize>,
    passing: f64,
    /// A trial that runs only this cause passes with the probability `exp(-hazard)`.
    hazard: f64,
}

#[derive(Clone)]
struct Explanation {
    causes: Vec<Cause>,
    likelihood: f64,
}

fn chance(hazard: f64) -> f64 {
    -libm::expm1(-hazard)
}

impl Cause {
    /// One step of expectation maximisation, given each failure's whole hazard.
    fn improve(&mut self, whole: impl Fn(usize) -> f64) {
        let blamed: f64 = self.failing.iter().map(|&trial| 1.0 / chance(whole(trial))).sum();
        self.hazard *= blamed / (self.passing + self.failing.len() as f64);
    }
}

struct Search<'a> {
    failures: &'a Failures,
    /// Of the patterns that the same failures run, only the one that the fewest passing trials run.
    eligible: Vec<u32>,
    /// The share of the failures that were sampled. Passing trials are scaled to match.
    sampled: f64,
    price: f64,
}

impl Search<'_> {
    fn hazards(&self, causes: &[Cause]) -> Vec<f64> {
        let mut hazards = vec![LEAK; self.failures.runs.len()];
        for cause in causes {
            cause.failing.iter().for_each(|&trial| hazards[trial] += cause.hazard);
        }
        hazards
    }

    fn settle(&self, mut causes: Vec<Cause>) -> Explanation {
        for _ in 0..25 {
            let hazards = self.hazards(&causes);
            causes.iter_mut().for_each(|cause| cause.improve(|trial| hazards[trial]));
        }
        let failing: f64 = self.hazards(&causes).into_iter().map(|hazard| libm::log(chance(hazard))).sum();
        let passing: f64 = causes.iter().map(|cause| cause.hazard * cause.passing).sum();
        Explanation { causes, likelihood: failing - passing }
    }

    /// The patterns whose own failure rates most exceed the chances that their failures have so far.
    fn promising(&self, logs: &[f64], causes: &[Cause]) -> Vec<u32> {
        let patterns = &self.failures.patterns;
        let rates: Vec<f64> =
            patterns.iter().map(|it| libm::log(f64::from(it.ef) / f64::from(it.ef + it.ep + 1))).collect();
        let mut promise = vec![0.0; patterns.len()];
        for (run, log) in self.failures.runs.iter().zip(logs) {
            run.iter().for_each(|&it| promise[it as usize] += (rates[it as usize] - log).max(0.0));
        }
        let mut order = self.eligible.clone();
        order.retain(|&pattern| causes.iter().all(|cause| cause.pattern != pattern));
        order.sort_by(|&a, &b| promise[b as usize].total_cmp(&promise[a as usize]));
        order.truncate(TRIED);
        order
    }

    fn with_one_more(&self, causes: &[Cause]) -> Option<Explanation> {
        let hazards = self.hazards(causes);
        let logs: Vec<f64> = hazards.iter().map(|&hazard| libm::log(chance(hazard))).collect();
        let tried = self.promising(&logs, causes).into_iter().map(|pattern| {
            let failing: Vec<_> =
                (0..hazards.len()).filter(|&trial| self.failures.runs(trial, pattern)).collect();
            // The added 1 keeps a line that no passing trial runs from seeming certain to fail.
            let passing = 1.0 + self.sampled * f64::from(self.failures.patterns[pattern as usize].ep);
            let mut cause =
                Cause { pattern, hazard: libm::log1p(failing.len() as f64 / passing), failing, passing };
            for _ in 0..6 {
                let own = cause.hazard;
                cause.improve(|trial| hazards[trial] + own);
            }
            let gain = |&trial: &usize| libm::log(chance(hazards[trial] + cause.hazard)) - logs[trial];
            (cause.failing.iter().map(gain).sum::<f64>() - cause.hazard * passing, cause)
        });
        let (_, best) = tried.max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(self.settle([causes, &[best]].concat()))
    }

    /// One more cause, or else two: a line that all failures run may give way only to two causes at once.
    fn better_than(&self, best: &Explanation) -> Option<Explanation> {
        let worth = |it: &Explanation| it.likelihood - self.price * it.causes.len() as f64;
        let one_more = self.with_one_more(&best.causes)?;
        let is_enough = worth(&one_more) > worth(best) || best.causes.len() > 1;
        let more = self.prune(if is_enough { one_more } else { self.with_one_more(&one_more.causes)? });
        (worth(&more) > worth(best) && more.causes.len() > 1).then_some(more)
    }

    /// Drops each cause that later ones have left with too little to explain.
    fn prune(&self, mut explanation: Explanation) -> Explanation {
        for pattern in explanation.causes.iter().map(|cause| cause.pattern).collect::<Vec<_>>() {
            let others = explanation.causes.iter().filter(|cause| cause.pattern != pattern);
            let without = self.settle(others.cloned().collect());
            if !without.causes.is_empty() && explanation.likelihood - without.likelihood < self.price {
                explanation = without;
            }
        }
        explanation
    }
}

impl Causes {
    pub fn find(failures: &Failures, Evidence { counts, trials, .. }: Evidence) -> Self {
        let (eligible, looked_at) = (eligible(failures), failures.runs.len() as f64);
        let price = libm::log(eligible.len().max(2) as f64).min(HIGHEST_PRICE);
        let search = Search { failures, eligible, price, sampled: looked_at / f64::from(counts.failed) };
        let Some(mut best) = (counts.failed > 1).then(|| search.with_one_more(&[])).flatten() else {
            return Self::default();
        };
        let single = best.likelihood;

        for _ in 1..MOST_CAUSES {
            let Some(better) = search.better_than(&best) else { break };
            best = better;
        }

        // Each failure goes to the likeliest of the causes that it runs.
        best.causes.sort_by(|a, b| b.hazard.total_cmp(&a.hazard));
        let mut taken = vec![false; failures.runs.len()];
        let mut take = |trial: &usize| !std::mem::replace(&mut taken[*trial], true);
        let own = best.causes.into_iter().map(|cause| cause.failing.into_iter().filter(&mut take).collect());
        let failures = Vec::from_iter(own.filter(|own: &Vec<usize>| !own.is_empty()));
        if failures.len() < 2 {
            return Self::default();
        }
        let gain = (best.likelihood - single).max(price);
        let rate = f64::from(counts.failed) / f64::from(counts.failed + counts.passed);
        let in_all = search.failures.patterns.iter().filter(|pattern| pattern.ef == counts.failed);
        let common =
            in_all.map(|pattern| f64::from(pattern.ep) / f64::from(counts.passed.max(1))).fold(1.0, f64::min);
        let signs = [
            1.0,
            libm::log(gain),
            gain / -single,
            libm::log(rate),
            common,
            (trials.oracle == Oracle::Groups).into(),
        ];
        Self { failures, signs }
    }
}

fn eligible(failures: &Failures) -> Vec<u32> {
    let mut least: HashMap<u64, (u32, u32)> = HashMap::default();
    for (index, pattern) in (0..).zip(&failures.patterns).filter(|(_, pattern)| pattern.signature != 0) {
        let known = least.entry(pattern.signature).or_insert((pattern.ep, index));
        *known = (pattern.ep, index).min(*known);
    }
    let mut eligible: Vec<u32> = least.into_values().map(|(_, index)| index).collect();
    eligible.sort_unstable();
    eligible
}
