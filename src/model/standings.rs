//! Where a score stands among those of the suspects.

/// Ochiai's order as one exact division, so that equal scores are equal numbers.
pub(super) fn strength(ef: u32, ep: u32) -> f64 {
    let ef = f64::from(ef);
    if ef == 0.0 { 0.0 } else { ef * ef / (ef + f64::from(ep)) }
}

/// The distinct scores from the best down, each with how many lines have it or a better one.
pub(super) struct Standings(Vec<(f64, u32)>);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Standing {
    /// Lines with a better score.
    pub ahead: u32,
    /// Lines with this score.
    pub tied: u32,
    /// Distinct scores that are better.
    pub better_scores: u32,
}

impl Standing {
    /// Twice the mean position of the tied lines.
    pub(super) fn doubled_rank(self) -> u32 {
        2 * self.ahead + self.tied + 1
    }
}

impl Standings {
    pub(super) fn new(scores: &[f64]) -> Self {
        let mut stretches = Vec::from_iter(scores.chunk_by(|a, b| a == b).map(|it| (it[0], it.len() as u32)));
        stretches.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let mut lines = 0;
        let level = |tied: &[(f64, u32)]| {
            lines += tied.iter().map(|it| it.1).sum::<u32>();
            (tied[0].0, lines)
        };
        Self(stretches.chunk_by(|a, b| a.0 == b.0).map(level).collect())
    }

    pub(super) fn of(&self, score: f64) -> Standing {
        let better = self.0.partition_point(|level| level.0 > score);
        let ahead = better.checked_sub(1).map_or(0, |at| self.0[at].1);
        let tied = self.0.get(better).filter(|level| level.0 == score).map_or(0, |level| level.1 - ahead);
        Standing { ahead, tied, better_scores: better as u32 }
    }
}
