//! Experiments as observations: what they say of each line.

use std::collections::BTreeMap;

use super::suspects::{Line, Suspects};
use crate::hash::HashSet;
use crate::spectrum::{Effect, ElementId, Evidence, Experiment, Outcome};

/// A change that helps says this much less of each suspect that lies one further away.
const FADE: f32 = 0.6;

/// Each share is of the failing trials that were tried, in the line's best experiment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tried {
    /// The share that pass, times the share of the passing trials that stay so.
    pub cure: f32,
    /// The share that pass by a change that is not blunt.
    pub fine_cure: f32,
    pub cures_all: bool,
    /// The share that pass, get further or come closer.
    pub helps: f32,
    /// The same, with those that fail in another way at the same point.
    pub matters: f32,
    /// Every change left the failures exactly as they were.
    pub is_inert: bool,
    /// The best cure among the suspects of its function, faded by their distance.
    pub near: f32,
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Findings(BTreeMap<ElementId, Tried>);

/// An experiment counts for the trials that fail now, so a test that is left out takes its results along.
pub(crate) fn failing_names(Evidence { spectrum, trials, .. }: Evidence<'_>) -> HashSet<&str> {
    trials.with_outcome(Outcome::Failed).map(|trial| trials.name(spectrum, trial.id)).collect()
}

impl Findings {
    pub(super) fn new<'a>(evidence: Evidence, experiments: impl Iterator<Item = &'a Experiment>) -> Self {
        let failing = std::cell::LazyCell::new(|| failing_names(evidence));
        let mut lines: BTreeMap<ElementId, Tried> = BTreeMap::new();
        for experiment in experiments {
            let effects = experiment.effects_on(&failing);
            if effects.is_empty() {
                continue;
            }
            let share =
                |worst| effects.iter().filter(|&&it| it <= worst).count() as f32 / effects.len() as f32;
            let line =
                lines.entry(experiment.element).or_insert(Tried { is_inert: true, ..Tried::default() });
            let harm =
                experiment.broken as f32 / (experiment.broken as f32 + experiment.kept as f32).max(1.0);
            line.cure = line.cure.max(share(Effect::Passes) * (1.0 - harm));
            line.fine_cure =
                line.fine_cure.max(if experiment.kind.is_blunt() { 0.0 } else { share(Effect::Passes) });
            line.cures_all |= experiment.whole_suite;
            line.helps = line.helps.max(share(Effect::Closer));
            line.matters = line.matters.max(share(Effect::Differs));
            line.is_inert &= effects.iter().all(|&it| it == Effect::Same);
        }
        Self(lines)
    }

    pub(super) fn of(&self, id: ElementId) -> Tried {
        self.0.get(&id).copied().unwrap_or_default()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn add_to(&self, suspects: &mut Suspects) {
        for lines in suspects.lines.chunk_by_mut(|a, b| a.function == b.function) {
            lines.iter_mut().for_each(|line| line.tried = self.of(line.id));
            let spread = |faded: &mut f32, Line { tried, .. }: &mut Line| {
                *faded = tried.cure.max(FADE * *faded);
                tried.near = tried.near.max(*faded);
            };
            let (mut from_above, mut from_below) = (0.0, 0.0);
            lines.iter_mut().for_each(|line| spread(&mut from_above, line));
            lines.iter_mut().rev().for_each(|line| spread(&mut from_below, line));
        }
    }
}
