//! Nothing leaves that the sender did not mean.

use serde_json::json;
use suspectra::Analysis;
use suspectra::document::{ExportFormat, ExportOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of, analysis_of_json, coverage_json, folder_of, sample};

fn saved(analysis: &Analysis, options: &ExportOptions) -> String {
    analysis.export(ExportFormat::Json, options).unwrap()
}

/// What is saved of a trace.
fn saved_trace(trace: &str) -> String {
    let mut run = coverage_json(&["1 failed"]);
    run["tests"][0]["trace"] = json!(trace);
    let environment = [("DEPLOY_TOKEN", "hunter2-XX"), ("EDITOR", "nano-editor"), ("USE_AUTH", "true")];
    let environment = environment.map(|(name, value)| (name.into(), value.into())).into();
    let text = saved(&analysis_of_json(&run), &ExportOptions { environment, ..ExportOptions::default() });
    assert!(!text.contains("XX"), "{text}");
    analysis_of(&[("saved.json", text)]).spectrum().tests[0].trace.as_deref().unwrap().into()
}

#[wasm_bindgen_test(unsupported = test)]
fn secrets_in_failures_are_masked() {
    let long = "XX".repeat(18);
    for (trace, expected) in [
        ("self = environ({'A': 'XX', 'b': 'XX...\nKeyError".into(), "self = environ({[masked]\nKeyError"),
        (
            "{\n  PATH: '/XX',\n  DB: 'XX',\n  size: 3\n}".into(),
            "{\n  PATH: [masked],\n  DB: [masked],\n  size: 3\n}",
        ),
        ("[LANG=XX DB=XX]".into(), "[LANG=[masked] DB=[masked]]"),
        ("401 for hunter2-XX".into(), "401 for [masked]"),
        ("API_KEY=XX and {'password': 'XX'}".into(), "API_KEY=[masked] and {'password': [masked]}"),
        ("postgres://ada:XX@db/x".into(), "postgres://ada:[masked]@db/x"),
        (format!("ghp_{long} Bearer {long} eyJ{long}.{long}.XX"), "[masked] Bearer [masked] [masked]"),
        (
            format!("-----BEGIN PRIVATE KEY-----\n{long}\n{long}\n-----END"),
            "-----BEGIN PRIVATE KEY-----[masked]\n\n\n-----END",
        ),
    ] {
        assert_eq!(saved_trace(&trace), expected);
    }
    let ordinary = "token = 'if', key: 3, nano-editor is true, MAX_SIZE=4 at http://host:80/a@b";
    assert_eq!(saved_trace(ordinary), ordinary);
}

#[wasm_bindgen_test(unsupported = test)]
fn only_the_projects_own_source_is_saved() {
    let paths = [
        "own.py",
        "local.py",
        "conf/keep.py",
        "conf/prod.py",
        "sub/here.py",
        "here.py",
        "lib/site-packages/x.py",
    ];
    let mut run = coverage_json(&["1111111 failed"]);
    run["elements"] = json!(paths.map(|path| format!("{path}:1")));
    run["tests"][0]["trace"] = json!("own.py:1: in f\n>   a = 'text of local.py'\nlocal.py:1: KeyError");
    let mut files = Vec::from_iter(paths.map(|path| (format!("p/{path}"), format!("a = 'text of {path}'"))));
    let more = [
        (".gitignore", "# mine\nlocal.py\nconf/*\n!conf/keep.py"),
        ("sub/.gitignore", "/here.py"),
        ("run.json", &run.to_string()),
    ];
    files.extend(more.map(|(path, text)| (format!("p/{path}"), text.into())));
    let analysis = folder_of(&files);
    let text = saved(&analysis, &ExportOptions::default());
    let kept = Vec::from_iter(paths.into_iter().filter(|path| text.contains(&format!("text of {path}"))));
    assert_eq!(kept, ["own.py", "conf/keep.py", "here.py"]);
    assert_eq!(analysis_of(&[("saved.json", text)]).entries(0, 9), analysis.entries(0, 9));
}

#[wasm_bindgen_test(unsupported = test)]
fn without_source_no_trace_quotes_any_and_the_ranking_stays() {
    for name in
        ["python-pytest-awkward-outcomes", "python-pytest-cov", "js-jest-one-run", "js-vitest-istanbul"]
    {
        let analysis = sample(name);
        let text = saved(&analysis, &ExportOptions { without_source: true, ..ExportOptions::default() });
        let opened = analysis_of(&[("saved.json", text)]);
        let said: String = opened
            .spectrum()
            .tests
            .iter()
            .flat_map(|test| test.message.iter().chain(&test.trace))
            .map(|it| &**it)
            .collect();
        assert!(!["def ", "=> {", "self.", "total -="].iter().any(|code| said.contains(code)), "{said}");
        assert_eq!(opened.entries(0, 99), analysis.entries(0, 99), "{name}");
    }
}
