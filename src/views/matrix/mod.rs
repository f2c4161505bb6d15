//! Lines by tests, a part at a time.

mod layout;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub(super) use layout::{Fingerprints, Layout};

use super::lines::code_of;
use super::{Place, Selection};
use crate::hash::HashMap;
use crate::spectrum::{Oracle, Outcome, Row};
use crate::views::Views;

/// The order of the matrix's rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum LineOrder {
    /// As in the ranking.
    #[default]
    Suspicion,
    /// By file and line.
    Source,
}

/// The order of the matrix's columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum TestOrder {
    /// The failing ones first.
    #[default]
    Outcome,
    /// By name.
    Name,
    /// Those that run the fewest lines first.
    Size,
}

/// How to arrange the matrix. A row is a line; a column is a test, or a group if those are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MatrixOptions {
    /// The order of the rows.
    pub lines: LineOrder,
    /// The order of the columns.
    pub tests: TestOrder,
    /// Draw identical rows once, and identical columns of one outcome once.
    pub fold: bool,
}

/// A rectangle of the matrix. It may reach past the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MatrixArea {
    /// Its first row.
    pub row: u32,
    /// Its height.
    pub rows: u32,
    /// Its first column.
    pub column: u32,
    /// Its width.
    pub columns: u32,
}

/// The size of the matrix, and where the selection is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MatrixShape {
    /// How many lines it shows.
    pub lines: u32,
    /// How many rows those take.
    pub rows: u32,
    /// How many tests it shows.
    pub tests: u32,
    /// How many columns those take.
    pub columns: u32,
    /// The selected line's row.
    pub selected_row: Option<u32>,
    /// The selected test's column.
    pub selected_column: Option<u32>,
}

/// The headings of a rectangle of the matrix.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MatrixTile {
    /// Its first row.
    pub row: u32,
    /// Its first column.
    pub column: u32,
    /// Its rows.
    pub lines: Vec<MatrixLine>,
    /// Its columns.
    pub tests: Vec<MatrixTest>,
}

/// A row's heading.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MatrixLine {
    /// Its first line, if labels were asked for.
    pub place: Option<Place>,
    /// That line's text, if labels were asked for and the source was given.
    pub code: Option<String>,
    /// That line's heat.
    pub heat: f32,
    /// How many lines it stands for.
    pub folded: u32,
}

/// A column's heading.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MatrixTest {
    /// Its first test or group.
    pub id: u32,
    /// That one's name; empty unless labels were asked for.
    pub name: String,
    /// How they ended.
    pub outcome: Outcome,
    /// How many it stands for.
    pub folded: u32,
}

impl Views<'_> {
    fn layout(&self, options: MatrixOptions) -> Arc<Layout> {
        self.cache.layout.get(options, || Layout::new(self, options))
    }

    /// The size of the matrix, and where a selection is in it.
    pub fn matrix_shape(&self, options: MatrixOptions, selection: Selection) -> MatrixShape {
        let (Layout { rows, columns }, trials) = (&*self.layout(options), self.evidence().trials);
        let test = selection.test.filter(|_| trials.oracle == Oracle::Tests);
        let trial = test.and_then(|test| trials.list.iter().position(|trial| trial.id == test));
        MatrixShape {
            lines: rows.items(),
            rows: rows.bands.len() as u32,
            tests: columns.items(),
            columns: columns.bands.len() as u32,
            selected_row: selection.element.and_then(|id| *rows.band_of.get(id as usize)?),
            selected_column: trial.and_then(|index| columns.band_of[index]),
        }
    }

    /// The headings of a rectangle of the matrix.
    pub fn matrix_tile(&self, options: MatrixOptions, area: MatrixArea, with_labels: bool) -> MatrixTile {
        let (layout, trials) = (self.layout(options), self.evidence().trials);
        let line = |&(id, folded): &(u32, u32)| MatrixLine {
            place: with_labels.then(|| Place::of(self.program(), id)),
            code: with_labels.then(|| code_of(self.program(), id)).flatten(),
            heat: self.heat_of(id),
            folded,
        };
        let test = |&(index, folded): &(u32, u32)| {
            let trial = trials.list[index as usize];
            let name = if with_labels { trials.name(self.spectrum(), trial.id) } else { "" };
            MatrixTest { id: trial.id, name: name.to_owned(), outcome: trial.outcome, folded }
        };
        MatrixTile {
            row: area.row,
            column: area.column,
            lines: layout.rows.window(area.row, area.rows).iter().map(line).collect(),
            tests: layout.columns.window(area.column, area.columns).iter().map(test).collect(),
        }
    }

    /// The cells under [`matrix_tile`](Self::matrix_tile)'s headings, row by row: 1 where the test runs
    /// the line.
    pub fn matrix_cells(&self, options: MatrixOptions, area: MatrixArea) -> Vec<u8> {
        let (layout, trials) = (self.layout(options), self.evidence().trials);
        let rows = layout.rows.window(area.row, area.rows);
        let columns = layout.columns.window(area.column, area.columns);
        let row_of: HashMap<u32, usize> = rows.iter().map(|&(id, _)| id).zip(0..).collect();
        let lines: Row = rows.iter().map(|&(id, _)| id).collect();
        let mut cells = vec![0; rows.len() * columns.len()];
        for (across, &(index, _)) in columns.iter().enumerate() {
            let slices = trials.slices(self.spectrum(), trials.list[index as usize].id);
            for id in slices.flat_map(|slice| slice & &lines) {
                cells[row_of[&id] * columns.len() + across] = 1;
            }
        }
        cells
    }
}
