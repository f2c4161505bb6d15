//! The account of an import, on stderr.

use std::io;

use crate::cli::output::{self, plain};
use crate::import::{ImportSummary, InputStatus};

pub fn tell(summary: &ImportSummary) {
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
