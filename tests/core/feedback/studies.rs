//! The two studies, on cases small enough to work out by hand.

use serde_json::json;
use suspectra::evaluate::{Report, Runner, StudyOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of_json, coverage_json};

/// The fault is line 4.
fn study(name: &str, seed: u32, rows: &[&str]) -> Report {
    let mut json = coverage_json(rows);
    json["faults"] = json!([[3]]);
    let options =
        StudyOptions { study: name.into(), formulas: vec!["ochiai".into()], seed, ..Default::default() };
    let mut runner = Runner::new(&options).unwrap();
    runner.add("set/case-1.json", analysis_of_json(&json));
    runner.report()
}

fn values(report: &Report, table: &str, row: usize) -> Vec<f64> {
    let table = report.tables.iter().find(|it| it.id == table).unwrap();
    table.rows[row]
        .iter()
        .filter_map(|cell| cell.value)
        .map(|value| (value * 100.0).round() / 100.0)
        .collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn the_papers_measures_follow_its_equations() {
    // The first sample is the one failing test, so line 4 is read fourth. The other test then puts it first.
    let report = study("lei", 0, &["11110 fail", "11100 pass"]);
    assert_eq!(values(&report, "acc", 0), [80.0, 20.0, 20.0, 80.0, 80.0]);
    assert_eq!(values(&report, "imp-by-program", 0), [75.0, 75.0, 0.0, 0.0]);
    assert_eq!(values(&report, "imp", 0), [0.0, 0.0, 0.0, 0.0, 0.0, 100.0, 0.0]);
    // R = (0.6 / 1) / (0.2 / 1).
    assert_eq!(values(&report, "r", 0), [100.0, 0.0, 0.0]);
    assert_eq!(values(&report, "new-tests", 0), [1.0, 1.0, 100.0, 0.0, 100.0, 0.0]);
    // Three of the four lines asked for have an FP of 1 and a GFP of a half.
    assert_eq!(values(&report, "fp", 0), [37.5, 0.0, 3.0, 0.0]);
    assert_eq!(values(&report, "lines", 1), [100.0, 50.0, 50.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_seed_repeats_a_study_and_another_seed_does_not() {
    let rows = Vec::from_iter(
        (0..32).map(|nth| format!("{nth:05b} {}", if nth % 8 == 2 { "fail" } else { "pass" })),
    );
    let rows = Vec::from_iter(rows.iter().map(String::as_str));
    assert_eq!(study("lei", 1, &rows), study("lei", 1, &rows));
    assert_ne!(study("lei", 1, &rows), study("lei", 2, &rows));
}

#[wasm_bindgen_test(unsupported = test)]
fn strategies_are_judged_by_lines_read_after_each_test() {
    let report = study("next", 0, &["11110 fail", "00001 pass", "11100 pass"]);
    assert_eq!(values(&report, "lines-read", 0), [2.5, 1.0, 1.0, 1.0, 1.0, 1.0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_case_with_no_failure_is_reported() {
    for name in ["lei", "next"] {
        let report = study(name, 0, &["11110 pass"]);
        assert!(report.cases == 0 && report.left_out[0].reason.contains("No test fails"));
    }
}
