//! What a study gives: findings in words, tables and plots. The command line and the page draw the same one.

use serde::{Deserialize, Serialize};

use super::Plot;
use crate::cells::{Cell, csv_text};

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

/// Ids can hold the names of users' folders and relations, and become the names of files.
pub(super) fn file_name(id: &str) -> String {
    id.chars().take(60).map(|c| if c.is_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect()
}
