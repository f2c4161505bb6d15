use crate::support::{Output, folder_with, suspectra, suspectra_in};

const RUN: &str = r#"{"suspectra": 1, "elements": ["a.c:1", "a.c:2", "a.c:3", "a.c:4"], "tests": [
    {"name": "red", "outcome": "failed", "covered": [0, 1, 2, 3]},
    {"name": "half", "covered": [0, 1]},
    {"name": "all\u001b[2J", "covered": [0, 1, 2, 3]}]}"#;

fn on_run(args: &str) -> Output {
    let args: Vec<&str> = args.split(' ').chain(["run.json"]).collect();
    let folder = folder_with(&[("run.json", RUN)]);
    suspectra_in(&folder, &args)
}

fn ranked(output: &Output) -> String {
    let json = output.json();
    Vec::from_iter(json["ranking"].as_array().unwrap().iter().map(|entry| entry["element"].as_str().unwrap()))
        .join(" ")
}

#[test]
fn next_suggests_a_test_and_its_outcome_moves_the_ranking() {
    let json = on_run("next --count 1 --format json").json();
    assert_eq!(json["suggestions"].as_array().unwrap().len(), 1);
    assert_eq!(json["suggestions"][0]["test"], "half");
    assert!(json["suggestions"][0]["reason"].as_str().unwrap().contains("a.c:3"));
    assert_eq!(
        ranked(&on_run("rank --passed half --formula ochiai --format json")),
        "a.c:3 a.c:4 a.c:1 a.c:2"
    );

    let after = on_run("next --passed half");
    assert!(after.stdout.contains("A test that runs a.c:3 but not a.c:4 would split"), "{}", after.stdout);
    assert!(after.status == 0 && !after.stdout.contains('\u{1b}'));
}

#[test]
fn outcomes_and_marks_are_saved_and_a_mark_can_be_taken_back() {
    let folder = folder_with(&[("run.json", RUN)]);
    let run = |args: &str| suspectra_in(&folder, &Vec::from_iter(args.split(' ')));
    assert_eq!(run("report run.json --formula ochiai --passed half --fine a.c:3 -o saved.json").status, 0);
    assert_eq!(ranked(&run("rank saved.json --format json")), "a.c:4 a.c:1 a.c:2 a.c:3");
    assert_eq!(ranked(&run("rank saved.json --unmark a.c:3 --format json")), "a.c:3 a.c:4 a.c:1 a.c:2");
}

#[test]
fn wrong_usage_exits_with_2() {
    for args in [
        "next --passed nothing",
        "next --passed half --failed half",
        "next --fine a.c:9",
        "next --strategy best",
        "next --count 0",
        "rank --loop",
        "rank --replay --loop --share 20",
    ] {
        let output = on_run(args);
        assert_eq!((output.status, &*output.stdout), (2, ""), "{args}");
    }
}

#[test]
fn the_loop_runs_the_papers_example() {
    let args = "rank examples/lei-2012/reconstruction.json --formula ochiai --format json --replay --loop \
                --known t1 --known t2 --known t3 --known t4 --known t5";
    let output = suspectra_in(env!("CARGO_MANIFEST_DIR"), &Vec::from_iter(args.split(' ')));
    assert_eq!(ranked(&output), "s8 s7 s1 s2 s3 s4 s6 s5 s9 s10");
    assert!(
        output.stderr.contains("Round 2 adds") && output.stderr.contains("has settled"),
        "{}",
        output.stderr
    );
}

#[test]
fn coverage_alone_is_enough_to_start_and_results_alone_are_not() {
    let output = suspectra(&["next", "python-pytest-cov/coverage.json"]);
    assert!(output.status == 0 && output.stdout.contains("Nothing fails yet"), "{}", output.stderr);
    assert_eq!(suspectra(&["next", "python-pytest-cov/junit.xml"]).status, 1);
}
