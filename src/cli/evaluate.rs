//! `suspectra evaluate`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser};
use console::style;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use walkdir::WalkDir;

use super::Failure;
use super::output::{self, plain};
use super::settings::formula_help;
use crate::evaluate::{CaseFiles, Report, Runner, STUDIES, StudyOptions, Table, Ties, find_cases};
use crate::import::{Origin, skips_folder};
use crate::rank::Level;
use crate::spectrum::Oracle;
use crate::words::count;
use crate::{Analysis, Diagnostic};

#[derive(clap::Args)]
#[command(after_help = "\
A case is an archive or a folder with coverage, outcomes and a faults.txt that lists the faulty lines, or a \
Coverage JSON with \"faults\". Cases in one folder are reported together as a set.

Examples:
  suspectra evaluate cases
  suspectra evaluate cases --formula ochiai --formula 'ef^3 / (ep + nf)' --ties worst
  suspectra evaluate cases -o results")]
pub(super) struct EvaluateArgs {
    /// Cases, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The experiment to run
    #[arg(long, value_name = "NAME", default_value = STUDIES[0].name, value_parser = study_names())]
    study: String,
    /// A technique to judge, as for `rank` (repeatable) [default: the study's own]
    #[arg(long, value_name = "NAME", long_help = formula_help(), allow_hyphen_values = true)]
    formula: Vec<String>,
    /// How tied lines are read [default: the study's own; expected for compare]
    #[arg(long)]
    ties: Option<Ties>,
    /// What to rank
    #[arg(long, default_value = "line")]
    level: Level,
    /// What says that a run went wrong [default: groups where a case has any, else tests]
    #[arg(long)]
    oracle: Option<Oracle>,
    /// The seed, for studies that draw at random
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u32,
    /// How often such studies repeat each case
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1000))]
    repetitions: Option<u32>,
    /// How to print the result
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,
    /// Also write each table as CSV and each plot as SVG into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Findings and summary tables
    Table,
    /// The whole report
    Json,
    /// The figures of each case
    Csv,
}

fn study_names() -> PossibleValuesParser {
    STUDIES.iter().map(|kind| PossibleValue::new(kind.name).help(kind.about)).into()
}

pub(super) fn run(args: EvaluateArgs) -> Result<(), Failure> {
    let EvaluateArgs { paths, study, formula, ties, level, oracle, seed, repetitions, format, output } = args;
    let options = StudyOptions { study, formulas: formula, ties, level, oracle, seed, repetitions };
    let mut runner = Runner::new(&options).map_err(Failure::Usage)?;
    add_cases(&mut runner, &list(&paths, output.as_deref())?);
    let report = runner.report();
    let warnings = report.left_out.iter().map(|it| {
        Diagnostic::warning("case-left-out", format!("{} is left out: {}", it.case, it.reason), "")
    });
    output::tell(&warnings.collect::<Vec<_>>());
    if report.cases == 0 {
        let hint = "Give cases whose faults are known: see `suspectra evaluate --help`.";
        return Err(Diagnostic::error("no-cases", "There is no case to judge.", hint).into());
    }
    if let Some(folder) = output {
        write_files(&report, &folder)?;
    }
    let details = report.tables.iter().find(|table| table.is_details).or(report.tables.first());
    match format {
        Format::Table => output::print(|out| write_report(out, &report)),
        Format::Json => output::print_json(&report),
        Format::Csv => {
            output::print(|out| out.write_all(details.map(Table::csv).unwrap_or_default().as_bytes()))
        }
    }
}

