//! How outcomes that were entered change the spectrum.

use crate::Diagnostic;
use crate::choices::Feedback;
use crate::hash::HashMap;
use crate::spectrum::{Outcome, Spectrum, TestId};
use crate::words::some_of;

pub(super) fn apply_outcomes(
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
