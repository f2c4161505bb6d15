use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{TWO_FAULTS, any_rows, entries, lines, ranked_by};
use crate::support::{analysis_of_json, coverage_json, fixture, for_all, sample};

#[wasm_bindgen_test(unsupported = test)]
fn the_seeded_fault_comes_first_in_each_language() {
    let names = [
        "python-pytest-cov",
        "c-lcov2",
        "go-coverprofile",
        "java-jacoco",
        "js-node-v8",
        "rust-llvm-cov-json",
    ];
    for name in names {
        let expected: serde_json::Value =
            serde_json::from_slice(fixture(&format!("samples/{name}/expected.json"))).unwrap();
        let first = &entries(&sample(name))[0];
        assert!(first.element.ends_with(expected["fault"].as_str().unwrap()), "{name}: {}", first.element);
        assert_eq!(first.tied, 1);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn both_of_two_faults_beat_the_line_that_every_failure_runs() {
    for copies in [1, 3, 50] {
        let mut top = lines(&ranked_by("auto", &TWO_FAULTS.repeat(copies)))[..2].to_vec();
        top.sort_unstable();
        assert_eq!(top, [2, 5], "{copies} copies");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn probabilities_add_up_and_put_lines_that_a_failure_runs_first() {
    for_all(200, any_rows(), |rows| {
        let analysis = ranked_by("auto", &rows);
        let entries = entries(&analysis);
        assert!((entries.iter().map(|entry| entry.probability.unwrap()).sum::<f64>() - 1.0).abs() < 1e-9);
        assert!(entries.is_sorted_by_key(|entry| entry.ef == 0));
        for entry in entries {
            assert!(entry.score > 0.0 && entry.score < 0.99, "{entry:?}");
            assert!(!analysis.explain(entry.id).unwrap().reasons.is_empty());
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn neither_the_order_of_tests_nor_known_faults_matter() {
    for_all(100, any_rows(), |rows| {
        let mut json = coverage_json(&rows);
        let before = entries(&analysis_of_json(&json));
        json["tests"].as_array_mut().unwrap().reverse();
        json["faults"] = json!([[3]]);
        assert_eq!(entries(&analysis_of_json(&json)), before);
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn the_answer_says_when_tests_cannot_tell_lines_apart() {
    // Line 4 has the counts of lines 1 to 3, from another passing test.
    let mut analysis = ranked_by("auto", &["11110 fail", "11100 pass", "00011 pass"]);
    analysis.choose(|choices| choices.settings.formula = "ochiai".into()).unwrap();
    let remarks = analysis.answer().unwrap().remarks;
    assert_eq!(remarks, ["The tests cannot tell it from 2 other lines.", "It ties with 3 other lines."]);

    let remarks = ranked_by("auto", &["1111 fail", "1111 pass"]).answer().unwrap().remarks;
    assert!(remarks[0].starts_with("The tests cannot tell it from 3 other lines"), "{remarks:?}");
    assert_eq!(remarks.last().unwrap(), "4 lines hold 80% of the probability.");
}

#[wasm_bindgen_test(unsupported = test)]
fn showing_test_code_does_not_reorder_the_rest() {
    let mut json = coverage_json(&["11111 fail", "11000 pass", "10100 pass"]);
    json["elements"][4] = json!("tests/test_a.py:1");
    let mut analysis = analysis_of_json(&json);
    let order = |analysis: &suspectra::Analysis| entries(analysis).iter().map(|it| it.id).collect::<Vec<_>>();
    let before = order(&analysis);
    assert_eq!(before.len(), 4);
    analysis.choose(|choices| choices.settings.show_hidden = true).unwrap();
    let mut after = order(&analysis);
    assert_eq!((after.len(), after[0]), (5, before[0]));
    after.retain(|id| before.contains(id));
    assert_eq!(after, before);
}