/// Every file at or below the paths, each once. The results of an earlier run are no case.
fn list(paths: &[PathBuf], results: Option<&Path>) -> Result<Vec<PathBuf>, Diagnostic> {
    let results = results.and_then(|folder| folder.canonicalize().ok());
    let mut files = Vec::new();
    for path in paths {
        let is_skipped = |entry: &walkdir::DirEntry| {
            let inside = entry.path().strip_prefix(path).unwrap_or(entry.path()).to_string_lossy();
            let is_subfolder = entry.depth() > 0 && entry.file_type().is_dir();
            is_subfolder && (skips_folder(&inside) || entry.path().canonicalize().ok() == results)
        };
        for entry in WalkDir::new(path).follow_links(true).into_iter().filter_entry(|it| !is_skipped(it)) {
            let entry = entry.map_err(|error| {
                let name = error.path().unwrap_or(path).to_string_lossy().into_owned();
                Diagnostic::from(io::Error::from(error)).in_file(&name)
            })?;
            files.extend(entry.file_type().is_file().then(|| entry.into_path()));
        }
    }
    files.sort();
    files.dedup();
    Ok(files)
}

fn add_cases(runner: &mut Runner, files: &[PathBuf]) {
    let names: Vec<String> = files.iter().map(|path| path.to_string_lossy().replace('\\', "/")).collect();
    let load = |case: &CaseFiles| {
        let mut analysis = Analysis::new();
        for &index in &case.files {
            let name = &names[index as usize];
            let origin = if *name == case.path { Origin::Named } else { Origin::Found };
            match File::open(&files[index as usize]) {
                Ok(file) => analysis.add(name, origin, file),
                Err(error) => analysis.change_inputs(|inputs| inputs.refuse(name, error.into())),
            }
        }
        analysis
    };
    let cases = find_cases(&names);
    let style = ProgressStyle::with_template("Judging {bar:30} {pos}/{len} {wide_msg}");
    let bar = ProgressBar::new(cases.len() as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    for batch in cases.chunks(rayon::current_num_threads().min(8)) {
        for (case, analysis) in batch.iter().zip(batch.par_iter().map(load).collect::<Vec<_>>()) {
            bar.set_message(plain(&case.path).into_owned());
            runner.add(&case.path, analysis);
            bar.inc(1);
        }
    }
    bar.finish_and_clear();
}

fn write_files(report: &Report, folder: &Path) -> Result<(), Diagnostic> {
    // If this fails, so does the first write, which says why.
    _ = std::fs::create_dir_all(folder);
    let tables = report.tables.iter().map(|table| (format!("{}.csv", table.id), table.csv()));
    let plots = report.plots.iter().map(|plot| (format!("{}.svg", plot.id), plot.svg.clone()));
    for (name, text) in tables.chain(plots) {
        output::write_file(&folder.join(name), |out| out.write_all(text.as_bytes()))?;
    }
    let (tables, plots) = (count(report.tables.len(), "table"), count(report.plots.len(), "plot"));
    output::say(&format!("Wrote {tables} and {plots} to {}.", plain(&folder.to_string_lossy())));
    Ok(())
}

fn write_report(out: &mut dyn Write, report: &Report) -> io::Result<()> {
    let left_out = match report.left_out.len() {
        0 => String::new(),
        cases => format!(", and {cases} left out"),
    };
    writeln!(
        out,
        "{}: {}{left_out}\n",
        style(plain(&report.title)).bold(),
        count(report.cases as usize, "case")
    )?;
    report.findings.iter().try_for_each(|finding| writeln!(out, "{}", plain(finding)))?;
    for table in report.tables.iter().filter(|table| !table.is_details) {
        writeln!(out, "\n{}", style(plain(&table.title)).bold())?;
        let title = |(column, title): (usize, &String)| {
            let is_numeric =
                table.rows.iter().any(|row| row.get(column).is_some_and(|it| it.value.is_some()));
            format!("{}{title}", if is_numeric { ">" } else { "" })
        };
        let titles: Vec<String> = table.columns.iter().enumerate().map(title).collect();
        let texts = |row: &Vec<crate::evaluate::Cell>| row.iter().map(|cell| cell.text.clone()).collect();
        let rows: Vec<Vec<String>> = table.rows.iter().map(texts).collect();
        output::table(out, &titles.iter().map(String::as_str).collect::<Vec<_>>(), &rows)?;
        if !table.note.is_empty() {
            writeln!(out, "{}", style(plain(&table.note)).dim())?;
        }
    }
    Ok(())
}
