//! What failed, and what it said.

use serde::Serialize;

use super::{Expectation, Views};
use crate::paths::natural_order;
use crate::spectrum::{Evidence, Oracle, Outcome, Rerun, Trial};

/// A failing test, or a violated group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Failure {
    /// Its name.
    pub test: String,
    /// Why it failed, or the relation that it violates. It is empty if the input does not say.
    pub message: String,
    /// The stack trace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    /// What running it again showed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rerun: Option<Rerun>,
}

/// One failure, as the page opens on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FailureView {
    /// The id of the test or the group.
    pub id: u32,
    /// What it said.
    pub failure: Failure,
    /// The values in that, if it names any.
    pub expectation: Option<Expectation>,
    /// How many failures there are.
    pub total: u32,
}

impl Views<'_> {
    fn failing_trials(&self) -> Vec<Trial> {
        let Evidence { spectrum, trials, .. } = self.stages.evidence();
        let mut failing = Vec::from_iter(trials.with_outcome(Outcome::Failed));
        failing.sort_by(|a, b| natural_order(trials.name(spectrum, a.id), trials.name(spectrum, b.id)));
        failing.extend(trials.uncovered(spectrum).filter(|it| it.outcome == Outcome::Failed));
        failing
    }

    /// The failures that count, those with coverage first.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        self.failing_trials().into_iter().map(|trial| self.failure(trial))
    }

    /// One of the failures, or the last. Those that run the first line of the ranking come first.
    pub fn failure_view(&self, nth: u32) -> Option<FailureView> {
        let (Evidence { spectrum, trials, .. }, mut failing) =
            (self.stages.evidence(), self.failing_trials());
        if let Some(&top) = self.ranking().ok().and_then(|ranking| ranking.order().first()) {
            failing.sort_by_cached_key(|trial| !trials.runs(spectrum, trial.id, top));
        }
        let &trial = failing.get(nth as usize).or(failing.last())?;
        let failure = self.failure(trial);
        let trace = failure.trace.as_deref().unwrap_or_default();
        let expectation =
            Expectation::find(&failure.message, trace).filter(|_| trials.oracle == Oracle::Tests);
        Some(FailureView { id: trial.id, failure, expectation, total: failing.len() as u32 })
    }

    fn failure(&self, trial: Trial) -> Failure {
        let Evidence { spectrum, trials, .. } = self.stages.evidence();
        let test = trials.name(spectrum, trial.id).into();
        if trials.oracle == Oracle::Groups {
            let message = spectrum.groups[trial.id as usize].relation.clone();
            return Failure { test, message, trace: None, rerun: None };
        }
        let own = &spectrum.tests[trial.id as usize];
        let message = own.message.as_deref().unwrap_or_default().into();
        Failure { test, message, trace: own.trace.as_deref().map(String::from), rerun: own.rerun }
    }
}
