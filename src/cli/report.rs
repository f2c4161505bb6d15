//! `suspectra report`.

use std::path::{Path, PathBuf};

use super::Failure;
use super::input::InputArgs;
use super::output::{self, plain};
use crate::document::{ExportFormat, ExportOptions, ExportPreview};
use crate::paths;
use crate::words::count;
use crate::{Analysis, Diagnostic, Severity};

/// Empty in a build that had no `dist/suspectra.html`.
const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/page.html"));

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  suspectra report -o report.html             the last run of this project
  suspectra report coverage.json junit.xml src -o report.html
  suspectra report . -o analysis.json --no-source
  suspectra report report.html -o ranking.sarif
  suspectra report . --format markdown >> \"$GITHUB_STEP_SUMMARY\"

HTML, JSON and links open again as a PATH. Home folders, secrets and source that is not the project's own are \
always left out.")]
pub(super) struct ReportArgs {
    /// The file to write: .html, .json, .csv, .md or .sarif [default: stdout]
    #[arg(short, long, value_name = "FILE", required_unless_present = "format")]
    output: Option<PathBuf>,
    /// What to write [default: by the file's extension]
    #[arg(long, value_enum)]
    format: Option<ExportFormat>,
    /// A heading for the report
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// How many entries to list [default: all in CSV, 20 in HTML, 10 in Markdown and SARIF]
    #[arg(long, value_name = "N")]
    top: Option<u32>,
    /// Leave out source code
    #[arg(long)]
    no_source: bool,
    /// Leave out failure messages and stack traces
    #[arg(long)]
    no_messages: bool,
    /// Leave out notes
    #[arg(long)]
    no_notes: bool,
    #[command(flatten)]
    input: InputArgs,
}

pub(super) fn run(args: ReportArgs) -> Result<(), Failure> {
    let path = args.output.as_deref().filter(|path| *path != Path::new("-"));
    let format = args.format.map_or_else(|| format_of(path.unwrap_or(Path::new("-"))), Ok)?;
    let mut analysis = args.input.load()?.analysis;
    path.map_or(Ok(()), |path| spare_inputs(&analysis, path))?;
    require_content(&analysis, format)?;
    let options = ExportOptions {
        without_source: args.no_source,
        without_messages: args.no_messages,
        without_notes: args.no_notes,
        top: args.top,
        view: with_title(analysis.take_saved_view(), args.title),
        ..options_for(format)
    };
    write(&analysis, format, &options, path)
}

/// Refuses a file name that says no format, before any long work.
pub(super) fn check_path(path: &Path) -> Result<(), Failure> {
    format_of(path).map(drop)
}

/// Writes an analysis, with or without a ranking, in the format that the file's name says.
pub(super) fn save(analysis: &Analysis, path: &Path) -> Result<(), Failure> {
    let format = format_of(path)?;
    write(analysis, format, &options_for(format), Some(path))
}

/// Prints the first `top` entries of the ranking.
pub(super) fn print(analysis: &Analysis, format: ExportFormat, top: usize) -> Result<(), Failure> {
    let top = Some(top.try_into().unwrap_or(u32::MAX));
    write(analysis, format, &ExportOptions { top, ..options_for(format) }, None)
}

fn format_of(path: &Path) -> Result<ExportFormat, Failure> {
    let name = path.to_string_lossy();
    Ok(match paths::extension(&name).as_str() {
        "html" | "htm" => ExportFormat::Html,
        "sarif" => ExportFormat::Sarif,
        "json" if name.ends_with(".sarif.json") => ExportFormat::Sarif,
        "json" => ExportFormat::Json,
        "csv" => ExportFormat::Csv,
        "md" | "markdown" => ExportFormat::Markdown,
        _ => {
            let hint = "End it in .html, .json, .csv, .md or .sarif.";
            let problem = Diagnostic::error("unknown-extension", "the name does not say what to write", hint);
            return Err(Failure::Usage(problem.in_file(&name)));
        }
    })
}

pub(super) fn options_for(format: ExportFormat) -> ExportOptions {
    let (home, here) = (std::env::home_dir(), std::env::current_dir().ok());
    // Code scanning needs paths from the checkout. Elsewhere they are cut only to leave a home folder.
    let is_at_home = |here: &PathBuf| home.as_ref().is_some_and(|home| here.starts_with(home));
    let project = here.filter(|here| format == ExportFormat::Sarif || is_at_home(here));
    let text = |path: PathBuf| path.to_string_lossy().into_owned();
    ExportOptions {
        page: (format == ExportFormat::Html && !PAGE.is_empty()).then(|| PAGE.into()),
        home_folder: home.map(text),
        project_folder: project.map(text),
        environment: std::env::vars_os()
            .map(|(name, value)| (text(name.into()), text(value.into())))
            .collect(),
        ..ExportOptions::default()
    }
}

