//! Corners of formats that the samples do not reach.

use wasm_bindgen_test::wasm_bindgen_test;

use super::{changed_lines, counts, outcomes, refusal};
use crate::support::{analysis_of, codes, coverage_json};

#[wasm_bindgen_test(unsupported = test)]
fn tcm_gives_tests_units_and_faults() {
    let text = "#tests\nt1 FAILED java.lang.Error\nt2 PASSED\nt3 PASSED\n\n#uuts\np.A:m():3 | 0\np.A:m():4\n\n#matrix\n0 2 1 1\n\n1 1 0 0\n";
    let analysis = analysis_of(&[("x", text)]);
    assert_eq!(counts(&analysis), "p.A:m():3=1,0 p.A:m():4=1,1");
    assert_eq!(
        (&analysis.spectrum().faults[..], analysis.spectrum().program.short_name(0).as_ref()),
        (&[vec![0]][..], "A.java:3")
    );
    assert_eq!(refusal(&analysis_of(&[("x", &text[..text.len() - 9])])).code, "cut-short");
}

#[wasm_bindgen_test(unsupported = test)]
fn tap_has_directives_escapes_and_subtests() {
    let text = "TAP version 14\n1..5\nok 1 - a \\# b\nnot ok 2 - later # TODO\nok 3 # skip\n    not ok 1 - inner\n    1..1\nnot ok 4 - outer\n\
                not ok 5 last\n  ---\n  message: 'ok 9 is no test'\n  ...\n";
    let analysis = analysis_of(&[("x", text)]);
    assert_eq!(
        outcomes(&analysis),
        ["a # b=Passed", "last=Failed", "later=Skipped", "outer.inner=Failed", "test 3=Skipped"]
    );
    assert_eq!(analysis.spectrum().tests[4].message.as_deref(), Some("ok 9 is no test"));
    assert!(codes(&analysis_of(&[("x", "1..3\nok 1\n")])).contains(&"cut-short"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_go_test_that_never_ends_in_a_failed_package_fails() {
    let text = "# a build warning\n{\"Action\":\"run\",\"Package\":\"p\",\"Test\":\"TestHangs\"}\n{\"Action\":\"fail\",\"Package\":\"p\"}\n";
    assert_eq!(outcomes(&analysis_of(&[("x", text)])), ["TestHangs=Failed"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn jest_may_embed_coverage_and_cut_an_emoji_in_half() {
    let text = r#"{"numTotalTests": 2, "testResults": [{"name": "/p/a.test.js", "assertionResults": [
        {"fullName": "adds", "status": "failed", "failureMessages": ["cut \ud83d"]}, {"fullName": "other", "status": "pending"}]}],
        "coverageMap": {"/p/a.js": {"statementMap": {"0": {"start": {"line": 2}}}, "s": {"0": 1}}}}"#;
    assert_eq!(counts(&analysis_of(&[("07.json", text)])), "/p/a.js:2=1,0");
}

#[wasm_bindgen_test(unsupported = test)]
fn new_comments_and_layout_are_no_change_but_indentation_in_python_is() {
    let run = r#"{"suspectra": 1, "elements": ["a.py:1", "a.py:3", "a.py:4", "a.py:7", "a.py:9"],
        "tests": [{"name": "t", "outcome": "failed", "covered": [0]}]}"#;
    let diff = "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-x=1\n+x = 1  # one\n@@ -4 +3,0 @@\n-# gone\n\
                @@ -5 +4,3 @@\n-f(a)\n+f(\n+    a\n+)\n@@ -6 +7 @@\n-y()\n+    y()\n@@ -8 +9 @@\n-s = 'a b'\n+s = 'a  b'\n";
    let analysis = analysis_of(&[("run.json", run), ("d", diff)]);
    assert_eq!(Vec::from_iter(analysis.spectrum().program.changed()), [3, 4]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_diff_marks_added_lines_and_the_neighbours_of_removed_ones() {
    let diff = "diff --git a/a.c b/a.c\n--- a/a.c\n+++ b/a.c\n@@ -1,3 +1,3 @@\n x\n-old\n+++ new\n x\n@@ -6,3 +6,2 @@ f\n x\n-gone\n x\n";
    let analysis =
        analysis_of(&[("run.json", coverage_json(&["111111111 fail"]).to_string().as_str()), ("d", diff)]);
    assert_eq!(changed_lines(&analysis), [2, 6, 7]);
}

#[wasm_bindgen_test(unsupported = test)]
fn junit_properties_make_groups() {
    let case = |name: &str, pairs: &[(&str, &str)], child: &str| {
        let properties: String = pairs
            .iter()
            .map(|(key, value)| format!("<property name='suspectra.{key}' value='{value}'/>"))
            .collect();
        format!("<testcase name='{name}'><properties>{properties}</properties>{child}</testcase>")
    };
    let cases = [
        case("check", &[("relation", "r"), ("sources", "t1"), ("follow_ups", "t2")], "<failure/>"),
        case("t1", &[("group", "g"), ("relation", "r"), ("role", "source")], ""),
        case("t3", &[("group", "g"), ("role", "follow-up"), ("verdict", "satisfied")], ""),
    ];
    let report = format!("<testsuite>{}</testsuite>", cases.concat());
    let analysis =
        analysis_of(&[("run.json", coverage_json(&["100", "010", "001"]).to_string()), ("r.xml", report)]);
    assert_eq!(
        (counts(&analysis).as_str(), analysis.spectrum().tests.len()),
        ("a.c:1=1,1 a.c:2=1,0 a.c:3=0,1", 3)
    );
}
