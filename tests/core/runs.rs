//! Files that reach an open analysis.

use proptest::collection::vec;
use proptest::prelude::any;
use serde_json::{Value, json};
use suspectra::document::{ExportFormat, ExportOptions};
use suspectra::feedback::{MarkKind, MarkTarget};
use suspectra::runs::{Kinship, RunChange};
use suspectra::{Analysis, Note, Settings};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of, analysis_of_json, coverage_json, fixture, for_all, sample};

/// A run of one file, in which `t1` runs every line and `t2` the first.
fn run_of(path: &str, code: &[impl AsRef<str>], outcome: &str) -> Value {
    let text = Vec::from_iter(code.iter().map(AsRef::as_ref)).join("\n");
    json!({
        "suspectra": 1,
        "elements": Vec::from_iter((1..=code.len()).map(|line| format!("{path}:{line}"))),
        "sources": {path: text},
        "tests": [
            {"name": "t1", "outcome": outcome, "covered": Vec::from_iter(0..code.len())},
            {"name": "t2", "outcome": "passed", "covered": [0]},
        ],
    })
}

fn failing_run(code: &[impl AsRef<str>]) -> Analysis {
    analysis_of_json(&run_of("src/a.c", code, "failed"))
}

fn kinship(open: &Analysis, arrived: &Analysis) -> Kinship {
    arrived.arrival_at(open).unwrap().kinship
}

/// Does what the page does with a new run.
fn renew(open: &Analysis, mut arrived: Analysis) -> (Analysis, RunChange) {
    let arrival = arrived.arrival_at(open).unwrap();
    assert_eq!(arrival.kinship, Kinship::NewRun);
    arrival.leftovers.iter().for_each(|file| arrived.add_bytes(&file.path, file.text.as_bytes()));
    let change = arrived.follow(open).unwrap();
    (arrived, change)
}

fn annotate(analysis: &mut Analysis, element: &str, text: &str, kind: MarkKind) {
    let element = element.to_owned();
    let result = analysis.choose(|choices| {
        choices.notes.push(Note { element: element.clone(), text: text.into() });
        choices.feedback.mark(MarkTarget::Line { element }, Some(kind));
    });
    result.unwrap();
}

fn noted(analysis: &Analysis) -> Vec<&str> {
    analysis.choices().notes.iter().map(|note| &*note.element).collect()
}

fn two_files(name: &str) -> Analysis {
    analysis_of(
        &["coverage.json", "junit.xml"].map(|file| (file, fixture(&format!("samples/{name}/{file}")))),
    )
}

