//! The forms that an analysis leaves in.

mod csv;
pub(super) mod digest;
mod html;
mod markdown;
mod report;
mod sarif;

use serde::{Deserialize, Serialize};

use self::digest::Digest;
use super::snapshot::Snapshot;
use crate::Diagnostic;
use crate::import::saved::link::{self, pack_link};
use crate::stages::Stages;

/// A form to export in. The first three open again as inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// The whole analysis as one offline page
    Html,
    /// The whole analysis as data
    Json,
    /// A small analysis, to put after the page's address
    Link,
    /// The ranking, for a spreadsheet
    Csv,
    /// The top of the ranking, for a pull request or a job summary
    Markdown,
    /// The top of the ranking, for code scanning and editors
    Sarif,
}

/// What to put in an export. Home folders, secrets and source that is not the project's own are always
/// taken out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct ExportOptions {
    /// Leaves out source code.
    pub without_source: bool,
    /// Leaves out failure messages and traces.
    pub without_messages: bool,
    /// Leaves out notes.
    pub without_notes: bool,
    /// How many entries to list. By default CSV has all, HTML 20, and Markdown and SARIF 10.
    pub top: Option<u32>,
    /// The page's view as JSON. Its `title` heads a report.
    pub view: Option<String>,
    /// The built page. Without it, HTML is a report with no script, which still holds all the data.
    pub page: Option<String>,
    /// A home folder to take out, besides those in the usual places.
    pub home_folder: Option<String>,
    /// Paths below this folder are given from it.
    pub project_folder: Option<String>,
    /// Environment variables. The values of those with names such as `API_TOKEN` are masked.
    pub environment: Vec<(String, String)>,
}

/// No analysis with more covered lines, summed over its tests, packs small enough for a link.
const MOST_LINKED_CELLS: u64 = 5_000_000;

/// The analysis, or its ranking, as the text of a file. It need not have a ranking.
pub(crate) fn export(
    stages: &Stages,
    format: ExportFormat,
    options: &ExportOptions,
) -> Result<String, Diagnostic> {
    if format == ExportFormat::Link && covered_cells(stages) > MOST_LINKED_CELLS {
        return Err(link::too_large());
    }
    let snapshot = Snapshot::new(stages, options)?;
    let whole = || snapshot.open_whole();
    let top = |default| options.top.unwrap_or(default) as usize;
    Ok(match format {
        ExportFormat::Html => {
            let report = report::html(&Digest::new(&whole(), snapshot.title(), top(20)));
            html::assemble(options.page.as_deref(), snapshot.title(), &report, &snapshot.json()?)?
        }
        ExportFormat::Json => snapshot.json()?,
        ExportFormat::Link => format!("{}{}", link::ROUTE, pack_link(&snapshot.json()?)?),
        ExportFormat::Csv => csv::write(&whole(), top(u32::MAX)),
        ExportFormat::Markdown => markdown::write(&Digest::new(&whole(), snapshot.title(), top(10))),
        ExportFormat::Sarif => sarif::write(&whole(), top(10)),
    })
}

/// The lines that each test ran, summed. Saving takes time in proportion to it.
pub(crate) fn covered_cells(stages: &Stages) -> u64 {
    stages.imported().tests.iter().flat_map(|test| &test.coverage).map(|row| row.len()).sum()
}
