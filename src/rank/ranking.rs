//! Scores in reading order, with ties kept as ties.

use std::cmp::Reverse;
use std::ops::Range;

use serde::Serialize;

use super::{Evidence, Level, Scores};
use crate::spectrum::{ElementId, Hidden, Program};
use crate::{Analysis, Diagnostic, Settings};

/// Lines, functions or files in the order to read them. Tied ones are in source order.
#[derive(Clone, Debug)]
pub struct Ranking {
    scores: Scores,
    level: Level,
    order: Vec<ElementId>,
    representatives: Vec<ElementId>,
    /// Each entry's score, under its representative.
    values: Vec<f64>,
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
            (Some(probability), _) if probability > 0.0 && probability < 0.0005 => "<0.1%".into(),
            (Some(probability), _) => format!("{:.1}%", 100.0 * probability),
            (None, f64::MAX) => "inf".into(),
            (None, f64::MIN) => "-inf".into(),
            (None, score) if score.abs() >= 1e9 => format!("{score:.3e}"),
            (None, score) => format!("{score:.3}"),
        }
    }
}

impl Ranking {
    /// Orders what the settings show, at their level.
    pub fn new(evidence: Evidence, scores: Scores, settings: &Settings) -> Self {
        let program = &evidence.spectrum.program;
        let all = 0..scores.values.len() as u32;
        let mut shown = vec![true; all.len()];
        if !settings.show_hidden {
            (&program.test_code | &program.third_party).iter().for_each(|id| shown[id as usize] = false);
        }
        let mut ranking = Self {
            level: settings.level,
            order: all.clone().filter(|&id| shown[id as usize]).collect(),
            representatives: all.collect(),
            values: scores.values.clone(),
            scores,
        };
        if ranking.level != Level::Line {
            ranking.gather(program);
        }
        // Most lines are run by no failing test and tie for last, in the order that they already have.
        let lowest = ranking.order.iter().map(|&id| ranking.key(id)).min();
        let mut order = std::mem::take(&mut ranking.order);
        let mut ahead: Vec<_> = order.extract_if(.., |id| Some(ranking.key(*id)) != lowest).collect();
        ahead.sort_by_cached_key(|&id| Reverse(ranking.key(id)));
        ahead.append(&mut order);
        ranking.order = ahead;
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
                *sum += self.values[id as usize];
            }
        }
        for (id, representative) in (0..).zip(&mut self.representatives) {
            *representative =
                self.level.unit(program, id).and_then(|unit| units[unit]).map_or(id, |unit| unit.0);
        }
        if self.scores.are_probabilities {
            units.into_iter().flatten().for_each(|(best, sum)| self.values[best as usize] = sum.min(1.0));
        }
        self.order.retain(|&id| self.representatives[id as usize] == id);
    }

    /// What sorts the entry that holds a line: its mark, its refinement's step, then its score.
    fn key(&self, id: ElementId) -> (i8, u32, i64) {
        let at = self.representative(id) as usize;
        let bits = (self.values[at] + 0.0).to_bits() as i64;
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
    pub fn representative(&self, id: ElementId) -> ElementId {
        self.representatives[id as usize]
    }

    /// The score of the entry that holds this line.
    pub fn score(&self, id: ElementId) -> f64 {
        self.values[self.representative(id) as usize]
    }

    /// The position of the entry that holds this line, unless it is hidden.
    pub fn position(&self, id: ElementId) -> Option<usize> {
        let tie = self.tie(id);
        self.order[tie.clone()].binary_search(&self.representative(id)).ok().map(|at| tie.start + at)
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

impl Analysis {
    /// Up to `count` rows of the ranking, from position `start`.
    pub fn entries(&self, start: usize, count: usize) -> Result<Vec<Entry>, Diagnostic> {
        let ranking = self.ranking()?;
        let window = ranking.order.iter().skip(start).take(count);
        Ok(window.map(|&id| ranking.entry(self.evidence(), id)).collect())
    }
}
