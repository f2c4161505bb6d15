//! `suspectra rank`.

mod code;
mod imports;
mod json;
mod lines;
mod table;

use std::path::Path;

pub(super) use table::headline;

use super::input::{InputArgs, Loaded};
use super::{Failure, output};
use crate::document::ExportFormat;
use crate::spectrum::{Oracle, Totals};
use crate::words::{agree, count, number};
use crate::{Analysis, Diagnostic};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  suspectra rank                              the last run of this project
  suspectra rank coverage.json junit.xml src
  suspectra rank . --formula ochiai --level function
  suspectra rank . --diff main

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
    /// `file:line: message`, for editors
    Lines,
    Csv,
    Markdown,
    Sarif,
}

/// How many entries of each separate problem are listed.
const PER_PROBLEM: usize = 5;

pub(super) fn run(args: RankArgs) -> Result<(), Failure> {
    let Loaded { mut analysis, last_run } = args.input.load()?;
    let result = args.view.show(&mut analysis, last_run.as_deref());
    // The process ends here, which frees a large spectrum faster than dropping it would.
    std::mem::forget(analysis);
    result
}

impl ViewArgs {
    pub(super) fn is_table(&self) -> bool {
        matches!(self.format, Format::Table)
    }

    /// `run` is the way to the project if the analysis is of a `suspectra run`. A green suite is then a result.
    pub(super) fn show(&self, analysis: &mut Analysis, run: Option<&Path>) -> Result<(), Failure> {
        analysis.choose(|choices| choices.settings.show_hidden |= self.all)?;
        output::tell(analysis.views().unknown_problem().as_slice());
        let top = if self.all { usize::MAX } else { self.top };
        let green = run.and_then(|_| green(analysis));
        match self.format {
            Format::Json => json::print(analysis, top, self.import_summary, green.is_some())?,
            Format::Table if self.import_summary => imports::tell(analysis.import_summary()),
            _ => {}
        }
        match green {
            Some(_) => output::tell(&without_obstacle(analysis)),
            None => require_ranking(analysis)?,
        }
        let export = |format| super::report::print(analysis, format, top);
        match (self.format, green) {
            (Format::Table, Some(good_news)) => output::print(|out| writeln!(out, "{good_news}")),
            (Format::Table, None) => table::print(analysis, top),
            (Format::Json, _) => Ok(()),
            (Format::Lines, _) => lines::print(analysis, top, run.unwrap_or(Path::new(""))),
            (Format::Csv, _) => export(ExportFormat::Csv),
            (Format::Markdown, _) => export(ExportFormat::Markdown),
            (Format::Sarif, _) => export(ExportFormat::Sarif),
        }
    }
}

/// What to say if all that keeps a run from a ranking is that nothing fails.
fn green(analysis: &Analysis) -> Option<String> {
    let (spectrum, oracle) = (analysis.spectrum(), analysis.evidence().trials.oracle);
    let tests: Totals = spectrum.tests.iter().map(|test| test.outcome).collect();
    let only_flaky = spectrum.tests.iter().any(|test| test.rerun.is_some()) && tests.failed == 0;
    match analysis.ranking().err()?.code {
        "no-violated-group" => Some(format!(
            "No group is violated: {} checked.",
            count(analysis.evidence().counts.passed as usize, "group")
        )),
        "no-failing-test" | "no-outcomes" if oracle == Oracle::Tests && only_flaky => Some(format!(
            "No test fails every time ({} passed), so there is nothing to rank.",
            number(tests.passed.into())
        )),
        "no-failing-test" => {
            let all = count(tests.passed as usize, "test");
            Some(format!("No test fails: {all} {}.", agree(tests.passed as usize, "passes", "pass")))
        }
        _ => None,
    }
}

pub(super) fn without_obstacle(analysis: &Analysis) -> Vec<Diagnostic> {
    let mut diagnostics = analysis.diagnostics();
    diagnostics.retain(|diagnostic| analysis.ranking().err().as_ref() != Some(diagnostic));
    diagnostics
}

/// Prints the diagnostics, and fails if they leave no ranking.
pub(super) fn require_ranking(analysis: &Analysis) -> Result<(), Failure> {
    output::tell(&analysis.diagnostics());
    analysis.ranking().map(|_| ()).map_err(|_| Failure::Reported)
}
