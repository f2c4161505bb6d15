//! What moved between another ranking and this one.

use serde::Serialize;

use super::Place;
use super::Views;
use crate::Diagnostic;
use crate::choices::Settings;
use crate::hash::IndexMap;
use crate::rank::Ranking;
use crate::spectrum::{Counterparts, ElementId, Program};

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
    /// Where it is in the other run, if it is there.
    pub place_before: Option<Place>,
    /// Whether `place` is in this analysis, and not only in the other run.
    pub is_current: bool,
    /// Its rank in the other ranking.
    pub before: Option<u32>,
    /// Its rank in this one.
    pub now: Option<u32>,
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
        let Counterparts { lines, .. } = Counterparts::new(other.program(), self.program());
        if lines.iter().all(Option::is_none) {
            let message = "The two runs have no line in common, so they cannot be compared.";
            return Err(Diagnostic::error(
                "unrelated-run",
                message,
                "Choose another run of the same project.",
            ));
        }
        self.compare(other.program(), &before, |id| lines[id as usize])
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
            place_before: None,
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
                        place_before: Some(Place::of(old, id)),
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
                let entry = listed.entry(position).or_insert_with(|| current(position));
                entry.before.get_or_insert(rank);
                entry.place_before.get_or_insert_with(|| Place::of(old, id));
            }
        }
        listed.sort_keys();
        comparison.moves = listed.into_values().chain(gone).collect();
        Ok(comparison)
    }
}
