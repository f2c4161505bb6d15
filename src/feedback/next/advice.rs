//! Suggestions, with their reasons in words.

use serde::{Deserialize, Serialize};

use super::unwritten::{TestToWrite, test_to_write};
use super::{Situation, Strategy, best, candidates};
use crate::Diagnostic;
use crate::feedback::machine::is_lack_of_failure;
use crate::feedback::pool::held_back;
use crate::rank::Evidence;
use crate::spectrum::{ElementId, Oracle, Outcome, Row};
use crate::stages::Stages;
use crate::words::{agree, count, number};

/// How many suggestions to make, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct NextOptions {
    /// The most suggestions.
    pub count: u32,
    /// How to choose.
    pub strategy: Strategy,
    /// It breaks ties between candidates.
    pub seed: u32,
}

impl Default for NextOptions {
    fn default() -> Self {
        Self { count: 3, strategy: Strategy::Auto, seed: 0 }
    }
}

/// What to do next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Advice {
    /// Tests to run or groups to check, best first.
    pub suggestions: Vec<Suggestion>,
    /// The test to write, if no candidate would settle the top of the ranking.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub write: Option<TestToWrite>,
    /// How many tests or groups have coverage and no outcome.
    pub candidates: u32,
    /// Whether those are tests or groups.
    pub oracle: Oracle,
}

/// A test to run, or a group to check.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Suggestion {
    /// Its name.
    pub test: String,
    /// Why.
    pub reason: String,
    /// Its id among the tests or the groups.
    pub id: u32,
    /// Whether a replay holds its outcome back, so that it can be revealed.
    pub held_back: bool,
}

/// Which tests to run next, among those with coverage and no outcome. When groups are ranked, which groups
/// to check.
pub(crate) fn suggest(stages: &Stages, options: NextOptions) -> Result<Advice, Diagnostic> {
    let evidence = stages.evidence();
    let waiting = evidence.trials.with_outcome(Outcome::Unknown).count() as u32;
    let (chosen, write) = match stages.ranking() {
        Ok(ranking) => {
            let situation = Situation::new(evidence, ranking, stages.choices().settings.show_hidden);
            let leaders = Leaders::new(&situation);
            let chosen = options.strategy.choose(&situation, options.count as usize, options.seed.into());
            let explained = chosen.into_iter().map(|id| (id, reason(&situation, &leaders, id)));
            (explained.collect(), test_to_write(&situation, leaders.tied()))
        }
        Err(obstacle) if waiting > 0 && is_lack_of_failure(&obstacle) => (explore(evidence, options), None),
        Err(obstacle) => return Err(obstacle),
    };
    let held_back = held_back(stages);
    let suggestion = |(id, reason): (u32, String)| Suggestion {
        test: evidence.trials.name(evidence.spectrum, id).into(),
        reason,
        id,
        held_back: held_back.binary_search(&id).is_ok(),
    };
    let suggestions = Vec::into_iter(chosen).map(suggestion).collect();
    Ok(Advice { suggestions, write, candidates: waiting, oracle: evidence.trials.oracle })
}

/// While nothing fails, a failure is likeliest in code that has not been checked.
fn explore(evidence: Evidence, options: NextOptions) -> Vec<(u32, String)> {
    let Evidence { spectrum, trials, counts } = evidence;
    let checked: Row = (0..).zip(&counts.ep).filter(|(_, ep)| **ep > 0).map(|(id, _)| id).collect();
    let unchecked = |id| trials.row(spectrum, id).difference_len(&checked);
    let worth = |id| Some(if options.strategy == Strategy::Random { 0.0 } else { unchecked(id) as f64 });
    let chosen = best(&candidates(evidence, options.seed.into()), options.count as usize, worth);
    let reason = |id| {
        format!("Nothing fails yet. It runs {} not checked so far.", count(unchecked(id) as usize, "line"))
    };
    chosen.into_iter().map(|id| (id, reason(id))).collect()
}

/// The suspects in reading order, but with the lines that have the first one's counts at the front.
struct Leaders {
    lines: Vec<ElementId>,
    tied: usize,
}

impl Leaders {
    fn new(situation: &Situation) -> Self {
        let (ranking, counts) = (situation.ranking, situation.evidence.counts);
        let mut lines = situation.suspects.clone();
        let positions = ranking.positions();
        lines.sort_by_cached_key(|&id| (positions[id as usize], ranking.representative(id) != id));
        let standing = |id: ElementId| (situation.tier(id), counts.tally(id));
        let top = lines.first().map(|&id| standing(id));
        lines.sort_by_key(|&id| Some(standing(id)) != top);
        Self { tied: lines.partition_point(|&id| Some(standing(id)) == top), lines }
    }

    fn tied(&self) -> &[ElementId] {
        &self.lines[..self.tied]
    }
}

fn reason(situation: &Situation, leaders: &Leaders, trial: u32) -> String {
    let row = situation.row(trial);
    let name = |&id: &ElementId| situation.evidence.spectrum.program.short_name(id);
    let first = |is_run: bool| leaders.lines.iter().find(|&&id| row.contains(id) == is_run).map(name);
    let (fails, passes) = match situation.evidence.trials.oracle {
        Oracle::Tests => ("fails", "passes"),
        Oracle::Groups => ("is violated", "is satisfied"),
    };
    let run = leaders.tied().iter().filter(|&&id| row.contains(id)).count();
    let rest = leaders.tied - run;
    match (first(true), first(false)) {
        (None, _) => "It runs no suspicious line, so it is unlikely to move the ranking.".into(),
        (Some(only), None) if leaders.lines.len() == 1 => {
            format!("It runs {only}, the only suspicious line.")
        }
        (Some(_), None) => {
            "It runs every suspicious line, so it cannot tell them apart; it only shows how often they fail."
                .into()
        }
        (Some(inside), Some(outside)) if run > 0 && rest > 0 => format!(
            "It splits {} leading lines that have equal counts: it runs {inside}{}, but not {outside}. \
             If it {fails}, look at {}; if it {passes}, at the other {}.",
            number(leaders.tied as u64),
            if run == 1 { String::new() } else { format!(" and {} more", number(run as u64 - 1)) },
            agree(run, "that line", "those"),
            if rest == 1 { "one".into() } else { number(rest as u64) },
        ),
        (Some(inside), Some(outside)) if run > 0 => format!(
            "It runs {inside}, the most suspicious line, but not {outside}. \
             If it {fails}, {inside} pulls ahead; if it {passes}, {outside} gains on it."
        ),
        (Some(inside), Some(outside)) => format!(
            "It runs {inside} but not {outside}, the most suspicious line. \
             If it {passes}, {inside} falls back; if it {fails}, {outside} cannot be the only fault."
        ),
    }
}
