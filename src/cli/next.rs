//! `suspectra next`, and the flags that enter feedback.

use std::io::{self, Write};

use console::style;
use serde::Serialize;

use super::Failure;
use super::input::InputArgs;
use super::output::{self, plain};
use crate::feedback::{Advice, LoopSettings, MarkKind, MarkTarget, NextOptions, Step, Strategy};
use crate::rank::Answer;
use crate::spectrum::Oracle;
use crate::words::count;
use crate::{Analysis, Diagnostic};

#[derive(clap::Args)]
#[command(after_help = "\
A candidate is a test with coverage but no outcome, or a metamorphic group with no verdict.

Examples:
  suspectra next coverage.json --failed test_bulk
  suspectra next coverage.json --failed test_bulk --passed test_small --fine cart.py
  suspectra next coverage.json junit.xml --replay --loop")]
pub(super) struct NextArgs {
    /// How many to suggest
    #[arg(long, value_name = "N", default_value_t = NextOptions::default().count, value_parser = clap::value_parser!(u32).range(1..))]
    count: u32,
    /// How to choose
    #[arg(long, value_enum, value_name = "NAME", default_value_t)]
    strategy: Strategy,
    /// Breaks ties between candidates
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// How to print the suggestions
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    #[serde(flatten)]
    advice: &'a Advice,
    answer: Option<Answer>,
    diagnostics: &'a [Diagnostic],
}

pub(super) fn run(args: NextArgs) -> Result<(), Failure> {
    let mut analysis = args.input.load()?;
    let fallback = fall_back_to_tests(&mut analysis)?;
    let advice =
        analysis.suggest(NextOptions { count: args.count, strategy: args.strategy, seed: args.seed });
    let mut diagnostics = analysis.diagnostics();
    let Ok(advice) = advice else {
        if let Format::Json = args.format {
            output::print_json(&serde_json::json!({"suggestions": [], "diagnostics": diagnostics}))?;
        }
        output::tell(&diagnostics);
        return Err(Failure::Reported);
    };
    // With no failure yet there is no ranking, but there are tests to suggest.
    diagnostics.retain(|diagnostic| analysis.ranking().err().as_ref() != Some(diagnostic));
    diagnostics.extend(fallback);
    output::tell(&diagnostics);
    let answer = analysis.answer().ok();
    match args.format {
        Format::Json => {
            output::print_json(&JsonReport { advice: &advice, answer, diagnostics: &diagnostics })
        }
        Format::Table => output::print(|out| write_advice(out, &advice, answer)),
    }
}

/// Groups are ranked by default, but if each has its verdict only tests are left to suggest.
fn fall_back_to_tests(analysis: &mut Analysis) -> Result<Option<Diagnostic>, Diagnostic> {
    let (spectrum, settings) = (analysis.spectrum(), &analysis.choices().settings);
    let tests: crate::spectrum::Totals = spectrum.tests.iter().map(|test| test.outcome).collect();
    let all_checked =
        !spectrum.groups.is_empty() && spectrum.groups.iter().all(|group| group.verdict.is_decided());
    if !all_checked || settings.oracle.is_some() || tests.failed == 0 || tests.unknown == 0 {
        return Ok(None);
    }
    analysis.choose(|choices| choices.settings.oracle = Some(Oracle::Tests))?;
    Ok(Some(Diagnostic::note(
        "all-groups-checked",
        "Every group has a verdict, so tests are suggested.",
        "Their outcomes count in a ranking with --oracle tests.",
    )))
}

fn write_advice(out: &mut dyn Write, advice: &Advice, answer: Option<Answer>) -> io::Result<()> {
    if let Some(answer) = answer {
        let place = style(plain(&answer.place)).bold();
        writeln!(out, "{} Start at {place}: {}\n", answer.situation, plain(&answer.reason))?;
    }
    let (verb, noun, lack, flags) = match advice.oracle {
        Oracle::Tests => ("Run", "test", "outcome", ["--failed", "--passed"]),
        Oracle::Groups => ("Check", "group", "verdict", ["--violated", "--satisfied"]),
    };
    let waiting = count(advice.candidates as usize, noun);
    match (advice.candidates, advice.suggestions.len()) {
        (0, _) => writeln!(out, "There is no {noun} with coverage and no {lack}.")?,
        (_, 0) => writeln!(out, "Of {waiting} with no {lack}, none runs a suspicious line.")?,
        _ => writeln!(out, "{verb} next, of {waiting} with no {lack}:")?,
    }
    for (nth, suggestion) in (1..).zip(&advice.suggestions) {
        writeln!(
            out,
            "{nth:>3}  {}\n     {}",
            style(plain(&suggestion.test)).bold(),
            plain(&suggestion.reason)
        )?;
    }
    if let Some(write) = &advice.write {
        writeln!(out, "\n{}", plain(&write.text))?;
    }
    if !advice.suggestions.is_empty() {
        writeln!(out, "\nThen repeat this command with {} NAME or {} NAME added.", flags[0], flags[1])?;
    }
    Ok(())
}

