//! Replays: a run whose outcomes are all known serves as a pool of tests to draw from.

use super::{Entered, FeedbackLoop, LoopSettings, Step, WantedLine, advance, find_entered};
use crate::Diagnostic;
use crate::hash::HashSet;
use crate::rank::Evidence;
use crate::spectrum::{Oracle, Outcome, Row};
use crate::stages::Stages;

/// The first `count` trials of the pool that run any of the lines.
pub(crate) fn draw(evidence: Evidence, pool: &[u32], lines: &[WantedLine], count: u32) -> Vec<u32> {
    let wanted: Row = lines.iter().map(|line| line.element).collect();
    let runs = |&id: &u32| evidence.trials.slices(evidence.spectrum, id).any(|row| !row.is_disjoint(&wanted));
    pool.iter().copied().filter(runs).take(count as usize).collect()
}

/// Holds back every outcome but those of the tests named, or of the first failing one if none is named.
/// Earlier rounds are dropped.
pub(crate) fn start_replay(stages: &mut Stages, known: &[String]) -> Result<(), Diagnostic> {
    let mut start =
        known.iter().map(|name| find_entered(stages, name, None)).collect::<Result<Vec<_>, _>>()?;
    if start.is_empty() {
        stages.check_ranking_possible()?;
        let evidence = stages.evidence();
        let shows_code = |id: u32| evidence.trials.slices(evidence.spectrum, id).any(|row| !row.is_empty());
        let first = evidence.trials.with_outcome(Outcome::Failed).find(|trial| shows_code(trial.id));
        start
            .extend(first.map(|trial| Entered { failed: Some(true), ..Entered::stored(evidence, trial.id) }));
    }
    stages.choose(|choices| (choices.feedback.start, choices.feedback.rounds) = (Some(start), Vec::new()))
}

/// Adds a held-back outcome as a round of its own.
pub(crate) fn reveal(stages: &mut Stages, name: &str) -> Result<(), Diagnostic> {
    let entered = find_entered(stages, name, None)?;
    stages.choose(|choices| choices.feedback.add_round(vec![entered]))
}

/// The trials whose outcomes a replay still holds back, in the inputs' order.
pub(super) fn held_back(stages: &Stages) -> Vec<u32> {
    if stages.choices().feedback.start.is_none() {
        return Vec::new();
    }
    let (imported, Evidence { spectrum, trials, .. }) = (stages.imported(), stages.evidence());
    let checked = imported.groups.iter().filter(|group| group.verdict.is_decided());
    let checked: HashSet<&str> = checked.map(|group| &*group.name).collect();
    let is_stored = |&id: &u32| match trials.oracle {
        Oracle::Tests => imported.tests[id as usize].outcome.is_decided(),
        Oracle::Groups => checked.contains(trials.name(spectrum, id)),
    };
    trials.with_outcome(Outcome::Unknown).map(|trial| trial.id).filter(is_stored).collect()
}

/// Runs the loop to its end on the outcomes that a replay holds back, and returns its last step.
pub(crate) fn run_loop(stages: &mut Stages, settings: LoopSettings) -> Result<Step, Diagnostic> {
    let mut machine = FeedbackLoop::new(settings)?;
    loop {
        let step = advance(stages, &mut machine)?;
        let Step::Wants { lines, count } = &step else { return Ok(step) };
        let drawn = draw(stages.evidence(), &held_back(stages), lines, *count);
        let round = drawn.into_iter().map(|id| Entered::stored(stages.evidence(), id)).collect();
        stages.choose(|choices| choices.feedback.add_round(round))?;
    }
}
