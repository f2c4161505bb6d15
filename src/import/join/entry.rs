//! One test, as several accounts of it add up.

use std::sync::Arc;

use crate::import::part::Record;
use crate::import::test_name::TestName;
use crate::spectrum::{Columns, Outcome, Row, Test, unite};

/// A test so far. With no names, it has been merged into another.
#[derive(Default)]
pub(super) struct Entry {
    pub names: Vec<TestName>,
    pub facts: Test,
    /// One file says that it passed and another that it failed.
    pub disputed: bool,
    /// The name that it shares with another test.
    pub namesake: Option<TestName>,
}

impl Entry {
    pub(super) fn of(record: &Record) -> Self {
        let Record {
            name,
            outcome,
            covered,
            columns,
            unfinished,
            rerun,
            namesake,
            message,
            trace,
            runtime,
            ..
        } = record;
        let facts = Test {
            outcome: *outcome,
            coverage: covered.clone(),
            columns: columns.clone(),
            unfinished: *unfinished,
            rerun: *rerun,
            message: message.clone(),
            trace: trace.clone(),
            runtime: *runtime,
            ..Test::default()
        };
        Self { names: vec![name.clone()], facts, disputed: false, namesake: namesake.clone() }
    }

    pub(super) fn cover(&mut self, row: &Arc<Row>, columns: Columns) {
        self.facts.columns.merge(columns);
        match &mut self.facts.coverage {
            Some(coverage) => unite(coverage, row),
            none => *none = Some(row.clone()),
        }
    }

    /// Takes in another account of the same test. A skip never overrides a real outcome.
    pub(super) fn absorb(&mut self, other: Self) {
        let more = other.facts;
        more.coverage.iter().for_each(|row| self.cover(row, Columns::default()));
        let facts = &mut self.facts;
        facts.columns.merge(more.columns);
        let has_failed = |unfinished: bool, outcome| !unfinished && outcome == Outcome::Failed;
        facts.unfinished = (facts.unfinished || more.unfinished)
            && !has_failed(facts.unfinished, facts.outcome)
            && !has_failed(more.unfinished, more.outcome);
        self.namesake = self.namesake.take().or(other.namesake);
        self.disputed |= other.disputed;
        if more.outcome > facts.outcome {
            (facts.outcome, facts.runtime) = (more.outcome, more.runtime.or(facts.runtime));
        }
        facts.rerun = facts.rerun.max(more.rerun);
        facts.message = facts.message.take().or(more.message);
        facts.trace = facts.trace.take().or(more.trace);
        facts.runtime = facts.runtime.or(more.runtime);
        for name in other.names {
            // A test function takes the names of all its thousands of cases, and a repeat among those does no harm.
            if !self.names.iter().take(8).any(|known| *known == name) {
                self.names.push(name);
            }
        }
    }

    /// The same, where the other account is from another file.
    pub(super) fn absorb_view(&mut self, other: Self) {
        let outcomes = [self.facts.outcome, other.facts.outcome];
        self.disputed |= outcomes.contains(&Outcome::Passed) && outcomes.contains(&Outcome::Failed);
        self.absorb(other);
    }

    /// pytest's own id can be pasted into a command, so it is preferred.
    pub(super) fn name(&self) -> &TestName {
        self.names[1..].iter().find(|name| name.is_pytest_id()).unwrap_or(&self.names[0])
    }
}
