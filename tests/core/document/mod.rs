//! Saving, opening again, and exports.

mod damage;
mod exports;
mod privacy;
mod round_trip;
mod secrets;

use suspectra::Analysis;
use suspectra::document::{ExportFormat, ExportOptions};
use suspectra::rank::Entry;

use crate::support::analysis_of;

const SAVED: [ExportFormat; 3] = [ExportFormat::Json, ExportFormat::Html, ExportFormat::Link];

fn export(analysis: &Analysis, format: ExportFormat) -> String {
    analysis.export(format, &ExportOptions::default()).unwrap()
}

/// Formats are told by content, so the file has no telling name.
fn open(text: &str) -> Analysis {
    analysis_of(&[("attachment", text)])
}

fn all_entries(analysis: &Analysis) -> Vec<Entry> {
    analysis.entries(0, usize::MAX).unwrap_or_default()
}
