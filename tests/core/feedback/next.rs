//! Suggestions.

use serde_json::json;
use suspectra::Analysis;
use suspectra::feedback::{Advice, NextOptions, Strategy};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{any_rows, order, run, with_ochiai};
use crate::support::{analysis_of_json, codes, coverage_json, for_all, sample};

const STRATEGIES: [Strategy; 5] =
    [Strategy::Auto, Strategy::CoverTop, Strategy::Fdg, Strategy::InfoGain, Strategy::Random];

fn advice(analysis: &Analysis, strategy: Strategy, count: u32) -> Advice {
    analysis.suggest(NextOptions { strategy, count, seed: 0 }).unwrap()
}

fn suggested(analysis: &Analysis, strategy: Strategy, count: u32) -> Vec<String> {
    advice(analysis, strategy, count).suggestions.into_iter().map(|it| it.test).collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn the_default_prefers_a_test_that_splits_the_tie_and_says_why() {
    let analysis = run(&["11110 fail", "11110 unknown", "00001 unknown", "11000 unknown"]);
    let advice = advice(&analysis, Strategy::Auto, 9);
    assert_eq!(Vec::from_iter(advice.suggestions.iter().map(|it| &*it.test)), ["t4", "t2"]);
    assert!(advice.suggestions[0].reason.contains("splits 4 leading lines"), "{advice:?}");
    assert!(advice.suggestions[0].reason.contains("a.c:1 and 1 more, but not a.c:3"), "{advice:?}");
    assert_eq!((advice.candidates, advice.write), (3, None));
}

#[wasm_bindgen_test(unsupported = test)]
fn several_suggestions_ask_different_questions() {
    let analysis = run(&["1111 fail", "1100 unknown", "1100 unknown", "1010 unknown", "1010 unknown"]);
    let halves: Vec<bool> =
        suggested(&analysis, Strategy::Auto, 2).iter().map(|name| **name < *"t4").collect();
    assert_ne!(halves[0], halves[1]);
}

#[wasm_bindgen_test(unsupported = test)]
fn each_published_strategy_follows_its_definition() {
    // Line 1 leads. The last test runs it; the one before it halves the tie of the other six.
    let analysis = run(&["1111111 fail", "0111111 pass", "0111000 unknown", "1000000 unknown"]);
    assert_eq!(suggested(&analysis, Strategy::CoverTop, 2), ["t4", "t3"]);
    // Split + Cover is 0.73 + 0.30 for t3, and 0.33 + 0.14 for t4.
    assert_eq!(suggested(&analysis, Strategy::Fdg, 2), ["t3", "t4"]);
    // The gain is 0.19 nats for t3 and 0.32 for t4.
    assert_eq!(suggested(&analysis, Strategy::InfoGain, 2), ["t4", "t3"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn no_strategy_sees_a_held_back_outcome_or_the_faults() {
    for_all(40, any_rows(), |rows| {
        let flipped = |(nth, row): (usize, &String)| match nth > 0 && row.ends_with("fail") {
            true => row.replace("fail", "pass"),
            false => row.replace("pass", "fail"),
        };
        let mut other = coverage_json(&Vec::from_iter(rows.iter().enumerate().map(flipped)));
        other["faults"] = json!([[3]]);
        let [one, other] = [coverage_json(&rows), other].map(|json| {
            let mut analysis = analysis_of_json(&json);
            analysis.start_replay(&[]).unwrap();
            STRATEGIES.map(|strategy| advice(&analysis, strategy, 4))
        });
        assert_eq!(one, other);
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn the_order_of_the_tests_changes_no_suggestion() {
    for_all(40, any_rows(), |rows| {
        let mut reversed = coverage_json(&rows);
        reversed["tests"].as_array_mut().unwrap().reverse();
        let [one, other] = [coverage_json(&rows), reversed].map(|json| {
            let mut analysis = with_ochiai(analysis_of_json(&json));
            analysis.start_replay(&["t1".into()]).unwrap();
            STRATEGIES.map(|strategy| suggested(&analysis, strategy, 4))
        });
        assert_eq!(one, other);
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn following_the_suggestions_finds_the_fault_of_a_real_run() {
    let mut analysis = with_ochiai(sample("python-pytest-cov"));
    analysis.start_replay(&["tests/test_shop.py::TestCart::TestCoupons::test_bulk".into()]).unwrap();
    assert!(analysis.entries(0, 1).unwrap()[0].tied > 10);
    assert_eq!(analysis.spectrum().tests.iter().filter(|test| test.trace.is_some()).count(), 1);
    for _ in 0..4 {
        let next = suggested(&analysis, Strategy::Auto, 1).remove(0);
        analysis.reveal(&next).unwrap();
    }
    let top = analysis.entries(0, 1).unwrap().remove(0);
    assert!(top.element.ends_with("pricing.py:15") && top.tied == 1, "{top:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn the_test_to_write_parts_two_lines_at_a_branch() {
    let written = |source: &str| {
        let mut json = coverage_json(&["1111 fail", "1111 unknown"]);
        json["sources"] = json!({"a.c": source});
        advice(&with_ochiai(analysis_of_json(&json)), Strategy::Auto, 1).write.unwrap()
    };
    let branching = written("a = 1;\nb = 2;\nif (x)\n  c = 3;\n");
    assert_eq!(branching.text, "A test that runs a.c:3 but not a.c:4 would split this tie of 4 lines.");
    let straight = written("a = 1;\nb = 2;\nc = 3;\nd = 4;\n");
    assert!(straight.avoids.is_none() && straight.text.contains("no branch"), "{straight:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn groups_are_suggested_by_the_union_of_their_members() {
    let mut json = coverage_json(&["1100 unknown", "0011 unknown", "1000 unknown"]);
    let group = |name, source, follow_up| json!({"name": name, "relation": "r", "sources": [source], "follow_ups": [follow_up]});
    json["groups"] = json!([group("g1", "t1", "t2"), group("g2", "t2", "t1"), group("g3", "t1", "t3")]);
    let mut analysis = with_ochiai(analysis_of_json(&json));
    analysis.enter_outcome("g1", true).unwrap();
    let best = advice(&analysis, Strategy::Auto, 1).suggestions.remove(0);
    assert!(best.test == "g3" && best.reason.contains("is violated"), "{best:?}");
    analysis.enter_outcome("g3", false).unwrap();
    assert_eq!(order(&analysis), "3 4 1 2");
}

#[wasm_bindgen_test(unsupported = test)]
fn before_any_failure_the_most_unchecked_code_comes_first() {
    let analysis = run(&["11100 pass", "11110 unknown", "00011 unknown"]);
    assert_eq!(suggested(&analysis, Strategy::Auto, 2), ["t3", "t2"]);
    assert_eq!(run(&["1 pass"]).suggest(NextOptions::default()).unwrap_err().code, "no-failing-test");
}

#[wasm_bindgen_test(unsupported = test)]
fn an_outcome_can_be_corrected_and_a_wrong_name_changes_nothing() {
    let mut analysis = run(&["11 fail", "10 unknown"]);
    analysis.enter_outcome("t2", true).unwrap();
    analysis.enter_outcome("t2", false).unwrap();
    assert_eq!(analysis.enter_outcome("t9", true).unwrap_err().code, "unknown-test");
    assert_eq!((order(&analysis), analysis.choices().feedback.rounds.len()), ("2 1".into(), 1));
    analysis.choose(|choices| choices.feedback.rounds[0][0].name = "gone".into()).unwrap();
    assert!(codes(&analysis).contains(&"unknown-test"));
}
