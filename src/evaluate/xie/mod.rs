//! The experiment of Xie, Wong, Chen and Xu (2011): mice against slices with a real oracle.

mod findings;

mod scenario;
mod tables;

use scenario::Scenario;

use super::{Case, Report, Study, StudyKind, Ties};
use crate::rank::technique_title;
use crate::spectrum::{Outcome, Totals};
use crate::stages::{group_trials, relation_names};

pub(super) const KIND: StudyKind = StudyKind {
    name: "xie",
    title: "Metamorphic groups against a real oracle",
    about: "Repeats Xie and others (2011): ranks by groups alone, then by their members' true outcomes.",
    start: |options| {
        let formulas = options.formulas_or(&["tarantula", "ochiai", "jaccard"]);
        Box::new(Xie {
            titles: formulas.iter().map(|it| technique_title(it).unwrap_or_else(|_| it.clone())).collect(),
            formulas,
            ties: options.ties.unwrap_or(Ties::Source),
            level: options.level,
            runs: Vec::new(),
        })
    },
};

struct Xie {
    formulas: Vec<String>,
    titles: Vec<String>,
    ties: Ties,
    level: crate::rank::Level,
    runs: Vec<Run>,
}

/// One case under one relation that it violates, or under all its relations together.
struct Run {
    case: String,
    program: String,
    relation: Option<String>,
    lines: usize,
    groups: Totals,
    /// For each scenario, unless the case lacks what that needs.
    results: [Option<Judged>; Scenario::ALL.len()],
}

/// How one scenario did.
struct Judged {
    /// Without a failure there is nothing to go on, and all lines tie.
    has_failure: bool,
    /// For each formula.
    exam: Vec<f64>,
}

impl Run {
    fn result(&self, scenario: Scenario) -> Option<&Judged> {
        self.results[scenario as usize].as_ref()
    }
}

impl Study for Xie {
    fn add(&mut self, case: &Case) -> Result<(), String> {
        let spectrum = case.spectrum();
        if spectrum.groups.is_empty() {
            return Err("It has no metamorphic groups.".into());
        }
        let mut runs = Vec::new();
        for relation in relation_names(spectrum).into_iter().map(|name| Some(name.to_owned())).chain([None]) {
            let groups = group_trials(spectrum, relation.as_slice());
            if groups.with_outcome(Outcome::Failed).next().is_none() {
                continue;
            }
            let mut results = Scenario::ALL.map(|_| None);
            for (result, scenario) in results.iter_mut().zip(Scenario::ALL) {
                let judged = scenario.trials(spectrum, &groups).map(|trials| self.judge(spectrum, &trials));
                *result = judged.transpose().map_err(|problem| problem.message)?;
            }
            runs.push(Run {
                case: case.name.clone(),
                program: case.project().into(),
                relation,
                lines: spectrum.program.elements.len(),
                groups: groups.list.iter().map(|group| group.outcome).collect(),
                results,
            });
        }
        if runs.is_empty() {
            return Err("No group is violated.".into());
        }
        self.runs.append(&mut runs);
        Ok(())
    }

    fn report(&self) -> Report {
        Report {
            title: KIND.title.into(),
            findings: self.findings(),
            tables: self.tables(),
            plots: self.plots(),
            ..Report::default()
        }
    }
}

impl Xie {
    /// The paper's unit: one case under one relation.
    fn single_runs(&self) -> Vec<&Run> {
        self.runs.iter().filter(|run| run.relation.is_some()).collect()
    }

    /// The scenarios that some case had the data for.
    fn scenarios(&self) -> Vec<Scenario> {
        Scenario::ALL.into_iter().filter(|&it| self.runs.iter().any(|run| run.result(it).is_some())).collect()
    }
}

fn exams(runs: &[&Run], scenario: Scenario, formula: usize) -> Vec<f64> {
    runs.iter().filter_map(|run| Some(run.result(scenario)?.exam[formula])).collect()
}

/// Items that share a key, in the order of the keys.
fn grouped_by<'a, T, Key: Ord>(items: &[&'a T], key: impl Fn(&'a T) -> Key) -> Vec<(Key, Vec<&'a T>)> {
    let mut groups = std::collections::BTreeMap::<Key, Vec<&T>>::new();
    items.iter().for_each(|&item| groups.entry(key(item)).or_default().push(item));
    groups.into_iter().collect()
}
