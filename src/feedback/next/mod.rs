//! Which test or group to check next.

mod advice;
mod baselines;

mod forecast;
mod unwritten;

use std::borrow::Cow;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

pub(crate) use advice::suggest;
pub use advice::{Advice, NextOptions, Suggestion};
pub use unwritten::TestToWrite;

use crate::model::{Belief, Outlook, observe};
use crate::rank::{Evidence, Ranking};
use crate::spectrum::{ElementId, Outcome, Row};

/// A way to choose among tests that have coverage and no outcome.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Strategy {
    /// The test after which the fewest lines are expected to need reading
    #[default]
    Auto,
    /// A test that runs the most suspicious line (Lei and others)
    CoverTop,
    /// Half for splitting ties, half for running suspicious lines (An and Yoo)
    Fdg,
    /// The test whose outcome says most about where the fault is
    InfoGain,
    /// Any test, by the seed
    Random,
}

impl Strategy {
    pub(crate) const ALL: [Self; 5] = [Self::Auto, Self::CoverTop, Self::Fdg, Self::InfoGain, Self::Random];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::CoverTop => "cover-top",
            Self::Fdg => "fdg",
            Self::InfoGain => "info-gain",
            Self::Random => "random",
        }
    }

    /// Up to `count` trials with no outcome, best first. The seed breaks ties.
    pub(crate) fn choose(self, situation: &Situation, count: usize, seed: u64) -> Vec<u32> {
        let mut candidates = candidates(situation.evidence, seed);
        match self {
            Self::Auto => forecast::choose(situation, &candidates, count),
            Self::CoverTop => best(&candidates, count, baselines::cover_top(situation)),
            Self::Fdg => best(&candidates, count, baselines::fdg(situation)),
            Self::InfoGain => best(&candidates, count, baselines::information_gain(situation)),
            Self::Random => {
                candidates.truncate(count);
                candidates
            }
        }
    }
}

/// All that a strategy may see. A candidate's outcome is unknown in the trials, and is read nowhere else.
pub(crate) struct Situation<'a> {
    evidence: Evidence<'a>,
    ranking: &'a Ranking,
    show_hidden: bool,
    /// The lines that a failing trial runs, but for hidden ones and those marked fine. In source order.
    suspects: Vec<ElementId>,
}

impl<'a> Situation<'a> {
    pub(crate) fn new(evidence: Evidence<'a>, ranking: &'a Ranking, show_hidden: bool) -> Self {
        let mut situation = Self { evidence, ranking, show_hidden, suspects: Vec::new() };
        let is_shown = |id| show_hidden || evidence.spectrum.program.hidden(id).is_none();
        let run_by_failures = (0..).zip(&evidence.counts.ef).filter(|(_, ef)| **ef > 0).map(|(id, _)| id);
        situation.suspects = run_by_failures.filter(|&id| is_shown(id) && situation.tier(id) >= 0).collect();
        situation
    }

    /// What the model expects, marks included, whichever technique the ranking is by.
    fn outlook(&self) -> Outlook {
        let scores = self.ranking.scores();
        if scores.are_probabilities {
            return Outlook::new(&scores.values, &self.suspects, self.evidence);
        }
        let mut belief = Belief::new(self.evidence, self.show_hidden).probabilities;
        observe(&mut belief, &scores.tiers);
        Outlook::new(&belief, &self.suspects, self.evidence)
    }

    fn tier(&self, id: ElementId) -> i8 {
        self.ranking.scores().tiers.get(id as usize).copied().unwrap_or(0)
    }

    fn row(&self, trial: u32) -> Cow<'a, Row> {
        self.evidence.trials.row(self.evidence.spectrum, trial)
    }

    /// A table by element that holds each suspect's value, and the default elsewhere.
    fn by_element<T: Clone + Default>(&self, value: impl Fn(ElementId) -> T) -> Vec<T> {
        let mut table = vec![T::default(); self.evidence.counts.ef.len()];
        self.suspects.iter().for_each(|&id| table[id as usize] = value(id));
        table
    }
}

/// The trials with no outcome, in an order that depends on the seed and not on the order of the inputs.
fn candidates(Evidence { spectrum, trials, .. }: Evidence, seed: u64) -> Vec<u32> {
    let mut ids: Vec<u32> = trials.with_outcome(Outcome::Unknown).map(|trial| trial.id).collect();
    ids.sort_by_key(|&id| trials.name(spectrum, id));
    ids.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
    ids
}

/// The candidates of most worth. One with none is left out, and equal ones keep their order.
fn best(candidates: &[u32], count: usize, mut worth: impl FnMut(u32) -> Option<f64>) -> Vec<u32> {
    let mut valued: Vec<(f64, u32)> = candidates.iter().filter_map(|&id| Some((worth(id)?, id))).collect();
    valued.sort_by(|a, b| b.0.total_cmp(&a.0));
    valued.into_iter().take(count).map(|(_, id)| id).collect()
}
