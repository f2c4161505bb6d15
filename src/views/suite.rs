//! Tests: the list of them, one in full, and those that run a line.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Views;
use super::search::Words;
use super::{LineView, Page};
use crate::spectrum::{ElementId, Oracle, Outcome, TestId};

/// Which tests to list.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestFilter {
    /// Words that must each be in its name or its message, in either case.
    pub text: String,
    /// The outcome that it must have.
    pub outcome: Option<Outcome>,
}

/// A test, or a group, in a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestRow {
    /// Its id.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// How it ended.
    pub outcome: Outcome,
    /// The first line of its failure message.
    pub message: Option<String>,
    /// How many lines a test ran, if that was recorded.
    pub lines: Option<u32>,
}

/// All that is known of a test.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestView {
    /// Its name.
    pub name: String,
    /// How it ended.
    pub outcome: Outcome,
    /// Why it failed.
    pub message: Option<String>,
    /// The failure's stack trace.
    pub trace: Option<String>,
    /// Seconds that it took.
    pub runtime: Option<f64>,
    /// How many lines it ran, if that was recorded.
    pub lines: Option<u32>,
}

/// Sorts failures first, and what counts nowhere last.
pub(super) fn by_outcome(outcome: Outcome) -> impl Ord + Copy {
    std::cmp::Reverse(outcome)
}

impl Views<'_> {
    /// A test, or `None` if there is none with this id.
    pub fn test_view(&self, id: TestId) -> Option<TestView> {
        let test = self.spectrum().tests.get(id as usize)?;
        Some(TestView {
            name: test.name.to_string(),
            outcome: test.outcome,
            message: test.message.as_deref().map(str::to_owned),
            trace: test.trace.as_deref().map(str::to_owned),
            runtime: test.runtime,
            lines: test.coverage.as_ref().map(|row| row.len() as u32),
        })
    }

    fn test_row(&self, id: TestId) -> TestRow {
        let test = &self.spectrum().tests[id as usize];
        let first_line = test.message.as_deref().and_then(|message| message.trim().lines().next());
        TestRow {
            id,
            name: test.name.to_string(),
            outcome: test.outcome,
            message: first_line.map(|line| line.chars().take(200).collect()),
            lines: test.coverage.as_ref().map(|row| row.len() as u32),
        }
    }

    fn found_tests(&self, filter: &TestFilter) -> Arc<Vec<TestId>> {
        self.cache.found_tests.get(filter.clone(), || {
            let (tests, words) = (&self.spectrum().tests, Words::new(&filter.text));
            let passes = |&id: &TestId| {
                let test = &tests[id as usize];
                filter.outcome.is_none_or(|outcome| outcome == test.outcome)
                    && words.are_in(&[&test.name, test.message.as_deref().unwrap_or_default()])
            };
            let mut found: Vec<TestId> = (0..tests.len() as u32).filter(passes).collect();
            found.sort_by_key(|&id| by_outcome(tests[id as usize].outcome));
            found
        })
    }

    /// The tests that pass a filter, the failing ones first.
    pub fn test_page(&self, filter: &TestFilter, start: u32, count: u32) -> Page<TestRow> {
        Page::of(&self.found_tests(filter), start, count, |id| self.test_row(id))
    }

    /// Where a test is among those that pass a filter.
    pub fn test_position(&self, filter: &TestFilter, id: TestId) -> Option<u32> {
        self.found_tests(filter).iter().position(|&found| found == id).map(|index| index as u32)
    }

    /// The tests that run a line, or the groups if those are ranked; the failing ones first.
    pub fn runners(&self, element: ElementId, start: u32, count: u32) -> Page<TestRow> {
        let (spectrum, trials) = (self.spectrum(), self.evidence().trials);
        let indexes = self.cache.runners.get(element, || {
            let runs = |&index: &u32| trials.runs(spectrum, trials.list[index as usize].id, element);
            let mut indexes: Vec<u32> = (0..trials.list.len() as u32).filter(runs).collect();
            indexes.sort_by_key(|&index| by_outcome(trials.list[index as usize].outcome));
            indexes
        });
        Page::of(&indexes, start, count, |index| {
            let trial = trials.list[index as usize];
            match trials.oracle {
                Oracle::Tests => self.test_row(trial.id),
                Oracle::Groups => TestRow {
                    id: trial.id,
                    name: trials.name(spectrum, trial.id).to_owned(),
                    outcome: trial.outcome,
                    message: None,
                    lines: None,
                },
            }
        })
    }

    /// The lines that a test ran, the most suspicious first.
    pub fn test_lines(&self, id: TestId, start: u32, count: u32) -> Page<LineView> {
        let lines = self.cache.test_lines.get(id, || {
            let row = self.spectrum().tests.get(id as usize).and_then(|test| test.coverage.as_deref());
            let mut lines: Vec<ElementId> = row.into_iter().flatten().collect();
            lines.sort_by_key(self.reading_order());
            lines
        });
        Page::of(&lines, start, count, |id| self.known_line_view(id))
    }
}
