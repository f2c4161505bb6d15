//! Which tests or groups count, and which slices stand for them.

use std::collections::{BTreeMap, BTreeSet};

use crate::Diagnostic;
use crate::choices::Settings;
use crate::spectrum::{Group, Oracle, Spectrum, Trial, Trials};
use crate::words::{agree, count, quote, some_of};

/// The tests or groups that the settings ask for. An error among the diagnostics stops the ranking.
pub(crate) fn choose_trials(spectrum: &Spectrum, settings: &Settings) -> (Trials, Vec<Diagnostic>) {
    let has_groups = !spectrum.groups.is_empty();
    let mut diagnostics =
        Vec::from_iter(settings.slice.as_deref().and_then(|variable| check_slice(spectrum, variable)));
    let trials = match settings.oracle.unwrap_or(if has_groups { Oracle::Groups } else { Oracle::Tests }) {
        Oracle::Groups => {
            diagnostics.extend(check_relations(spectrum, &settings.relations));
            group_trials(spectrum, &settings.relations)
        }
        Oracle::Tests => {
            if !has_groups && !settings.relations.is_empty() {
                diagnostics.extend(check_relations(spectrum, &settings.relations));
            }
            Trials::of_tests(spectrum)
        }
    };
    (Trials { slice: settings.slice.clone(), ..trials }, diagnostics)
}

/// The groups of these relations, or of all if none is named.
pub(crate) fn group_trials(spectrum: &Spectrum, relations: &[String]) -> Trials {
    let chosen = |group: &Group| relations.is_empty() || relations.contains(&group.relation);
    let groups = (0..).zip(&spectrum.groups).filter(|(_, group)| chosen(group));
    let list = groups.map(|(id, group)| Trial { id, outcome: group.verdict }).collect();
    Trials { oracle: Oracle::Groups, slice: None, list }
}

/// The relations' names, in order.
pub(crate) fn relation_names(spectrum: &Spectrum) -> Vec<&str> {
    let names: BTreeSet<&str> = spectrum.groups.iter().map(|group| group.relation.as_str()).collect();
    names.into_iter().collect()
}

/// The variables that have dynamic slices, and how many tests have one for each.
pub(crate) fn sliced_variables(spectrum: &Spectrum) -> BTreeMap<&str, usize> {
    let mut variables = BTreeMap::new();
    for (variable, _) in spectrum.tests.iter().flat_map(|test| test.columns.slices()) {
        *variables.entry(variable).or_default() += 1;
    }
    variables
}

fn check_relations(spectrum: &Spectrum, wanted: &[String]) -> Option<Diagnostic> {
    let is_known = |relation: &&String| spectrum.groups.iter().any(|group| group.relation == **relation);
    let unknown: Vec<&String> = wanted.iter().filter(|relation| !is_known(relation)).collect();
    (!unknown.is_empty()).then(|| {
        let hint = match relation_names(spectrum).as_slice() {
            [] => "The input has no metamorphic groups. Add them, or name no relation.".into(),
            known => format!("The groups have {}.", some_of(known)),
        };
        Diagnostic::error(
            "unknown-relation",
            format!("No group has the relation {}.", some_of(&unknown)),
            hint,
        )
    })
}

fn check_slice(spectrum: &Spectrum, variable: &str) -> Option<Diagnostic> {
    let variables = sliced_variables(spectrum);
    let name = quote(variable);
    if !variables.contains_key(variable) {
        let hint = match Vec::from_iter(variables.into_keys()).as_slice() {
            [] => {
                "The input has no dynamic slices. Tests in a Coverage JSON carry them as \"slices\".".into()
            }
            known => format!("There are slices on {}.", some_of(known)),
        };
        return Some(Diagnostic::error(
            "unknown-slice",
            format!("No test has a dynamic slice on {name}."),
            hint,
        ));
    }
    let lacking = spectrum
        .tests
        .iter()
        .filter(|test| test.coverage.is_some() && test.columns.slice(variable).is_none())
        .count();
    (lacking > 0).then(|| {
        let tests = format!("{} {}", count(lacking, "test"), agree(lacking, "has", "have"));
        let message =
            format!("{tests} no dynamic slice on {name}, so all the lines that ran stand in for it.");
        Diagnostic::note("missing-slices", message, "Record the slice for every test to narrow the ranking.")
    })
}
