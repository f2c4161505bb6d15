//! Experiments as an input: how they rank, read and travel.

use proptest::prelude::*;
use serde_json::{Value, json};
use suspectra::Analysis;
use suspectra::document::{ExportFormat, ExportOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of, codes, for_all};

const SOURCE: &str = "def f(n):\n    a = n + 1\n    password = 'Bearer hunter2hunter2hunter2'\n    b = a >= 3\n    return b + 1\n";

fn with(experiments: Value) -> Analysis {
    let test = |name: &str, outcome: &str| json!({"name": name, "outcome": outcome, "covered": [0, 1, 2, 3]});
    let run = json!({
        "suspectra": 1,
        "experiments": experiments,
        "elements": ["f.py:2", "f.py:3", "f.py:4", "f.py:5"],
        "sources": {"f.py": SOURCE},
        "tests": [test("a", "failed"), test("b", "failed"), test("c", "failed"), test("d", "passed")],
    });
    analysis_of(&[("run.json", run.to_string())])
}

fn cure() -> Value {
    json!({"element": 2, "kind": "operator", "edit": {"line": 4, "column": 10, "from": ">=", "to": ">"},
           "failing": {"a": "passes", "b": "passes", "c": "passes"}, "kept": 24})
}

fn reopened(analysis: &Analysis, format: ExportFormat, options: &ExportOptions) -> Analysis {
    analysis_of(&[("saved", analysis.export(format, options).unwrap())])
}

fn chances(analysis: &Analysis) -> Vec<(String, f64)> {
    analysis.entries(0, 9).unwrap().into_iter().map(|it| (it.element, it.score)).collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn a_cure_splits_a_tie_and_is_told_in_words() {
    let answer = with(json!([cure()])).answer().unwrap();
    assert_eq!(answer.place, "f.py:4");
    assert_eq!(
        answer.experiment.unwrap().sentence,
        "With `>` in place of `>=` here, all 3 failing tests pass, and none of the 24 others that were tried breaks."
    );
    assert_eq!(answer.lead, None);

    let mut lead = cure();
    lead["whole_suite"] = true.into();
    let analysis = with(json!([lead]));
    let diff = "--- a/f.py\n+++ b/f.py\n@@ -3,3 +3,3 @@\n     password = 'Bearer hunter2hunter2hunter2'\n-    b = a >= 3\n+    b = a > 3\n     return b + 1\n";
    assert_eq!(analysis.answer().unwrap().lead.unwrap().diff.unwrap(), diff);
    for format in [ExportFormat::Markdown, ExportFormat::Html] {
        let text = analysis.export(format, &ExportOptions::default()).unwrap();
        assert!(
            text.contains("in place of") && text.contains("A lead, not a fix") && !text.contains("hunter2"),
            "{text}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_test_that_is_left_out_takes_its_results_along() {
    let only_a = json!([{"element": 3, "kind": "skip", "failing": {"a": "passes"}}]);
    let [mut tried, mut plain] = [with(only_a), with(json!([]))];
    assert_ne!(chances(&tried), chances(&plain));
    for analysis in [&mut tried, &mut plain] {
        analysis.choose(|choices| choices.repairs.left_out_tests.push("a".into())).unwrap();
    }
    assert_eq!(chances(&tried), chances(&plain));
    assert!(tried.experiments(3).is_empty());
}

#[wasm_bindgen_test(unsupported = test)]
fn they_are_saved_without_secrets_and_rank_the_same_without_source() {
    let secret = json!({"element": 1, "kind": "constant", "failing": {"a": "same"},
                        "edit": {"line": 3, "column": 15, "from": "'Bearer hunter2hunter2hunter2'", "to": "''"}});
    let analysis = with(json!([cure(), secret]));
    let bare = ExportOptions { without_source: true, ..ExportOptions::default() };
    for (format, options) in [(ExportFormat::Json, &ExportOptions::default()), (ExportFormat::Html, &bare)] {
        let opened = reopened(&analysis, format, options);
        assert_eq!(chances(&opened), chances(&analysis));
        assert_eq!(opened.experiments(2)[0].sentence.contains(">="), !options.without_source);
        let said = "With another constant here, the failing test that was tried fails as before.";
        assert_eq!(opened.experiments(1)[0].sentence, said);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_wrong_index_is_refused() {
    assert!(codes(&with(json!([{"element": 4, "kind": "skip", "failing": {}}]))).contains(&"bad-index"));
}

#[wasm_bindgen_test(unsupported = test)]
fn any_experiments_rank_alike_in_any_order_twice_and_reopened() {
    let effect = || prop::sample::select(&["passes", "further", "closer", "differs", "same", "worse"][..]);
    let experiment = (0..4, effect(), effect(), [0..8, 0..30, 0..3], prop::sample::select(&["", " ", "a", "é", ">=", "3\n"][..]), any::<bool>()).prop_map(
        |(element, a, b, [line, column, broken], from, whole_suite)| {
            json!({"element": element, "kind": "drop", "failing": {"a": a, "b": b}, "broken": broken,
                   "whole_suite": whole_suite, "edit": {"line": line, "column": column, "from": from, "to": "x"}})
        },
    );
    for_all(64, prop::collection::vec(experiment, 0..8), |list| {
        let (analysis, doubled) = (with(json!(list)), Vec::from_iter(list.iter().rev().chain(&list)));
        assert!((chances(&analysis).iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9);
        assert_eq!(with(json!(doubled)).summary(), analysis.summary());
        assert_eq!(
            chances(&reopened(&analysis, ExportFormat::Json, &ExportOptions::default())),
            chances(&analysis)
        );
    });
}
