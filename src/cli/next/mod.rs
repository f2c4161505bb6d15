//! `suspectra next`.

mod flags;

use std::io::{self, Write};

use console::style;
use serde::Serialize;

pub(super) use flags::FeedbackArgs;

use super::Failure;
use super::input::InputArgs;
use super::output::{self, plain};
use crate::Answer;
use crate::feedback::{Advice, NextOptions, Strategy};
use crate::spectrum::{Oracle, Totals};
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
    let mut analysis = args.input.load()?.analysis;
    let fallback = fall_back_to_tests(&mut analysis)?;
    let advice =
        analysis.suggest(NextOptions { count: args.count, strategy: args.strategy, seed: args.seed });
    let Ok(advice) = advice else {
        let diagnostics = analysis.diagnostics();
        if let Format::Json = args.format {
            output::print_json(&serde_json::json!({"suggestions": [], "diagnostics": diagnostics}))?;
        }
        output::tell(&diagnostics);
        return Err(Failure::Reported);
    };
    // With no failure yet there is no ranking, but there are tests to suggest.
    let mut diagnostics = super::rank::without_obstacle(&analysis);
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
    let tests: Totals = spectrum.tests.iter().map(|test| test.outcome).collect();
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
        writeln!(out, "{}\n", super::rank::headline(&answer))?;
    }
    let (verb, noun, lack, flags) = match advice.oracle {
        Oracle::Tests => ("run", "test", "outcome", ["--failed", "--passed"]),
        Oracle::Groups => ("check", "group", "verdict", ["--violated", "--satisfied"]),
    };
    let waiting = count(advice.candidates as usize, noun);
    match (advice.candidates, advice.suggestions.len()) {
        (0, _) => writeln!(out, "There is no {noun} with coverage and no {lack}.")?,
        (_, 0) => writeln!(out, "Of {waiting} with no {lack}, none runs a suspicious line.")?,
        _ => writeln!(out, "Of {waiting} with no {lack}, {verb} these first:")?,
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
