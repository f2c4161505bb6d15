//! Where each line stands in the ranking, and how hot that makes it.

use super::Views;
use crate::rank::Ranking;
use crate::spectrum::ElementId;

/// The heat scale spans at least this many ranks: the last of five suspects is still well worth reading.
const SHORTEST_SCALE: f32 = 20.0;

#[derive(Default)]
pub(super) struct Standings {
    /// For each line, the position of the entry that holds it.
    positions: Vec<u32>,
    /// How many entries are suspects.
    suspects: u32,
}

impl Views<'_> {
    fn standings(&self) -> &Standings {
        self.cache.standings.get_or_init(|| {
            let Ok(ranking) = self.ranking() else { return Standings::default() };
            let is_suspect = |id: &&ElementId| ranking.scores().is_suspect(self.evidence(), **id);
            Standings {
                positions: ranking.positions(),
                suspects: ranking.order().iter().filter(is_suspect).count() as u32,
            }
        })
    }

    /// The position of the entry that holds a line.
    pub(super) fn position_of(&self, id: ElementId) -> Option<u32> {
        self.standings().positions.get(id as usize).copied().filter(|&position| position != Ranking::UNRANKED)
    }

    /// The line that stands for the entry that holds a line.
    pub(super) fn holder_of(&self, id: ElementId) -> Option<ElementId> {
        Some(self.ranking().ok()?.order()[self.position_of(id)? as usize])
    }

    /// 1 plus the number of entries strictly ahead of the one that holds a line.
    pub(super) fn rank_of(&self, id: ElementId) -> Option<u32> {
        Some(self.ranking().ok()?.tie(self.holder_of(id)?).start as u32 + 1)
    }

    /// Sorts lines as they should be read: within an entry its own line first, and unranked lines last.
    pub(super) fn reading_order(&self) -> impl Fn(&ElementId) -> (u32, bool) + '_ {
        let positions = &self.standings().positions;
        let order = self.ranking().map_or(&[][..], Ranking::order);
        move |&id| {
            let position = positions.get(id as usize).copied().unwrap_or(Ranking::UNRANKED);
            (position, order.get(position as usize) != Some(&id))
        }
    }

    /// From 1 at the top of the ranking towards 0 at its last suspect, and 0 for other lines.
    ///
    /// It follows the logarithm of the rank, not the score: formulas' scores share no scale, and people
    /// read the first few lines of a ranking whatever its length.
    pub(super) fn heat_of(&self, id: ElementId) -> f32 {
        let (Ok(ranking), Some(holder)) = (self.ranking(), self.holder_of(id)) else { return 0.0 };
        if !ranking.scores().is_suspect(self.evidence(), id) {
            return 0.0;
        }
        let middle = |id| {
            let tie = ranking.tie(id);
            (tie.start + tie.end + 1) as f32 / 2.0
        };
        let (top, end) = (middle(ranking.order()[0]), self.standings().suspects as f32 + 1.0);
        let depth = libm::logf(middle(holder) / top) / libm::logf((end / top).max(SHORTEST_SCALE));
        (1.0 - depth).clamp(0.01, 1.0)
    }
}
