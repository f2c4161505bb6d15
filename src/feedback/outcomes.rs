//! Outcomes that arrive after the files, and how they change the spectrum.

use serde::{Deserialize, Serialize};

use super::Feedback;
use crate::hash::{HashMap, HashSet};
use crate::rank::Evidence;
use crate::spectrum::{Oracle, Outcome, Spectrum, TestId};
use crate::words::{quote, some_of};
use crate::{Analysis, Diagnostic};

/// The outcome of one test or group, as a round added it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Entered {
    /// The test's or group's name.
    pub name: String,
    /// Whether it is a metamorphic group.
    pub group: bool,
    /// Whether it failed or was violated. `None` stands for the outcome that the inputs hold.
    pub failed: Option<bool>,
}

impl Entered {
    /// A trial with the outcome that the inputs hold.
    pub(super) fn stored(Evidence { spectrum, trials, .. }: Evidence, id: u32) -> Self {
        Self { name: trials.name(spectrum, id).into(), group: trials.oracle == Oracle::Groups, failed: None }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.failed.map(|failed| if failed { Outcome::Failed } else { Outcome::Passed })
    }
}

impl Feedback {
    /// Adds a round, which replaces what earlier rounds said about the same tests.
    pub fn add_round(&mut self, round: Vec<Entered>) {
        let again: HashSet<_> = round.iter().map(|entered| (&entered.name, entered.group)).collect();
        for earlier in &mut self.rounds {
            earlier.retain(|entered| !again.contains(&(&entered.name, entered.group)));
        }
        self.rounds.push(round);
        self.rounds.retain(|round| !round.is_empty());
    }

    pub(super) fn entered(&self) -> impl Iterator<Item = &Entered> {
        self.start.iter().chain(&self.rounds).flatten()
    }
}

pub(crate) fn apply_outcomes(
    spectrum: &mut Spectrum,
    feedback: &Feedback,
    find_test: &dyn Fn(&str) -> Option<TestId>,
) -> Vec<Diagnostic> {
    if feedback.start.is_none() && feedback.rounds.is_empty() {
        return Vec::new();
    }
    let group_ids: HashMap<&str, u32> = spectrum.groups.iter().map(|group| &*group.name).zip(0..).collect();
    let (mut tests, mut groups, mut missing) = (HashMap::default(), HashMap::default(), Vec::new());
    for entered in feedback.entered() {
        let (id, outcomes) = match entered.group {
            true => (group_ids.get(&*entered.name).copied(), &mut groups),
            false => (find_test(&entered.name), &mut tests),
        };
        match id {
            Some(id) => _ = outcomes.insert(id, entered.outcome()),
            None => missing.push(&entered.name),
        }
    }
    let shown = |stored: Outcome, entered: Option<&Option<Outcome>>| match entered {
        Some(outcome) => outcome.unwrap_or(stored),
        None if feedback.start.is_some() && stored.is_decided() => Outcome::Unknown,
        None => stored,
    };
    for (id, test) in (0..).zip(&mut spectrum.tests) {
        let outcome = shown(test.outcome, tests.get(&id));
        if std::mem::replace(&mut test.outcome, outcome) == Outcome::Failed && outcome != Outcome::Failed {
            // A failure's message would give a held-back outcome away.
            (test.message, test.trace) = (None, None);
        }
    }
    for (id, group) in (0..).zip(&mut spectrum.groups) {
        group.verdict = shown(group.verdict, groups.get(&id));
    }
    Vec::from_iter((!missing.is_empty()).then(|| {
        Diagnostic::warning(
            "unknown-test",
            format!("An outcome was entered for {}, which the input does not have.", some_of(&missing)),
            "It counts nowhere. Add that test's coverage, or undo the round.",
        )
    }))
}

impl Analysis {
    /// Enters one outcome as a round of its own. Of a group, `failed` means violated.
    pub fn enter_outcome(&mut self, name: &str, failed: bool) -> Result<(), Diagnostic> {
        let entered = self.find_entered(name, Some(failed))?;
        self.choose(|choices| choices.feedback.add_round(vec![entered]))
    }

    /// The test or group with this name. If both exist, the kind that is being ranked.
    pub(crate) fn find_entered(&self, name: &str, failed: Option<bool>) -> Result<Entered, Diagnostic> {
        let spectrum = self.spectrum();
        let is_group = spectrum.groups.iter().any(|group| group.name == name);
        let by_tests = self.choices().settings.oracle == Some(Oracle::Tests);
        match self.find_test(name) {
            Some(id) if by_tests || !is_group => {
                Ok(Entered { name: spectrum.tests[id as usize].name.to_string(), group: false, failed })
            }
            _ if is_group => Ok(Entered { name: name.into(), group: true, failed }),
            _ => Err(Diagnostic::error(
                "unknown-test",
                format!("There is no test or group named {}.", quote(name)),
                "Use the name that the suggestion gives.",
            )),
        }
    }
}
