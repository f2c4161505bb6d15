//! Tests of ranking.

mod accuracy;
mod auto;
mod formulas;
mod orders;
mod problems;
mod signals;
mod unseen;

use proptest::collection::vec;
use proptest::prelude::*;
use suspectra::Analysis;
use suspectra::rank::Entry;

use crate::support::{analysis_of_json, coverage_json};

/// Lines 2 and 5 are faulty, each in its own function, and every test runs line 7.
const TWO_FAULTS: [&str; 8] = [
    "1110001 fail",
    "1110001 fail",
    "1010001 pass",
    "0001111 fail",
    "0001111 fail",
    "0001011 pass",
    "1011011 pass",
    "0000001 pass",
];

fn ranked_by(formula: &str, rows: &[impl AsRef<str>]) -> Analysis {
    let mut analysis = analysis_of_json(&coverage_json(rows));
    analysis.choose(|choices| choices.settings.formula = formula.into()).unwrap();
    analysis
}

fn entries(analysis: &Analysis) -> Vec<Entry> {
    analysis.entries(0, usize::MAX).unwrap()
}

/// The lines in the order of the ranking.
fn lines(analysis: &Analysis) -> Vec<u32> {
    entries(analysis).iter().map(|entry| entry.line.unwrap()).collect()
}

/// Rows over eight lines, of which the first fails and runs line 1.
fn any_rows() -> impl Strategy<Value = Vec<String>> {
    let row = |(cells, fails): (u8, bool)| format!("{cells:08b} {}", if fails { "fail" } else { "pass" });
    (128..=255u8, vec(any::<(u8, bool)>(), 0..14))
        .prop_map(move |(first, others)| [(first, true)].into_iter().chain(others).map(row).collect())
}
