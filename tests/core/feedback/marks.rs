//! A person's marks.

use serde_json::json;
use suspectra::Analysis;
use suspectra::feedback::{MarkKind, MarkTarget};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{any_rows, order, with_ochiai};
use crate::support::{analysis_of_json, codes, coverage_json, for_all};

/// Ranks 1, then 2, 20, 22 and 40, then 23, which no failure runs.
fn program() -> Analysis {
    let mut json = coverage_json(&["111101 fail", "011111 pass"]);
    json["elements"] = json!(["a.c:1", "a.c:2", "a.c:20", "a.c:22", "a.c:23", "a.c:40"]);
    json["functions"] = json!([
        {"name": "Cart.add", "file": "a.c", "start": 1, "end": 9},
        {"name": "Cart.total", "file": "a.c", "start": 19, "end": 41},
    ]);
    with_ochiai(analysis_of_json(&json))
}

fn mark(analysis: &mut Analysis, place: &str, kind: Option<MarkKind>) {
    let place = MarkTarget::parse(&analysis.spectrum().program, place).unwrap();
    analysis.choose(|choices| choices.feedback.mark(place, kind)).unwrap();
}

fn order_with(marks: &[(&str, MarkKind)]) -> String {
    let mut analysis = program();
    marks.iter().for_each(|&(place, kind)| mark(&mut analysis, place, Some(kind)));
    order(&analysis)
}

#[wasm_bindgen_test(unsupported = test)]
fn each_kind_moves_its_code() {
    assert_eq!(order_with(&[]), "1 2 20 22 40 23");
    assert_eq!(order_with(&[("a.c:1", MarkKind::Fine)]), "2 20 22 40 23 1");
    assert_eq!(order_with(&[("a.c:40", MarkKind::Fault)]), "40 1 2 20 22 23");
    assert_eq!(order_with(&[("a.c:20", MarkKind::Near)]), "20 22 1 2 40 23");
    assert_eq!(order_with(&[("add", MarkKind::Fine)]), "20 22 40 23 1 2");
    assert_eq!(order_with(&[("a.c:Cart.total", MarkKind::Fault)]), "20 22 40 1 2 23");
}

#[wasm_bindgen_test(unsupported = test)]
fn the_narrower_mark_wins_whichever_came_first() {
    let marks = [("a.c:22", MarkKind::Fault), ("a.c", MarkKind::Fine)];
    assert_eq!(order_with(&marks), "22 1 2 20 40 23");
    assert_eq!(order_with(&[marks[1], marks[0]]), "22 1 2 20 40 23");
    assert_eq!(order_with(&[("a.c:22", MarkKind::Fine), ("a.c:20", MarkKind::Near)]), "20 1 2 40 23 22");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_place_that_is_not_there_is_refused_and_a_lost_mark_is_reported() {
    let mut analysis = program();
    for place in ["a.c:3", "b.c", "", "a.c:nothing"] {
        assert_eq!(MarkTarget::parse(&analysis.spectrum().program, place).unwrap_err().code, "unknown-place");
    }
    let gone = MarkTarget::File { file: "gone.c".into() };
    analysis.choose(|choices| choices.feedback.mark(gone, Some(MarkKind::Fault))).unwrap();
    assert!(codes(&analysis).contains(&"unknown-place"));
    assert_eq!(order(&analysis), "1 2 20 22 40 23");
}

#[wasm_bindgen_test(unsupported = test)]
fn probabilities_still_add_up_and_undoing_restores_them() {
    let kinds = [MarkKind::Fine, MarkKind::Near, MarkKind::Fault];
    let marks = proptest::collection::vec((1..=8u32, 0..3usize), 1..6);
    for_all(60, (any_rows(), marks), |(rows, marks)| {
        let mut analysis = analysis_of_json(&coverage_json(&rows));
        let before = analysis.entries(0, 8).unwrap();
        marks.iter().for_each(|&(line, kind)| mark(&mut analysis, &format!("a.c:{line}"), Some(kinds[kind])));
        let total: f64 = analysis.entries(0, 8).unwrap().iter().map(|entry| entry.probability.unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-9, "{total}");
        marks.iter().for_each(|(line, _)| mark(&mut analysis, &format!("a.c:{line}"), None));
        assert_eq!(analysis.entries(0, 8).unwrap(), before);
    });
}
