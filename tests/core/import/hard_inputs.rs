//! Kinds of ordinary files that have broken other readers.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{RESULTS, counts, lcov, outcomes, refusal};
use crate::support::{analysis_of, analysis_of_json, codes, coverage_json, fixture};

fn with_results(path: &str, content: impl AsRef<[u8]>) -> suspectra::Analysis {
    analysis_of(&[(path, content.as_ref()), ("results.csv", RESULTS.as_bytes())])
}

fn clean() -> String {
    lcov("bad", "src/a.c", &[(1, 1), (2, 1)]) + &lcov("good", "src/a.c", &[(1, 1), (2, 0)])
}

const CLEAN: &str = "src/a.c:1=1,1 src/a.c:2=1,0";

#[wasm_bindgen_test(unsupported = test)]
fn odd_counts_are_covered_only_above_zero_and_noted_once() {
    let lines = "DA:1,-7\nDA:2,4294967296\nDA:3,18446744073709551615\nDA:4,2.5e3\nDA:5,-1\nDA:5,1\nDA:6,0.0";
    let analysis = with_results("bad.info", format!("SF:a.c\n{lines}\nend_of_record"));
    assert_eq!(counts(&analysis), "a.c:1=0,0 a.c:2=1,0 a.c:3=1,0 a.c:4=1,0 a.c:5=1,0 a.c:6=0,0");
    assert_eq!(codes(&analysis).iter().filter(|code| **code == "odd-count").count(), 1);
}

#[wasm_bindgen_test(unsupported = test)]
fn records_that_are_not_needed_are_skipped() {
    let extra = "VER:3\nFN:1,2,f(int, int)\nFNL:0,1,2\nFNA:0,1,g\nMCDC:1,2,t,1,0,x\nBRDA:1,0,a && b,-\nNEW:x\nDA:1,1,AbC+/=\n";
    let analysis = with_results("x.info", clean().replace("DA:1,1\n", extra));
    assert_eq!((counts(&analysis).as_str(), codes(&analysis)), (CLEAN, vec![]));
    assert_eq!(&*analysis.spectrum().program.functions[0].name, "f(int, int)");
}

#[wasm_bindgen_test(unsupported = test)]
fn repeats_are_united() {
    let mut analysis = with_results("x.info", clean() + &lcov("bad", "src/a.c", &[(1, 0), (2, 0), (2, 0)]));
    analysis.add_bytes("copy.info", clean().as_bytes());
    analysis.add_bytes("results.csv", RESULTS.as_bytes());
    assert_eq!(counts(&analysis), CLEAN);

    let twice = [("matrix", "1 0 0 -\n0 1 1 +\n"), ("spectra", "p.A#1\np.A#2\np.A#1\n")];
    assert_eq!(counts(&analysis_of(&[twice, twice].concat())), "p.A#1=1,1 p.A#2=0,1");
}

#[wasm_bindgen_test(unsupported = test)]
fn windows_files_read_like_clean_ones() {
    let text = format!("\u{feff}{}", clean().replace('\n', "\r\n").replace('/', "\\"));
    let utf16 = |order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for content in [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(counts(&with_results("x.info", content)), CLEAN);
    }
    let analysis = with_results("bad.info", lcov("", r"c:\My Project\a.c", &[(3, 1)]));
    assert_eq!(counts(&analysis), "C:/My Project/a.c:3=1,0");
}

