//! The results CSV: `test,outcome`, and optionally a column that names each test's coverage.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::outcome::require_outcome;
use crate::import::part::Record;
use crate::import::read::{Cells, Sheet, malformed};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink, repeats};

pub(super) const FORMAT: Format = Format {
    name: "Results CSV",
    holds: "results, and which coverage file is whose",
    detect: |head| Sheet::find(head, is_header).is_some(),
    reader: Reader::Text(read),
};

pub(super) const TEST: &[&str] =
    &["test", "testname", "testcase", "tests", "name", "testid", "nodeid", "case"];
pub(super) const OUTCOME: &[&str] = &[
    "outcome",
    "testoutcome",
    "result",
    "testresult",
    "status",
    "verdict",
    "passfail",
    "pf",
    "outcomes",
    "results",
];
const SUITE: &[&str] = &["classname", "class", "suite", "binary", "package"];
const MESSAGE: &[&str] = &["message", "failure", "error"];
const TRACE: &[&str] = &["trace", "stacktrace"];
const RUNTIME: &[&str] = &["runtime", "time", "duration", "seconds"];

const ATTEMPT: &[&str] = &["attempt", "retry", "try", "rerun"];

fn is_header(cells: &Cells) -> bool {
    cells.column(TEST).is_some() && cells.column(OUTCOME).is_some()
}

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let sheet = Sheet::find(head, is_header).ok_or_else(|| super::unknown(head))?;
    let (mut is_surely_results, mut has_attempts) = (true, false);
    let start = |header: &Cells| {
        is_surely_results = header.titles().iter().any(|title| title.contains("test") || title == "outcome");
        has_attempts = header.column(ATTEMPT).is_some();
        let known = [TEST, OUTCOME, SUITE, MESSAGE, TRACE, RUNTIME].map(|titles| header.column(titles));
        // Any other column may name the coverage; the join sees which one does.
        let others =
            header.titles().into_iter().enumerate().filter(|(column, _)| !known.contains(&Some(*column)));
        Ok((known, others.take(32).collect::<Vec<_>>()))
    };
    let read = sheet.read(input, start, |([test, outcome, suite, message, trace, runtime], others), row| {
        let (name, word) = (row.name(*test)?, row.get(*outcome));
        if name.is_empty() {
            return if word.is_empty() {
                Ok(())
            } else {
                Err(malformed("this row has an outcome but no test"))
            };
        }
        let record = Record {
            runtime: row.get(*runtime).replace(',', ".").parse().ok().filter(|time: &f64| time.is_finite()),
            pointers: others.iter().map(|(column, _)| row.get(*column).into_owned()).collect(),
            ..Record::result(TestName::in_suite(row.name(*suite)?, name), require_outcome(&word)?)
        };
        sink.record(record.with_failure(&row.get(*message), &row.get(*trace)))
    });
    // A project's own data may well have the columns name and status.
    let (_, others) = read.map_err(|error| if is_surely_results { error } else { super::foreign(error) })?;
    sink.part.may_be_other_data = !is_surely_results;
    if has_attempts {
        repeats::keep_last_attempts(&mut sink.part.records);
    } else {
        repeats::number_conflicts(&mut sink.part.records);
    }
    sink.part.pointer_titles = others.into_iter().map(|(_, title)| title).collect();
    Ok(())
}
