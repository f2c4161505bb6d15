//! The data that every technique works on: a program, its tests, and what each test ran.

mod columns;
mod counterparts;
mod evidence;
mod experiment;
mod failures;
mod file_index;
mod level;
mod membership;
mod program;
mod renumbering;
mod row;
mod row_builder;
pub(crate) mod trace;
mod trials;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(crate) use columns::{Column, Columns, column, unite};
pub(crate) use counterparts::Counterparts;
pub use evidence::Evidence;
pub use experiment::{ChangeKind, Edit, Effect, Experiment};
pub(crate) use failures::Failures;
pub(crate) use file_index::FileIndex;
pub use level::Level;
pub(crate) use membership::Membership;
pub use program::{Element, ElementId, File, Function, Hidden, Program};
pub(crate) use renumbering::Renumbering;
pub use row::Row;
pub(crate) use row::{count_members, for_each_line, runs};
pub(crate) use row_builder::{RowBuilder, row_from_bits, row_from_runs};
pub use trials::{Counts, Oracle, Tally, Trial, Trials};

/// An index into [`Spectrum::tests`].
pub type TestId = u32;

/// One test run, joined from all the inputs. Clones share the program and the coverage.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spectrum {
    /// The code under test.
    pub program: Arc<Program>,
    /// The tests. Their names are unique.
    pub tests: Vec<Test>,
    /// Metamorphic groups of those tests.
    pub groups: Vec<Group>,
    /// Known faults, each as its lines. Only evaluation reads them, never a ranker.
    pub faults: Vec<Vec<ElementId>>,
    /// The shards that this run was merged from, if it was collected in shards.
    pub shards: Vec<Shard>,
}

/// How a test ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    // The order matters: where two files disagree, the later variant stands.
    /// Nobody has said. It counts nowhere, and can be suggested as the test to run next.
    #[default]
    Unknown,
    /// It was left out or expected to fail, and counts nowhere.
    Skipped,
    /// It passed; of a group, the relation was satisfied.
    Passed,
    /// It failed or met an error; of a group, the relation was violated.
    Failed,
}

impl Outcome {
    /// Whether it is evidence: passed or failed.
    pub(crate) fn is_decided(self) -> bool {
        matches!(self, Self::Passed | Self::Failed)
    }
}

/// A test, with its result and coverage.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Test {
    /// Its name.
    pub name: Arc<str>,
    /// How it ended.
    pub outcome: Outcome,
    /// The elements that it ran; `None` if that was not recorded, which is not the same as none.
    pub coverage: Option<Arc<Row>>,
    /// Why it failed.
    pub message: Option<Arc<str>>,
    /// The failure's stack trace, as its runner printed it.
    pub trace: Option<Arc<str>>,
    /// Seconds that it took.
    pub runtime: Option<f64>,
    /// A time limit that nobody chose stopped it. It counts as failing only if nothing else fails.
    pub unfinished: bool,
    /// How it ended when it ran again after failing, if it did run again.
    pub rerun: Option<Rerun>,
    pub(crate) columns: Columns,
}

/// What running a failed test again showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Rerun {
    /// It passed. It counts nowhere, unless a person gives it an outcome.
    Flaky,
    /// It passes by itself, and fails after the tests that ran before it.
    FailsAfterOthers,
    /// It failed again.
    Fails,
}

/// Tests whose outputs must stand in a relation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Group {
    /// Its name.
    pub name: String,
    /// The relation's name.
    pub relation: String,
    /// The source tests.
    pub sources: Vec<TestId>,
    /// The tests derived from the sources.
    pub follow_ups: Vec<TestId>,
    /// `Failed` if the relation was violated, `Passed` if satisfied, `Unknown` if not checked yet.
    pub verdict: Outcome,
}

impl Group {
    /// The sources, then the follow-ups.
    pub fn members(&self) -> impl Iterator<Item = TestId> + '_ {
        self.sources.iter().chain(&self.follow_ups).copied()
    }
}

/// One part of a run that was collected on several machines.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Shard {
    /// Which part, from 1.
    pub index: u32,
    /// How many parts there are.
    pub count: u32,
    /// A fingerprint that all parts of one run share.
    pub suite: String,
}

/// How many tests or groups ended each way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Totals {
    /// Passed, or satisfied.
    pub passed: u32,
    /// Failed, or violated.
    pub failed: u32,
    /// Skipped.
    pub skipped: u32,
    /// With no outcome.
    pub unknown: u32,
}

impl FromIterator<Outcome> for Totals {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        let mut totals = Self::default();
        for outcome in outcomes {
            *match outcome {
                Outcome::Passed => &mut totals.passed,
                Outcome::Failed => &mut totals.failed,
                Outcome::Skipped => &mut totals.skipped,
                Outcome::Unknown => &mut totals.unknown,
            } += 1;
        }
        totals
    }
}
