//! What has been collected so far.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::process::Ended;
use crate::import::CoverageGroup;
use crate::spectrum::{Columns, Outcome, Row};

/// Line numbers by file.
pub type Lines = BTreeMap<String, Row>;

/// What one test ran.
#[derive(Clone, Default)]
pub struct Covered {
    pub lines: Lines,
    /// Counts and branches, by file and over line numbers, where the tool gives them.
    pub columns: BTreeMap<String, Columns>,
}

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
}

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

#[derive(Clone)]
pub struct TestRun {
    pub name: String,
    pub outcome: Outcome,
    pub cut_short: Option<CutShort>,
    pub message: Option<String>,
    pub trace: Option<String>,
    pub runtime: Option<f64>,
    /// `None` if the test left no coverage, which is not the same as running nothing.
    pub covered: Option<Covered>,
}

impl TestRun {
    /// A test that had a process to itself, judged by how that ended.
    pub fn of_process(name: String, ended: &Ended, covered: Option<Covered>) -> Self {
        let cut_short = match ended.status.code() {
            _ if ended.timed_out => Some(CutShort::Timeout),
            None => Some(CutShort::Crash),
            Some(_) => None,
        };
        let failed = !ended.succeeded();
        let trace = failed.then(|| ended.text()).filter(|text| !text.trim().is_empty());
        Self {
            name,
            outcome: if failed { Outcome::Failed } else { Outcome::Passed },
            cut_short,
            message: (failed && !ended.timed_out).then(|| last_words(ended)),
            trace: trace.as_deref().map(|text| shorten(text, TRACE_LIMIT)),
            runtime: Some(ended.runtime.as_secs_f64()),
            covered,
        }
    }

    /// A failure that is no test's own, such as that of a module that cannot be imported.
    pub fn outside_tests(name: String, trace: &str) -> Self {
        let trace = shorten(console::strip_ansi_codes(trace).trim(), TRACE_LIMIT);
        // pytest marks the error with `E`, and the others start with it.
        let error = trace
            .lines()
            .rev()
            .find_map(|line| line.strip_prefix("E "))
            .or_else(|| trace.lines().find(|line| line.contains("Error")));
        let message = error.or(trace.lines().next()).map(|line| shorten(line.trim(), 400));
        Self {
            name,
            outcome: Outcome::Failed,
            cut_short: None,
            message,
            trace: Some(trace),
            runtime: None,
            covered: None,
        }
    }

    pub fn failed(&self) -> bool {
        self.outcome == Outcome::Failed
    }

    pub fn skipped(self) -> Self {
        let covered = Some(Covered::default());
        Self { outcome: Outcome::Skipped, message: None, trace: None, covered, ..self }
    }
}

#[derive(Default)]
pub struct Collection {
    pub code: Code,
    pub tests: BTreeMap<String, TestRun>,
    pub groups: Vec<CoverageGroup>,
    /// Why the core could not read a test's coverage, if that happened.
    pub refusal: Option<String>,
}

impl Collection {
    /// A later attempt at a test replaces an earlier one.
    pub fn add(&mut self, test: TestRun) {
        self.tests.insert(test.name.clone(), test);
    }
}

fn last_words(ended: &Ended) -> String {
    match ended.text().trim_end().lines().next_back() {
        Some(line) => format!("{} ({})", shorten(line.trim(), 400), ended.status),
        None => format!("Ended with {}", ended.status),
    }
}

/// Bytes kept of what a failing test printed.
pub const TRACE_LIMIT: usize = 16_000;

/// Leaves out the middle of a text that is longer than `limit` bytes.
pub fn shorten(text: &str, limit: usize) -> String {
    if text.len() <= limit {
        return text.to_owned();
    }
    let head = &text[..text.floor_char_boundary(limit / 2)];
    let tail = &text[text.ceil_char_boundary(text.len() - limit / 2)..];
    format!("{head}\n[...]\n{tail}")
}
