use serde_json::json;
use suspectra::Analysis;
use suspectra::Note;
use suspectra::document::{ExportFormat, ExportOptions, unpack_link};
use suspectra::feedback::{Mark, MarkKind, MarkTarget};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{all_entries, export, open};
use crate::support::*;

/// Every export as text that can be searched.
fn every_export(analysis: &Analysis, options: &ExportOptions) -> [String; 6] {
    use ExportFormat::*;
    [Html, Json, Link, Csv, Markdown, Sarif].map(|format| {
        let text = analysis.export(format, options).unwrap();
        text.strip_prefix("#analysis/").map_or(text.clone(), |packed| unpack_link(packed).unwrap())
    })
}

/// A run in which `home` is everywhere that text can be.
fn run_at(home: &str) -> Analysis {
    let file = format!("{home}/shop/cart.py");
    let (first, second) = (format!("reads[{home}/a.csv]"), format!("reads[{home}/b.csv]"));
    let run = json!({
        "suspectra": 1,
        "elements": [format!("{file}:1"), format!("{file}:2"), format!("{file}:3:7"), format!("{home}/unit")],
        "sources": {&file: format!("DATA = '{home}/data'\nsecret_rule()\nreturn 1\n")},
        "functions": [{"name": format!("lambda at {file}"), "file": file, "start": 1, "end": 3}],
        "tests": [
            {"name": first, "outcome": "failed", "covered": [0, 1, 2], "message": format!("token-123 HOME={home}"),
             "trace": format!("token-123\n  File \"{file}\", line 2, in total"), "slices": {&file: [0]}},
            {"name": second, "outcome": "passed", "covered": [0, 3]},
        ],
        "groups": [{"name": file, "relation": file, "sources": [first], "follow_ups": [second], "verdict": "violated"}],
    });
    let mut analysis = analysis_of(&[
        (&format!("{home}/shop/run.json"), run.to_string()),
        (&format!("{home}/shop/junit.xml"), "<testsuite><testcase name=".into()),
        (&format!("{home}/shop/passwords.py"), "hunter2".into()),
    ]);
    let element = analysis.spectrum().program.name(2).into_owned();
    let note = Note { element: element.clone(), text: format!("Ask Grace about {file}") };
    let mark = Mark { place: MarkTarget::Line { element }, kind: MarkKind::Fault };
    analysis.choose(|choices| (choices.notes, choices.feedback.marks) = (vec![note], vec![mark])).unwrap();
    analysis
}

#[wasm_bindgen_test(unsupported = test)]
fn no_export_names_a_home_folder() {
    for home in [
        "/home/lovelace",
        "/Users/lovelace",
        "/Users/Ada Lovelace",
        r"C:\Users\Ada Lovelace",
        "c:/users/lovelace",
        "/mnt/c/Users/lovelace",
        "/var/home/lovelace",
        "/nfs/cs/home/lovelace",
        r"\\wsl$\Ubuntu\home\lovelace",
    ] {
        let original = run_at(home);
        let view = json!({"title": home, "panes": {"map.path": format!("{home}/shop")}}).to_string();
        for text in every_export(&original, &ExportOptions { view: Some(view), ..Default::default() }) {
            assert!(!text.to_lowercase().contains("lovelace"), "{home}: {text}");
            assert!(!text.contains("hunter2"));
        }
        let opened = open(&export(&original, ExportFormat::Json));
        assert_eq!(all_entries(&opened)[0].element, "shop/cart.py:2", "{home}");
        assert_eq!(opened.choices().notes[0].element, "shop/cart.py:2");
        assert_eq!(codes(&opened), ["saved-warning"]);
        let scores = |analysis| all_entries(analysis).iter().map(|entry| entry.score).collect::<Vec<_>>();
        assert_eq!(scores(&opened), scores(&original));
    }
}

/// A text as it is saved, as a failure's trace and as source.
fn saved_as(text: &str, options: &ExportOptions) -> [String; 2] {
    let mut run = coverage_json(&["1 fail"]);
    (run["tests"][0]["trace"], run["sources"]) = (text.into(), json!({"a.c": text}));
    let opened = open(&analysis_of_json(&run).export(ExportFormat::Json, options).unwrap());
    let spectrum = opened.spectrum();
    [&spectrum.tests[0].trace, &spectrum.program.files[0].source].map(|text| text.as_deref().unwrap().into())
}

