//! One line: where it is, where it stands, and what a person wrote about it.

use serde::{Deserialize, Serialize};

use super::Views;
use crate::rank::Entry;
use crate::spectrum::{ElementId, Hidden, Program, Row, Tally, TestId};

/// Longer code is cut: a row shows only its start, and minified files have lines of megabytes.
const CODE_CHARACTERS: usize = 160;

/// Where a line is.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Place {
    /// Its id.
    pub element: u32,
    /// The input's own name for it, or else `file:line`.
    pub name: String,
    /// Its file's path; empty if it has no location.
    pub path: String,
    /// Its line, from 1; 0 if it has no location.
    pub line: u32,
    /// The function that holds it.
    pub function: Option<String>,
}

/// All that the workbench shows of a line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LineView {
    /// Where it is.
    pub place: Place,
    /// Its text without indentation, if the source was given.
    pub code: Option<String>,
    /// Its four counts.
    pub tally: Tally,
    /// The entry of the ranking that holds it, unless it is hidden or there is no ranking.
    pub entry: Option<Entry>,
    /// Whether that entry is the first of those with its rank.
    pub leads_tie: bool,
    /// Its place on the heat scale, from 0 to 1.
    pub heat: f32,
    /// Why it is hidden by default, if it is.
    pub hidden: Option<Hidden>,
    /// People's notes on it.
    pub notes: Vec<String>,
}

/// A line and a test, by ids that hold until the inputs change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Selection {
    /// The line.
    pub element: Option<u32>,
    /// The test.
    pub test: Option<u32>,
}

/// A line and a test, by names that hold when more files arrive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SelectionNames {
    /// The line.
    pub element: Option<String>,
    /// The test.
    pub test: Option<String>,
}

impl Place {
    pub(super) fn of(program: &Program, id: ElementId) -> Self {
        Self {
            element: id,
            name: program.name(id).into_owned(),
            path: program.file_of(id).path.clone(),
            line: program.elements[id as usize].line,
            function: program.function_of(id).map(|function| function.name.to_string()),
        }
    }
}

pub(super) fn code_of(program: &Program, id: ElementId) -> Option<String> {
    let above = program.elements[id as usize].line.checked_sub(1)?;
    let text = program.file_of(id).source.as_ref()?.lines().nth(above as usize)?;
    Some(text.trim().chars().take(CODE_CHARACTERS).collect())
}

impl Views<'_> {
    pub(super) fn program(&self) -> &Program {
        &self.spectrum().program
    }

    pub(super) fn has_element(&self, id: ElementId) -> bool {
        (id as usize) < self.program().elements.len()
    }

    /// A line, or `None` if there is none with this id.
    pub fn line_view(&self, id: ElementId) -> Option<LineView> {
        self.has_element(id).then(|| self.known_line_view(id))
    }

    pub(super) fn known_line_view(&self, id: ElementId) -> LineView {
        let (program, evidence) = (self.program(), self.evidence());
        let place = Place::of(program, id);
        let ranked = self.ranking().ok().zip(self.holder_of(id));
        let entry = ranked.map(|(ranking, holder)| ranking.entry(evidence, holder));
        let notes = self.choices().notes.iter().filter(|note| note.element == place.name);
        LineView {
            code: code_of(program, id),
            tally: evidence.counts.tally(id),
            leads_tie: entry.as_ref().is_some_and(|entry| Some(entry.rank - 1) == self.position_of(id)),
            heat: self.heat_of(id),
            hidden: program.hidden(id),
            notes: notes.map(|note| note.text.clone()).collect(),
            entry,
            place,
        }
    }

    pub(super) fn noted_lines(&self) -> std::sync::Arc<Row> {
        let names = self.choices().notes.iter().map(|note| note.element.clone()).collect();
        let lines = self.choices().notes.iter().filter_map(|note| self.program().find(&note.element));
        self.cache.noted.get(names, || lines.collect())
    }

    /// The names of a selection.
    pub fn selection_names(&self, Selection { element, test }: Selection) -> SelectionNames {
        let test_name = |id: TestId| Some(self.spectrum().tests.get(id as usize)?.name.to_string());
        SelectionNames {
            element: element.filter(|&id| self.has_element(id)).map(|id| self.program().name(id).into()),
            test: test.and_then(test_name),
        }
    }

    /// The selection with these names, as far as they still name anything.
    pub fn selection_ids(&self, names: &SelectionNames) -> Selection {
        Selection {
            element: names.element.as_ref().and_then(|name| self.program().find(name)),
            test: names.test.as_ref().and_then(|name| self.find_test(name)),
        }
    }
}
