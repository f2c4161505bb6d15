//! What moved between another ranking and this one.

use serde::Serialize;

use super::Place;
use super::Views;
use crate::Diagnostic;
use crate::choices::Settings;
use crate::hash::{HashMap, IndexMap};
use crate::rank::Ranking;
use crate::spectrum::{ElementId, File, FileIndex, Program};

/// Entries among this many at the top of either ranking are listed.
const TOP: usize = 25;

/// How the ranking differs from another.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Comparison {
    /// The entries near the top of either ranking, in this one's order.
    pub moves: Vec<Move>,
    /// How many entries of both rank better here.
    pub rose: u32,
    /// How many rank worse.
    pub fell: u32,
    /// How many rank the same.
    pub unmoved: u32,
}

/// One entry's two ranks.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Move {
    /// Where it is.
    pub place: Place,
    /// Whether `place` is in this analysis, and not only in the other run.
    pub is_current: bool,
    /// Its rank in the other ranking.
    pub before: Option<u32>,
    /// Its rank in this one.
    pub now: Option<u32>,
}

/// What a line of one run has in common with the same line of another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Identity<'a> {
    /// Edits elsewhere in the file shift its number, but leave its function and its text.
    Code(Option<&'a str>, &'a str),
    Number(u32),
    Name(Option<&'a str>),
}

/// Each of a file's lines, told from earlier ones with the same identity by a count.
fn identities<'a>(
    program: &'a Program,
    file: &'a File,
    by_code: bool,
) -> impl Iterator<Item = ((Identity<'a>, u32), ElementId)> {
    let code: Vec<&str> = file.source.as_deref().filter(|_| by_code).unwrap_or_default().lines().collect();
    let mut seen = HashMap::default();
    file.elements.clone().map(move |id| {
        let element = &program.elements[id as usize];
        let identity = match element.line.checked_sub(1).map(|above| code.get(above as usize)) {
            None => Identity::Name(element.name.as_deref()),
            Some(None) => Identity::Number(element.line),
            Some(Some(text)) => Identity::Code(program.function_of(id).map(|f| &*f.name), text.trim()),
        };
        ((identity, *seen.entry(identity).and_modify(|count| *count += 1).or_insert(0)), id)
    })
}

/// For each line of `old`, the same line of `new`.
fn counterparts(old: &Program, new: &Program) -> Vec<Option<ElementId>> {
    let new_files = FileIndex::new(new);
    let mut found = vec![None; old.elements.len()];
    for old_file in &old.files {
        let Some(new_file) = new_files.find(&old_file.path).map(|index| &new.files[index as usize]) else {
            continue;
        };
        let by_code = old_file.source.is_some() && new_file.source.is_some();
        let new_lines: HashMap<_, ElementId> = identities(new, new_file, by_code).collect();
        for (identity, id) in identities(old, old_file, by_code) {
            found[id as usize] = new_lines.get(&identity).copied();
        }
    }
    found
}

impl Views<'_> {
    /// What moved from the ranking under other settings to the present one. The level stays as it is.
    pub fn compare_settings(&self, settings: &Settings) -> Result<Comparison, Diagnostic> {
        let level = self.choices().settings.level;
        let (before, ..) = self.ranking_with(&Settings { level, ..settings.clone() })?;
        self.compare(self.program(), &before, Some)
    }

    /// What moved from another run's ranking, under the settings here, to this run's.
    pub fn compare_run(&self, other: &Views) -> Result<Comparison, Diagnostic> {
        let (before, ..) = other.ranking_with(&self.choices().settings)?;
        let counterparts = counterparts(other.program(), self.program());
        self.compare(other.program(), &before, |id| counterparts[id as usize])
    }

    fn compare(
        &self,
        old: &Program,
        before: &Ranking,
        counterpart: impl Fn(ElementId) -> Option<ElementId>,
    ) -> Result<Comparison, Diagnostic> {
        let now = self.ranking()?;
        let ranks_now = now.ranks();
        let current = |position: usize| Move {
            place: Place::of(self.program(), now.order()[position]),
            is_current: true,
            before: None,
            now: Some(ranks_now[position]),
        };
        let mut listed: IndexMap<usize, Move> = (0..now.len().min(TOP)).map(|at| (at, current(at))).collect();
        let mut comparison = Comparison::default();
        let mut gone = Vec::new();
        for (old_position, (&id, rank)) in before.order().iter().zip(before.ranks()).enumerate() {
            let Some(position) = counterpart(id).and_then(|id| self.position_of(id)) else {
                if old_position < TOP {
                    gone.push(Move {
                        place: Place::of(old, id),
                        is_current: false,
                        before: Some(rank),
                        now: None,
                    });
                }
                continue;
            };
            let position = position as usize;
            *match ranks_now[position].cmp(&rank) {
                std::cmp::Ordering::Less => &mut comparison.rose,
                std::cmp::Ordering::Greater => &mut comparison.fell,
                std::cmp::Ordering::Equal => &mut comparison.unmoved,
            } += 1;
            if old_position.min(position) < TOP {
                listed.entry(position).or_insert_with(|| current(position)).before.get_or_insert(rank);
            }
        }
        listed.sort_keys();
        comparison.moves = listed.into_values().chain(gone).collect();
        Ok(comparison)
    }
}
