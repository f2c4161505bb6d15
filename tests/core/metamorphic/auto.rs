//! Inferring the fault and the wrong members together.

use serde_json::json;
use suspectra::Analysis;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{Suite, first, grouped, ranked};
use crate::support::{analysis_of, analysis_of_json, for_all};

/// Groups of one source and one follow-up each, which share no test.
fn pairs(kinds: &[(usize, &str, &str, &str)]) -> Analysis {
    let (mut rows, mut groups) = (Vec::new(), Vec::new());
    for &(times, source, follow_up, verdict) in kinds {
        for _ in 0..times {
            rows.extend([source, follow_up]);
            groups.push(format!("r t{} > t{} {verdict}", rows.len() - 1, rows.len()));
        }
    }
    grouped(&rows, &groups)
}

#[wasm_bindgen_test(unsupported = test)]
fn probabilities_add_up_and_put_lines_that_a_violated_group_runs_first() {
    for_all(48, Suite::arbitrary(12), |suite| {
        let analysis = analysis_of_json(&suite.json());
        let entries = analysis.entries(0, 12).unwrap();
        assert!((entries.iter().map(|entry| entry.score).sum::<f64>() - 1.0).abs() < 1e-6);
        assert!(entries.is_sorted_by_key(|entry| entry.ef == 0), "{entries:?}");
        let mut chances = (0..8).filter_map(|test| analysis.views().chance_of_wrong_output(test));
        assert!(chances.all(|chance| (0.0..=1.0).contains(&chance)));
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn another_file_in_front_changes_nothing() {
    // It moves the lines across the edge of a block.
    const UNRUN: u64 = 1018;
    for_all(12, Suite::arbitrary(12), |suite| {
        let mut json = suite.json();
        let alone = ranked(&analysis_of_json(&json));
        json["elements"].as_array_mut().unwrap().extend((1..=UNRUN).map(|line| json!(format!("A.c:{line}"))));
        let mut behind = ranked(&analysis_of_json(&json));
        behind.retain(|(element, _)| element.starts_with("a.c"));
        assert_eq!(behind.len(), alone.len());
        assert!(
            behind.iter().zip(&alone).all(|(a, b)| a.0 == b.0 && (a.1 - b.1).abs() < 0.02),
            "{behind:?} {alone:?}"
        );
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn a_line_leads_its_tie_when_code_close_below_it_never_runs() {
    let mut analysis = pairs(&[(4, "11101", "11101", "violated"), (20, "11101", "11101", "satisfied")]);
    let chances = &analysis.ranking().unwrap().scores().values;
    assert!(chances[1] > chances[0] && chances[0] > chances[4], "{chances:?}");
    analysis.choose(|it| it.settings.formula = "ochiai".into()).unwrap();
    assert_eq!(analysis.views().chance_of_wrong_output(0), None);
}

#[wasm_bindgen_test(unsupported = test)]
fn two_faults_both_come_before_the_common_code() {
    let common = "111101111111111110111111";
    let (one, other) = (common.replacen('0', "1", 1), "111101111111111111111111");
    let analysis = pairs(&[
        (10, &one, common, "violated"),
        (10, common, other, "violated"),
        (30, common, common, "satisfied"),
    ]);
    let top: Vec<String> = ranked(&analysis).into_iter().take(2).map(|(element, _)| element).collect();
    assert!(top.contains(&"a.c:5".into()) && top.contains(&"a.c:18".into()), "{top:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn the_member_that_runs_the_fault_is_the_wrong_one() {
    let analysis = pairs(&[(5, "101", "111", "violated"), (20, "101", "101", "satisfied")]);
    assert_eq!(first(&analysis), "a.c:2");
    let wrong = |test| analysis.views().chance_of_wrong_output(test).unwrap();
    assert!(wrong(1) > 0.7 && wrong(0) < 0.4 && wrong(10) < 0.2, "{:?}", [wrong(0), wrong(1), wrong(10)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_source_in_several_violated_groups_is_the_wrong_one() {
    let of_source = |source: usize, verdict: &str| {
        [1, 2, 3].map(|nth| format!("r t{source} > t{} {verdict}", source + nth))
    };
    let groups = [of_source(1, "violated"), of_source(5, "satisfied"), of_source(9, "satisfied")].concat();
    let analysis = grouped(&["11"; 13], &groups);
    let wrong = |test| analysis.views().chance_of_wrong_output(test);
    assert!(
        wrong(0) > Some(0.8) && wrong(1) < Some(0.6) && wrong(4) < Some(0.3),
        "{:?}",
        [wrong(0), wrong(1), wrong(4)]
    );
    assert_eq!(wrong(12), None);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_example_has_no_outcomes_and_finds_its_fault() {
    let analysis = analysis_of(&[
        ("coverage.json", include_str!("../../../examples/pytest-metamorphic/recorded/coverage.json")),
        ("junit.xml", include_str!("../../../examples/pytest-metamorphic/recorded/junit.xml")),
        ("routes.py", include_str!("../../../examples/pytest-metamorphic/routes.py")),
    ]);
    let summary = analysis.summary();
    assert_eq!((summary.tests.passed, summary.tests.failed, summary.tests.unknown), (0, 0, 135));
    assert_eq!((summary.groups.failed, summary.groups.passed), (7, 53));
    assert_eq!(summary.diagnostics, []);
    assert_eq!(first(&analysis), "routes.py:25");
}
