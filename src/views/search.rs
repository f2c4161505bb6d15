//! The ranking, searched and filtered.

use std::sync::Arc;

use serde::Deserialize;

use super::Views;
use super::{LineView, Page};

use crate::spectrum::{ElementId, Program};

/// Which entries of the ranking to show: those that hold a line that meets every condition.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LineFilter {
    /// Words that must each be in its path, function, name, code or note, in either case.
    /// `pricing.py:15` finds that line.
    pub text: String,
    /// Every failing trial runs it.
    pub run_by_every_failure: bool,
    /// No passing trial runs it.
    pub run_by_no_pass: bool,
    /// It changed recently.
    pub changed: bool,
    /// It has a note.
    pub noted: bool,
}

/// What a person typed into a search box.
pub(super) struct Words(Vec<String>);

impl Words {
    pub(super) fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(str::to_lowercase).collect())
    }

    /// Whether each word is in one of the texts.
    pub(super) fn are_in(&self, texts: &[&str]) -> bool {
        self.0.iter().all(|word| texts.iter().any(|text| holds(text, word)))
    }
}

fn holds(text: &str, word: &str) -> bool {
    text.to_lowercase().contains(word)
}

/// For each line, whether its path, function, name or code holds a word.
fn lines_with(program: &Program, word: &str) -> Vec<bool> {
    let place = word.rsplit_once(':').and_then(|(path, line)| Some((path, line.parse::<u32>().ok()?)));
    let in_function: Vec<bool> =
        program.functions.iter().map(|function| holds(&function.name, word)).collect();
    let mut found = Vec::with_capacity(program.elements.len());
    for file in &program.files {
        let in_path = holds(&format!("{}:", file.path), word);
        let named_line = place.filter(|(path, _)| holds(&file.path, path)).map(|(_, line)| line);
        let source = file.source.as_deref().filter(|_| !in_path).unwrap_or_default().to_lowercase();
        let code: Vec<&str> = if source.contains(word) { source.lines().collect() } else { Vec::new() };
        found.extend(file.elements.clone().map(|id| {
            let element = &program.elements[id as usize];
            let text = element.line.checked_sub(1).and_then(|above| code.get(above as usize));
            in_path
                || named_line == Some(element.line)
                || element.function.is_some_and(|function| in_function[function as usize])
                || text.is_some_and(|text| text.contains(word))
                || (place.is_none() || element.line == 0)
                    && element.name.as_ref().is_some_and(|name| holds(name, word))
        }));
    }
    found
}

impl Views<'_> {
    fn lines_that_meet(&self, filter: &LineFilter) -> Vec<bool> {
        let (program, counts, noted) = (self.program(), self.evidence().counts, self.noted_lines());
        let meets = |id: ElementId| {
            let tally = counts.tally(id);
            (!filter.run_by_every_failure || tally.nf == 0)
                && (!filter.run_by_no_pass || tally.ep == 0)
                && (!filter.changed || program.changed().contains(id))
                && (!filter.noted || noted.contains(id))
        };
        let mut kept: Vec<bool> = (0..program.elements.len() as u32).map(meets).collect();
        for word in Words::new(&filter.text).0 {
            let mut found = lines_with(program, &word);
            let notes = self.choices().notes.iter().filter(|note| holds(&note.text, &word));
            notes.filter_map(|note| program.find(&note.element)).for_each(|id| found[id as usize] = true);
            kept.iter_mut().zip(found).for_each(|(kept, found)| *kept &= found);
        }
        kept
    }

    pub(super) fn found_entries(&self, filter: &LineFilter) -> Arc<Vec<ElementId>> {
        self.cache.found.get((filter.clone(), self.choices().notes.clone()), || {
            let Ok(ranking) = self.ranking() else { return Vec::new() };
            if *filter == LineFilter::default() {
                return ranking.order().to_vec();
            }
            let mut shown = vec![false; ranking.len()];
            let lines = (0..).zip(self.lines_that_meet(filter)).filter(|&(_, kept)| kept);
            lines.filter_map(|(id, _)| self.position_of(id)).for_each(|at| shown[at as usize] = true);
            ranking.order().iter().zip(shown).filter(|&(_, shown)| shown).map(|(&id, _)| id).collect()
        })
    }

    /// Entries of the ranking that pass a filter. They keep the ranks of the whole ranking.
    pub fn ranking_page(&self, filter: &LineFilter, start: u32, count: u32) -> Page<LineView> {
        Page::of(&self.found_entries(filter), start, count, |id| self.known_line_view(id))
    }

    /// Where among the entries that pass a filter is the one that holds a line.
    pub fn ranking_position(&self, filter: &LineFilter, id: ElementId) -> Option<u32> {
        let position = Some(self.position_of(id)?);
        let found = self.found_entries(filter).binary_search_by_key(&position, |&id| self.position_of(id));
        found.ok().map(|index| index as u32)
    }
}
