//! The top of the ranking in words.

use roaring::MultiOps;
use serde::Serialize;

use super::lead::{Lead, LikelyFunction};
use super::{Finding, Views};
use crate::Diagnostic;
use crate::model::who_runs;
use crate::rank::{Evidence, LIKELY, Level, Ranking};
use crate::spectrum::{Oracle, Outcome, Rerun, Row, Test, Totals, Trial};
use crate::words::{agree, count, number, some_of};

/// The answer in sentences, to be read in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    /// Such as "3 of 10 tests fail."
    pub situation: String,
    /// What stands before the place, such as "Start at".
    pub opening: String,
    /// The line to start at.
    pub start: u32,
    /// Its name, such as "pricing.py:15".
    pub place: String,
    /// Such as "All 3 failing tests run it, and 1 of 7 passing ones."
    pub reason: String,
    /// The best experiment on that line, if one helped.
    pub experiment: Option<Finding>,
    /// The experiment with which the whole suite passes, on any line.
    pub lead: Option<Finding>,
    /// Further sentences, such as on ties.
    pub remarks: Vec<String>,
    /// The likeliest function, where the scores are probabilities and functions are known.
    pub function: Option<LikelyFunction>,
    /// Whether no line and no function is likely.
    pub is_weak: bool,
    /// If so, what would help, in sentences.
    pub advice: Vec<String>,
    /// How many separate problems the failures look like, or 0 if they look like one.
    pub problems: u32,
}

