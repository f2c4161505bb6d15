//! A run as collectors and hooks tell of it: by file and line, with no element ids yet.

mod event;
mod part;
#[cfg(feature = "cli")]
mod report;

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

#[cfg(feature = "cli")]
pub use event::End;
pub use event::Event;
#[cfg(feature = "cli")]
pub use report::Report;

use super::NamedGroup;
use super::part::without_colours;
use crate::spectrum::{Columns, Outcome, Rerun, Row, Shard};
use crate::words::shorten;

/// Line numbers by file.
pub type Lines = BTreeMap<String, Row>;

/// What one test ran.
#[derive(Clone, Default)]
pub struct Covered {
    pub lines: Lines,
    /// Counts and branches, by file and over line numbers, where the tool gives them.
    pub columns: BTreeMap<String, Columns>,
}

#[cfg(feature = "cli")]
impl Covered {
    pub fn add(&mut self, other: Self) {
        other.lines.into_iter().for_each(|(file, lines)| *self.lines.entry(file).or_default() |= lines);
        other
            .columns
            .into_iter()
            .for_each(|(file, columns)| self.columns.entry(file).or_default().merge(columns));
    }

    /// A tool that finds no counters may still write a valid report, of all zeros.
    pub fn unless_empty(self) -> Option<Self> {
        Some(self).filter(|covered| !covered.lines.is_empty())
    }
}

#[derive(Clone, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Function {
    pub start: u32,
    pub end: u32,
    pub name: String,
}

/// The code that could have run.
#[derive(Clone, Default)]
pub struct Code {
    pub lines: Lines,
    /// Those that ran while modules were loaded.
    pub loaded: Lines,
    pub functions: BTreeMap<String, BTreeSet<Function>>,
    pub sources: BTreeMap<String, String>,
}

#[cfg(feature = "cli")]
impl Code {
    pub fn add(&mut self, other: Self) {
        for (path, lines) in other.lines {
            *self.lines.entry(path).or_default() |= lines;
        }
        for (path, functions) in other.functions {
            self.functions.entry(path).or_default().extend(functions);
        }
    }
}

/// Why a test never reached its end.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
pub enum CutShort {
    Timeout,
    Crash,
}

#[derive(Clone, Default)]
pub struct TestRun {
    pub name: String,
    pub outcome: Outcome,
    pub cut_short: Option<CutShort>,
    pub message: Option<String>,
    pub trace: Option<String>,
    pub runtime: Option<f64>,
    /// `None` if the test left no coverage, which is not the same as running nothing.
    pub covered: Option<Covered>,
    pub rerun: Option<Rerun>,
}

impl TestRun {
    /// A failure that is no test's own, such as that of a module that cannot be imported.
    pub fn outside_tests(name: String, trace: &str) -> Self {
        let trace = shorten(without_colours(trace).trim(), TRACE_LIMIT);
        // pytest marks the error with `E`, and the others start with it.
        let error = trace
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix("E "))
            .or_else(|| trace.lines().find(|line| line.contains("Error")));
        let message = error.or(trace.lines().next()).map(|line| shorten(line.trim(), 400));
        Self { name, outcome: Outcome::Failed, message, trace: Some(trace), ..Self::default() }
    }

    #[cfg(feature = "cli")]
    pub fn failed(&self) -> bool {
        self.outcome == Outcome::Failed
    }

    #[cfg(feature = "cli")]
    pub fn skipped(self) -> Self {
        let covered = Some(Covered::default());
        Self { outcome: Outcome::Skipped, message: None, trace: None, covered, ..self }
    }
}

#[derive(Default)]
pub struct Collection {
    pub code: Code,
    pub tests: BTreeMap<String, TestRun>,
    pub(crate) groups: Vec<NamedGroup>,
    pub shard: Option<Shard>,
    /// A person set the time limit, so a test that passes it has failed.
    pub has_chosen_limit: bool,
    /// Why a test's coverage could not be read, if that happened.
    #[cfg(feature = "cli")]
    pub refusal: Option<String>,
}

impl Collection {
    /// A later attempt at a test replaces an earlier one.
    pub fn add(&mut self, test: TestRun) {
        self.tests.insert(test.name.clone(), test);
    }
}

/// Bytes kept of what a failing test printed.
pub const TRACE_LIMIT: usize = 16_000;
