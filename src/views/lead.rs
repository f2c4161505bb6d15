//! What an answer leads with: a line, a function, or that the evidence is weak.

use serde::Serialize;

use super::Views;
use crate::rank::{Level, Ranking};
use crate::spectrum::{ElementId, Evidence, Oracle, Outcome};
use crate::words::{count, percent};

/// A line of this chance is worth a look by itself. Below it, a function of this chance leads.
const LIKELY: f64 = 0.3;
/// With no likely function, a line below this chance is no place to start.
const FAINT: f64 = 0.1;
/// A failing test that runs more of the program's lines than this could well be cut down.
const LONG_TEST: usize = 100;

/// The function that is likeliest to hold the fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LikelyFunction {
    /// Its name.
    pub name: String,
    /// The path of its file.
    pub file: String,
    /// Its likeliest line.
    pub line: u32,
    /// The sum of its lines' probabilities.
    pub probability: f64,
}

pub(super) struct Lead {
    pub opening: String,
    pub start: ElementId,
    pub function: Option<LikelyFunction>,
    pub is_weak: bool,
}

impl Views<'_> {
    pub(super) fn lead(&self, ranking: &Ranking, top: ElementId) -> Lead {
        let mut lead = Lead { opening: "Start at".into(), start: top, function: None, is_weak: false };
        let scores = ranking.scores();
        if !scores.are_probabilities {
            return lead;
        }
        let best = self.likeliest_function(ranking).filter(|_| ranking.level() == Level::Line);
        // A person's own mark needs no second opinion.
        let is_sure =
            ranking.score(top) >= LIKELY || scores.tiers.get(top as usize).is_some_and(|&tier| tier > 0);
        match best.as_ref().filter(|(_, function)| function.probability >= LIKELY) {
            _ if is_sure => {}
            Some((start, function)) => {
                let chance = percent(function.probability);
                (lead.opening, lead.start) =
                    (format!("Start in {} ({chance} chance), at", function.name), *start);
            }
            None if ranking.score(top) < FAINT => {
                let (unit, chance) = (ranking.level().noun(), percent(ranking.score(top)));
                lead.opening = format!("The evidence is weak. The likeliest {unit}, at only {chance}, is");
                lead.is_weak = true;
            }
            None => {}
        }
        Lead { function: best.map(|(_, function)| function), ..lead }
    }

    fn likeliest_function(&self, ranking: &Ranking) -> Option<(ElementId, LikelyFunction)> {
        let program = self.program();
        let mut sums = vec![0.0; program.functions.len()];
        let function = |id: ElementId| program.elements[id as usize].function.map(|it| it as usize);
        for (id, at) in ranking.order().iter().filter_map(|&id| Some((id, function(id)?))) {
            sums[at] += ranking.score(id);
        }
        let probability = sums.iter().copied().reduce(f64::max)?;
        let &start =
            ranking.order().iter().find(|&&id| function(id).is_some_and(|at| sums[at] == probability))?;
        let (name, file) =
            (program.function_of(start)?.name.to_string(), program.file_of(start).path.clone());
        let line = program.elements[start as usize].line;
        Some((start, LikelyFunction { name, file, line, probability: probability.min(1.0) }))
    }

    /// What would sharpen a weak ranking, the cheapest first.
    pub(super) fn advice(&self) -> Vec<String> {
        let Evidence { spectrum, trials, counts } = self.evidence();
        let program = &spectrum.program;
        let suspects =
            Vec::from_iter(program.shown(false).into_iter().filter(|&id| counts.ef[id as usize] > 0));
        let noun = if trials.oracle == Oracle::Groups { "group" } else { "test" };
        let waiting = trials.with_outcome(Outcome::Unknown).count();
        let has_reasons = || {
            trials
                .with_outcome(Outcome::Failed)
                .any(|it| !spectrum.tests[it.id as usize].failure_text().is_empty())
        };
        let advice = [
            (
                suspects.iter().all(|&id| program.file_of(id).source.is_none()),
                "Add the source, since its words and operators count.".into(),
            ),
            (
                trials.oracle == Oracle::Tests && !has_reasons(),
                "Add the failures' messages and stack traces.".into(),
            ),
            (waiting > 0, format!("Find out how one of the {} with no outcome ends.", count(waiting, noun))),
            (
                program.changed().is_empty(),
                "If this worked before, give the changes since then as a diff.".into(),
            ),
            (
                suspects.len() > LONG_TEST,
                format!(
                    "Write a smaller {noun} that still fails: the failures run {}.",
                    count(suspects.len(), "line")
                ),
            ),
            (true, format!("Write a {noun} that is much like a failing one, and passes.")),
        ];
        advice.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text).take(3).collect()
    }
}
