//! The cells of a table, and their safe form for a spreadsheet.

use serde::{Deserialize, Serialize};

use crate::words::number;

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

pub(crate) fn csv_text(columns: &[impl AsRef<str>], rows: impl IntoIterator<Item: AsRef<[Cell]>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Writing text to memory cannot fail.
    _ = writer.write_record(columns.iter().map(|column| inert(column.as_ref())));
    rows.into_iter().for_each(|row| _ = writer.write_record(row.as_ref().iter().map(Cell::as_csv)));
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}
