//! The ranking as CSV.

use crate::Analysis;
use crate::evaluate::{Cell, Table};
use crate::rank::Entry;

const COLUMNS: [&str; 11] =
    ["rank", "element", "file", "line", "function", "score", "probability", "ef", "ep", "nf", "np"];

pub(super) fn write(analysis: &Analysis, top: usize) -> String {
    let mut table = Table::new("ranking", "Ranking", &COLUMNS);
    analysis.entries(0, top).unwrap_or_default().into_iter().for_each(|entry| table.push(row(entry)));
    table.csv()
}

fn row(entry: Entry) -> Vec<Cell> {
    let number = |value: Option<f64>| Cell { text: String::new(), value };
    let whole = |value: u32| number(Some(value.into()));
    // The file may be printed to a terminal, which would obey control characters.
    let text = |text: Option<String>| Cell::from(text.unwrap_or_default().replace(char::is_control, " "));
    // An infinite score is held as the largest number, which has 309 digits.
    let score = entry.score.clamp(-1e15, 1e15);
    vec![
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
