//! The ranking by function: each function's chance, and under it the lines that lead in it.

use std::sync::Arc;

use serde::Serialize;

use super::{LineFilter, LineView, Page, Views};
use crate::hash::IndexMap;
use crate::spectrum::{ElementId, Level, Program};

/// A closed function shows this many of its suspect lines, and any others among the first of the whole ranking.
const LEADING: usize = 3;
const ALWAYS_SHOWN: u32 = 10;

/// What a row says of a function, or of the code of a file that is in none.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Heading {
    /// The number that opens it.
    pub id: u32,
    /// The sum of its lines' probabilities, under `auto`.
    pub probability: Option<f64>,
    /// How many ranked lines it has.
    pub lines: u32,
    /// How many of those follow.
    pub shown: u32,
}

/// A heading or a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RankingRow {
    /// The line, or the function's best one.
    pub line: LineView,
    /// The function, if the row is its heading.
    pub heading: Option<Heading>,
}

pub(super) type Rows = Vec<(ElementId, Option<Heading>)>;

fn unit(program: &Program, id: ElementId) -> u32 {
    Level::Function.unit(program, id).map_or(0, |unit| unit as u32 + 1)
}

impl Views<'_> {
    /// The number of the heading that a line is under. Lines with no location stand together.
    pub fn function_id(&self, id: ElementId) -> u32 {
        if self.has_element(id) { unit(self.program(), id) } else { 0 }
    }

    fn function_rows(&self, filter: &LineFilter, opened: &[u32]) -> Arc<Rows> {
        let found = self.found_entries(filter);
        self.cache.functions.get((filter.clone(), self.choices().notes.clone(), opened.to_vec()), || {
            let Ok(ranking) = self.ranking() else { return Rows::new() };
            let (program, scores) = (self.program(), ranking.scores());
            let mut sums = vec![0.0; 1 + program.files.len() + program.functions.len()];
            ranking.order().iter().for_each(|&id| sums[unit(program, id) as usize] += ranking.score(id));
            let mut functions: IndexMap<u32, Vec<ElementId>> = IndexMap::default();
            // Most lines tie for last in source order, so those of a function come together.
            for lines in found.chunk_by(|&a, &b| unit(program, a) == unit(program, b)) {
                functions.entry(unit(program, lines[0])).or_default().extend(lines);
            }
            if scores.are_probabilities {
                let tier = |lines: &[ElementId]| scores.tiers.get(lines[0] as usize).copied();
                functions.sort_by(|&a, of_a, &b, of_b| {
                    tier(of_b).cmp(&tier(of_a)).then(f64::total_cmp(&sums[b as usize], &sums[a as usize]))
                });
            }
            // The list opens on the line that the answer names.
            let start = ranking.order().first().map(|&top| self.function_id(self.lead(ranking, top).start));
            if let Some(at) = start.and_then(|id| functions.get_index_of(&id)) {
                functions.move_index(at, 0);
            }
            let leads = |&(nth, &id): &(usize, &ElementId)| {
                let is_early = nth < LEADING || self.position_of(id).is_some_and(|at| at < ALWAYS_SHOWN);
                nth == 0 || is_early && scores.is_suspect(self.evidence(), id)
            };
            let mut rows = Rows::new();
            for (id, lines) in functions {
                let is_open = opened.contains(&id) || *filter != LineFilter::default();
                let shown =
                    if is_open { lines.len() } else { lines.iter().enumerate().take_while(leads).count() };
                let probability = scores.are_probabilities.then_some(sums[id as usize].min(1.0));
                let heading = Heading { id, probability, lines: lines.len() as u32, shown: shown as u32 };
                rows.push((lines[0], Some(heading)));
                rows.extend(lines[..shown].iter().map(|&line| (line, None)));
            }
            rows
        })
    }

    /// Rows of the ranking by function. Those in `opened` show all their lines.
    pub fn function_page(
        &self,
        filter: &LineFilter,
        opened: &[u32],
        start: u32,
        count: u32,
    ) -> Page<RankingRow> {
        let row = |(id, heading)| RankingRow { line: self.known_line_view(id), heading };
        Page::of(&self.function_rows(filter, opened), start, count, row)
    }

    /// The row of a line, or else the heading of its function.
    pub fn function_position(&self, filter: &LineFilter, opened: &[u32], id: ElementId) -> Option<u32> {
        self.position_of(id)?;
        let (rows, function) = (self.function_rows(filter, opened), self.function_id(id));
        let own = rows.iter().position(|&row| row == (id, None));
        let heading = || rows.iter().position(|(_, heading)| heading.is_some_and(|it| it.id == function));
        own.or_else(heading).map(|at| at as u32)
    }
}