/// Flags that enter feedback, on every command that ranks.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Feedback (outcomes and marks are repeatable)")]
pub(super) struct FeedbackArgs {
    /// This test failed, or this group is violated
    #[arg(long, visible_alias = "violated", value_name = "NAME")]
    failed: Vec<String>,
    /// This test passed, or this group is satisfied
    #[arg(long, visible_alias = "satisfied", value_name = "NAME")]
    passed: Vec<String>,
    /// This code is fine. PLACE is FILE:LINE, FILE:FUNCTION or FILE
    #[arg(long, value_name = "PLACE")]
    fine: Vec<String>,
    /// The fault is near this code
    #[arg(long, value_name = "PLACE")]
    near: Vec<String>,
    /// This code holds the fault
    #[arg(long, value_name = "PLACE")]
    fault: Vec<String>,
    /// Take back the mark on this code, such as one in a saved analysis
    #[arg(long, value_name = "PLACE")]
    unmark: Vec<String>,
    /// Hold back the input's outcomes, but for the first failing test or those given with --known
    #[arg(long)]
    replay: bool,
    /// A test whose outcome a replay starts with
    #[arg(long, value_name = "NAME", requires = "replay")]
    known: Vec<String>,
    /// Run Lei's feedback loop, drawing new tests from those that a replay holds back
    #[arg(long = "loop", requires = "replay")]
    run_loop: bool,
    /// New tests in each round of the loop [default: 3]
    #[arg(long, value_name = "N", requires = "run_loop")]
    batch: Option<u32>,
    /// The loop stops when this share of the ranking repeats, in order [default: 0.2]
    #[arg(long, value_name = "SHARE", requires = "run_loop")]
    share: Option<f64>,
    /// The most new tests in the loop [default: 300]
    #[arg(long, value_name = "N", requires = "run_loop")]
    budget: Option<u32>,
}

impl FeedbackArgs {
    pub(super) fn apply(&self, analysis: &mut Analysis) -> Result<(), Failure> {
        if analysis.spectrum().program.elements.is_empty() {
            // The input is at fault, and its own diagnostics say why.
            return Ok(());
        }
        if self.replay {
            let refusal = if self.known.is_empty() { Failure::Input } else { Failure::Usage };
            analysis.start_replay(&self.known).map_err(refusal)?;
        }
        self.enter(analysis).map_err(Failure::Usage)?;
        if self.run_loop {
            self.run_loop(analysis)?;
        }
        Ok(())
    }

    fn enter(&self, analysis: &mut Analysis) -> Result<(), Diagnostic> {
        let mut feedback = analysis.choices().feedback.clone();
        let mut round = Vec::new();
        for (names, failed) in [(&self.failed, true), (&self.passed, false)] {
            for name in names {
                let entered = analysis.find_entered(name, Some(failed))?;
                if round.contains(&crate::feedback::Entered { failed: Some(!failed), ..entered.clone() }) {
                    let message =
                        format!("{} is given as both failed and passed.", crate::words::quote(name));
                    return Err(Diagnostic::error("conflicting-outcomes", message, "Give one of the two."));
                }
                round.push(entered);
            }
        }
        feedback.add_round(round);
        let marks = [
            (&self.unmark, None),
            (&self.fine, Some(MarkKind::Fine)),
            (&self.near, Some(MarkKind::Near)),
            (&self.fault, Some(MarkKind::Fault)),
        ];
        for (places, kind) in marks {
            for place in places {
                feedback.mark(MarkTarget::parse(&analysis.spectrum().program, place)?, kind);
            }
        }
        analysis.choose(|choices| choices.feedback = feedback)
    }

    fn run_loop(&self, analysis: &mut Analysis) -> Result<(), Failure> {
        let defaults = LoopSettings::default();
        let settings = LoopSettings {
            batch: self.batch.unwrap_or(defaults.batch),
            share: self.share.unwrap_or(defaults.share),
            budget: self.budget.unwrap_or(defaults.budget),
        };
        settings.check().map_err(Failure::Usage)?;
        let earlier = analysis.choices().feedback.rounds.len();
        let last = analysis.run_loop(settings)?;
        for (nth, round) in (1..).zip(analysis.choices().feedback.rounds.iter().skip(earlier)) {
            let names: Vec<&str> = round.iter().map(|entered| &*entered.name).collect();
            output::say(&format!("Round {nth} adds {}.", plain(&crate::words::some_of(&names))));
        }
        if let Step::Done { message, .. } = last {
            output::say(&message);
        }
        Ok(())
    }
}
