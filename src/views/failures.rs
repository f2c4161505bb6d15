//! What failed, and what it said.

use serde::Serialize;

use super::Views;
use crate::paths::natural_order;
use crate::spectrum::{Evidence, Oracle, Outcome, Rerun};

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

impl Views<'_> {
    /// The failures that count, those with coverage first.
    pub fn failures(&self) -> impl Iterator<Item = Failure> {
        let Evidence { spectrum, trials, .. } = self.stages.evidence();
        let uncovered = trials.uncovered(spectrum).filter(|it| it.outcome == Outcome::Failed);
        let mut covered = Vec::from_iter(trials.with_outcome(Outcome::Failed));
        covered.sort_by(|a, b| natural_order(trials.name(spectrum, a.id), trials.name(spectrum, b.id)));
        covered.into_iter().chain(uncovered).map(move |trial| {
            let test = trials.name(spectrum, trial.id).into();
            if trials.oracle == Oracle::Groups {
                let message = spectrum.groups[trial.id as usize].relation.clone();
                return Failure { test, message, trace: None, rerun: None };
            }
            let own = &spectrum.tests[trial.id as usize];
            let message = own.message.as_deref().unwrap_or_default().into();
            Failure { test, message, trace: own.trace.as_deref().map(String::from), rerun: own.rerun }
        })
    }
}
