//! The journal that hooks write.

use suspectra::document::ExportFormat;
use suspectra::spectrum::Outcome;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of, codes, counts_by_name};

/// The example of docs/journal.md.
fn documented() -> &'static str {
    let page = include_str!("../../../docs/journal.md");
    page.split_once("```json\n").unwrap().1.split_once("```").unwrap().0
}

#[wasm_bindgen_test(unsupported = test)]
fn the_documented_journal_ranks_whatever_its_name_and_line_ends() {
    for text in [documented().to_owned(), documented().replace('\n', "\r\n\r\n")] {
        let analysis = analysis_of(&[("any.txt", text)]);
        let counts = counts_by_name(&analysis);
        assert_eq!([2, 3, 4].map(|line| counts[&format!("price.py:{line}")]), [[1, 1], [1, 0], [0, 1]]);
        assert_eq!(analysis.failures()[0].message, "90 != 95");
        assert_eq!(analysis.entries(0, 1).unwrap()[0].function.as_deref(), Some("price"));
        assert!(codes(&analysis).is_empty());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_runner_that_died_loses_no_test() {
    let more = r#"{"event": "later", "x": 1}
{"event": "file", "path": "/home/ada/shop/tax.py", "lines": [1], "source": "rate = 2\n"}
{"event": "broken", "path": "/home/ada/shop/test_tax.py", "message": "ImportError: no"}
{"event": "start", "test": "parent"}
{"event": "group", "test": "parent"}
{"event": "start", "test": "test_last"}
{"event": "end", "test": "test_la"#;
    let analysis = analysis_of(&[("j.jsonl", [documented(), more].concat())]);
    let spectrum = analysis.spectrum();
    let failing = spectrum.tests.iter().filter(|test| test.outcome == Outcome::Failed);
    assert_eq!(Vec::from_iter(failing.map(|test| &*test.name)), ["test_bulk", "test_last", "test_tax.py"]);
    assert_eq!(spectrum.program.files[1].path, "tax.py");
    assert_eq!(spectrum.program.files[1].source.as_deref(), Some("rate = 2\n"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_damaged_or_newer_journal_is_refused() {
    for (text, code) in [
        (documented().replace("\"suspectra\": 1", "\"suspectra\": 2"), "newer-version"),
        (documented().replace("[2, 3]}}", "[2, "), "malformed"),
        (documented().replace("\"failed\"", "7"), "malformed"),
    ] {
        let analysis = analysis_of(&[("j.jsonl", text)]);
        assert!(analysis.ranking().is_err() && codes(&analysis).contains(&code), "{:?}", codes(&analysis));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn source_that_is_ignored_or_outside_the_project_is_not_exported() {
    let file = |path: &str, word: &str| {
        format!(r#"{{"event": "file", "path": "{path}", "lines": [1], "source": "x = '{word}'"}}"#) + "\n"
    };
    let more = [
        ("tax.py", "own"),
        ("local.py", "ignored"),
        ("/home/ada/other.py", "absolute"),
        ("../up.py", "above"),
    ];
    let journal = documented().to_owned() + &more.map(|(path, word)| file(path, word)).concat();
    let analysis = analysis_of(&[("shop/j.jsonl", journal), ("shop/.gitignore", "local.py\n".into())]);
    let saved = analysis.export(ExportFormat::Json, &Default::default()).unwrap();
    assert_eq!(more.map(|(_, word)| saved.contains(&format!("x = '{word}'"))), [true, false, false, false]);
}
