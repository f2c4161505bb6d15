//! What ran in a test that ended in an exception, by tools that do not expect one.

use serde_json::json;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{counts, lcov};
use crate::support::{analysis_of, folder_of};

/// The lines that a failing test ran, given each line's count and the test's trace.
fn ran(path: &str, source: &str, lines: &[(u32, u32)], trace: &str) -> Vec<u32> {
    let results = format!("test,outcome,trace\nbad,failed,\"{trace}\"");
    let analysis =
        analysis_of(&[("bad.info", lcov("", path, lines).as_str()), ("r.csv", &results), (path, source)]);
    let spectrum = analysis.spectrum();
    spectrum.tests[0]
        .coverage
        .iter()
        .flat_map(|row| row.iter())
        .map(|id| spectrum.program.elements[id as usize].line)
        .collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn jacoco_misses_the_lines_since_its_last_probe() {
    let source = "class R {\n  int of(int a) {\n    if (a < 0) {\n      a = 0;\n    }\n    int b = a;\n    b = 1 / b;\n    return b;\n  }\n}";
    let lines = [(3, 1), (4, 0), (6, 0), (7, 0), (8, 0)];
    assert_eq!(ran("p/R.java", source, &lines, "ArithmeticException\n\tat p.R.of(R.java:7)"), [3, 6, 7]);
    assert_eq!(ran("p/R.java", source, &lines, "Oops\n\tat java.base/other.R.of(R.java:7)"), [3]);
}

#[wasm_bindgen_test(unsupported = test)]
fn go_counts_a_block_as_it_starts() {
    let source = "package a\nfunc F(a []int) int {\n\tb := a[0]\n\tb++\n\treturn b\n}";
    let block = |count| [2, 3, 4, 5, 6].map(|line| (line, count));
    let panic = "panic: index out of range\n\t/p/a.go:3 +0x1d";
    assert_eq!(ran("a.go", source, &block(1), panic), [2, 3]);
    // An earlier call went through.
    assert_eq!(ran("a.go", source, &block(2), panic), [2, 3, 4, 5, 6]);
    assert_eq!(ran("a.go", source, &block(1), "a.go:3: a log line"), [2, 3, 4, 5, 6]);
}

#[wasm_bindgen_test(unsupported = test)]
fn llvm_works_counts_out_as_if_a_function_returned() {
    let source =
        "fn f(a: &[u8]) -> u8 {\n    let mut s = 0;\n    for b in a {\n        s -= b;\n    }\n    s\n}";
    let lines = |calls| [(1, calls), (2, calls), (3, 1), (4, 0), (6, 1), (7, 1)];
    let panic = "thread 'bad' panicked at src/lib.rs:4:9:";
    assert_eq!(ran("src/lib.rs", source, &lines(1), panic), [1, 2, 3, 4]);
    assert_eq!(ran("src/lib.rs", source, &lines(2), panic), [1, 2, 3, 4, 6, 7]);
}

#[wasm_bindgen_test(unsupported = test)]
fn an_error_that_is_made_early_and_thrown_late_clears_nothing() {
    let source = "function f(a) {\n  const error = new Error(a.b);\n  log(error);\n  throw error;\n}";
    let lines = [(2, 1), (3, 1), (4, 1)];
    assert_eq!(ran("a.js", source, &lines, "Error: b\n at f (/p/a.js:2:17)"), [2, 3, 4]);
    assert_eq!(
        ran("a.js", source, &lines, "TypeError: Cannot read properties of null\n at f (/p/a.js:2:29)"),
        [2]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_module_that_throws_as_it_loads_is_ranked_by_its_trace() {
    let error = "<error>TypeError\n at /p/limits.js:2:9\n at /p/node_modules/x/a.js:1:1</error>";
    let analysis = folder_of(&[
        ("p/good.info", lcov("", "a.js", &[(1, 1)])),
        (
            "p/junit.xml",
            format!(
                "<testsuites><testsuite><testcase name='good'/></testsuite><testsuite name='s'>{error}</testsuite></testsuites>"
            ),
        ),
        ("p/limits.js", "const a = null;\nexport const b = a.b;\n".into()),
    ]);
    assert_eq!(analysis.answer().unwrap().place, "limits.js:2");
}

#[wasm_bindgen_test(unsupported = test)]
fn v8_gives_a_line_the_count_of_what_follows_its_brace() {
    let source = "if (a) {\n  b();\n} else if (c) {\n  d();\n}\n";
    let range = |from: usize, to: usize, count| json!({"startOffset": from, "endOffset": to, "count": count});
    let ranges = [range(0, source.len(), 1), range(7, source.find(" else").unwrap(), 0)];
    let report =
        json!({"result": [{"scriptId": "1", "url": "file:///p/f.js", "functions": [{"ranges": ranges}]}]});
    let analysis = analysis_of(&[
        ("bad/c.json", report.to_string().as_str()),
        ("f.js", source),
        ("r.csv", "test,outcome\nbad,failed"),
    ]);
    assert_eq!(counts(&analysis), "f.js:1=1,0 f.js:2=0,0 f.js:3=1,0 f.js:4=1,0 f.js:5=1,0");
}
