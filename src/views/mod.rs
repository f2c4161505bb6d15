//! The answer, and all that the page draws. Long lists are given a page at a time, never whole.

mod answer;
mod compare;
mod contrast;
mod expectation;
mod experiments;
mod explanation;
mod failures;
mod functions;
mod groups;
mod imported;
mod lead;
mod lines;
mod map;
mod marks;
mod matrix;
mod problems;
mod search;
mod source;
mod standing;
mod suite;
mod summary;

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::Serialize;

pub use answer::Answer;
pub use compare::{Comparison, Move};
pub use contrast::{Contrast, Parting};
pub use expectation::Expectation;
pub use experiments::Finding;
pub(crate) use experiments::LEAD;
pub use explanation::{Explanation, Reason};
pub use failures::{Failure, FailureView};
pub use functions::{Heading, RankingRow};
pub use groups::{GroupDetail, GroupFilter, GroupLine, GroupRow, GroupsOverview, Member, RanBy, Relation};
pub use imported::TestReport;
pub use lead::LikelyFunction;
pub use lines::{LineView, Place, Selection, SelectionNames};
pub use map::{MapKind, MapNode};
pub use marks::Markable;
pub use matrix::{
    LineOrder, MatrixArea, MatrixLine, MatrixOptions, MatrixShape, MatrixTest, MatrixTile, TestOrder,
};
pub use problems::Problem;
pub use search::LineFilter;
pub use source::{FileRow, SourceLine, SourceView};
pub use suite::{TestFilter, TestRow, TestView};
pub use summary::Summary;

use crate::choices::Note;
use crate::spectrum::{ElementId, Row};
use crate::stages::{Stage, Stages};

/// Questions about one state of an analysis.
#[derive(Clone, Copy)]
pub struct Views<'a> {
    pub(crate) stages: &'a Stages,
    pub(crate) cache: &'a Cache,
}

impl std::ops::Deref for Views<'_> {
    type Target = Stages;

    fn deref(&self) -> &Stages {
        self.stages
    }
}

/// Some neighbouring rows of a long list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Page<T> {
    /// How many rows the whole list has.
    pub total: u32,
    /// The position of the first of these rows.
    pub start: u32,
    /// The rows.
    pub rows: Vec<T>,
}

impl<T> Page<T> {
    fn of<Id: Copy>(ids: &[Id], start: u32, count: u32, row: impl FnMut(Id) -> T) -> Self {
        let rows = ids.iter().copied().skip(start as usize).take(count as usize).map(row).collect();
        Self { total: ids.len() as u32, start, rows }
    }
}

/// The latest answer to one kind of question, so that scrolling does not work it out again.
struct Latest<Question, Answer>(Mutex<Option<(Question, Arc<Answer>)>>);

impl<Question, Answer> Default for Latest<Question, Answer> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<Question: PartialEq, Answer> Latest<Question, Answer> {
    fn get(&self, question: Question, work_out: impl FnOnce() -> Answer) -> Arc<Answer> {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(asked, _)| *asked != question);
        latest.get_or_insert_with(|| (question, Arc::new(work_out()))).1.clone()
    }
}

/// What views worked out from one ranking. It is emptied whenever the ranking changes.
#[derive(Default)]
pub(crate) struct Cache {
    standings: OnceLock<standing::Standings>,
    /// Keyed by the notes too: editing a note leaves the ranking, and so this cache, as it is.
    found: Latest<(LineFilter, Vec<Note>), Vec<ElementId>>,
    functions: Latest<(LineFilter, Vec<Note>, Vec<u32>), functions::Rows>,
    nearest_pass: Latest<u32, Option<u32>>,
    noted: Latest<Vec<String>, Row>,
    runners: Latest<ElementId, Vec<u32>>,
    test_lines: Latest<u32, Vec<ElementId>>,
    found_tests: Latest<TestFilter, Vec<u32>>,
    layout: Latest<MatrixOptions, matrix::Layout>,
    fingerprints: OnceLock<matrix::Fingerprints>,
    /// For each test, the chance that its output is wrong.
    wrong: OnceLock<Vec<Option<f64>>>,
}

impl Cache {
    /// Drops what depends on this stage.
    pub(crate) fn forget_from(&mut self, stage: Stage) {
        let Self { fingerprints, wrong, .. } = std::mem::take(self);
        if stage > Stage::Observe {
            self.fingerprints = fingerprints;
        }
        if stage > Stage::Score {
            self.wrong = wrong;
        }
    }
}