fn with_title(view: Option<String>, title: Option<String>) -> Option<String> {
    let Some(title) = title else { return view };
    let mut members: serde_json::Map<_, _> =
        view.and_then(|view| serde_json::from_str(&view).ok()).unwrap_or_default();
    members.insert("title".into(), title.into());
    Some(serde_json::Value::from(members).to_string())
}

/// An earlier report may be replaced, but not what a test tool wrote.
fn spare_inputs(analysis: &Analysis, path: &Path) -> Result<(), Failure> {
    let Ok(target) = path.canonicalize() else { return Ok(()) };
    let inputs = analysis.import_summary().inputs.iter();
    let mut originals =
        inputs.filter(|input| input.format.is_some_and(|it| it != crate::import::saved::FORMAT.name));
    match originals.find(|input| Path::new(&input.path).canonicalize().is_ok_and(|it| it == target)) {
        Some(input) => {
            let problem = "this is one of the inputs, and would be overwritten";
            let problem = Diagnostic::error("output-is-input", problem, "Choose another name.");
            Err(Failure::Usage(problem.in_file(&input.path)))
        }
        None => Ok(()),
    }
}

/// Prints the diagnostics, and fails if there is nothing to write. A run in which nothing fails is worth
/// a report, so that a CI job can write one every time; any coverage is worth saving.
pub(super) fn require_content(analysis: &Analysis, format: ExportFormat) -> Result<(), Failure> {
    let (obstacle, mut diagnostics) = (analysis.ranking().err(), analysis.diagnostics());
    let saves_all = matches!(format, ExportFormat::Html | ExportFormat::Json | ExportFormat::Link);
    let is_harmless = |obstacle: &Diagnostic| match obstacle.code {
        "no-failing-test" | "no-violated-group" => true,
        "no-outcomes" | "failing-tests-cover-nothing" | "incomplete-results" => saves_all,
        _ => false,
    };
    let may_write = obstacle.as_ref().is_none_or(is_harmless);
    let harmless = diagnostics.iter_mut().filter(|it| may_write && Some(&**it) == obstacle.as_ref());
    harmless.for_each(|obstacle| obstacle.severity = Severity::Note);
    output::tell(&diagnostics);
    if may_write { Ok(()) } else { Err(Failure::Reported) }
}

fn write(
    analysis: &Analysis,
    format: ExportFormat,
    options: &ExportOptions,
    path: Option<&Path>,
) -> Result<(), Failure> {
    let text = analysis.export(format, options)?;
    let ending = if text.ends_with('\n') { "" } else { "\n" };
    match path {
        Some(path) => {
            output::write_file(path, |out| write!(out, "{text}{ending}"))?;
            let size = indicatif::DecimalBytes(text.len() as u64);
            let holds = match format {
                ExportFormat::Html | ExportFormat::Json | ExportFormat::Link => {
                    contents(&analysis.preview_export(options)?)
                }
                ExportFormat::Markdown => {
                    "the top of the ranking with its code, and the failures' messages".into()
                }
                ExportFormat::Csv | ExportFormat::Sarif => "the ranking's places and scores".into(),
            };
            output::say(&format!("Wrote {} ({size}): {holds}.", plain(&path.to_string_lossy())));
        }
        None => output::print(|out| write!(out, "{text}{ending}"))?,
    }
    if format == ExportFormat::Html && PAGE.is_empty() {
        output::say(
            "This build has no page, so the report is static; drop it on any copy of the page to explore it.",
        );
    }
    Ok(())
}

fn contents(preview: &ExportPreview) -> String {
    let some = |amount: u32, noun: &str| count(amount as usize, noun);
    let source = match preview.source_files {
        0 => "no source".into(),
        files => format!("the source of {}", some(files, "file")),
    };
    let mut text = format!(
        "the names and coverage of {}, {source}, and {} with traces",
        some(preview.tests, "test"),
        some(preview.messages, "failure")
    );
    if preview.secrets > 0 {
        text += &format!("; {} masked", some(preview.secrets, "secret"));
    }
    if preview.foreign_sources > 0 {
        text += &format!(
            "; no source of {} from outside the project or ignored by git",
            some(preview.foreign_sources, "file")
        );
    }
    text
}
