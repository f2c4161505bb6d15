//! The ranking as CSV.

use crate::cells::{Cell, csv_text};
use crate::choices::MarkKind;
use crate::rank::{Entry, mark_in_effect};
use crate::stages::Stages;

const COLUMNS: [&str; 12] =
    ["rank", "element", "file", "line", "function", "score", "probability", "ef", "ep", "nf", "np", "mark"];

pub(super) fn write(stages: &Stages, top: usize) -> String {
    let rows = stages.ranking().into_iter().flat_map(|ranking| {
        let row = |&id: &u32| row(ranking.entry(stages.evidence(), id), mark_in_effect(ranking.scores(), id));
        ranking.order().iter().take(top).map(row)
    });
    csv_text(&COLUMNS, rows)
}

fn row(entry: Entry, mark: Option<MarkKind>) -> [Cell; COLUMNS.len()] {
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
        text(mark.map(|kind| kind.name().into())),
    ]
}
