//! `suspectra rank`.

use std::io::{self, Write};

use console::style;
use serde::Serialize;

use super::Failure;
use super::input::InputArgs;
use super::output::{self, plain};
use crate::document::ExportFormat;
use crate::import::{ImportSummary, InputStatus};
use crate::rank::Entry;
use crate::spectrum::{Oracle, Totals};
use crate::words::{count, some_of};
use crate::{Analysis, Diagnostic};
use crate::{Answer, Problem, Reason};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  suspectra rank coverage.json junit.xml src
  suspectra rank . --formula ochiai --level function
  git diff main | suspectra rank . --diff -

`suspectra recipes` shows how to record these files.")]
pub(super) struct RankArgs {
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    input: InputArgs,
}

/// Flags that say how to print a ranking.
#[derive(clap::Args)]
pub(super) struct ViewArgs {
    /// How many entries to list
    #[arg(long, value_name = "N", default_value_t = 20, conflicts_with = "all")]
    top: usize,
    /// List every entry, test code and third-party code too
    #[arg(long)]
    all: bool,
    /// How to print the ranking
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Also say what was read, what was skipped and why, and which tests lack something
    #[arg(long)]
    import_summary: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Table,
    Json,
    Csv,
    Markdown,
    Sarif,
}

#[derive(Serialize)]
struct JsonReport<'a> {
    tests: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Totals>,
    oracle: Oracle,
    answer: Option<Answer>,
    ranking: Vec<Explained>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<Problem>,
    diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    import: Option<&'a ImportSummary>,
}

#[derive(Serialize)]
struct Explained {
    #[serde(flatten)]
    entry: Entry,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<Reason>,
}

/// How many entries carry their reasons in JSON.
const EXPLAINED: usize = 100;

/// How many entries of each separate problem are listed.
const PER_PROBLEM: usize = 5;

pub(super) fn run(args: RankArgs) -> Result<(), Failure> {
    let mut analysis = args.input.load()?;
    let result = args.view.show(&mut analysis);
    // The process ends here, which frees a large spectrum faster than dropping it would.
    std::mem::forget(analysis);
    result
}

impl ViewArgs {
    pub(super) fn show(&self, analysis: &mut Analysis) -> Result<(), Failure> {
        analysis.choose(|choices| choices.settings.show_hidden |= self.all)?;
        output::tell(analysis.views().unknown_problem().as_slice());
        let top = if self.all { usize::MAX } else { self.top };
        let export =
            |format| require_ranking(analysis).and_then(|()| super::report::print(analysis, format, top));
        match self.format {
            Format::Table => {
                if self.import_summary {
                    tell_import(analysis.import_summary());
                }
                print_table(analysis, top)
            }
            Format::Json => print_json(analysis, top, self.import_summary),
            Format::Csv => export(ExportFormat::Csv),
            Format::Markdown => export(ExportFormat::Markdown),
            Format::Sarif => export(ExportFormat::Sarif),
        }
    }
}

/// Prints the diagnostics, and fails if they leave no ranking.
pub(super) fn require_ranking(analysis: &Analysis) -> Result<(), Failure> {
    output::tell(&analysis.diagnostics());
    analysis.ranking().map(|_| ()).map_err(|_| Failure::Reported)
}

fn print_json(analysis: &Analysis, top: usize, with_import: bool) -> Result<(), Failure> {
    let summary = analysis.summary();
    let entries = analysis.entries(0, top).unwrap_or_default();
    let explained = |(position, entry): (usize, Entry)| {
        let explanation = (position < EXPLAINED).then(|| analysis.explain(entry.id).ok()).flatten();
        Explained { entry, reasons: explanation.map(|it| it.reasons).unwrap_or_default() }
    };
    output::print_json(&JsonReport {
        tests: summary.tests,
        groups: (summary.groups != Totals::default()).then_some(summary.groups),
        oracle: summary.oracle,
        answer: summary.answer,
        ranking: entries.into_iter().enumerate().map(explained).collect(),
        problems: analysis.problems(top.min(PER_PROBLEM)).unwrap_or_default(),
        diagnostics: summary.diagnostics,
        import: with_import.then(|| analysis.import_summary()),
    })?;
    require_ranking(analysis)
}

