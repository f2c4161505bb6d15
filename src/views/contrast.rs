//! A failing test beside the passing one that is most like it.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::Serialize;

use super::{LineView, Views};
use crate::spectrum::{Outcome, Row, TestId, runs};

const MOST_PARTINGS: usize = 8;
/// With more passing tests than this, so many are picked by whether they run a few of the failing test's lines.
const MOST_COMPARED: usize = 1000;
const PROBES: usize = 12;

/// What two tests both ran, and where they part. Hidden code does not count.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Contrast {
    /// The passing test.
    pub passing: u32,
    /// Its name.
    pub name: String,
    /// How many lines both ran.
    pub both: u32,
    /// How many only the failing test ran.
    pub only_failing: u32,
    /// How many only the passing test ran.
    pub only_passing: u32,
    /// The first line of each stretch that only one ran: the failing test's first, the most suspicious first.
    pub partings: Vec<Parting>,
}

/// The start of a stretch of lines that only one of two tests ran.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Parting {
    /// Its first line.
    pub line: LineView,
    /// How the test that ran it ended.
    pub run_by: Outcome,
}

impl Views<'_> {
    fn shown_lines(&self, test: TestId) -> Option<Row> {
        let row = self.spectrum().tests.get(test as usize)?.coverage.as_deref()?;
        Some(row & self.program().shown(self.choices().settings.show_hidden))
    }

    /// The probes range from the failing test's rarest lines to its commonest.
    fn shortlist<'a>(&self, mut rows: Vec<(TestId, &'a Row)>, own: &Row) -> Vec<(TestId, &'a Row)> {
        if rows.len() > MOST_COMPARED {
            let passes = |id: &u32| self.evidence().counts.ep[*id as usize];
            let mut lines = Vec::from_iter(runs(own).map(|run| run.start).filter(|id| passes(id) > 0));
            lines.sort_by_key(passes);
            let probes = Vec::from_iter(lines.iter().step_by(lines.len().div_ceil(PROBES).max(1)));
            rows.sort_by_cached_key(|(_, row)| {
                Reverse(probes.iter().filter(|id| row.contains(***id)).count())
            });
            rows.truncate(MOST_COMPARED);
        }
        rows
    }

    /// The passing test with the highest Jaccard likeness to a failing one, if any shares a line with it.
    pub(super) fn nearest_pass(&self, failing: TestId) -> Option<TestId> {
        let nearest = self.cache.nearest_pass.get(failing, || {
            let tests = &self.spectrum().tests;
            tests.get(failing as usize).filter(|test| test.outcome == Outcome::Failed)?;
            let (own, shown) =
                (self.shown_lines(failing)?, self.program().shown(self.choices().settings.show_hidden));
            let passing = (0..).zip(tests).filter(|(_, test)| test.outcome == Outcome::Passed);
            let (mut best, size) = ((0.0, None), own.len() as f64);
            let rows = passing.filter_map(|(id, test)| Some((id, test.coverage.as_deref()?)));
            for (id, row) in self.shortlist(rows.collect(), &own) {
                let shared = row.intersection_len(&own) as f64;
                // Most tests share too little to win, and their size need not be counted.
                if shared / size > best.0 {
                    let likeness = shared / (size + row.intersection_len(&shown) as f64 - shared);
                    best = if likeness > best.0 { (likeness, Some(id)) } else { best };
                }
            }
            best.1
        });
        Arc::unwrap_or_clone(nearest)
    }

    /// A failing test beside its most similar passing one.
    pub fn contrast(&self, failing: TestId) -> Option<Contrast> {
        let passing = self.nearest_pass(failing)?;
        let (failed, passed) = (self.shown_lines(failing)?, self.shown_lines(passing)?);
        let sides = [(&failed - &passed, Outcome::Failed), (&passed - &failed, Outcome::Passed)];
        let order = self.reading_order();
        let stretches = sides.iter().flat_map(|(lines, run_by)| runs(lines).map(move |run| (run, *run_by)));
        let mut stretches = Vec::from_iter(stretches);
        stretches
            .sort_by_cached_key(|(run, run_by)| (Reverse(*run_by), run.clone().map(|id| order(&id)).min()));
        let first = stretches.into_iter().take(MOST_PARTINGS);
        Some(Contrast {
            passing,
            name: self.spectrum().tests[passing as usize].name.to_string(),
            both: failed.intersection_len(&passed) as u32,
            only_failing: sides[0].0.len() as u32,
            only_passing: sides[1].0.len() as u32,
            partings: first
                .map(|(run, run_by)| Parting { line: self.known_line_view(run.start), run_by })
                .collect(),
        })
    }
}
