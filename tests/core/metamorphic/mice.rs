//! The paper's method: a group's mice stands for a test's slice.

use serde_json::json;
use suspectra::Analysis;
use suspectra::rank::Level;
use suspectra::spectrum::Oracle;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{Suite, first, grouped, grouped_json, ranked};
use crate::support::{analysis_of_json, codes, counts_by_name, coverage_json, for_all};

/// The ordinary spectrum that the paper builds, with a row for each group.
fn as_tests(suite: &Suite) -> Analysis {
    let row = |(members, violated): &(Vec<usize>, bool)| {
        let ran = |line: usize| members.iter().any(|&member| suite.rows[member].as_bytes()[line] == b'1');
        let cells: String = (0..suite.rows[0].len()).map(|line| if ran(line) { '1' } else { '0' }).collect();
        format!("{cells} {}", if *violated { "failed" } else { "passed" })
    };
    analysis_of_json(&coverage_json(&suite.groups.iter().map(row).collect::<Vec<_>>()))
}

#[wasm_bindgen_test(unsupported = test)]
fn groups_count_as_the_unions_of_their_members() {
    // Long enough to span three of the blocks that are counted at a time.
    for_all(6, Suite::arbitrary(2100), |suite| {
        assert_eq!(counts_by_name(&analysis_of_json(&suite.json())), counts_by_name(&as_tests(&suite)));
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn formulas_and_levels_rank_groups_as_they_rank_tests() {
    for_all(12, Suite::arbitrary(12), |suite| {
        let mut both = [analysis_of_json(&suite.json()), as_tests(&suite)];
        for formula in ["tarantula", "ochiai", "jaccard", "op2", "dstar", "flitsr"] {
            for level in [Level::Line, Level::Function, Level::File] {
                for analysis in &mut both {
                    analysis
                        .choose(|it| (it.settings.formula, it.settings.level) = (formula.into(), level))
                        .unwrap();
                }
                assert_eq!(ranked(&both[0]), ranked(&both[1]), "{formula} {level:?}");
            }
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn members_own_outcomes_are_never_read() {
    for_all(24, Suite::arbitrary(12), |suite| {
        let mut told = suite.json();
        for (index, test) in told["tests"].as_array_mut().unwrap().iter_mut().enumerate() {
            test["outcome"] = json!(["failed", "passed", "skipped"][index % 3]);
            test["message"] = json!("broke at a.c:5");
            test["trace"] = json!("  at main (a.c:5)");
        }
        let mut both = [analysis_of_json(&suite.json()), analysis_of_json(&told)];
        for formula in ["ochiai", "auto"] {
            both.iter_mut().for_each(|it| it.choose(|it| it.settings.formula = formula.into()).unwrap());
            assert_eq!(both[0].entries(0, 12), both[1].entries(0, 12));
            assert_eq!(both[0].answer(), both[1].answer());
            assert_eq!(both[0].views().chance_of_wrong_output(0), both[1].views().chance_of_wrong_output(0));
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn relations_count_alone_or_together() {
    let groups = ["a t1 > t2 violated", "b t1 > t3 violated", "c t1 > t4 satisfied", "c t2 > t3 unchecked"];
    let mut analysis = grouped(&["1000 failed", "1100 passed", "1010", "1001"], &groups);
    let mut counts_under = |relations: &[&str]| {
        analysis
            .choose(|it| it.settings.relations = relations.iter().map(|&name| name.into()).collect())
            .unwrap();
        (counts_by_name(&analysis).into_values().collect::<Vec<_>>(), codes(&analysis))
    };
    assert_eq!(counts_under(&[]).0, [[2, 1], [1, 0], [1, 0], [0, 1]]);
    assert_eq!(counts_under(&["a"]).0, [[1, 0], [1, 0], [0, 0], [0, 0]]);
    assert_eq!(counts_under(&["b", "c"]).0, [[1, 1], [0, 0], [1, 0], [0, 1]]);
    assert!(counts_under(&["c"]).1.contains(&"no-violated-group"));
    assert!(counts_under(&["a", "z"]).1.contains(&"unknown-relation"));

    analysis
        .choose(|it| (it.settings.oracle, it.settings.relations) = (Some(Oracle::Tests), vec![]))
        .unwrap();
    assert_eq!(counts_by_name(&analysis)["a.c:2"], [0, 1]);
}

#[wasm_bindgen_test(unsupported = test)]
fn dynamic_mice_are_unions_of_dynamic_slices() {
    let mut json =
        grouped_json(&["1111", "1111", "1111", "0001"], &["r t1 > t2 violated", "r t1 > t3 t4 satisfied"]);
    for (test, slice) in [[0, 1], [0, 2], [0, 1]].iter().enumerate() {
        json["tests"][test]["slices"] = json!({ "total": slice });
    }
    let mut analysis = analysis_of_json(&json);
    assert_eq!(analysis.views().groups_overview().variables, ["total"]);
    assert_eq!(counts_by_name(&analysis)["a.c:3"], [1, 1]);

    analysis.choose(|it| it.settings.slice = Some("total".into())).unwrap();
    // The fourth test has no slice, so its coverage stands in, and a note says so.
    assert_eq!(counts_by_name(&analysis).into_values().collect::<Vec<_>>(), [[1, 1], [1, 1], [1, 0], [0, 1]]);
    assert!(codes(&analysis).contains(&"missing-slices"));
    assert_eq!(first(&analysis), "a.c:3");

    analysis.choose(|it| it.settings.slice = Some("totl".into())).unwrap();
    let refusal = analysis.entries(0, 1).unwrap_err();
    assert_eq!((refusal.code, refusal.hint.as_str()), ("unknown-slice", "There are slices on \"total\"."));
}
