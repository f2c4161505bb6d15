//! Ranking without a test oracle, by metamorphic groups.

use serde::{Deserialize, Serialize};

use crate::spectrum::{Group, Oracle, Outcome, Spectrum, TestId, Trial, Trials};
use crate::words::some_of;
use crate::{Diagnostic, Settings};

/// A group made by hand. It replaces an imported group of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupEdit {
    /// The group's name.
    pub name: String,
    /// The relation's name.
    pub relation: String,
    /// Names of the source tests.
    pub sources: Vec<String>,
    /// Names of the follow-up tests.
    pub follow_ups: Vec<String>,
    /// Failed for violated, passed for satisfied.
    pub verdict: Outcome,
}

pub(crate) fn apply_edits(
    spectrum: &mut Spectrum,
    edits: &[GroupEdit],
    find_test: &dyn Fn(&str) -> Option<TestId>,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for GroupEdit { name, relation, sources, follow_ups, verdict } in edits.iter().cloned() {
        let named = crate::import::NamedGroup { name, relation, sources, follow_ups, verdict };
        match named.resolve(find_test) {
            Ok(group) => {
                spectrum.groups.retain(|other| other.name != group.name);
                spectrum.groups.push(group);
            }
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
    diagnostics
}

/// The tests or groups that the settings ask for. An error among the diagnostics stops the ranking.
pub(crate) fn choose_trials(spectrum: &Spectrum, settings: &Settings) -> (Trials, Vec<Diagnostic>) {
    let natural = if spectrum.groups.is_empty() { Oracle::Tests } else { Oracle::Groups };
    let slice = settings.slice.clone();
    if settings.oracle.unwrap_or(natural) == Oracle::Tests {
        return (Trials { slice, ..Trials::of_tests(spectrum) }, Vec::new());
    }
    let chosen =
        |group: &Group| settings.relations.is_empty() || settings.relations.contains(&group.relation);
    let groups = (0..).zip(&spectrum.groups).filter(|(_, group)| chosen(group));
    let list = groups.map(|(id, group)| Trial { id, outcome: group.verdict }).collect();
    let is_known = |relation: &&String| spectrum.groups.iter().any(|group| group.relation == **relation);
    let unknown: Vec<&String> = settings.relations.iter().filter(|relation| !is_known(relation)).collect();
    let refusal = (!unknown.is_empty()).then(|| {
        let message = format!("No group has the relation {}.", some_of(&unknown));
        Diagnostic::error("unknown-relation", message, "Name a relation that the groups have.")
    });
    (Trials { oracle: Oracle::Groups, slice, list }, Vec::from_iter(refusal))
}

/// What was worked out for the current ranking.
#[derive(Default)]
pub(crate) struct Cache {}

pub(crate) fn count_groups(spectrum: &Spectrum, trials: &Trials) -> crate::spectrum::Counts {
    let mut counts = crate::spectrum::Counts::new(spectrum.program.elements.len());
    trials.list.iter().for_each(|trial| counts.add(&trials.row(spectrum, trial.id), trial.outcome));
    counts
}
