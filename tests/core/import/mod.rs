//! Reading files and joining them.

mod containers;
mod failures;
mod foreign;
mod formats;
mod hard_inputs;
mod identity;
mod join;
mod journal;
mod paths;
mod properties;
#[cfg(feature = "schema")]
mod published;
mod samples;
mod sheets;
mod throws;

use suspectra::Analysis;

use crate::support::counts_by_name;

/// Results for the tests that [`lcov`] files usually name.
const RESULTS: &str = "test,outcome\nbad,failed\ngood,passed\n";

/// A tracefile's record for one test and file, from `(line, count)` pairs.
fn lcov(test: &str, path: &str, lines: &[(u32, u32)]) -> String {
    let lines: String = lines.iter().map(|(line, count)| format!("DA:{line},{count}\n")).collect();
    format!("TN:{test}\nSF:{path}\n{lines}end_of_record\n")
}

/// Every element as `name=ef,ep`, in order of name.
fn counts(analysis: &Analysis) -> String {
    let cells: Vec<String> =
        counts_by_name(analysis).iter().map(|(name, [ef, ep])| format!("{name}={ef},{ep}")).collect();
    cells.join(" ")
}

/// Every test as `name=Outcome`, in order of name.
fn outcomes(analysis: &Analysis) -> Vec<String> {
    let mut tests: Vec<String> =
        analysis.spectrum().tests.iter().map(|test| format!("{}={:?}", test.name, test.outcome)).collect();
    tests.sort();
    tests
}

fn refusal(analysis: &Analysis) -> suspectra::Diagnostic {
    analysis.ranking().expect_err("there should be no ranking")
}

fn changed_lines(analysis: &Analysis) -> Vec<u32> {
    let program = &analysis.spectrum().program;
    program.changed().iter().map(|id| program.elements[id as usize].line).collect()
}
