//! A case with only some of its outcomes known.

use crate::Settings;
use crate::evaluate::{Case, Measures, Ties};
use crate::rank::{self, Evidence, Ranking};
use crate::spectrum::{Counts, Outcome, Trial, Trials};

/// Whatever chooses tests is given [`evidence`](Self::evidence), in which the other outcomes are unknown.
#[derive(Clone)]
pub(super) struct Sample<'a> {
    whole: Evidence<'a>,
    trials: Trials,
    counts: Counts,
}

impl<'a> Sample<'a> {
    /// A sample with no outcome known, or why the case is of no use.
    pub fn empty(case: &'a Case) -> Result<Self, String> {
        case.analysis.stages().check_ranking_possible().map_err(|obstacle| obstacle.message)?;
        let whole = case.analysis.evidence();
        let decided = whole.trials.list.iter().filter(|trial| trial.outcome.is_decided());
        let list = decided.map(|trial| Trial { id: trial.id, outcome: Outcome::Unknown }).collect();
        let trials = Trials { list, ..whole.trials.clone() };
        Ok(Self { whole, trials, counts: Counts::new(whole.counts.ef.len()) })
    }

    /// The failing trials that a sample can start from: those that ran something.
    pub fn failures(&self) -> Vec<u32> {
        let failing = self.whole.trials.with_outcome(Outcome::Failed).map(|trial| trial.id);
        failing.filter(|&id| !self.trials.row(self.whole.spectrum, id).is_empty()).collect()
    }

    pub fn unknown(&self) -> Vec<u32> {
        self.trials.with_outcome(Outcome::Unknown).map(|trial| trial.id).collect()
    }

    pub fn reveal(&mut self, ids: &[u32]) {
        let position = |trials: &Trials, id: u32| trials.list.partition_point(|trial| trial.id < id);
        for &id in ids {
            let outcome = self.whole.trials.list[position(self.whole.trials, id)].outcome;
            let at = position(&self.trials, id);
            self.trials.list[at].outcome = outcome;
            self.counts.add(&self.trials.row(self.whole.spectrum, id), outcome);
        }
    }

    pub fn evidence(&self) -> Evidence<'_> {
        Evidence { spectrum: self.whole.spectrum, trials: &self.trials, counts: &self.counts }
    }

    /// The counts with every outcome known.
    pub fn whole(&self) -> Evidence<'a> {
        self.whole
    }

    pub fn ranking(&self, settings: &Settings) -> Result<Ranking, String> {
        ranking_of(self.evidence(), settings)
    }

    pub fn measures(&self, ranking: &Ranking, ties: Ties) -> Measures {
        Measures::of(ranking, &self.whole.spectrum.faults, ties)
    }
}

pub(super) fn ranking_of(evidence: Evidence, settings: &Settings) -> Result<Ranking, String> {
    let scores = rank::score(evidence, settings).map_err(|refusal| refusal.message)?;
    Ok(Ranking::new(evidence, scores, settings))
}