/// Prints the diagnostics, the answer in words and the top of the ranking.
pub(super) fn print_table(analysis: &Analysis, top: usize) -> Result<(), Failure> {
    require_ranking(analysis)?;
    let (answer, entries) = (analysis.answer()?, analysis.entries(0, top)?);
    let (reasons, problems) =
        (analysis.explain(answer.start)?.reasons, analysis.problems(top.min(PER_PROBLEM))?);
    output::print(|out| {
        let place = style(plain(&answer.place)).bold();
        writeln!(out, "{} Start at {place}. {}", answer.situation, plain(&answer.reason))?;
        // The answer has just given the counts, which are the first reason under `auto`.
        for reason in reasons.iter().skip(1).filter(|reason| reason.raises) {
            writeln!(out, "  + {}", plain(&reason.text))?;
        }
        answer.remarks.iter().try_for_each(|remark| writeln!(out, "{}", plain(remark)))?;
        writeln!(out)?;
        write_entries(out, analysis, &entries)?;
        write_problems(out, analysis, &problems)
    })?;
    let hidden = analysis.summary().hidden_lines as usize;
    if hidden > 0 && !analysis.choices().settings.show_hidden {
        output::say(&format!(
            "\nHidden: {} of test or third-party code (--show-hidden).",
            count(hidden, "line")
        ));
    }
    Ok(())
}

fn write_problems(out: &mut dyn Write, analysis: &Analysis, problems: &[Problem]) -> io::Result<()> {
    if problems.is_empty() || problems.iter().any(|problem| problem.selected) {
        return Ok(());
    }
    for (problem, nth) in problems.iter().zip(1..) {
        let title = style(format!("Problem {nth}:")).bold();
        writeln!(out, "\n{title} {}", plain(&some_of(&problem.failures)))?;
        write_entries(out, analysis, &problem.ranking)?;
    }
    writeln!(out, "\nTo rank one problem in full, name one of its failures with --problem.")
}

fn write_entries(out: &mut dyn Write, analysis: &Analysis, entries: &[Entry]) -> io::Result<()> {
    let program = &analysis.spectrum().program;
    let mut lines = vec![None; program.files.len()];
    let mut code = |entry: &Entry| {
        let file = program.elements[entry.id as usize].file as usize;
        let source = program.files[file].source.as_deref()?;
        let lines = lines[file].get_or_insert_with(|| source.lines().collect::<Vec<_>>());
        let text = lines.get(entry.line? as usize - 1)?.trim().replace('\t', " ");
        Some(console::truncate_str(&plain(&text), 60, "…").into_owned())
    };
    let rows: Vec<Vec<String>> = entries
        .iter()
        .map(|entry| {
            vec![
                format!("{}{}", entry.rank, if entry.tied > 1 { "=" } else { " " }),
                entry.score_text(),
                format!("{}/{}", entry.ef, entry.ef + entry.nf),
                format!("{}/{}", entry.ep, entry.ep + entry.np),
                entry.element.clone(),
                code(entry).unwrap_or_default(),
            ]
        })
        .collect();
    let (failing, passing) = match analysis.evidence().trials.oracle {
        Oracle::Tests => (">Failing", ">Passing"),
        Oracle::Groups => (">Violated", ">Satisfied"),
    };
    let score = if entries.iter().any(|entry| entry.probability.is_some()) { ">Chance" } else { ">Score" };
    output::table(out, &[">Rank", score, failing, passing, "Where", ""], &rows)
}

fn tell_import(summary: &ImportSummary) {
    let rows: Vec<Vec<String>> = summary
        .inputs
        .iter()
        .map(|input| {
            let status = match input.status {
                InputStatus::Read => "read",
                InputStatus::Skipped => "skipped",
                InputStatus::Refused => "refused",
            };
            vec![
                status.into(),
                input.path.clone(),
                input.format.unwrap_or_default().into(),
                input.detail.clone(),
            ]
        })
        .collect();
    _ = output::table(&mut io::stderr().lock(), &["Input", "Path", "Format", ""], &rows);
    for (title, names) in [
        ("Tests with no coverage", &summary.without_coverage),
        ("Tests with no outcome", &summary.without_outcome),
        ("Coverage that fits several tests", &summary.ambiguous),
    ] {
        if !names.is_empty() {
            output::say(&format!("\n{title}:"));
            names.iter().for_each(|name| output::say(&format!("  {}", plain(name))));
        }
    }
    output::say("");
}
