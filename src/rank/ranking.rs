//! Scores in reading order, with ties kept as ties.

use std::ops::Range;

use serde::Serialize;

use super::{Evidence, Scores};
use crate::spectrum::{ElementId, Hidden};
use crate::{Analysis, Diagnostic, Settings};

/// Lines in the order to read them. Tied lines are in source order.
#[derive(Clone, Debug)]
pub struct Ranking {
    scores: Scores,
    order: Vec<ElementId>,
}

/// One row of a ranking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Entry {
    /// The line's id in this analysis.
    pub id: u32,
    /// The input's own name for it, or else `file:line`.
    pub element: String,
    /// Its file, if it has a location.
    pub file: Option<String>,
    /// Its line, if it has a location.
    pub line: Option<u32>,
    /// The function that holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    /// 1 plus the number of entries strictly ahead.
    pub rank: u32,
    /// How many entries share that rank, this one included.
    pub tied: u32,
    /// Its score.
    pub score: f64,
    /// Failing tests that run it.
    pub ef: u32,
    /// Passing tests that run it.
    pub ep: u32,
    /// Failing tests that do not.
    pub nf: u32,
    /// Passing tests that do not.
    pub np: u32,
    /// Why it is hidden by default, if it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<Hidden>,
}

impl Ranking {
    /// Orders the lines that the settings show.
    pub fn new(evidence: Evidence, scores: Scores, settings: &Settings) -> Self {
        let program = &evidence.spectrum.program;
        let shown = |id: &u32| settings.show_hidden || program.hidden(*id).is_none();
        let mut order: Vec<ElementId> = (0..scores.values.len() as u32).filter(shown).collect();
        order.sort_by(|&a, &b| scores.values[b as usize].total_cmp(&scores.values[a as usize]));
        Self { scores, order }
    }

    /// How many entries there are.
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// Each entry's line, best first.
    pub fn order(&self) -> &[ElementId] {
        &self.order
    }

    /// The scores that were ranked, marks included.
    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// The positions of the entries that tie with this line.
    pub fn tie(&self, id: ElementId) -> Range<usize> {
        let score = |id: ElementId| self.scores.values[id as usize];
        let ahead = self.order.partition_point(|&other| score(other) > score(id));
        ahead..self.order.partition_point(|&other| score(other) >= score(id))
    }

    /// The row for a line.
    pub fn entry(&self, evidence: Evidence, id: ElementId) -> Entry {
        let program = &evidence.spectrum.program;
        let line = Some(program.elements[id as usize].line).filter(|&line| line > 0);
        let (tally, tie) = (evidence.counts.tally(id), self.tie(id));
        Entry {
            id,
            element: program.name(id).into_owned(),
            file: line.map(|_| program.file_of(id).path.clone()),
            line,
            function: program.function_of(id).map(|function| function.name.to_string()),
            rank: tie.start as u32 + 1,
            tied: tie.len() as u32,
            score: self.scores.values[id as usize],
            ef: tally.ef,
            ep: tally.ep,
            nf: tally.nf,
            np: tally.np,
            hidden: program.hidden(id),
        }
    }
}

impl Analysis {
    /// Up to `count` rows of the ranking, from position `start`.
    pub fn entries(&self, start: usize, count: usize) -> Result<Vec<Entry>, Diagnostic> {
        let ranking = self.ranking()?;
        let window = ranking.order.iter().skip(start).take(count);
        Ok(window.map(|&id| ranking.entry(self.evidence(), id)).collect())
    }
}
