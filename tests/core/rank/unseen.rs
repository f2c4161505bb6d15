//! Faults in code that the failing test depends on and does not run.

use serde_json::json;
use suspectra::Analysis;
use suspectra::document::{ExportFormat, ExportOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use super::entries;
use crate::support::{analysis_of, analysis_of_json};

/// Every line of the source is an element. The first test passes, and the second fails.
fn run(source: &str, passing: &[u32], failing: &[u32]) -> Analysis {
    let ids = |lines: &[u32]| Vec::from_iter(lines.iter().map(|line| line - 1));
    analysis_of_json(&json!({
        "suspectra": 1,
        "elements": Vec::from_iter((1..=source.lines().count()).map(|line| format!("tax.py:{line}"))),
        "sources": {"tax.py": source},
        "tests": [
            {"name": "t1", "outcome": "passed", "covered": ids(passing)},
            {"name": "t2", "outcome": "failed", "covered": ids(failing)},
        ],
    }))
}

fn chance_and_reasons(analysis: &Analysis, line: u32) -> (f64, String) {
    let explanation = analysis.explain(line - 1).unwrap();
    (explanation.score, Vec::from_iter(explanation.reasons.into_iter().map(|it| it.text)).join(" "))
}

const CACHED: &str = "@cache\ndef rate():\n    return 0.91\ndef other():\n    return 1\ndef gross(net):\n    return net * rate()";

#[wasm_bindgen_test(unsupported = test)]
fn a_cached_function_that_an_earlier_test_ran_has_a_chance() {
    let analysis = run(CACHED, &[3, 5], &[7]);
    let (chance, reasons) = chance_and_reasons(&analysis, 3);
    assert!(chance > 0.2 && reasons.contains("cached result"), "{chance} {reasons}");
    assert!(chance_and_reasons(&analysis, 5).0 < 0.01);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_function_without_a_cache_that_the_failure_skips_has_none() {
    let analysis = run(&CACHED.replace("@cache", "@traced"), &[3, 5], &[7]);
    assert!(chance_and_reasons(&analysis, 3).0 < 0.01);
}

#[wasm_bindgen_test(unsupported = test)]
fn constants_are_followed_through_each_other() {
    let source = "VAT = 0.91\nRATES = {'DE': VAT}\nUNUSED = 3\ndef gross(net):\n    return net * RATES['DE']";
    let analysis = run(source, &[], &[5]);
    let lines = Vec::from_iter(entries(&analysis).iter().map(|entry| entry.line.unwrap()));
    assert_eq!(lines[..3], [5, 2, 1]);
    let (chance, reasons) = chance_and_reasons(&analysis, 1);
    assert!(chance > 0.05 && reasons.contains("before the tests start"), "{chance} {reasons}");
    assert!(chance_and_reasons(&analysis, 3).0 < 0.01);
}

#[wasm_bindgen_test(unsupported = test)]
fn what_an_earlier_test_stored_has_a_chance() {
    let source = "SEEN = {}\ndef work(k):\n    return k * 3\ndef get(k):\n    if k not in SEEN:\n        SEEN[k] = work(k)\n    return SEEN[k]";
    let analysis = run(source, &[3, 5, 6, 7], &[5, 7]);
    for line in [3, 6] {
        let (chance, reasons) = chance_and_reasons(&analysis, line);
        assert!(chance > 0.02 && reasons.contains("earlier test"), "{line}: {chance} {reasons}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_field_that_is_filled_on_first_use_is_a_cache() {
    let source =
        "def rate(self):\n    if self.known is None:\n        self.known = 0.91\n    return self.known";
    assert!(chance_and_reasons(&run(source, &[2, 3, 4], &[2, 4]), 3).0 > 0.1);
    assert!(chance_and_reasons(&run(source, &[2, 3, 4], &[4]), 3).0 < 0.02);
    let unguarded = source.replace("if self.known", "if self.other");
    assert!(chance_and_reasons(&run(&unguarded, &[2, 3, 4], &[2, 4]), 3).0 < 0.02);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_chance_stays_when_the_source_is_left_out() {
    let analysis = run(CACHED, &[3, 5], &[7]);
    let options = ExportOptions { without_source: true, ..ExportOptions::default() };
    let opened = analysis_of(&[("saved.json", analysis.export(ExportFormat::Json, &options).unwrap())]);
    assert_eq!(chance_and_reasons(&opened, 3), chance_and_reasons(&analysis, 3));
}
