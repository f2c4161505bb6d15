//! `tests.csv`: `name,outcome,runtime,stacktrace`, unquoted although names and traces hold commas.

use std::io::Read;

use crate::Diagnostic;
use crate::import::formats::{Format, Reader};
use crate::import::part::Record;
use crate::import::read::{Lines, malformed};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink};
use crate::spectrum::Outcome;

pub(crate) const FORMAT: Format = Format {
    name: "GZoltar tests",
    holds: "names of a matrix's rows, with runtimes and traces",
    detect,
    reader: Reader::Text(read),
};

const HEADERS: [&str; 2] = ["name,outcome", "name,outcome,runtime,stacktrace"];

/// Anything that GZoltar would not write, such as a quoted name, is left to the results CSV.
fn detect(head: &Head) -> bool {
    let mut lines = head.text().lines();
    let has_header = lines.next().is_some_and(|line| HEADERS.contains(&line));
    let mut rows: Vec<&str> = lines.filter(|line| has_header && !line.is_empty()).collect();
    if !head.is_whole() && rows.len() > 1 {
        rows.pop();
    }
    has_header && rows.iter().all(|row| !row.starts_with('"') && split(row).is_some())
}

/// A row's name and outcome, and what follows them.
fn split(row: &str) -> Option<(&str, Outcome, &str)> {
    row.match_indices(',').find_map(|(at, _)| {
        let (word, rest) = row[at + 1..].split_once(',').unwrap_or((&row[at + 1..], ""));
        match word {
            "PASS" => Some((&row[..at], Outcome::Passed, rest)),
            "FAIL" => Some((&row[..at], Outcome::Failed, rest)),
            _ => None,
        }
    })
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    Lines::each_text(input, |line| {
        if line.trim().is_empty() || HEADERS.contains(&line) {
            return Ok(());
        }
        let (name, outcome, rest) = split(line).ok_or_else(|| malformed("this row has no PASS or FAIL"))?;
        let (nanoseconds, trace) = rest.split_once(',').unwrap_or((rest, ""));
        let runtime = nanoseconds.parse::<u64>().ok().map(|nanoseconds| nanoseconds as f64 / 1e9);
        let record = Record { runtime, ..Record::result(TestName::new(name), outcome) };
        sink.record(record.with_failure("", &unfold(trace)))
    })?;
    Ok(())
}

/// GZoltar puts a trace on one line. This gives each frame a line again.
fn unfold(trace: &str) -> String {
    let mut pieces = trace.split(" at ");
    let mut unfolded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_frame = piece.split_once('(').is_some_and(|(method, _)| !method.contains(' '));
        unfolded.push_str(if is_frame { "\n\tat " } else { " at " });
        unfolded.push_str(piece);
    }
    unfolded
}
