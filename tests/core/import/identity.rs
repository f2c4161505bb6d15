//! A file is the file that it is, whatever its name.

use serde_json::json;
use suspectra::document::{ExportFormat, ExportOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{RESULTS, counts, lcov};
use crate::support::{analysis_of, codes, folder_of};

#[wasm_bindgen_test(unsupported = test)]
fn paths_start_where_their_report_says() {
    let gcov = |folder: &str, file: &str| {
        json!({"gcc_version": "12", "files": [{"file": file, "lines": [{"line_number": 1, "count": 1}]}], "current_working_directory": folder}).to_string()
    };
    let cobertura = |root: &str, file: &str| {
        format!(
            "<coverage><sources><source>{root}</source></sources><class filename='{file}'><line number='1' hits='1'/></class></coverage>"
        )
    };
    for report in [&gcov as &dyn Fn(&str, &str) -> String, &cobertura] {
        let run = |bad, good| {
            counts(&analysis_of(&[("bad/c", bad), ("good/c", good), ("r.csv", RESULTS.to_owned())]))
        };
        assert_eq!(
            run(report("/p/bill", "u.c"), report("/p/ship", "u.c")),
            "/p/bill/u.c:1=1,0 /p/ship/u.c:1=0,1"
        );
        assert_eq!(run(report("/p/bill", "../u.h"), report("/p", "u.h")), "/p/u.h:1=1,1");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn listings_of_one_name_and_different_text_are_two_files() {
    let listing = |code: &str| format!("-:0:Source:u.c\n1:1:{code}\n");
    let analysis = analysis_of(&[
        ("bad/bill/u.c.gcov", listing("a();")),
        ("bad/ship/u.c.gcov", listing("b();")),
        ("r.csv", RESULTS.into()),
    ]);
    assert_eq!(counts(&analysis), "bill/u.c:1=1,0 ship/u.c:1=1,0");
}

/// A package with the source `main.py`, and two tests of which `test_b` runs line 2 and may fail.
fn package(name: &str, outcome: &str, lines: u32) -> [(String, String); 3] {
    let contexts = json!({"1": ["t.py::test_a|run", "t.py::test_b|run"], "2": ["t.py::test_b|run"]});
    let files = json!({"app/main.py": {"executed_lines": Vec::from_iter(1..=lines), "contexts": contexts}});
    [
        ("coverage.json", json!({"files": files}).to_string()),
        ("results.csv", format!("test,outcome\nt.py::test_a,passed\nt.py::test_b,{outcome}")),
        ("app/main.py", format!("{name}()\n").repeat(lines as usize)),
    ]
    .map(|(path, text)| (format!("repo/{name}/{path}"), text))
}

#[wasm_bindgen_test(unsupported = test)]
fn packages_of_a_monorepo_keep_their_files_and_tests() {
    let analysis = folder_of(&[package("bill", "passed", 2), package("search", "failed", 2)].concat());
    assert_eq!(
        counts(&analysis),
        "bill/app/main.py:1=0,2 bill/app/main.py:2=0,1 search/app/main.py:1=1,1 search/app/main.py:2=1,0"
    );
    assert_eq!(
        (analysis.spectrum().program.files[1].source.as_deref(), codes(&analysis)),
        (Some("search()\nsearch()\n"), vec![])
    );

    let without_source = [&package("bill", "passed", 3)[..2], &package("search", "failed", 2)[..2]].concat();
    assert!(counts(&folder_of(&without_source)).ends_with("search/app/main.py:2=1,0"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_report_takes_the_source_beside_it_and_sarif_says_where_that_is() {
    let analysis = folder_of(&[&package("bill", "passed", 2)[2..], &package("search", "failed", 2)].concat());
    let saved = analysis.export(ExportFormat::Json, &ExportOptions::default()).unwrap();
    for analysis in [analysis, analysis_of(&[("saved.json", saved)])] {
        assert_eq!(analysis.entries(0, 1).unwrap()[0].element, "app/main.py:2");
        assert!(
            analysis
                .export(ExportFormat::Sarif, &ExportOptions::default())
                .unwrap()
                .contains(r#""uri": "search/app/main.py""#)
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn one_file_reached_from_two_folders_is_one() {
    let analysis = folder_of(&[
        ("p/build/bad.info", lcov("", "../src/a.c", &[(1, 1)])),
        ("p/good.info", lcov("", "src/a.c", &[(1, 1), (2, 1)])),
        ("p/r.csv", RESULTS.into()),
        ("p/src/a.c", "a();\nb();\n".into()),
    ]);
    assert_eq!(counts(&analysis), "src/a.c:1=1,1 src/a.c:2=0,1");
}

#[wasm_bindgen_test(unsupported = test)]
fn own_code_with_a_tests_name_is_ranked_and_rust_tests_are_not() {
    let shown = |path: &str, source: Option<&str>| {
        let elements = [format!("{path}:2"), "tests/test_a.py:2".into(), "b.py:1".into()];
        let test = json!({"name": "tests/test_a.py::test_a", "outcome": "failed", "covered": [0, 1, 2]});
        let sources = source.map_or(json!({}), |source| json!({path: source}));
        let run = json!({"suspectra": 1, "elements": elements, "tests": [test], "sources": sources});
        analysis_of(&[("run.json", run.to_string())]).summary().ranked == 2
    };
    assert!(shown("stats/t_test.py", Some("def t(a):\n  return a")) && shown("stats/t_test.py", None));
    assert!(shown("web/test/client.py", None));
    assert!(!shown("stats/t_test.py", Some("def test_t():\n  pass")) && !shown("tests/helpers.py", None));
    assert!(
        !shown("lib.rs", Some("#[test]\nfn a() {}"))
            && !shown("lib.rs", Some("#[tokio::test]\nasync fn a() {}"))
    );
    assert!(shown("lib.rs", Some("#[inline]\nfn a() {}")));
}
