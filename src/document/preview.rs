//! What an export would hold, for a person to check first.

use serde::Serialize;

use super::ExportOptions;
use super::snapshot::Snapshot;
use crate::Diagnostic;
use crate::spectrum::File;
use crate::stages::Stages;

const LISTED_FILES: usize = 200;

/// What goes into a saved analysis.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ExportPreview {
    /// How many tests.
    pub tests: u32,
    /// How many executable lines.
    pub lines: u32,
    /// How many source files have their text in it.
    pub source_files: u32,
    /// The size of that text.
    pub source_bytes: f64,
    /// The first of those files, as the export names them.
    pub sources: Vec<SourceSize>,
    /// How many tests have a failure message or a trace in it.
    pub messages: u32,
    /// How many notes.
    pub notes: u32,
    /// How many marks.
    pub marks: u32,
    /// How many times a home folder was taken out.
    pub home_mentions: u32,
    /// How many secrets were masked.
    pub secrets: u32,
    /// How many files lose their source because they are not the project's own.
    pub foreign_sources: u32,
}

/// A source file in an export.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct SourceSize {
    /// Its path.
    pub path: String,
    /// The size of its text.
    pub bytes: u32,
}

/// What an export would put in a saved analysis.
pub(crate) fn preview_export(stages: &Stages, options: &ExportOptions) -> Result<ExportPreview, Diagnostic> {
    let Snapshot { spectrum, state, removed, .. } = Snapshot::new(stages, options)?;
    let size =
        |file: &File| Some(SourceSize { bytes: file.source.as_ref()?.len() as u32, path: file.path.clone() });
    let sources: Vec<SourceSize> = spectrum.program.files.iter().filter_map(size).collect();
    let messages = spectrum.tests.iter().filter(|test| test.message.is_some() || test.trace.is_some());
    Ok(ExportPreview {
        tests: spectrum.tests.len() as u32,
        lines: spectrum.program.elements.len() as u32,
        source_files: sources.len() as u32,
        source_bytes: sources.iter().fold(0.0, |total, source| total + f64::from(source.bytes)),
        sources: sources.into_iter().take(LISTED_FILES).collect(),
        messages: messages.count() as u32,
        notes: state.choices.notes.len() as u32,
        marks: state.choices.marks.len() as u32,
        home_mentions: removed.home_mentions,
        secrets: removed.secrets,
        foreign_sources: removed.foreign_sources,
    })
}
