//! Tying coverage to tests, and repairing that by hand.

use suspectra::import::{InputStatus, Link, SetOutcome};
use suspectra::spectrum::Outcome;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{RESULTS, counts, lcov, outcomes, refusal};
use crate::support::{analysis_of, analysis_of_json, codes, coverage_json};

fn ran(line: u32) -> String {
    lcov("", "a.c", &[(1, (line == 1).into()), (2, (line == 2).into())])
}

fn junit(name: &str, child: &str) -> String {
    format!("<testsuite><testcase name='{name}'>{child}</testcase></testsuite>")
}

const JOINED: &str = "a.c:1=1,0 a.c:2=0,1";

#[wasm_bindgen_test(unsupported = test)]
fn coverage_is_tied_by_file_folder_column_or_companion() {
    let results = |text: &str| ("results.csv", text.to_owned());
    let column = |title: &str, one: &str, two: &str| {
        results(&format!("test,outcome,{title}\nbad,failed,{one}\ngood,passed,{two}\n"))
    };
    for files in [
        vec![("c/bad.info", ran(1)), ("c/good.info", ran(2)), results(RESULTS)],
        vec![("c/bad/lcov.info", ran(1)), ("c/good/lcov.info", ran(2)), results(RESULTS)],
        vec![("c/2.info", ran(1)), ("c/1.info", ran(2)), column("coverage", "c/2.info", r".\c\1.info")],
        vec![("2.info", ran(1)), ("1.info", ran(2)), column("coverage", "out/2.info", "out/1.info")],
        vec![("c/02/x.info", ran(1)), ("c/01/x.info", ran(2)), column("Run no.", "2", "1")],
        vec![
            ("c/2.info", ran(1)),
            ("c/1.info", ran(2)),
            ("r/2.xml", junit("bad", "<failure/>")),
            ("r/1.xml", junit("good", "")),
        ],
        vec![
            ("2/c.info", ran(1)),
            ("1/c.info", ran(2)),
            ("2/r.xml", junit("bad", "<failure/>")),
            ("1/r.xml", junit("good", "")),
        ],
        vec![
            ("2/coverage/lcov.info", ran(1)),
            ("1/coverage/lcov.info", ran(2)),
            ("2/junit.xml", junit("bad", "<failure/>")),
            ("1/junit.xml", junit("good", "")),
        ],
        vec![
            ("runs/2/site/jacoco/c.info", ran(1)),
            ("runs/1/site/jacoco/c.info", ran(2)),
            ("runs/2/reports/TEST-A.xml", junit("bad", "<failure/>")),
            ("runs/2/reports/TEST-B.xml", junit("good", "<skipped/>")),
            ("runs/1/reports/TEST-B.xml", junit("good", "")),
        ],
    ] {
        let analysis = analysis_of(&files);
        assert_eq!((counts(&analysis).as_str(), codes(&analysis)), (JOINED, vec![]), "{files:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_class_with_one_test_does_not_get_the_whole_suites_coverage() {
    let two = "<testsuite><testcase name='one'/><testcase name='other'/></testsuite>".to_owned();
    for folder in ["run", "run/reports"] {
        let [alone, others] = ["A", "B"].map(|class| format!("{folder}/TEST-{class}.xml"));
        let files = [("run/lcov.info", ran(1)), (&alone, junit("bad", "<failure/>")), (&others, two.clone())];
        assert_eq!(refusal(&analysis_of(&files)).code, "no-per-test-coverage");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn coverage_is_never_tied_by_position_and_can_be_tied_by_hand() {
    let mut analysis =
        analysis_of(&[("c/1.info", ran(1)), ("c/2.info", ran(2)), ("results.csv", RESULTS.into())]);
    assert_eq!(refusal(&analysis).code, "failing-tests-cover-nothing");
    let summary = analysis.import_summary();
    assert_eq!(
        (&summary.without_coverage[..], &summary.without_outcome[..]),
        (&["bad", "good"].map(String::from)[..], &["1", "2"].map(String::from)[..])
    );

    let link = |coverage: &str, test: &str| Link { coverage: coverage.into(), test: test.into() };
    analysis
        .choose(|choices| choices.repairs.links = vec![link("1", "bad"), link("c/2.info", "good")])
        .unwrap();
    assert_eq!((counts(&analysis).as_str(), codes(&analysis)), (JOINED, vec![]));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_label_that_fits_two_tests_is_reported_and_can_be_tied_by_hand() {
    let tracefile = lcov("a_b", "a.c", &[(1, 1)]) + &lcov("c", "a.c", &[(2, 1)]);
    let mut analysis = analysis_of(&[
        ("x.info", tracefile.as_str()),
        ("r.csv", "test,outcome\na b,failed\na.b,passed\nc,failed\n"),
    ]);
    assert_eq!(analysis.import_summary().ambiguous, ["a_b"]);
    assert_eq!(counts(&analysis), "a.c:1=0,0 a.c:2=1,0");

    analysis
        .choose(|choices| choices.repairs.links.push(Link { coverage: "a_b".into(), test: "a.b".into() }))
        .unwrap();
    assert_eq!(counts(&analysis), "a.c:1=0,1 a.c:2=1,0");
    assert!(!codes(&analysis).contains(&"ambiguous-match"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_short_name_that_fits_two_tests_is_not_guessed() {
    let report =
        "<testsuite><testcase classname='A' name='t'/><testcase classname='B' name='t'/></testsuite>";
    let analysis = analysis_of(&[("r.xml", report), ("r.csv", "test,outcome\nt,failed\n")]);
    assert_eq!(outcomes(&analysis), ["A.t=Passed", "B.t=Passed"]);
    assert_eq!(analysis.import_summary().ambiguous, ["t"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_skip_never_overrides_and_a_disagreement_is_reported() {
    let run = ("run.json", coverage_json(&["10 pass", "01 fail"]).to_string());
    let analysis = analysis_of(&[run, ("r.csv", "test,outcome\nt1,failed\nt2,skipped\n".into())]);
    assert_eq!(outcomes(&analysis), ["t1=Failed", "t2=Failed"]);
    assert_eq!(codes(&analysis), ["conflicting-outcomes"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn tests_that_come_later_join_and_change_the_ranking() {
    let mut analysis = analysis_of_json(&coverage_json(&["11 fail"]));
    analysis.choose(|choices| choices.settings.formula = "ochiai".into()).unwrap();
    assert_eq!(analysis.entries(0, 1).unwrap()[0].tied, 2);
    let later = r#"{"suspectra": 1, "elements": ["a.c:3", "a.c:1"], "tests": [{"name": "new", "outcome": "passed", "covered": [0, 1]}]}"#;
    analysis.add_bytes("run.json", later.as_bytes());
    assert_eq!(counts(&analysis), "a.c:1=1,1 a.c:2=1,0 a.c:3=0,1");
    assert_eq!(analysis.entries(0, 1).unwrap()[0].element, "a.c:2");
}

#[wasm_bindgen_test(unsupported = test)]
fn whole_suite_coverage_beside_coverage_per_test_is_skipped() {
    let whole = ("lcov.info", lcov("", "a.c", &[(1, 1), (2, 1), (3, 1)]));
    let analysis = analysis_of(&[
        whole,
        ("c/bad.info", ran(1)),
        ("c/good.info", ran(2)),
        ("results.csv", RESULTS.into()),
    ]);
    assert_eq!((counts(&analysis).as_str(), codes(&analysis)), (JOINED, vec![]));
    assert_eq!(
        analysis.import_summary().inputs.iter().find(|input| input.path == "lcov.info").unwrap().status,
        InputStatus::Skipped
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_test_with_no_coverage_is_reported_and_not_read_as_running_nothing() {
    let analysis = analysis_of(&[("c/bad.info", ran(1)), ("results.csv", RESULTS.into())]);
    assert_eq!((analysis.summary().tests.passed, analysis.evidence().counts.passed), (1, 0));
    assert_eq!(codes(&analysis), ["tests-without-coverage"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn outcomes_tests_paths_and_inputs_can_be_set_or_left_out() {
    let other = lcov("t1", "gen/b.pb.c", &[(1, 1)]) + &lcov("t2", "gen/b.pb.c", &[(1, 1)]);
    let mut analysis = analysis_of(&[
        ("run.json", coverage_json(&["10 fail", "01", "11 fail"]).to_string()),
        ("x.info", other),
    ]);
    let changes = |choices: &mut suspectra::Choices| {
        choices.repairs.outcomes.push(SetOutcome { test: "t2".into(), outcome: Outcome::Passed });
        choices.repairs.left_out_tests.push("t3".into());
    };
    analysis.choose(changes).unwrap();
    assert_eq!(counts(&analysis), format!("{JOINED} gen/b.pb.c:1=1,1"));
    for pattern in ["gen", "*.pb.c", "./gen/"] {
        analysis.choose(|choices| choices.repairs.left_out_paths = vec![pattern.into()]).unwrap();
        assert_eq!(counts(&analysis), JOINED);
    }
    analysis.choose(|choices| choices.repairs.left_out_inputs.push("x.info".into())).unwrap();
    assert_eq!((counts(&analysis).as_str(), codes(&analysis)), (JOINED, vec!["unknown-path"]));
}

#[wasm_bindgen_test(unsupported = test)]
fn missing_repeated_and_foreign_shards_are_noticed() {
    let codes_for = |shards: &[(u32, &str)]| {
        let shard = |&(index, suite): &(u32, &str)| {
            let mut run = coverage_json(&["1 fail"]);
            run["shard"] = serde_json::json!({"index": index, "count": 2, "suite": suite});
            ("shard.json", run.to_string())
        };
        codes(&analysis_of(&shards.iter().map(shard).collect::<Vec<_>>()))
    };
    assert_eq!(codes_for(&[(2, "a"), (1, "a")]), [""; 0]);
    assert_eq!(codes_for(&[(2, "a")]), ["missing-shard"]);
    assert_eq!(codes_for(&[(1, "a"), (2, "a"), (1, "a")]), ["repeated-shard"]);
    assert_eq!(codes_for(&[(1, "a"), (2, "b")]), ["foreign-shard"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_file_name_from_macos_finds_its_test() {
    let results = "test,outcome\ncaf\u{e9} au lait,failed\ngood,passed\n".to_owned();
    let files = [("cafe\u{301} au lait.info", ran(1)), ("good.info", ran(2)), ("r.csv", results)];
    assert_eq!(counts(&analysis_of(&files)), JOINED);
}