#[wasm_bindgen_test(unsupported = test)]
fn formats_are_told_by_content() {
    let (coverage, junit) =
        (fixture("samples/python-pytest-cov/coverage.json"), fixture("samples/python-pytest-cov/junit.xml"));
    assert_eq!(
        analysis_of(&[("a.info", coverage), ("coverage.json", junit)]).entries(0, 1).unwrap()[0].element,
        "src/pricing.py:15"
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn the_last_attempt_decides() {
    let report = r#"<testsuite name="s" tests="99" failures="0">
        <testcase classname="C" name="recovers"><failure message="first"/></testcase><testcase classname="C" name="recovers"/>
        <testcase classname="C" name="breaks"/><testcase classname="C" name="breaks"><error/></testcase>
        <testcase classname="C" name="flaky"><flakyFailure><stackTrace>x</stackTrace></flakyFailure></testcase>
        <testcase classname="C" name="stubborn"><failure/><rerunFailure/></testcase></testsuite>"#;
    let analysis = analysis_of(&[("r.xml", report)]);
    assert_eq!(
        outcomes(&analysis),
        ["C.breaks=Failed", "C.flaky=Passed", "C.recovers=Passed", "C.stubborn=Failed"]
    );
    assert_eq!(analysis.spectrum().tests[0].message, None);
}

#[wasm_bindgen_test(unsupported = test)]
fn sloppy_xml_keeps_its_outcomes_and_expands_nothing() {
    let report = b"<?xml version='1.0'?><!DOCTYPE testsuite SYSTEM 'missing.dtd' [<!ENTITY big 'expanded'>]><testsuite>
        <testcase name='t'><failure>\x1b[31mred\x1b[0m &#27;[1m&big; a & b &lt; \xff</failure></testcase></testsuite>";
    let analysis = analysis_of(&[("r.xml", report)]);
    assert_eq!(outcomes(&analysis), ["t=Failed"]);
    assert_eq!(analysis.spectrum().tests[0].trace.as_deref(), Some("red &big; a & b < \u{fffd}"));
}

#[wasm_bindgen_test(unsupported = test)]
fn holes_in_istanbul_cost_only_their_entry() {
    let at =
        |line: u32| json!({"start": {"line": line, "column": 0}, "end": {"line": line + 5, "column": null}});
    let file = json!({"a.js": {
        "statementMap": {"0": at(1), "1": at(2), "2": {"start": {}, "end": {}}, "4": at(4)},
        "s": {"0": 1, "1": null, "2": 1, "3": 7, "4": 0},
        "fnMap": {}, "branchMap": {}, "b": {"0": [-1, null]},
    }});
    assert_eq!(counts(&with_results("bad.json", file.to_string())), "a.js:1=1,0 a.js:4=0,0");
}

#[wasm_bindgen_test(unsupported = test)]
fn names_are_kept_as_they_are() {
    let analysis = analysis_of(&[
        ("matrix.txt", "1 1 -\n1 0 +\n"),
        ("spectra.csv", "name\n$Cart#add(int,java.lang.String):7\na.b$Cart$Item#Cart$Item():9\n"),
        (
            "tests.csv",
            "name,outcome,runtime,stacktrace\nT#x[a, b|é::c],FAIL,2000000,java.lang.Error: a, b at T.x(T.java:3)\nT#y,PASS,5,\n",
        ),
    ]);
    assert_eq!(counts(&analysis), "$Cart#add(int,java.lang.String):7=1,1 a.b$Cart$Item#Cart$Item():9=1,0");
    let (spectrum, paths) = (analysis.spectrum(), ["Cart.java", "a/b/Cart.java"]);
    assert!(spectrum.program.files.iter().map(|file| &file.path).eq(paths));
    let failed = &spectrum.tests[0];
    assert_eq!((&*failed.name, failed.runtime), ("T#x[a, b|é::c]", Some(0.002)));
    assert_eq!(failed.trace.as_deref(), Some("java.lang.Error: a, b\n\tat T.x(T.java:3)"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_file_that_is_cut_short_is_refused_with_its_place() {
    let spectra = ("spectra", "a.c:1\na.c:2\n");
    let short_row = refusal(&analysis_of(&[("matrix", "1 0 -\n1 "), spectra]));
    assert_eq!(
        (short_row.code, short_row.file.as_deref(), short_row.line),
        ("cut-short", Some("matrix"), Some(2))
    );
    let narrow_row = refusal(&analysis_of(&[("matrix", "1 0 -\n1 +\n"), spectra]));
    assert_eq!(narrow_row.message, "matrix, line 2: this row has 1 cell, and the first has 2");
    let few_rows = refusal(&analysis_of(&[
        ("matrix", "1 0 -\n"),
        spectra,
        ("tests.csv", "name,outcome\na,FAIL\nb,PASS\n"),
    ]));
    assert_eq!(few_rows.message, "matrix: the matrix has 1 row, but tests.csv names 2");

    for path in [
        "python-pytest-cov/coverage.json",
        "python-pytest-cov/junit.xml",
        "python-pytest-cov/.coverage",
        "c-lcov1/coverage/02.info",
        "java-jacoco/coverage/02.xml",
    ] {
        let content = fixture(&format!("samples/{path}"));
        let refusal = refusal(&analysis_of(&[(path, &content[..content.len() * 2 / 3])]));
        assert!(
            ["cut-short", "malformed"].contains(&refusal.code) && refusal.message.starts_with(path),
            "{refusal:?}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn json_errors_name_their_line_and_column() {
    let refusal = refusal(&analysis_of(&[(
        "a.json",
        "{\"suspectra\": 1,\n \"elements\": [\"a.c:1\"],\n \"tests\": [{\"name\": ?}]}",
    )]));
    assert_eq!(refusal.message, "a.json, line 3, column 21: expected value");
}

#[wasm_bindgen_test(unsupported = test)]
fn bad_indexes_and_newer_versions_have_errors_of_their_own() {
    let mut run = coverage_json(&["11 fail"]);
    run["tests"][0]["covered"] = json!([0, 2]);
    assert_eq!(refusal(&analysis_of_json(&run)).code, "bad-index");
    run["suspectra"] = json!(2);
    assert_eq!(refusal(&analysis_of_json(&run)).code, "newer-version");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_bad_file_changes_nothing_that_was_loaded() {
    let mut analysis = with_results("x.info", clean());
    analysis.add_bytes("more.info", b"TN:good\nSF:src/b.c\nDA:1,1\nend_of_record\nSF:src/a.c\nDA:2,1\nDA:x");
    assert_eq!((counts(&analysis).as_str(), codes(&analysis)), (CLEAN, vec!["malformed"]));
    analysis.add_bytes("more.info", clean().as_bytes());
    assert_eq!(codes(&analysis), [""; 0]);
}

#[wasm_bindgen_test(unsupported = test)]
fn totals_are_refused_with_the_command_for_their_language() {
    let whole = refusal(&with_results("cover.out", "mode: set\nx/a.go:1.1,2.2 1 1\n"));
    assert!(whole.code == "no-per-test-coverage" && whole.hint.contains("go test"));
    let summary =
        refusal(&with_results("coverage-summary.json", r#"{"total": {"lines": {"total": 9, "pct": 50}}}"#));
    assert!(summary.code == "no-per-test-coverage" && summary.hint.contains("jest"));
}

#[wasm_bindgen_test(unsupported = test)]
fn nothing_to_rank_says_exactly_why() {
    let code = |rows: &[&str]| refusal(&analysis_of_json(&coverage_json(rows))).code;
    assert_eq!(code(&["10 pass", "01 pass"]), "no-failing-test");
    assert_eq!(code(&["10", "01"]), "no-outcomes");
    assert_eq!(code(&["00 fail", "01 pass"]), "failing-tests-cover-nothing");
    assert_eq!(refusal(&analysis_of(&[("results.csv", RESULTS)])).code, "no-coverage");
    assert_eq!(refusal(&analysis_of(&[("empty.json", "")])).code, "unknown-format");
}

#[wasm_bindgen_test(unsupported = test)]
fn an_honest_suite_whose_tests_share_no_line_is_ranked() {
    let contexts = json!({"1": [""], "2": ["t.py::bad|run"], "3": ["t.py::bad|run"], "5": [""], "6": ["t.py::good|run"]});
    let report = json!({"meta": {"show_contexts": true}, "files": {"a.py": {"executed_lines": [1, 2, 3, 5, 6], "contexts": contexts}}});
    let analysis = with_results("coverage.json", report.to_string());
    assert_eq!(analysis.entries(0, 1).unwrap()[0].ef, 1);
}

#[wasm_bindgen_test(unsupported = test)]
fn threads_and_fixtures_that_outlive_a_test_are_no_sign_of_false_coverage() {
    let [good, bad] = ["t.py::good|run", "t.py::bad|run"];
    let file = |first: &[&str], later: &[&str]| {
        let contexts = json!({"1": [""], "2": first, "3": later, "4": [""], "5": first, "6": later});
        json!({"executed_lines": [1, 2, 3, 4, 5, 6], "contexts": contexts})
    };
    let files = json!({"server.py": file(&[good], &[good, bad]), "conftest.py": file(&[good], &[bad])});
    let report = json!({"meta": {"show_contexts": true}, "files": files});
    assert_eq!(with_results("coverage.json", report.to_string()).entries(0, 1).unwrap()[0].ef, 1);
}

#[wasm_bindgen_test(unsupported = test)]
fn deep_nesting_is_refused() {
    let xml = format!("<testsuites>{}", "<testsuite>".repeat(100_000));
    let json = format!("{{\"suspectra\": 1, \"x\": {}", "[".repeat(1_000_000));
    for content in [xml, json] {
        assert_eq!(refusal(&analysis_of(&[("deep", content)])).code, "too-large");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_few_bytes_cannot_stand_for_millions_of_lines() {
    let go = |blocks: usize, last: u32| {
        format!("mode: set\n{}", format!("a.go:1.1,{last}.1 1 1\n").repeat(blocks))
    };
    let segments = json!([[1, 1, 1, true, true], [9_000_000, 1, 0, false, false]]);
    let llvm = json!({"data": [{"files": [{"filename": "a.rs", "segments": segments}]}]});
    for content in [go(1000, 90_000), llvm.to_string()] {
        assert_eq!(refusal(&with_results("bad.out", content)).code, "too-large");
    }
    assert_eq!(with_results("bad.out", go(2000, 150)).ranking().unwrap().len(), 150);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_projects_own_data_is_not_taken_for_ours() {
    let mut analysis = with_results("x.info", clean());
    for (path, text) in [
        ("p/users.csv", "name,status\nada,active\n"),
        ("p/sales.csv", "name,2019,2020\nada,1,0\n"),
        ("p/lint.csv", "line,column,count\n3,1,1\n"),
        ("p/grid.txt", "0 1 1 0\n1 0 0 1\n"),
        ("p/config.json", r#"{"tests": ["unit"], "sources": "src"}"#),
        ("p/README.md", "| test | outcome |\n|---|---|\n| a | failed |\n"),
        ("p/patches/old.patch", "diff --git a/src/a.c b/src/a.c\n+++ b/src/a.c\n@@ -1 +1 @@\n-a\n+b\n"),
    ] {
        analysis.add(path, suspectra::import::Origin::Found, std::io::Cursor::new(text));
    }
    assert_eq!((counts(&analysis).as_str(), codes(&analysis)), (CLEAN, vec![]));
    assert!(super::changed_lines(&analysis).is_empty());
}

#[wasm_bindgen_test(unsupported = test)]
fn first_test_only_is_noticed_when_test_files_are_measured_too() {
    let own = |line: u32, test: &str| (line.to_string(), json!([format!("test_a.py::{test}|run")]));
    let mut tests = serde_json::Map::from_iter([own(2, "first"), own(4, "good"), own(6, "bad")]);
    tests.extend([1, 3, 5].map(|line| (line.to_string(), json!([""]))));
    let report = json!({"meta": {"show_contexts": true}, "files": {
        "a.py": {"executed_lines": [1, 2], "contexts": {"1": [""], "2": ["test_a.py::first|run"]}},
        "test_a.py": {"executed_lines": [1, 2, 3, 4, 5, 6], "contexts": tests},
    }});
    let files = [("coverage.json", report.to_string()), ("r.csv", format!("{RESULTS}first,passed"))];
    assert_eq!(refusal(&analysis_of(&files)).code, "first-test-only");
}