#[wasm_bindgen_test(unsupported = test)]
fn a_home_folder_that_only_text_mentions_is_found_too() {
    for (text, expected) in [
        ("at f (/home/ada/app/a.js:3:9)", "at f (~/app/a.js:3:9)"),
        ("at file:///home/ada/a.mjs:3", "at file:///~/a.mjs:3"),
        ("at file:///C:/Users/Ada%20L/a.mjs", "at file:///~/a.mjs"),
        (r"in C:\Users\Ada L\a.cs:line 3", r"in ~\a.cs:line 3"),
        (r#"open("C:\\Users\\ada\\a.txt")"#, r#"open("~\\a.txt")"#),
        ("LIBS=/home/ada/bin:/home/bob/bin", "LIBS=~/bin:~/bin"),
        ("cc -I/home/ada/include", "cc -I/~/include"),
        ("/root/.cargo/registry/a.rs:1", "~/.cargo/registry/a.rs:1"),
        ("?f=%2Fhome%2Fada%2Fa.txt", "?f=~%2Fa.txt"),
        ("/tmp/pytest-of-ada/pytest-3/x", "/tmp/pytest-of-user/pytest-3/x"),
        ("/home/zoë/ü.py", "~/ü.py"),
    ] {
        assert_eq!(saved_as(text, &ExportOptions::default()), [expected; 2]);
    }
    let route = "get('/home/settings')";
    assert_eq!(saved_as(route, &ExportOptions::default()), ["get('~')", route]);
    let unusual = ExportOptions { home_folder: Some("/srv/people/ada".into()), ..Default::default() };
    assert_eq!(saved_as("/srv/people/ada/x /srv/people/adam", &unusual), ["~/x /srv/people/adam"; 2]);
}

#[wasm_bindgen_test(unsupported = test)]
fn code_that_only_looks_like_a_home_folder_is_left_alone() {
    for text in [
        "import View from '../home/view/index'",
        "import View from '@/home/view/index'",
        "at src/home/view/index.js:3",
        "at /app/home/views/list.py:3",
        "GET https://example.com/home/news/1",
        "GET /users/42/orders",
        "<root><a/></root> /rooted/x /root.txt",
    ] {
        assert_eq!(saved_as(text, &ExportOptions::default()), [text; 2]);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn names_that_differ_only_in_their_home_stay_apart() {
    let run = json!({
        "suspectra": 1,
        "elements": ["/home/ada/a.c:1", "/home/bob/a.c:1", "a.c:1"],
        "tests": [
            {"name": "t[/home/ada/x]", "outcome": "failed", "covered": [1]},
            {"name": "t[/home/bob/x]", "outcome": "passed", "covered": [0, 2]},
        ],
    });
    let opened = open(&export(&analysis_of_json(&run), ExportFormat::Json));
    let counts: Vec<_> = all_entries(&opened).iter().map(|entry| (entry.ef, entry.ep)).collect();
    assert_eq!(counts, [(1, 0), (0, 1), (0, 1)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_folder_above_the_project_does_not_turn_its_code_into_test_code() {
    let elements = ["/home/ada/tests/shop/a.c:1", "/home/ada/tests/shop/test_a.c:1"];
    let run = json!({"suspectra": 1, "elements": elements, "tests": [{"name": "t", "outcome": "failed", "covered": [0, 1]}]});
    let entries = all_entries(&open(&export(&analysis_of_json(&run), ExportFormat::Json)));
    assert_eq!(entries.iter().map(|entry| &entry.element).collect::<Vec<_>>(), ["tests/shop/a.c:1"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn what_is_left_out_is_in_no_export_and_the_rest_stays() {
    let (analysis, all) = (run_at("/home/ada"), ExportOptions::default());
    let cases = [
        ("secret_rule", ExportOptions { without_source: true, ..all.clone() }),
        ("token-123", ExportOptions { without_messages: true, ..all.clone() }),
        ("Ask Grace", ExportOptions { without_notes: true, ..all.clone() }),
    ];
    for (secret, options) in &cases {
        let exports = every_export(&analysis, options);
        assert!(exports.iter().all(|text| !text.contains(secret)), "{secret}");
        assert!(cases.iter().all(|(other, _)| other == secret || exports[1].contains(other)));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_preview_counts_what_goes_in() {
    let preview = run_at("/home/ada").preview_export(&ExportOptions::default()).unwrap();
    assert_eq!(
        (preview.tests, preview.lines, preview.messages, preview.notes, preview.marks),
        (2, 4, 1, 1, 1)
    );
    assert_eq!((preview.source_files, preview.sources[0].path.as_str()), (1, "shop/cart.py"));
    assert!(preview.home_mentions > 0);
    assert_eq!(run_at("/srv").preview_export(&ExportOptions::default()).unwrap().home_mentions, 0);
}
