//! What a study gives: findings in words, tables and plots. The command line and the page draw the same one.

use serde::{Deserialize, Serialize};

use super::Plot;
use crate::words::number;

/// The result of a study.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Report {
    /// What was studied.
    pub title: String,
    /// How many cases were judged.
    pub cases: u32,
    /// What the figures say, as sentences.
    pub findings: Vec<String>,
    /// The figures.
    pub tables: Vec<Table>,
    /// The plots.
    pub plots: Vec<Plot>,
    /// The cases that could not be judged.
    pub left_out: Vec<LeftOut>,
}

/// A case that a study could not use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOut {
    /// Its path.
    pub case: String,
    /// Why.
    pub reason: String,
}

/// A table of a report.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Table {
    /// A name that is safe for a file.
    pub id: String,
    /// What it shows.
    pub title: String,
    /// How to read it. It may be empty.
    pub note: String,
    /// Whether it has a row for each case, and so is meant for export more than for reading.
    pub is_details: bool,
    /// The titles of the columns.
    pub columns: Vec<String>,
    /// The rows.
    pub rows: Vec<Vec<Cell>>,
}

/// A text or a number in a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cell {
    /// What people see.
    pub text: String,
    /// The number before rounding. A percentage is given out of 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<f64>,
}

impl<Text: Into<String>> From<Text> for Cell {
    fn from(text: Text) -> Self {
        Self { text: text.into(), value: None }
    }
}

impl Cell {
    /// A number, or a dash if there is none to give.
    pub(crate) fn number(value: f64, decimals: usize) -> Self {
        Self::finite(value, format!("{value:.decimals$}"))
    }

    /// A share from 0 to 1, as a percentage.
    pub(crate) fn percent(share: f64) -> Self {
        Self::finite(100.0 * share, format!("{:.2}%", 100.0 * share))
    }

    pub(crate) fn count(count: usize) -> Self {
        Self::finite(count as f64, number(count as u64))
    }

    fn finite(value: f64, text: String) -> Self {
        if value.is_finite() { Self { text, value: Some(value) } } else { "–".into() }
    }

    fn as_csv(&self) -> String {
        match self.value {
            // Whole numbers print several times faster.
            Some(value) if value == f64::from(value as u32) => (value as u32).to_string(),
            Some(value) => value.to_string(),
            None => inert(&self.text),
        }
    }
}

/// A spreadsheet would run text that starts like a formula, so such text gets an apostrophe.
fn inert(text: &str) -> String {
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    [if is_formula { "'" } else { "" }, text].concat()
}

impl Table {
    pub(crate) fn new(id: &str, title: impl Into<String>, columns: &[impl AsRef<str>]) -> Self {
        Self {
            id: file_name(id),
            title: title.into(),
            note: String::new(),
            is_details: false,
            columns: columns.iter().map(|column| column.as_ref().into()).collect(),
            rows: Vec::new(),
        }
    }

    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub(crate) fn details(self) -> Self {
        Self { is_details: true, ..self }
    }

    pub(crate) fn push(&mut self, row: Vec<Cell>) {
        self.rows.push(row);
    }

    /// The table as CSV, with numbers in full.
    pub fn csv(&self) -> String {
        csv_text(&self.columns, &self.rows)
    }
}

pub(crate) fn csv_text(columns: &[impl AsRef<str>], rows: impl IntoIterator<Item: AsRef<[Cell]>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Writing text to memory cannot fail.
    _ = writer.write_record(columns.iter().map(|column| inert(column.as_ref())));
    rows.into_iter().for_each(|row| _ = writer.write_record(row.as_ref().iter().map(Cell::as_csv)));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// Ids can hold the names of users' folders and relations, and become the names of files.
pub(super) fn file_name(id: &str) -> String {
    id.chars().take(60).map(|c| if c.is_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect()
}