impl Views<'_> {
    /// The top of the ranking in words.
    pub fn answer(&self) -> Result<Answer, Diagnostic> {
        let (ranking, evidence) = (self.ranking()?, self.evidence());
        let &top = ranking.order().first().ok_or_else(|| {
            Diagnostic::error("all-hidden", "Every line is hidden.", "Show test and third-party code.")
        })?;
        let uncovered: Totals =
            evidence.trials.uncovered(evidence.spectrum).map(|trial| trial.outcome).collect();
        let other_failures = if self.selected_problem().is_some() { 0 } else { uncovered.failed };
        let (failed, passed) = (
            (evidence.counts.failed + other_failures) as usize,
            (evidence.counts.passed + uncovered.passed) as usize,
        );
        let is_unfinished = |trial: Trial| evidence.spectrum.tests[trial.id as usize].unfinished;
        let (noun, verb) = match evidence.trials.oracle {
            Oracle::Tests if evidence.trials.with_outcome(Outcome::Failed).all(is_unfinished) => {
                ("test", "did not finish")
            }
            Oracle::Tests => ("test", agree(failed, "fails", "fail")),
            Oracle::Groups => ("group", agree(failed, "is violated", "are violated")),
        };
        let (level, lead) = (ranking.level(), self.lead(ranking, top));
        let Lead { opening, start, function, is_weak } = lead;
        let it = if level == Level::Line { "it" } else { "its most suspicious line" };
        Ok(Answer {
            situation: format!("{} of {} {verb}.", number(failed as u64), count(failed + passed, noun)),
            opening,
            start,
            function,
            is_weak,
            advice: if is_weak { self.advice() } else { Vec::new() },
            place: level.short_name(&evidence.spectrum.program, start),
            reason: who_runs(evidence, start, it),
            experiment: self.best_finding(start).filter(|_| ranking.scores().are_probabilities),
            lead: self.lead_finding(),
            remarks: self.remarks(ranking, start, noun),
            problems: self.clusters().len() as u32,
        })
    }

    fn remarks(&self, ranking: &Ranking, start: u32, trial: &str) -> Vec<String> {
        let (unit, mut remarks) = (ranking.level().noun(), Vec::new());
        remarks.extend(
            [self.on_change(), self.on_experiments(), self.on_order(), self.without_coverage()]
                .into_iter()
                .flatten(),
        );
        let (tied, alike) = (ranking.tie(start).len() - 1, self.alike(ranking, start));
        if alike > 0 {
            let hint = match ranking.scores().are_probabilities && alike > tied {
                true if self.best_finding(start).is_some() => ", so their order rests on the experiments",
                true => ", so their order rests on weaker hints",
                false => "",
            };
            remarks.push(format!("The {trial}s cannot tell it from {}{hint}.", count(alike, "other line")));
        }
        if tied > alike {
            remarks.push(format!("It ties with {}.", count(tied, &format!("other {unit}"))));
        }
        if let Some(holding) = ranking.holding(LIKELY) {
            let (units, verb) = (count(holding, unit), agree(holding, "holds", "hold"));
            remarks.push(format!("{units} {verb} {:.0}% of the probability.", 100.0 * LIKELY));
        }
        if ranking.level() == Level::Function && self.spectrum().program.functions.is_empty() {
            remarks.push("The input names no functions, so each file counts as one. Add the source.".into());
        }
        match (self.clusters().len(), self.selected_problem()) {
            (0, _) => {}
            (all, None) => remarks.push(format!("The failures look like {all} separate problems.")),
            (all, Some(nth)) => {
                remarks.push(format!("Only the failures of problem {} of {all} count.", nth + 1))
            }
        }
        remarks
    }

    fn on_change(&self) -> Option<String> {
        let Evidence { spectrum, counts, .. } = self.evidence();
        let program = &spectrum.program;
        let changed = program.changed() & program.shown(self.choices().settings.show_hidden);
        let title =
            program.change_title.as_deref().or((!changed.is_empty()).then_some("the given changes"))?;
        let run = changed.iter().filter(|&id| counts.ef[id as usize] > 0).count();
        let reach = match (changed.len(), run) {
            (0, _) => "they touch no line that is ranked".to_owned(),
            (1, 1) => "the failures run the one changed line".to_owned(),
            (_, 0) => "the failures run no changed line".to_owned(),
            (all, _) => {
                format!("the failures run {} of {}", number(run as u64), count(all as usize, "changed line"))
            }
        };
        self.ranking()
            .ok()?
            .scores()
            .are_probabilities
            .then(|| format!("The ranking counts {title}: {reach}."))
    }

    fn on_order(&self) -> Option<String> {
        let depends =
            |test: &&Test| test.rerun == Some(Rerun::FailsAfterOthers) && test.outcome == Outcome::Failed;
        let names = Vec::from_iter(self.spectrum().tests.iter().filter(depends).map(|test| &*test.name));
        let how = agree(names.len(), "passes alone and fails", "pass alone and fail");
        (!names.is_empty()).then(|| {
            format!(
                "{} {how} only after other tests, so look for state that those leave behind.",
                some_of(&names)
            )
        })
    }

    fn without_coverage(&self) -> Option<String> {
        let evidence = self.evidence();
        let uncovered: Totals =
            evidence.trials.uncovered(evidence.spectrum).map(|trial| trial.outcome).collect();
        let kinds = [(uncovered.failed, "failing test"), (uncovered.passed, "passing test")];
        let some = kinds
            .into_iter()
            .filter(|(tests, _)| *tests > 0)
            .map(|(tests, noun)| count(tests as usize, noun));
        let (who, all) = (Vec::from_iter(some).join(" and "), (uncovered.failed + uncovered.passed) as usize);
        let repair = match self.import_summary().without_outcome.len() {
            0 => String::new(),
            untied => format!(
                " Coverage under {} has no outcome; if it is theirs, tie them together.",
                count(untied, "other name")
            ),
        };
        (all > 0).then(|| {
            format!("{who} {} no coverage, and may run any line.{repair}", agree(all, "has", "have"))
        })
    }

    /// How many other ranked lines exactly the same trials run.
    fn alike(&self, ranking: &Ranking, line: u32) -> usize {
        let Evidence { spectrum, trials, counts } = self.evidence();
        if ranking.level() != Level::Line {
            return 0;
        }
        let same_counts = |&id: &u32| id != line && counts.tally(id) == counts.tally(line);
        let mut alike: Row = ranking.order().iter().copied().filter(same_counts).collect();
        // With equal counts, a line that all of these trials run is run by no others.
        for trial in trials.list.iter().filter(|trial| trial.outcome.is_decided()) {
            if !alike.is_empty() && trials.runs(spectrum, trial.id, line) {
                alike = trials.slices(spectrum, trial.id).map(|slice| &alike & slice).union();
            }
        }
        alike.len() as usize
    }
}