#[wasm_bindgen_test(unsupported = test)]
fn tests_tell_a_new_run_from_a_shard_and_from_another_project() {
    let open = analysis_of_json(&coverage_json(&["110 fail", "011 pass"]));
    let mut shard = coverage_json(&["100 fail", "001 pass"]);
    assert_eq!(kinship(&open, &analysis_of_json(&shard)), Kinship::NewRun);
    (shard["tests"][0]["name"], shard["tests"][1]["name"]) = ("t3".into(), "t4".into());
    assert_eq!(kinship(&open, &analysis_of_json(&shard)), Kinship::Part);
    assert_eq!(kinship(&open, &analysis_of(&[("a.c", "int a;\n")])), Kinship::Part);
    assert_eq!(kinship(&sample("js-jest-istanbul"), &sample("python-pytest-cov")), Kinship::Unrelated);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_new_run_says_what_became_of_each_failure() {
    let open = analysis_of_json(&coverage_json(&["10 fail", "11 fail", "01 pass", "11 fail"]));
    let (now, change) = renew(&open, analysis_of_json(&coverage_json(&["10 pass", "11 fail", "01 fail"])));
    let lists = [change.fixed, change.still_failing, change.newly_failing, change.not_run];
    assert_eq!(lists.map(|tests| tests.names.join(" ")), ["t1", "t2", "t3", "t4"]);
    assert_eq!(now.answer().unwrap().situation, "2 of 3 tests fail.");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refused_run_gives_way_to_a_good_one_and_never_the_reverse() {
    let (good, _) = renew(&sample("python-314-sysmon"), two_files("python-314-ctrace"));
    assert_eq!(good.answer().unwrap().place, "pricing.py:15");
    assert_eq!(good.summary().files_with_source, 2);
    assert_eq!(two_files("python-314-sysmon").follow(&good).unwrap_err().code, "first-test-only");
}

#[wasm_bindgen_test(unsupported = test)]
fn new_results_or_new_coverage_alone_keep_the_other_half() {
    let open = sample("python-pytest-cov");
    let results = String::from_utf8_lossy(fixture("samples/python-pytest-cov/junit.xml"));
    let green = regex_lite::Regex::new("(?s)<failure.*?</failure>").unwrap().replace_all(&results, "");
    let (now, change) = renew(&open, analysis_of(&[("junit.xml", &*green)]));
    assert_eq!((change.fixed.count, now.summary().tests.passed, now.summary().files_with_source), (3, 10, 2));

    let coverage = fixture("samples/python-pytest-cov/coverage.json");
    let (now, change) = renew(&open, analysis_of(&[("coverage.json", coverage)]));
    assert_eq!(change.still_failing.count, 3);
    assert_eq!(now.entries(0, 5).unwrap(), open.entries(0, 5).unwrap());
}

#[wasm_bindgen_test(unsupported = test)]
fn marks_and_notes_follow_moved_and_edited_lines_and_no_note_is_lost() {
    let mut open = failing_run(&["a = 1;", "b = a / 20;", "log(b);", "return b;"]);
    annotate(&mut open, "src/a.c:2", "wrong rate", MarkKind::Fault);
    annotate(&mut open, "src/a.c:3", "noise", MarkKind::Fine);
    let edited = ["x = 0;", "y = 0;", "a = 1;", "check(a);", "b = a / 10;", "return b;"];
    let (now, change) = renew(&open, analysis_of_json(&run_of("/ci/job/src/a.c", &edited, "failed")));
    assert_eq!(noted(&now), ["/ci/job/src/a.c:5", "/ci/job/src/a.c:5"]);
    assert_eq!(now.choices().notes[1].text, "noise\n(Written on a.c:3, which is gone.)");
    assert_eq!(Vec::from_iter(now.views().marks().into_iter().map(|it| it.label)), ["/ci/job/src/a.c:5"]);
    assert_eq!(change.remarks, [r#"The marks on "src/a.c:3" went with their lines."#]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_note_follows_its_line_through_any_insertions() {
    for_all(48, (vec(0..3_usize, 1..12), any::<usize>()), |(insertions, nth)| {
        let before = Vec::from_iter((0..insertions.len()).map(|line| format!("old{line}();")));
        let mut after = Vec::new();
        for (line, &count) in before.iter().zip(&insertions) {
            after.extend(std::iter::repeat_n("inserted();".to_owned(), count).chain([line.clone()]));
        }
        let (mut open, nth) = (failing_run(&before), nth % before.len());
        annotate(&mut open, &format!("src/a.c:{}", nth + 1), "here", MarkKind::Near);
        let line = 1 + after.iter().position(|text| *text == before[nth]).unwrap();
        assert_eq!(noted(&renew(&open, failing_run(&after)).0), [format!("src/a.c:{line}")]);
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn a_report_of_the_same_run_adds_its_notes_and_opinions() {
    let run = run_of("/home/ada/shop/a.c", &["a();", "b();", "c();"], "failed");
    let [mut own, mut theirs] = [(); 2].map(|()| analysis_of_json(&run));
    annotate(&mut own, "/home/ada/shop/a.c:2", "mine", MarkKind::Fault);
    annotate(&mut theirs, "/home/ada/shop/a.c:2", "theirs", MarkKind::Fine);
    let saved = theirs.export(ExportFormat::Json, &ExportOptions::default()).unwrap();
    let report = analysis_of(&[("report.json", saved)]);
    assert_eq!(kinship(&own, &report), Kinship::SameRun);
    for _ in 0..2 {
        own.merge_work(&report).unwrap();
        assert_eq!(own.views().line_view(1).unwrap().notes, ["mine", "theirs"]);
        let mark = own.views().marks_around(1).remove(0);
        assert_eq!((mark.kind, mark.others), (Some(MarkKind::Fault), vec![MarkKind::Fine]));
        assert_eq!(own.answer().unwrap().place, "a.c:2");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn results_that_come_later_overrule_an_entered_outcome() {
    let mut open = analysis_of_json(&coverage_json(&["10 unknown", "11 unknown"]));
    open.enter_outcome("t1", false).unwrap();
    let entered = open.open_entries();
    open.add_bytes("results.csv", b"test,outcome\nt1,failed\nt2,passed\n");
    assert!(open.give_way_to_results(&entered).unwrap().unwrap().contains("t1"));
    assert_eq!(open.answer().unwrap().situation, "1 of 2 tests fails.");
}

#[wasm_bindgen_test(unsupported = test)]
fn one_of_two_files_of_a_name_can_be_left_out() {
    let [first, mut second] = [coverage_json(&["10 fail"]), coverage_json(&["01 fail", "11 pass"])];
    second["tests"][0]["name"] = "t3".into();
    for (left_out, tests) in [("run.json", 2), ("run.json (2)", 1)] {
        let mut both = analysis_of(&[("run.json", first.to_string()), ("run.json", second.to_string())]);
        both.choose(|choices| choices.repairs.left_out_inputs.push(left_out.into())).unwrap();
        assert_eq!(both.spectrum().tests.len(), tests);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn runs_from_two_machines_are_compared_under_their_own_line_numbers() {
    let other = analysis_of_json(&run_of("/ci/build/src/a.c", &["a();", "b();"], "failed"));
    let mut here = analysis_of_json(&run_of("/work/shop/src/a.c", &["a();", "new();", "b();"], "failed"));
    here.choose(|choices| choices.settings = Settings { formula: "ochiai".into(), ..Settings::default() })
        .unwrap();
    let moves = here.views().compare_run(&other.views()).unwrap().moves;
    let lines =
        Vec::from_iter(moves.iter().map(|it| (it.place_before.as_ref().map(|it| it.line), it.place.line)));
    assert_eq!(lines, [(None, 2), (Some(2), 3), (Some(1), 1)]);
    let foreign = analysis_of_json(&run_of("b.c", &["a();", "b();"], "failed"));
    assert_eq!(here.views().compare_run(&foreign.views()).unwrap_err().code, "unrelated-run");
}

#[wasm_bindgen_test(unsupported = test)]
fn an_export_states_the_whole_run_during_a_replay_and_shows_marks() {
    let mut shop = sample("python-pytest-cov");
    annotate(&mut shop, "src/pricing.py:14", "why ten?", MarkKind::Fault);
    shop.start_replay(&[]).unwrap();
    let export = |format| shop.export(format, &ExportOptions::default()).unwrap();
    assert!(export(ExportFormat::Markdown).contains("3 of 10 tests fail"));
    assert!(export(ExportFormat::Csv).lines().nth(1).unwrap().ends_with(",3,4,0,3,fault"));
    let sarif: Value = serde_json::from_str(&export(ExportFormat::Sarif)).unwrap();
    assert_eq!(sarif["runs"][0]["results"][0]["properties"]["mark"], "fault");
}
