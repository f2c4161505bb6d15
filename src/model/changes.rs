//! What a recent change says. It is the likeliest cause of a new failure, and may also be innocent.

use super::readings::{Blindness, Unseen, code};
use crate::spectrum::{Evidence, Oracle, Outcome, Program, Row, column};
use crate::syntax::Kind;

/// An edit often breaks the lines around it, as when a check is removed.
const NEAR_CHANGE: u32 = 3;
/// The odds, against the likeliest suspect, of a function's head and of a variable that no suspect names. Both run
/// only as their module loads, and are suspected only once they have changed.
const ODDS_OF_HEAD: f64 = 0.01;
const ODDS_OF_VARIABLE: f64 = 0.001;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Change {
    /// The log of how many lines there are for each that changed.
    pub smallness: f32,
    /// The share of the failing tests whose own code changed. Such a test may have found an old fault.
    pub new_failures: f32,
}

impl Change {
    pub(super) fn of(Evidence { spectrum, trials, counts }: Evidence) -> Self {
        let program = &spectrum.program;
        if program.changed().is_empty() {
            return Self::default();
        }
        let (own, in_tests) = (program.shown(false), program.changed() & &program.test_code);
        let changed = program.changed().intersection_len(&own).max(1);
        let failing = trials
            .with_outcome(Outcome::Failed)
            .filter(|_| trials.oracle == Oracle::Tests && !in_tests.is_empty());
        let new = failing.filter(|trial| !trials.row(spectrum, trial.id).is_disjoint(&in_tests)).count();
        Self {
            smallness: libm::logf(own.len().max(1) as f32 / changed as f32),
            new_failures: new as f32 / counts.failed.max(1) as f32,
        }
    }
}

/// Marks the unseen lines that changed, and adds the changed ones that only run as their module loads.
pub(super) fn add_unseen(Evidence { spectrum, counts, .. }: Evidence, unseen: &mut Vec<Unseen>) {
    let program = &spectrum.program;
    let (code, loaded) = (code(program), program.changed() & program.columns.set(column::LOADED));
    let known = Row::from_iter(unseen.iter().map(|line| line.id));
    let is_run = |id: u32| counts.ef[id as usize] > 0;
    for id in (loaded - known).into_iter().filter(|&id| !is_run(id) && program.hidden(id).is_none()) {
        let odds = match code(id).kind {
            Some(Kind::Function) if (id as usize + 1) < counts.ef.len() && is_run(id + 1) => ODDS_OF_HEAD,
            Some(Kind::Assignment | Kind::Expression) => ODDS_OF_VARIABLE,
            _ => continue,
        };
        unseen.push(Unseen { id, odds, why: Blindness::Loaded, is_changed: true });
    }
    unseen.iter_mut().for_each(|line| line.is_changed = program.changed().contains(line.id));
    unseen.sort_by_key(|line| line.id);
}

/// The lines that did not change themselves, and are close to one that did.
pub(super) fn near_changes(program: &Program) -> Row {
    let mut near = Row::new();
    for element in program.changed().iter().map(|id| &program.elements[id as usize]).filter(|it| it.line > 0)
    {
        let from = program.elements_at(element.file, element.line.saturating_sub(NEAR_CHANGE)).start;
        near.insert_range(
            from..program.elements_at(element.file, element.line.saturating_add(NEAR_CHANGE)).end,
        );
    }
    near - program.changed()
}
