//! A file, coloured by suspicion.

use serde::Serialize;

use super::Page;
use super::Views;
use super::search::Words;
use crate::spectrum::{ElementId, File, TestId};

/// A file and its measured lines.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SourceView {
    /// Its path.
    pub path: String,
    /// Its text, if that was given.
    pub text: Option<String>,
    /// Its first measured line.
    pub first: u32,
    /// Its measured lines, in order, if there is a text to draw them on. Files without one can be
    /// very long, and are read with [`Views::source_lines`].
    pub lines: Vec<SourceLine>,
}

/// A measured line of a file.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SourceLine {
    /// Its id.
    pub element: u32,
    /// Its line, from 1; 0 if it has no location.
    pub line: u32,
    /// What to call it if there is no text: the function that it starts, or its name if it has no location.
    pub label: Option<String>,
    /// Its place on the heat scale, from 0 to 1.
    pub heat: f32,
    /// Failing trials that run it.
    pub ef: u32,
    /// Passing trials that run it.
    pub ep: u32,
    /// Whether the test that was asked about ran it.
    pub ran: bool,
    /// If that test fails, whether the passing one that is most like it ran it.
    pub passing_ran: Option<bool>,
    /// Whether it has a note.
    pub has_note: bool,
}

/// A row of the list of files.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FileRow {
    /// Its path.
    pub path: String,
    /// How many measured lines it has.
    pub lines: u32,
    /// Its most suspicious line.
    pub hottest: u32,
    /// That line's heat.
    pub heat: f32,
}

impl Views<'_> {
    /// The index of the file that holds a line.
    pub fn file_of(&self, id: ElementId) -> Option<u32> {
        Some(self.program().elements.get(id as usize)?.file)
    }

    /// A file, with the lines that `test` ran flagged.
    pub fn source_view(&self, file: u32, test: Option<TestId>) -> Option<SourceView> {
        let File { path, source, elements, .. } = self.program().files.get(file as usize)?;
        let count = if source.is_some() { u32::MAX } else { 0 };
        Some(SourceView {
            path: path.clone(),
            text: source.as_deref().map(str::to_owned),
            first: elements.start,
            lines: self.source_lines(file, test, 0, count).rows,
        })
    }

    /// Measured lines of a file, with those that `test` ran flagged.
    pub fn source_lines(&self, file: u32, test: Option<TestId>, start: u32, count: u32) -> Page<SourceLine> {
        let (program, evidence, noted) = (self.program(), self.evidence(), self.noted_lines());
        let file = program.files.get(file as usize).cloned().unwrap_or_default();
        let coverage = |test: TestId| self.spectrum().tests.get(test as usize)?.coverage.as_ref();
        let (ran, passing_ran) =
            (test.and_then(coverage), test.and_then(|test| coverage(self.nearest_pass(test)?)));
        let function = |id: ElementId| program.elements[id as usize].function;
        let continues_function = |id| id > file.elements.start && function(id) == function(id - 1);
        let line = |id: ElementId| {
            let (line, tally) = (program.elements[id as usize].line, evidence.counts.tally(id));
            let label = match line {
                0 => Some(program.name(id).into_owned()),
                _ if file.source.is_some() || continues_function(id) => None,
                _ => program.function_of(id).map(|function| function.name.to_string()),
            };
            SourceLine {
                element: id,
                line,
                label,
                heat: self.heat_of(id),
                ef: tally.ef,
                ep: tally.ep,
                ran: ran.is_some_and(|row| row.contains(id)),
                passing_ran: passing_ran.map(|row| row.contains(id)),
                has_note: noted.contains(id),
            }
        };
        Page::of(&Vec::from_iter(file.elements.clone()), start, count, line)
    }

    /// The measured line after or before one in its file, wrapping round at the file's ends.
    pub fn neighbour(&self, id: ElementId, forward: bool, suspicious_only: bool) -> Option<ElementId> {
        let lines = &self.program().files[self.file_of(id)? as usize].elements;
        let mut others = (id + 1..lines.end).chain(lines.start..id);
        let fits = |&other: &ElementId| !suspicious_only || self.heat_of(other) > 0.0;
        if forward { others.find(fits) } else { others.rfind(fits) }
    }

    /// The files whose paths hold the words of `search`, the most suspicious first.
    pub fn file_page(&self, search: &str, start: u32, count: u32) -> Page<FileRow> {
        let (words, order) = (Words::new(search), self.reading_order());
        let found = self.program().files.iter().filter(|file| words.are_in(&[&file.path]));
        let mut files: Vec<(&File, ElementId)> =
            found.filter_map(|file| Some((file, file.elements.clone().min_by_key(&order)?))).collect();
        files.sort_by_key(|(_, hottest)| order(hottest));
        Page::of(&files, start, count, |(file, hottest)| FileRow {
            path: file.path.clone(),
            lines: file.elements.len() as u32,
            hottest,
            heat: self.heat_of(hottest),
        })
    }
}
