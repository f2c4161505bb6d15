use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;
use suspectra::GroupEdit;
use suspectra::Note;
use suspectra::document::{ExportFormat, ExportOptions, VERSION};
use suspectra::feedback::{Entered, Mark, MarkKind, MarkTarget};
use suspectra::import::{Origin, SetOutcome};
use suspectra::rank::Level;
use suspectra::spectrum::{Oracle, Outcome};
use suspectra::{Analysis, Choices};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{SAVED, all_entries, export, open};
use crate::support::*;

/// The run in `tests/fixtures/saved`, with every optional part.
fn full_run() -> Analysis {
    let run = json!({
        "suspectra": 1,
        "elements": ["mid.c:2", "mid.c:3", "mid.c:4:9", "mid.c:5", "test_mid.c:1", "a unit"],
        "sources": {"mid.c": "int mid(int x, int y) {\n  int m = y;\n  if (x < y)\n    m = y;\n  return m;\n}\n"},
        "functions": [{"name": "mid", "file": "mid.c", "start": 1, "end": 6}],
        "changed": [2],
        "faults": [[2]],
        "shard": {"index": 1, "count": 1, "suite": "abc"},
        "tests": [
            {"name": "t1", "outcome": "passed", "covered": [0, 1, 3, 4], "runtime": 0.25, "slices": {"m": [0, 3]}},
            {"name": "t2", "outcome": "failed", "covered": [0, 1, 2, 3, 4, 5], "message": "2 is not 1",
             "trace": "at mid.c:5", "slices": {"m": [1, 2, 3]}},
            {"name": "t3", "covered": [0, 1, 2, 3]},
            {"name": "flaky", "outcome": "failed", "covered": [0]},
            {"name": "mistaken", "outcome": "failed", "covered": [0, 5]},
            {"name": "later", "outcome": "skipped"},
        ],
        "groups": [{"name": "g1", "relation": "swap", "sources": ["t1"], "follow_ups": ["t2"], "verdict": "violated"}],
    });
    let mut analysis = analysis_of_json(&run);
    analysis.choose(every_choice).unwrap();
    analysis
}

fn every_choice(choices: &mut Choices) {
    let settings = &mut choices.settings;
    (settings.formula, settings.oracle, settings.show_hidden) = ("ochiai".into(), Some(Oracle::Tests), true);
    choices.repairs.left_out_tests.push("flaky".into());
    choices.repairs.outcomes.push(SetOutcome { test: "mistaken".into(), outcome: Outcome::Passed });
    choices.groups.push(GroupEdit {
        name: "g2".into(),
        relation: "swap".into(),
        sources: vec!["t1".into()],
        follow_ups: vec!["t3".into()],
        verdict: Outcome::Passed,
        removed: false,
    });
    choices.feedback.rounds.push(vec![Entered { name: "t3".into(), group: false, failed: Some(true) }]);
    let place = MarkTarget::Line { element: "mid.c:5".into() };
    choices.feedback.marks.push(Mark { place, kind: MarkKind::Fine });
    choices.notes.push(Note { element: "mid.c:4:9".into(), text: "Should be x.".into() });
}

