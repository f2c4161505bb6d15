//! The ranking after each round, worked out again from the outcomes known then.

use serde::Serialize;

use super::{Entered, LoopSettings};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::rank::{self, Entry, Evidence, Level, Ranking};
use crate::spectrum::{Counts, ElementId, Oracle, Outcome, Trials};
use crate::stages::Stages;

const ROWS: usize = 10;
const TRACKS: usize = 5;
/// Each round shown is ranked anew, so larger programs get fewer: this many lines in all.
const LINES_RANKED: usize = 1_000_000;
const MOST_FRAMES: usize = 40;

/// How the ranking moved from round to round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Timeline {
    /// How many rounds there are after the start, which is round 0.
    pub rounds: u32,
    /// The round that `rows` is about.
    pub round: u32,
    /// That round and those around it, in order.
    pub frames: Vec<Frame>,
    /// Names of the entries that lead the latest ranking, which each frame follows.
    pub tracks: Vec<String>,
    /// The top of that round's ranking.
    pub rows: Vec<Movement>,
}

/// One round.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Frame {
    /// Its number.
    pub round: u32,
    /// The outcomes that it added.
    pub added: Vec<Entered>,
    /// Whether the top of the ranking is that of the round before, in the same order.
    pub settled: bool,
    /// Where each track stands, from 1. A tie counts as its middle. Empty while nothing fails.
    pub positions: Vec<f64>,
}

/// An entry of a round's ranking.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Movement {
    /// The entry.
    pub entry: Entry,
    /// Its name, short.
    pub label: String,
    /// The places that it rose in this round, or fell if negative.
    pub rise: f64,
    /// Lei's failed probability: the share of the tests that run it that fail.
    pub failed_share: f64,
}

/// Steps back through the rounds by taking their outcomes away again.
struct Rewind<'a> {
    stages: &'a Stages,
    trials: Trials,
    counts: Counts,
    positions: HashMap<&'a str, usize>,
}

impl<'a> Rewind<'a> {
    fn new(stages: &'a Stages) -> Self {
        let Evidence { spectrum, trials, counts } = stages.evidence();
        let positions = trials.list.iter().map(|trial| trials.name(spectrum, trial.id)).zip(0..).collect();
        Self { stages, trials: trials.clone(), counts: counts.clone(), positions }
    }

    fn evidence(&self) -> Evidence<'_> {
        Evidence { spectrum: self.stages.spectrum(), trials: &self.trials, counts: &self.counts }
    }

    fn ranking(&self) -> Option<Ranking> {
        let (evidence, choices) = (self.evidence(), self.stages.choices());
        self.counts.ef.iter().find(|&&ef| ef > 0)?;
        let scores = rank::score(evidence, &choices.settings).ok()?;
        Some(Ranking::marked(evidence, scores, choices))
    }

    /// Forgets an outcome, and returns it as it counted.
    fn forget(&mut self, entered: &Entered) -> Entered {
        let counts_here = entered.group == (self.trials.oracle == Oracle::Groups);
        let Some(&at) = self.positions.get(&*entered.name).filter(|_| counts_here) else {
            return entered.clone();
        };
        let outcome = std::mem::take(&mut self.trials.list[at].outcome);
        let (total, each) = match outcome {
            Outcome::Failed => (&mut self.counts.failed, &mut self.counts.ef),
            Outcome::Passed => (&mut self.counts.passed, &mut self.counts.ep),
            Outcome::Skipped | Outcome::Unknown => return entered.clone(),
        };
        *total -= 1;
        let row = self.trials.row(self.stages.spectrum(), self.trials.list[at].id);
        row.iter().for_each(|id| each[id as usize] -= 1);
        Entered { failed: Some(outcome == Outcome::Failed), ..entered.clone() }
    }
}

fn middle(ranking: &Ranking, id: ElementId) -> f64 {
    let tie = ranking.tie(id);
    (tie.start + tie.end + 1) as f64 / 2.0
}

/// One round, or the latest, with those around it. The loop's share says when a round counts as settled.
pub(crate) fn timeline(
    stages: &Stages,
    round: Option<u32>,
    settings: LoopSettings,
) -> Result<Timeline, Diagnostic> {
    settings.check()?;
    let (program, rounds) = (&stages.spectrum().program, &stages.choices().feedback.rounds);
    let shown = round.map_or(rounds.len(), |round| rounds.len().min(round as usize));
    let window = (LINES_RANKED / program.elements.len().max(1)).clamp(2, MOST_FRAMES);
    let last = rounds.len().min((shown + window / 2).max(window - 1));
    let latest = stages.ranking()?;
    let tracks = &latest.order()[..latest.len().min(TRACKS)];
    let label = |&id: &ElementId| match latest.level() {
        Level::Line => program.short_name(id).into_owned(),
        Level::Function | Level::File => latest.entry(stages.evidence(), id).element,
    };

    let mut rewind = Rewind::new(stages);
    rounds[last..].iter().flatten().for_each(|entered| _ = rewind.forget(entered));
    let mut ranking = if last == rounds.len() { Some(latest.clone()) } else { rewind.ranking() };
    let (mut frames, mut rows) = (Vec::new(), Vec::new());
    for round in ((last + 1).saturating_sub(window)..=last).rev() {
        let leaders = ranking.iter().filter(|_| round == shown).flat_map(|ranking| {
            ranking
                .order()
                .iter()
                .take(ROWS)
                .map(|&id| (ranking.entry(rewind.evidence(), id), middle(ranking, id)))
        });
        let leaders: Vec<(Entry, f64)> = leaders.collect();
        let outcomes = round.checked_sub(1).map_or(&[][..], |index| &rounds[index]);
        let added = outcomes.iter().map(|entered| rewind.forget(entered)).collect();
        let before = (round > 0).then(|| rewind.ranking()).flatten();
        rows.extend(leaders.into_iter().map(|(entry, position)| Movement {
            label: label(&entry.id),
            rise: before.as_ref().map_or(0.0, |before| middle(before, entry.id) - position),
            failed_share: f64::from(entry.ef) / f64::from((entry.ef + entry.ep).max(1)),
            entry,
        }));
        frames.push(Frame {
            round: round as u32,
            added,
            settled: ranking
                .as_ref()
                .zip(before.as_ref())
                .is_some_and(|(a, b)| settings.top(a) == settings.top(b)),
            positions: ranking
                .iter()
                .flat_map(|ranking| tracks.iter().map(|&id| middle(ranking, id)))
                .collect(),
        });
        ranking = before;
    }
    frames.reverse();
    let tracks = tracks.iter().map(label).collect();
    Ok(Timeline { rounds: rounds.len() as u32, round: shown as u32, frames, tracks, rows })
}
