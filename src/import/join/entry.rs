//! One test, as several accounts of it add up.

use std::sync::Arc;

use crate::import::part::Record;
use crate::import::test_name::TestName;
use crate::spectrum::{Outcome, Row, Test};

/// A test so far. With no names, it has been merged into another.
#[derive(Default)]
pub(super) struct Entry {
    pub names: Vec<TestName>,
    pub facts: Test,
    /// One file says that it passed and another that it failed.
    pub disputed: bool,
}

fn unite(row: &mut Arc<Row>, more: &Arc<Row>) {
    if !more.is_subset(row) {
        *Arc::make_mut(row) |= &**more;
    }
}

impl Entry {
    pub(super) fn of(record: &Record) -> Self {
        let Record { outcome, covered, slices, message, trace, runtime, .. } = record;
        let (coverage, slices, message, trace) =
            (covered.clone(), slices.clone(), message.clone(), trace.clone());
        let facts = Test {
            outcome: *outcome,
            coverage,
            slices,
            message,
            trace,
            runtime: *runtime,
            ..Test::default()
        };
        Self { names: vec![record.name.clone()], facts, disputed: false }
    }

    pub(super) fn cover(&mut self, row: &Arc<Row>) {
        match &mut self.facts.coverage {
            Some(coverage) => unite(coverage, row),
            none => *none = Some(row.clone()),
        }
    }

    /// Takes in another account of the same test. A skip never overrides a real outcome.
    pub(super) fn absorb(&mut self, other: Self) {
        other.facts.coverage.iter().for_each(|row| self.cover(row));
        let (facts, more) = (&mut self.facts, other.facts);
        for (variable, slice) in more.slices {
            unite(facts.slices.entry(variable).or_default(), &slice);
        }
        self.disputed |= other.disputed;
        if more.outcome > facts.outcome {
            (facts.outcome, facts.runtime) = (more.outcome, more.runtime.or(facts.runtime));
        }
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

    pub(super) fn absorb_retry(&mut self, retry: Self) {
        if retry.facts.outcome.is_decided() && retry.facts.outcome != self.facts.outcome {
            (self.facts.outcome, self.facts.message, self.facts.trace) = (Outcome::Unknown, None, None);
        }
        self.absorb(retry);
    }

    /// pytest's own id can be pasted into a command, so it is preferred.
    pub(super) fn name(&self) -> &TestName {
        self.names[1..].iter().find(|name| name.is_pytest_id()).unwrap_or(&self.names[0])
    }
}
