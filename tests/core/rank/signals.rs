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
    let (among_many, _) = odds("c", |json| json["changed"] = json!([0, 1, 2]));
    assert!(changed > 8.0 && (2.0..changed / 2.0).contains(&among_many), "{changed} {among_many}");
    assert!(reasons.contains("It changed recently."));
    assert!((2.7..=3.0).contains(&odds("c", |json| json["changed"] = json!([0])).0));
}

#[wasm_bindgen_test(unsupported = test)]
fn the_innermost_frame_counts_most_in_each_style_of_trace() {
    for (extension, trace) in [
        ("py", "File \"/app/src/two.py\", line 2, in a\nFile \"/app/src/one.py\", line 2, in b\nKeyError"),
        ("py", "src/two.py:2: in a\nsrc/one.py:2: KeyError"),
        ("js", "Error\n at b (C:\\app\\src\\one.js:2:9)\n at a (file:///app/src/two.js:2:1)"),
        ("java", "Oops\n\tat one.b(one.java:2)\n\tat two.a(two.java:2)"),
        ("rs", "panicked at src/one.rs:2:5:"),
        ("go", "panic: x\n\t/app/src/one.go:2 +0x1d\n\t/app/src/two.go:2 +0x2"),
        ("cs", "at B() in /app/src/one.cs:line 2\nat A() in /app/src/two.cs:line 2"),
    ] {
        let (odds, reasons) = odds(extension, |json| json["tests"][0]["trace"] = json!(trace));
        assert!(odds > 1.5, "{trace}: {odds}");
        assert!(reasons.contains("trace ends here"));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_kind_of_statement_counts() {
    let of = |line: &str| {
        let sources =
            json!({"src/one.js": format!("a();\n  {line}\nb();"), "src/two.js": "a();\nc();\nb();"});
        odds("js", |json| json["sources"] = sources).0
    };
    let likeliest_first = [
        ["total -= total / 20;", "} else if(done > 1) {"],
        ["save(total);", "/* why */ save(total);"],
        ["logger.info(a);", "console.log(b);"],
        ["export function f(a) {", "import a from 'a';"],
        ["});", "// a + b"],
    ];
    let odds = likeliest_first.map(|lines| lines.map(of));
    assert_eq!(odds[1], [1.0, 1.0]);
    assert!(odds.windows(2).all(|pair| pair[0][0].min(pair[0][1]) > pair[1][0].max(pair[1][1])), "{odds:?}");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_function_that_shares_rare_words_with_the_test_is_likelier() {
    let (odds, reasons) = odds("py", |json| {
        json["elements"].as_array_mut().unwrap().push(json!("tests/test_a.py:2"));
        json["tests"][0]["covered"].as_array_mut().unwrap().push(json!(6));
        json["sources"] = json!({
            "src/one.py": "def f(a):\n    b = unquote(a)\n    return b",
            "src/two.py": "def g(a):\n    b = shorten(a)\n    return b",
            "tests/test_a.py": "def t1():\n    assert run(unquoted=True)",
        });
    });
    assert!(odds > 1.3 && reasons.contains("shares rare words"), "{odds} {reasons}");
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