#[wasm_bindgen_test(unsupported = test)]
fn every_version_of_the_format_opens_as_it_was_saved() {
    for version in 1..=VERSION {
        for ending in ["json", "html", "link"] {
            let mut opened = analysis_of(&[("old", fixture(&format!("saved/v{version}.{ending}")))]);
            assert_eq!(opened.views().imported(), full_run().views().imported());
            assert_eq!(opened.choices(), full_run().choices());
            assert_eq!(opened.take_saved_view().unwrap(), r#"{"tab":"tests","title":"Middle"}"#);
            // Both failing tests run the first, and no passing one does. The last is marked as fine.
            let entries = all_entries(&opened);
            assert_eq!((entries[0].element.as_str(), entries[0].score), ("mid.c:4:9", 1.0));
            assert_eq!(entries.last().unwrap().element, "mid.c:5");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn all_data_and_choices_come_back() {
    let mut original = full_run();
    let more = |choices: &mut Choices| {
        let settings = &mut choices.settings;
        (settings.level, settings.oracle) = (Level::Function, Some(Oracle::Groups));
        (settings.slice, settings.problem) = (Some("m".into()), Some("g1".into()));
        settings.relations.push("swap".into());
        choices.groups.push(GroupEdit { name: "g2".into(), removed: true, ..GroupEdit::default() });
        choices.feedback.start = Some(vec![Entered { name: "g1".into(), group: true, failed: None }]);
        let function = MarkTarget::Function { file: "mid.c".into(), name: "mid".into() };
        choices.feedback.marks.push(Mark { place: function, kind: MarkKind::Near });
        choices
            .feedback
            .marks
            .push(Mark { place: MarkTarget::File { file: "mid.c".into() }, kind: MarkKind::Fault });
    };
    original.choose(more).unwrap();
    for format in SAVED {
        let opened = open(&export(&original, format));
        assert_eq!(opened.spectrum(), original.spectrum());
        assert_eq!(opened.choices(), original.choices());
        assert_eq!(all_entries(&opened), all_entries(&original));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_reader_can_take_a_left_out_test_back_in() {
    let mut opened = open(&export(&full_run(), ExportFormat::Json));
    opened.choose(|choices| choices.repairs.left_out_tests.clear()).unwrap();
    assert_eq!(opened.spectrum().tests[3].outcome, Outcome::Failed);
}

#[wasm_bindgen_test(unsupported = test)]
fn every_sample_keeps_its_ranking_whatever_is_left_out() {
    let files = fixture_files("samples");
    let folders = files.iter().filter_map(|(path, _)| path.split_once('/')?.1.split_once('/'));
    let names: BTreeSet<&str> = folders.map(|(name, _)| name).collect();
    let standing = |analysis: &Analysis| -> Vec<_> {
        all_entries(analysis)
            .into_iter()
            .map(|it| (it.rank, it.line, it.function, it.score, it.ef, it.ep))
            .collect()
    };
    let bare = ExportOptions { without_source: true, without_messages: true, ..ExportOptions::default() };
    let mut ranked = 0;
    for original in names.into_iter().map(sample).filter(|sample| sample.ranking().is_ok()) {
        for options in [&ExportOptions::default(), &bare] {
            let opened = open(&original.export(ExportFormat::Html, options).unwrap());
            assert_eq!(standing(&opened), standing(&original));
            let mut pairs = all_entries(&original).into_iter().zip(all_entries(&opened));
            assert!(pairs.all(|(before, after)| before.element.ends_with(&after.element)));
        }
        ranked += 1;
    }
    assert!(ranked >= 20);
}

#[wasm_bindgen_test(unsupported = test)]
fn any_run_comes_back_the_same_and_saves_the_same_again() {
    let outcome = proptest::sample::select(&["passed", "failed", "skipped", ""][..]);
    let test = (vec(any::<char>(), 0..8), outcome, vec((0..700_u32, 1..200_u32), 0..5));
    for_all(40, (vec(test, 1..12), 1..9_u32), |(tests, files)| {
        let elements: Vec<String> =
            (0..900).map(|id| format!("f{}.c:{}", id % files, id / files + 1)).collect();
        let tests = tests.iter().enumerate().map(|(nth, (text, outcome, runs))| {
            let covered: Vec<u32> = runs.iter().flat_map(|&(start, length)| start..start + length).collect();
            let text = String::from_iter(text);
            json!({"name": format!("{nth} {text}"), "outcome": outcome, "covered": covered, "message": text})
        });
        let run = json!({"suspectra": 1, "elements": elements, "tests": tests.collect::<Vec<_>>()});
        let original = analysis_of_json(&run);
        for format in SAVED {
            let saved = export(&original, format);
            let opened = open(&saved);
            assert_eq!(opened.spectrum(), original.spectrum());
            assert_eq!(all_entries(&opened), all_entries(&original));
            assert_eq!(export(&opened, format), saved);
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn a_large_file_opens_after_a_tool_has_sorted_its_keys() {
    let mut run = coverage_json(&["10 fail", "11 pass"]);
    run["sources"] = json!({"a.c": "step();\n".repeat(2000)});
    let analysis = analysis_of_json(&run);
    let saved = analysis.export(ExportFormat::Json, &ExportOptions::default()).unwrap();
    let sorted: std::collections::BTreeMap<String, serde_json::Value> = serde_json::from_str(&saved).unwrap();
    let opened = analysis_of(&[("saved.json", serde_json::to_string_pretty(&sorted).unwrap())]);
    assert_eq!(all_entries(&opened), all_entries(&analysis));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_report_inside_a_folder_keeps_its_choices() {
    let mut opened = Analysis::new();
    let report = export(&full_run(), ExportFormat::Html);
    opened.add("artifact/report.html", Origin::Found, std::io::Cursor::new(report));
    opened.finish_folder();
    assert_eq!(opened.choices(), full_run().choices());
}

#[wasm_bindgen_test(unsupported = test)]
fn a_choice_that_uses_another_tools_name_for_a_test_still_holds() {
    let mut original = sample("python-pytest-cov");
    let as_in_junit = "tests.test_shop.TestCart.test_bulk";
    original.choose(|choices| choices.repairs.left_out_tests.push(as_in_junit.into())).unwrap();
    let opened = open(&export(&original, ExportFormat::Json));
    assert_eq!(opened.choices().repairs.left_out_tests, ["tests/test_shop.py::TestCart::test_bulk"]);
    assert_eq!(opened.summary().tests.failed, 2);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_reader_learns_that_an_input_was_refused() {
    let run = coverage_json(&["11 fail", "10 pass"]).to_string();
    let original = analysis_of(&[("run.json", run.as_str()), ("more.xml", "<testsuite><testcase name=")]);
    let twice = open(&export(&open(&export(&original, ExportFormat::Json)), ExportFormat::Json));
    assert_eq!(codes(&twice), ["saved-warning"]);
    assert_eq!(twice.diagnostics()[0].message, original.diagnostics()[0].message);
}

#[wasm_bindgen_test(unsupported = test)]
fn coverage_that_is_known_to_mislead_is_not_saved_as_if_it_were_good() {
    let refusal = sample("python-314-sysmon").export(ExportFormat::Json, &ExportOptions::default());
    assert_eq!(refusal.unwrap_err().code, "first-test-only");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_run_with_no_ranking_is_saved_too() {
    let green = analysis_of_json(&coverage_json(&["11 pass", "10 pass"]));
    assert_eq!(codes(&open(&export(&green, ExportFormat::Html))), ["no-failing-test"]);
    assert_eq!(codes(&open(&export(&Analysis::new(), ExportFormat::Json))), ["no-coverage"]);
}
