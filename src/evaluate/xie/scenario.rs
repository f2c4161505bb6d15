//! The paper's four ways to rank one faulty program, and a fifth that it only defines.

use std::collections::BTreeSet;

use super::{Judged, Xie};
use crate::evaluate::Measures;
use crate::rank::{self, Evidence, Ranking, Scores};
use crate::spectrum::{Group, Oracle, Spectrum, TestId, Trial, Trials};
use crate::stages::sliced_variables;
use crate::{Diagnostic, Settings};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scenario {
    Mice,
    Sources,
    FollowUps,
    AllTests,
    DynamicMice,
}

impl Scenario {
    pub(super) const ALL: [Self; 5] =
        [Self::Mice, Self::Sources, Self::FollowUps, Self::AllTests, Self::DynamicMice];

    pub(super) fn name(self) -> &'static str {
        ["MS", "S-ST", "S-FT", "S-AT", "D-MS"][self as usize]
    }

    pub(super) fn meaning(self) -> &'static str {
        match self {
            Self::Mice => "execution mice, with no oracle",
            Self::Sources => "the source tests, with their true outcomes",
            Self::FollowUps => "the follow-up tests, with theirs",
            Self::AllTests => "both",
            Self::DynamicMice => "dynamic mice, with no oracle",
        }
    }

    /// What this scenario makes of some groups, unless it needs outcomes or slices that are not there.
    pub(super) fn trials(self, spectrum: &Spectrum, groups: &Trials) -> Option<Trials> {
        let tests = |pick: fn(&Group) -> Vec<TestId>| {
            let checked = groups.list.iter().filter(|group| group.outcome.is_decided());
            let ids: BTreeSet<TestId> =
                checked.flat_map(|it| pick(&spectrum.groups[it.id as usize])).collect();
            let trials = ids.into_iter().map(|id| Trial { id, outcome: spectrum.tests[id as usize].outcome });
            let list: Vec<Trial> = trials.filter(|trial| trial.outcome.is_decided()).collect();
            (!list.is_empty()).then_some(Trials { oracle: Oracle::Tests, slice: None, list })
        };
        match self {
            Self::Mice => Some(groups.clone()),
            Self::Sources => tests(|group| group.sources.clone()),
            Self::FollowUps => tests(|group| group.follow_ups.clone()),
            Self::AllTests => tests(|group| group.members().collect()),
            Self::DynamicMice => {
                let variables = sliced_variables(spectrum).into_iter().rev();
                let (variable, _) = variables.max_by_key(|&(name, tests)| (name == "result", tests))?;
                Some(Trials { slice: Some(variable.into()), ..groups.clone() })
            }
        }
    }
}

impl Xie {
    pub(super) fn judge(&self, spectrum: &Spectrum, trials: &Trials) -> Result<Judged, Diagnostic> {
        let counts = &trials.counts(spectrum);
        let evidence = Evidence { spectrum, trials, counts };
        let has_failure = counts.ef.iter().any(|&ef| ef > 0);
        let exam = |formula: &String| {
            let settings = Settings {
                formula: formula.clone(),
                level: self.level,
                show_hidden: true,
                ..Settings::default()
            };
            let scores = match has_failure {
                true => rank::score(evidence, &settings)?,
                false => Scores { values: vec![0.0; counts.ef.len()], ..Scores::default() },
            };
            Ok(Measures::of(&Ranking::new(evidence, scores, &settings), &spectrum.faults, self.ties).exam)
        };
        Ok(Judged { has_failure, exam: self.formulas.iter().map(exam).collect::<Result<_, Diagnostic>>()? })
    }
}
