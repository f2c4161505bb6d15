//! Evidence beyond coverage, on two files that coverage cannot tell apart.

use serde_json::{Value, json};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::analysis_of_json;

/// The odds of line 2 of `one` against line 2 of `two`, and the reasons for the first.
fn odds(extension: &str, change: impl FnOnce(&mut Value)) -> (f64, String) {
    let files = ["one", "two"].map(|name| format!("src/{name}.{extension}"));
    let elements: Vec<_> =
        files.iter().flat_map(|file| [1, 2, 3].map(|line| format!("{file}:{line}"))).collect();
    let mut json = json!({
        "suspectra": 1,
        "elements": elements,
        "functions": [
            {"name": "parseHeader", "file": files[0], "start": 1, "end": 3},
            {"name": "writeBody", "file": files[1], "start": 1, "end": 3},
        ],
        "tests": [{"name": "t1", "outcome": "failed", "covered": [0, 1, 2, 3, 4, 5]}],
    });
    change(&mut json);
    let analysis = analysis_of_json(&json);
    let [first, second] = [1, 4].map(|id| analysis.explain(id).unwrap());
    let reasons: Vec<String> = first.reasons.into_iter().map(|reason| reason.text).collect();
    ((1000.0 * first.score / second.score).round() / 1000.0, reasons.join(" "))
}

#[wasm_bindgen_test(unsupported = test)]
fn missing_or_foreign_evidence_changes_nothing() {
    assert_eq!(odds("py", |_| {}).0, 1.0);
    let foreign = "File \"/lib/site-packages/other/one.py\", line 2, in f\nat 12:30:05 http://a.example:2";
    assert_eq!(odds("py", |json| json["tests"][0]["trace"] = json!(foreign)).0, 1.0);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_change_lifts_its_line_and_less_so_its_neighbours() {
    let (changed, reasons) = odds("c", |json| json["changed"] = json!([1]));
    assert_eq!(changed, 20.0);
    assert!(reasons.contains("It changed recently."));
    assert_eq!(odds("c", |json| json["changed"] = json!([0])).0, 3.0);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_innermost_frame_counts_most_in_each_style_of_trace() {
    for (extension, trace) in [
        ("py", "File \"/app/src/two.py\", line 2, in a\nFile \"/app/src/one.py\", line 2, in b\nKeyError"),
        ("py", "src/two.py:2: in a\nsrc/one.py:2: KeyError"),
        ("js", "Error\n at b (C:\\app\\src\\one.js:2:9)\n at a (file:///app/src/two.js:2:1)"),
        ("java", "Oops\n\tat p.one.b(one.java:2)\n\tat p.two.a(two.java:2)"),
        ("go", "panic: x\n\t/app/src/one.go:2 +0x1d\n\t/app/src/two.go:2 +0x2"),
        ("cs", "at B() in /app/src/one.cs:line 2\nat A() in /app/src/two.cs:line 2"),
    ] {
        let (odds, reasons) = odds(extension, |json| json["tests"][0]["trace"] = json!(trace));
        assert_eq!(odds, 1.667, "{trace}");
        assert!(reasons.contains("trace ends here"));
    }
    assert_eq!(odds("rs", |json| json["tests"][0]["trace"] = json!("panicked at src/one.rs:3:5:")).0, 2.0);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_kind_of_statement_counts() {
    for (line, expected) in [
        ("total -= total / 20;", 1.5),
        ("} else if(done) {", 1.5),
        ("save(total);", 1.0),
        ("/* why */ save(total);", 1.0),
        ("logger.info(a + b);", 0.5),
        ("export function f(a) {", 0.3),
        ("});", 0.05),
        ("// a + b", 0.05),
    ] {
        let sources =
            json!({"src/one.js": format!("a();\n  {line}\nb();"), "src/two.js": "a();\nc();\nb();"});
        assert_eq!(odds("js", |json| json["sources"] = sources).0, expected, "{line}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_failing_tests_name_points_at_a_function_or_a_file() {
    for name in
        ["p.T#testParseHeaders", "t.py::test_parse_header[a.b]", "http > parses a header", "p.OneTest#t"]
    {
        let (odds, reasons) = odds("py", |json| json["tests"][0]["name"] = json!(name));
        assert!(odds > 1.2 && reasons.contains("name"), "{name}: {odds} {reasons}");
    }
}
