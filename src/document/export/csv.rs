//! The ranking as CSV.

use crate::cells::{Cell, csv_text};
use crate::rank::Entry;
use crate::stages::Stages;

const COLUMNS: [&str; 11] =
    ["rank", "element", "file", "line", "function", "score", "probability", "ef", "ep", "nf", "np"];

pub(super) fn write(stages: &Stages, top: usize) -> String {
    let entries = stages
        .ranking()
        .into_iter()
        .flat_map(|ranking| ranking.order().iter().take(top).map(|&id| ranking.entry(stages.evidence(), id)));
    csv_text(&COLUMNS, entries.map(row))
}

fn row(entry: Entry) -> [Cell; COLUMNS.len()] {
    let number = |value: Option<f64>| Cell { text: String::new(), value };
    let whole = |value: u32| number(Some(value.into()));
    // The file may be printed to a terminal, which would obey control characters.
    let text = |text: Option<String>| Cell::from(text.unwrap_or_default().replace(char::is_control, " "));
    // An infinite score is held as the largest number, which has 309 digits.
    let score = entry.score.clamp(-1e15, 1e15);
    [
        whole(entry.rank),
        text(Some(entry.element)),
        text(entry.file),
        number(entry.line.map(f64::from)),
        text(entry.function),
        number(Some(score)),
        number(entry.probability),
        whole(entry.ef),
        whole(entry.ep),
        whole(entry.nf),
        whole(entry.np),
    ]
}
