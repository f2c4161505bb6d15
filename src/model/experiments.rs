//! Experiments as observations: what they say of each line.

use std::collections::BTreeMap;

use super::suspects::Suspects;
use crate::hash::HashSet;
use crate::spectrum::{Effect, ElementId, Evidence, Experiment, Outcome};

/// A change that helps says this much less of each suspect that lies one further away.
const FADE: f32 = 0.6;

/// The shares are those of the line's best experiment, from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tried {
    pub count: u32,
    /// The share of the failures that pass.
    pub cure: f32,
    /// The same, if no passing trial breaks.
    pub clean_cure: f32,
    /// The share that pass, get further or come closer.
    pub progress: f32,
    /// Every change left the failures exactly as they were.
    pub is_inert: bool,
    /// The best progress of the suspects around it, faded by their distance.
    pub near: f32,
    pub in_function: f32,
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
            let effects = experiment.effects_on(|name| failing.contains(name));
            if effects.is_empty() {
                continue;
            }
            let share =
                |worst| effects.iter().filter(|&&it| it <= worst).count() as f32 / effects.len() as f32;
            let line =
                lines.entry(experiment.element).or_insert(Tried { is_inert: true, ..Tried::default() });
            line.count += 1;
            line.cure = line.cure.max(share(Effect::Passes));
            line.clean_cure =
                line.clean_cure.max(if experiment.broken == 0 { share(Effect::Passes) } else { 0.0 });
            line.progress = line.progress.max(share(Effect::Closer));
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
            let in_function = lines.iter().map(|line| line.tried.progress).fold(0.0, f32::max);
            let (mut from_above, mut from_below) = (0.0_f32, 0.0_f32);
            for Tried { progress, near, in_function: own, .. } in lines.iter_mut().map(|line| &mut line.tried)
            {
                from_above = progress.max(FADE * from_above);
                (*near, *own) = (from_above, in_function);
            }
            for Tried { progress, near, .. } in lines.iter_mut().rev().map(|line| &mut line.tried) {
                from_below = progress.max(FADE * from_below);
                *near = near.max(from_below);
            }
        }
    }
}
