//! Scores in reading order, with ties kept as ties.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use super::{Evidence, Level, Scores};
use crate::choices::{Choices, Settings};
use crate::spectrum::{ElementId, Hidden, Program, runs};

/// Lines, functions or files in the order to read them. Tied ones are in source order.
#[derive(Clone, Debug)]
pub struct Ranking {
    scores: Scores,
    level: Level,
    order: Vec<ElementId>,
    /// Empty where each line stands for itself.
    representatives: Vec<ElementId>,
    /// Each entry's probability, under its representative. Empty where that line's own score is the entry's.
    sums: Vec<f64>,
}

/// One row of a ranking. The place and the counts of a function or a file are its best line's.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Entry {
    /// The line's id in this analysis.
    pub id: u32,
    /// The input's own name for it, or else `file:line`; `file:function` or the path at those levels.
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
    /// Under `auto`, the probability that it holds the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
    /// Whether it is a line, a function or a file.
    pub level: Level,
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

impl Entry {
    /// The probability or the score, rounded for people.
    pub(crate) fn score_text(&self) -> String {
        match (self.probability, self.score) {
            (Some(probability), _) => crate::words::percent(probability),
            (None, f64::MAX) => "inf".into(),
            (None, f64::MIN) => "-inf".into(),
            (None, score) if score.abs() >= 1e9 => format!("{score:.3e}"),
            (None, score) => format!("{score:.3}"),
        }
    }
}

impl Ranking {
    /// The position of a hidden line.
    pub(crate) const UNRANKED: u32 = u32::MAX;

    /// Orders the scores once a person's marks have moved them.
    pub(crate) fn marked(evidence: Evidence, scores: Scores, choices: &Choices) -> Self {
        Self::new(evidence, super::marks::apply_marks(evidence, scores, &choices.feedback), &choices.settings)
    }

    /// Orders what the settings show, at their level.
    pub fn new(evidence: Evidence, scores: Scores, settings: &Settings) -> Self {
        let program = &evidence.spectrum.program;
        let shown = program.shown(settings.show_hidden);
        let mut order = Vec::with_capacity(shown.len() as usize);
        runs(&shown).for_each(|run| order.extend(run));
        let mut ranking =
            Self { scores, level: settings.level, order, representatives: Vec::new(), sums: Vec::new() };
        if ranking.level != Level::Line {
            ranking.gather(program);
        }
        // Most lines are run by no failing test and tie for last, in the order that they already have.
        let lowest = ranking.order.iter().map(|&id| ranking.key(id)).min();
        let (mut order, mut ahead) = (std::mem::take(&mut ranking.order), Vec::new());
        order.retain(|&id| {
            let key = ranking.key(id);
            ahead.extend((Some(key) != lowest).then_some((key, id)));
            Some(key) == lowest
        });
        ahead.sort_by_key(|&(key, _)| Reverse(key));
        order.splice(..0, ahead.into_iter().map(|(_, id)| id));
        ranking.order = order;
        ranking
    }

    /// Lets the best line of each function or file stand for it.
    fn gather(&mut self, program: &Program) {
        let mut units: Vec<Option<(ElementId, f64)>> =
            vec![None; program.files.len() + program.functions.len()];
        for &id in &self.order {
            if let Some(unit) = self.level.unit(program, id) {
                let (best, sum) = units[unit].get_or_insert((id, 0.0));
                *best = if self.key(id) > self.key(*best) { id } else { *best };
                *sum += self.scores.values[id as usize];
            }
        }
        let best = |id| self.level.unit(program, id).and_then(|unit| units[unit]).map_or(id, |unit| unit.0);
        self.representatives = (0..self.scores.values.len() as u32).map(best).collect();
        if self.scores.are_probabilities {
            self.sums = self.scores.values.clone();
            units.into_iter().flatten().for_each(|(best, sum)| self.sums[best as usize] = sum.min(1.0));
        }
        self.order.retain(|&id| self.representatives[id as usize] == id);
    }

