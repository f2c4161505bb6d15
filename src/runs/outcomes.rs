//! How outcomes changed from one run to the next, and which of a person's own give way to results.

use serde::Serialize;

use crate::Diagnostic;
use crate::choices::{Choices, Entered};
use crate::hash::{HashMap, HashSet};
use crate::spectrum::{Evidence, Oracle, Outcome};
use crate::stages::Stages;
use crate::words::some_of;

const MOST_NAMES: usize = 20;

/// Some tests or groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tests {
    /// How many there are.
    pub count: u32,
    /// The names of the first ones.
    pub names: Vec<String>,
}

/// How a run differs from the one that it replaced.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunChange {
    /// They failed, and now pass.
    pub fixed: Tests,
    /// They fail in both.
    pub still_failing: Tests,
    /// They fail only now.
    pub newly_failing: Tests,
    /// They failed, and now have no outcome.
    pub not_run: Tests,
    /// What became of a person's work, in sentences.
    pub remarks: Vec<String>,
}

impl Tests {
    fn push(&mut self, name: &str) {
        self.count += 1;
        self.names.extend((self.names.len() < MOST_NAMES).then(|| name.to_owned()));
    }
}

/// The outcomes of what is ranked, by name, with none held back.
fn outcomes(stages: &Stages) -> Vec<(&str, Outcome)> {
    let (Evidence { trials, .. }, whole) = (stages.evidence(), stages.choices().feedback.start.is_none());
    let spectrum = if whole { stages.spectrum() } else { stages.imported() };
    match trials.oracle {
        Oracle::Tests => spectrum.tests.iter().map(|it| (&*it.name, it.outcome)).collect(),
        Oracle::Groups => spectrum.groups.iter().map(|it| (&*it.name, it.verdict)).collect(),
    }
}

pub(super) fn compare(old: &Stages, new: &Stages) -> RunChange {
    let mut change = RunChange::default();
    let mut failed = HashSet::default();
    let (before, now) = (outcomes(old), outcomes(new));
    let known: HashMap<&str, Outcome> = now.iter().copied().collect();
    for &(name, _) in before.iter().filter(|(_, outcome)| *outcome == Outcome::Failed) {
        let renamed = || new.find_test(name).map(|id| &*new.imported().tests[id as usize].name);
        let name = if known.contains_key(name) { name } else { renamed().unwrap_or(name) };
        failed.insert(name);
        match known.get(name) {
            Some(Outcome::Passed) => change.fixed.push(name),
            Some(Outcome::Failed) => change.still_failing.push(name),
            _ => change.not_run.push(name),
        }
    }
    let is_new = |(name, outcome): &&(&str, Outcome)| *outcome == Outcome::Failed && !failed.contains(name);
    now.iter().filter(is_new).for_each(|(name, _)| change.newly_failing.push(name));
    change
}

/// The outcome that the inputs give a test or a group.
fn given(stages: &Stages, outcomes: &[Outcome], name: &str, is_group: bool) -> Option<Outcome> {
    let outcome = match is_group {
        true => stages.imported().groups.iter().find(|group| group.name == name).map(|group| group.verdict),
        false => stages.find_test(name).map(|id| outcomes[id as usize]),
    };
    outcome.filter(|outcome| outcome.is_decided())
}

/// Each outcome that a person gave: its name, whether it is a group's, and the outcome.
pub(super) fn entries(choices: &Choices) -> impl Iterator<Item = (&str, bool, Outcome)> {
    let corrected = choices.repairs.outcomes.iter().map(|set| (&*set.test, false, set.outcome));
    choices.feedback.entered().filter_map(|it| Some((&*it.name, it.group, it.outcome()?))).chain(corrected)
}

/// The names of the tests and groups that have an outcome only because a person gave one.
pub(crate) fn open_entries(stages: &Stages) -> Vec<String> {
    let outcomes = stages.unrepaired_outcomes();
    let open =
        entries(stages.choices()).filter(|(name, group, _)| given(stages, &outcomes, name, *group).is_none());
    open.map(|(name, ..)| name.to_owned()).collect()
}

/// Takes back what a person gave as the outcomes of `names`, where the inputs now give one. Says where the two differ.
pub(crate) fn give_way_to_results(
    stages: &mut Stages,
    names: &[String],
) -> Result<Option<String>, Diagnostic> {
    let (outcomes, mut choices) = (stages.unrepaired_outcomes(), stages.choices().clone());
    let result = |name: &str, group| {
        given(stages, &outcomes, name, group).filter(|_| names.iter().any(|it| it == name))
    };
    let differing =
        entries(&choices).filter(|&(name, group, own)| result(name, group).is_some_and(|it| it != own));
    let differing = Vec::from_iter(differing.map(|(name, ..)| name.to_owned()));
    choices.repairs.outcomes.retain(|set| result(&set.test, false).is_none());
    choices.feedback.retain(|it: &Entered| it.failed.is_none() || result(&it.name, it.group).is_none());
    stages.set_choices(choices)?;
    let remark = || {
        format!(
            "The results differ from the outcome that you gave {}. The results count now.",
            some_of(&differing)
        )
    };
    Ok((!differing.is_empty()).then(remark))
}
