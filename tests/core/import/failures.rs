//! A failure is never lost, and never made up.

use serde_json::json;
use suspectra::Analysis;
use suspectra::document::{ExportFormat, ExportOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{counts, lcov, outcomes, refusal};
use crate::support::{analysis_of, analysis_of_json, codes, coverage_json};

/// Results beside coverage in which the test `a` runs lines 1 and 2, and `b` line 1.
fn with_coverage(results: &str) -> Analysis {
    let coverage = lcov("a", "x.c", &[(1, 1), (2, 1)]) + &lcov("b", "x.c", &[(1, 1), (2, 0)]);
    analysis_of(&[("c.info", coverage.as_str()), ("results", results)])
}

/// `go test -json` from pairs of a test and an action.
fn go_events(events: &[(&str, &str)]) -> String {
    let event = |&(test, action): &(&str, &str)| {
        format!("{}\n", json!({"Action": action, "Package": "p", "Test": (!test.is_empty()).then_some(test)}))
    };
    events.iter().map(event).collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn a_repeated_name_erases_no_failure_in_any_format_or_order() {
    for order in [["failed", "passed"], ["passed", "failed"]] {
        let tests = || [("a", order[0]), ("a", order[1]), ("b", "passed")].into_iter();
        let each = |row: &dyn Fn(&str, bool) -> String| {
            tests().map(|(name, how)| row(name, how == "failed")).collect::<String>()
        };
        let pick = |failed, bad: &'static str, good: &'static str| if failed { bad } else { good };
        let junit = each(&|name, failed| {
            format!("<testcase name='{name}'>{}</testcase>", pick(failed, "<failure/>", ""))
        });
        let trx = each(&|name, failed| {
            format!("<UnitTestResult testName='{name}' outcome='{}'/>", pick(failed, "Failed", "Passed"))
        });
        let jest = Vec::from_iter(tests().map(|(name, status)| json!({"fullName": name, "status": status})));
        for results in [
            format!("<testsuite tests='3' failures='1'>{junit}</testsuite>"),
            format!("<testsuite>{junit}</testsuite>"),
            format!("<TestRun>{trx}</TestRun>"),
            format!(
                "test,outcome\n{}",
                each(&|name, failed| format!("{name},{}\n", pick(failed, "failed", "passed")))
            ),
            format!("1..3\n{}", each(&|name, failed| format!("{} - {name}\n", pick(failed, "not ok", "ok")))),
            json!({"testResults": [{"name": "", "assertionResults": jest}]}).to_string(),
        ] {
            let analysis = with_coverage(&results);
            assert_eq!(counts(&analysis), "x.c:1=1,1 x.c:2=1,0", "{results}");
            assert_eq!(analysis.answer().unwrap().situation, "1 of 3 tests fails.", "{results}");
        }
        let twice = go_events(&[("a", "run"), ("a", &order[0][..4]), ("a", "run"), ("a", &order[1][..4])]);
        assert_eq!(outcomes(&analysis_of(&[("x", twice)])), ["a=Failed"]);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn rows_of_one_name_keep_their_own_coverage_and_attempts_are_retries() {
    let run = |results: &str| {
        let files =
            [("1.info", lcov("", "x.c", &[(1, 1), (2, 0)])), ("2.info", lcov("", "x.c", &[(1, 1), (2, 1)]))];
        analysis_of(&[files[0].clone(), files[1].clone(), ("r.csv", results.into())])
    };
    assert_eq!(
        counts(&run("test,outcome,coverage\na,passed,1.info\na,failed,2.info")),
        "x.c:1=1,1 x.c:2=1,0"
    );
    assert_eq!(
        outcomes(&analysis_of(&[("r.csv", "test,attempt,outcome\na,1,failed\na,2,passed")])),
        ["a=Passed"]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_parent_that_fails_by_itself_fails() {
    let go = go_events(&[
        ("TestA/x", "pass"),
        ("TestA", "fail"),
        ("TestB/x", "fail"),
        ("TestB", "fail"),
        ("", "fail"),
    ]);
    assert_eq!(outcomes(&analysis_of(&[("x", &go)])), ["TestA/x=Passed", "TestA=Failed", "TestB/x=Failed"]);
    // With a profile for each top-level test, its subtests are part of it.
    let profile = |line: u32| format!("mode: set\np/a.go:{line}.1,{line}.9 1 1\n");
    let analysis = analysis_of(&[("x", go), ("TestA.out", profile(1)), ("TestB.out", profile(2))]);
    assert_eq!(
        (outcomes(&analysis), codes(&analysis)),
        (vec!["TestA=Failed".into(), "TestB=Failed".into()], vec![])
    );

    for tap in ["    ok 1 - b\nnot ok 1 - a\n1..1", "1..1\nnot ok 1 - a # time=1ms {\n    ok 1 - b\n}"] {
        assert_eq!(
            outcomes(&analysis_of(&[("x", format!("TAP version 13\n{tap}"))])),
            ["a.b=Passed", "a=Failed"]
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn vitest_names_a_suite_before_its_tests() {
    let tap = "TAP version 13\n1..1\nnot ok 1 - v/a.test.mjs # time=9ms {\n    not ok 1 - fee # time=2ms {\n        \
               ok 1 - small\n        not ok 2 - big\n            ---\n            error:\n                message: \"off\"\n            \
               ...\n    }\n    ok 2 - tax {\n        ok 1 - zero\n    }\n}\n";
    let mut coverage = coverage_json(&["10", "11", "10"]);
    ["fee small", "fee big", "tax zero"]
        .iter()
        .enumerate()
        .for_each(|(at, name)| coverage["tests"][at]["name"] = json!(name));
    let analysis = analysis_of(&[("r.tap", tap.into()), ("c.json", coverage.to_string())]);
    assert_eq!((counts(&analysis).as_str(), codes(&analysis)), ("a.c:1=1,2 a.c:2=1,0", vec![]));
    assert_eq!(analysis.spectrum().tests[1].message.as_deref(), Some("off"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_failure_outside_the_tests_is_a_failing_entry() {
    let build = json!({"Action": "build-fail", "ImportPath": "q [q.test]"});
    for results in [
        "<testsuites><testsuite><testcase name='a'/></testsuite><testsuite name='s'><error>x</error></testsuite></testsuites>".into(),
        format!("{build}\n{}", go_events(&[("a", "pass")])),
go_events(&[("a", "pass"), ("", "fail")]),
        "1..2\nok 1 - a\nBail out! no database".into(),
        "<TestRun><UnitTestResult testName='a' outcome='Passed'/><ResultSummary outcome='Failed'/></TestRun>".into(),
        json!({"testResults": [{"name": "f.js", "status": "failed", "assertionResults": [{"fullName": "a", "status": "passed"}]}]}).to_string(),
    ] {
        let analysis = with_coverage(&results);
        assert_eq!(analysis.summary().tests.failed, 1, "{results}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_run_that_was_not_green_is_never_called_so() {
    for results in [
        "<testsuites><testcase name='a'/><!-- fail 1 --></testsuites>",
        "<testsuite failures='1'><testcase name='a'/></testsuite>",
        "1..3\nok 1 - a\n",
    ] {
        assert_eq!(refusal(&with_coverage(results)).code, "incomplete-results", "{results}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn what_is_expected_to_fail_or_did_not_run_counts_nowhere() {
    let report = "<testsuite><testcase name='a'><skipped type='todo'/><failure/></testcase>\
                  <testcase name='b' status='run' result='skipped'/><testcase name='c' status='run' result='completed'/></testsuite>";
    assert_eq!(outcomes(&analysis_of(&[("r", report)])), ["a=Skipped", "b=Skipped", "c=Passed"]);
    assert_eq!(
        outcomes(&analysis_of(&[("r", "1..1\n    not ok 1 - b\nnot ok 1 - a # TODO\n")])),
        ["a.b=Skipped"]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_test_that_did_not_finish_is_ranked_by_only_when_nothing_fails() {
    let beside_failure = analysis_of_json(&coverage_json(&["110 unfinished", "101 failed", "100 passed"]));
    let saved = beside_failure.export(ExportFormat::Json, &ExportOptions::default()).unwrap();
    for mut analysis in [beside_failure, analysis_of(&[("saved.json", saved)])] {
        assert_eq!(
            (counts(&analysis).as_str(), codes(&analysis)),
            ("a.c:1=1,1 a.c:2=0,0 a.c:3=1,0", vec!["test-timeout"])
        );
        analysis.choose(|choices| choices.repairs.left_out_tests.push("t2".into())).unwrap();
        let answer = analysis.answer().unwrap();
        assert_eq!(
            (answer.situation.as_str(), answer.place.as_str()),
            ("1 of 2 tests did not finish.", "a.c:2")
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn tests_without_coverage_are_in_the_totals_and_lead_to_the_repair() {
    let analysis = with_coverage("test,outcome\na,failed\ncrashed,failed\nrenamed,passed");
    let answer = analysis.answer().unwrap();
    assert_eq!(answer.situation, "2 of 3 tests fail.");
    assert!(
        answer.remarks[0].contains("1 failing test and 1 passing test have no coverage")
            && answer.remarks[0].contains("tie")
    );
    assert!(
        analysis.export(ExportFormat::Markdown, &ExportOptions::default()).unwrap().contains("- `crashed`")
    );

    // coverage.py records a whole run, which does not make a renamed test one that ran nothing.
    let mut files = crate::support::sample_files("python-pytest-cov");
    files.retain(|(path, _)| path.ends_with("coverage.json") || path.ends_with("junit.xml"));
    let renamed = |(path, bytes): &(String, &[u8])| {
        let text = String::from_utf8_lossy(bytes);
        (
            path.clone(),
            if path.ends_with(".xml") {
                text.replace("name=\"test_neg", "name=\"other")
            } else {
                text.into()
            },
        )
    };
    let files = Vec::from_iter(files.iter().map(renamed));
    let analysis = analysis_of(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text))));
    assert!(codes(&analysis).contains(&"tests-without-coverage"));
}

#[wasm_bindgen_test(unsupported = test)]
fn parameter_cases_that_ran_together_are_one_test() {
    let jacoco = |count| {
        format!(
            "<report><package name='p'><sourcefile name='R.java'><line nr='3' ci='1'/><line nr='4' ci='{count}'/></sourcefile></package></report>"
        )
    };
    let junit = |names: &[&str]| {
        let case = |(at, name)| {
            format!(
                "<testcase classname='p.T' name='{name}'>{}</testcase>",
                if at == 1 { "<failure/>" } else { "" }
            )
        };
        format!("<testsuite>{}</testsuite>", String::from_iter(names.iter().enumerate().map(case)))
    };
    for (folder, cases) in [("1", ["tiers(int)[1]", "tiers(int)[2]"]), ("T#tiers", ["[1] 5", "[2] 9"])] {
        let analysis = analysis_of(&[
            (&format!("t/{folder}/jacoco.xml"), jacoco(1)),
            (&format!("t/{folder}/TEST-p.T.xml"), junit(&cases)),
            ("t/2/jacoco.xml", jacoco(0)),
            ("t/2/TEST-p.T.xml", junit(&["empty"])),
        ]);
        assert_eq!((counts(&analysis).as_str(), codes(&analysis)), ("p/R.java:3=1,1 p/R.java:4=1,0", vec![]));
    }
}