    /// What sorts the entry that holds a line: its mark, its refinement's step, then its score.
    fn key(&self, id: ElementId) -> (i8, u32, i64) {
        let at = self.representative(id) as usize;
        let bits = (self.score(id) + 0.0).to_bits() as i64;
        let tier = self.scores.tiers.get(at).map_or(0, |&tier| tier);
        let step = self.scores.steps.get(at).map_or(0, |&step| step);
        // The bits of positive numbers already sort as the numbers do, and those of negative ones in reverse.
        (tier, step, if bits < 0 { bits ^ i64::MAX } else { bits })
    }

    /// What is ranked.
    pub fn level(&self) -> Level {
        self.level
    }

    /// The line that stands for this line's entry: itself, or the best of its function or file.
    pub(crate) fn representative(&self, id: ElementId) -> ElementId {
        self.representatives.get(id as usize).copied().unwrap_or(id)
    }

    /// The score of the entry that holds this line.
    pub fn score(&self, id: ElementId) -> f64 {
        let at = self.representative(id) as usize;
        self.sums.get(at).copied().unwrap_or_else(|| self.scores.values[at])
    }

    /// The position of the entry that holds this line, unless it is hidden.
    pub fn position(&self, id: ElementId) -> Option<usize> {
        let tie = self.tie(id);
        self.order[tie.clone()].binary_search(&self.representative(id)).ok().map(|at| tie.start + at)
    }

    /// For each line, the position of the entry that holds it, or [`UNRANKED`](Self::UNRANKED).
    pub(crate) fn positions(&self) -> Vec<u32> {
        let mut own = vec![Self::UNRANKED; self.scores.values.len()];
        (0..).zip(&self.order).for_each(|(position, &id)| own[id as usize] = position);
        (0..own.len() as u32).map(|id| own[self.representative(id) as usize]).collect()
    }

    /// The rank of each entry, by position.
    pub(crate) fn ranks(&self) -> Vec<u32> {
        let mut ranks = Vec::with_capacity(self.len());
        for tie in self.order.chunk_by(|&a, &b| self.key(a) == self.key(b)) {
            ranks.resize(ranks.len() + tie.len(), ranks.len() as u32 + 1);
        }
        ranks
    }

    /// How many entries, from the top, hold this share of the probability. It never splits a tie.
    pub fn holding(&self, share: f64) -> Option<usize> {
        let total: f64 = self.order.iter().map(|&id| self.score(id)).sum();
        let mut sum = 0.0;
        let last = self.order.iter().find(|&&id| {
            sum += self.score(id);
            sum >= share * total
        });
        last.filter(|_| self.scores.are_probabilities && total > 0.0).map(|&id| self.tie(id).end)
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

    /// Each line's own score, marks included.
    pub fn scores(&self) -> &Scores {
        &self.scores
    }

    /// The positions of the entries that tie with this line.
    pub fn tie(&self, id: ElementId) -> Range<usize> {
        let key = self.key(id);
        let ahead = self.order.partition_point(|&other| self.key(other) > key);
        ahead..self.order.partition_point(|&other| self.key(other) >= key)
    }

    /// The row for a line: its own place and counts, with the rank and score of the entry that holds it.
    pub fn entry(&self, evidence: Evidence, id: ElementId) -> Entry {
        let program = &evidence.spectrum.program;
        let line = Some(program.elements[id as usize].line).filter(|&line| line > 0);
        let (tally, tie) = (evidence.counts.tally(id), self.tie(id));
        Entry {
            id,
            element: self.level.name(program, id),
            file: line.map(|_| program.file_of(id).path.clone()),
            line,
            function: program.function_of(id).map(|function| function.name.to_string()),
            rank: tie.start as u32 + 1,
            tied: tie.len() as u32,
            score: self.score(id),
            probability: self.scores.are_probabilities.then(|| self.score(id)),
            level: self.level,
            ef: tally.ef,
            ep: tally.ep,
            nf: tally.nf,
            np: tally.np,
            hidden: program.hidden(id),
        }
    }
}
