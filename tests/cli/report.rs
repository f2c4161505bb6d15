//! `suspectra report`.

use std::fs::read_to_string;

use serde_json::{Value, json};

use crate::support::{command, folder_with, suspectra, suspectra_in};

fn run(file: &str, outcome: &str) -> String {
    let tests = json!([
        {"name": "t1", "outcome": outcome, "covered": [0, 1], "message": "token-123"},
        {"name": "t2", "outcome": "passed", "covered": [0]},
    ]);
    json!({"suspectra": 1, "elements": [format!("{file}:1"), format!("{file}:2")], "tests": tests})
        .to_string()
}

#[test]
fn a_report_opens_again_with_its_settings_and_marks() {
    let folder = folder_with(&[]);
    let flags = ["python-pytest-cov", "--formula", "op2", "--fine", "pricing.py:15"];
    let direct = suspectra(&[&["rank", "--format", "json"], &flags[..]].concat()).json();
    for name in ["report.html", "report.json"] {
        let path = folder.path().join(name);
        let written = suspectra(&[&["report", "-o", path.to_str().unwrap()], &flags[..]].concat());
        assert_eq!((written.status, written.stdout.as_str()), (0, ""));
        let opened = suspectra_in(&folder, &["rank", name, "--format", "json"]).json();
        assert_eq!(opened["ranking"], direct["ranking"]);
    }
}

#[test]
fn a_report_holds_the_page_or_says_that_it_does_not() {
    let written = suspectra(&["report", "python-pytest-cov", "--format", "html"]);
    assert_ne!(
        written.stdout.contains(r#"<script id="page-script">"#),
        written.stderr.contains("has no page")
    );
}

#[test]
fn a_second_report_in_the_same_folder_shows_the_new_source() {
    let folder = folder_with(&[("run.json", &run("a.c", "failed")), ("a.c", "one\nold_line\n")]);
    suspectra_in(&folder, &["report", ".", "-o", "report.html"]);
    std::fs::write(folder.path().join("a.c"), "one\nnew_line\n").unwrap();
    assert_eq!(suspectra_in(&folder, &["report", ".", "-o", "report.html"]).status, 0);
    let report = read_to_string(folder.path().join("report.html")).unwrap();
    assert!(report.contains("new_line") && !report.contains("old_line"));
}

#[test]
fn flags_leave_things_out_and_give_a_title() {
    let folder = folder_with(&[("run.json", &run("a.c", "failed")), ("a.c", "one\nsecret_rule\n")]);
    let flags = ["report", ".", "--format", "json", "--no-source", "--no-messages", "--title", "Build 7"];
    let saved = suspectra_in(&folder, &flags);
    assert!(!saved.stdout.contains("secret_rule") && !saved.stdout.contains("token-123"));
    assert_eq!(saved.json()["view"]["title"], "Build 7");
}

#[test]
fn the_users_own_home_is_left_out_wherever_it_is() {
    let home = folder_with(&[("shop/keep", "")]);
    let project = home.path().canonicalize().unwrap().join("shop");
    std::fs::write(project.join("run.json"), run(project.join("src/a.c").to_str().unwrap(), "failed"))
        .unwrap();
    let mut report = command();
    report.current_dir(&project).env("HOME", project.parent().unwrap());
    let saved = report.args(["report", "run.json", "--format", "json"]).output().unwrap().stdout;
    assert_eq!(serde_json::from_slice::<Value>(&saved).unwrap()["files"][0]["path"], "src/a.c");
}

#[test]
fn the_extension_says_what_to_write() {
    let folder = folder_with(&[("run.json", &run("a.c", "failed"))]);
    for (name, start) in
        [("r.csv", "rank,"), ("r.md", "## "), ("r.sarif", "{\n  \"$schema"), ("r.HTML", "<!doctype")]
    {
        assert_eq!(suspectra_in(&folder, &["report", "run.json", "-o", name]).status, 0);
        assert!(read_to_string(folder.path().join(name)).unwrap().starts_with(start), "{name}");
    }
    assert_eq!(suspectra_in(&folder, &["report", "run.json", "-o", "r.pdf"]).status, 2);
    assert_eq!(suspectra_in(&folder, &["report", "run.json"]).status, 2);
    assert!(suspectra_in(&folder, &["rank", "run.json", "--format", "csv"]).stdout.contains("\n1,a.c:2,"));
}

#[test]
fn a_link_opens_on_the_command_line_too() {
    let link = suspectra(&["report", "python-pytest-cov", "--format", "link"]).stdout;
    let folder = folder_with(&[("link.txt", &format!("https://example.org/suspectra.html{link}"))]);
    assert_eq!(
        suspectra_in(&folder, &["rank", "link.txt", "--format", "json"]).json()["ranking"][0]["line"],
        15
    );
}

#[test]
fn a_run_in_which_nothing_fails_is_reported_as_such() {
    let folder = folder_with(&[("run.json", &run("a.c", "passed"))]);
    let markdown = suspectra_in(&folder, &["report", "run.json", "--format", "markdown"]);
    assert!(markdown.status == 0 && markdown.stdout.contains("No test fails"));
    let sarif = suspectra_in(&folder, &["report", "run.json", "--format", "sarif"]);
    assert_eq!((sarif.status, &sarif.json()["runs"][0]["results"]), (0, &json!([])));
}

#[test]
fn a_failure_leaves_existing_files_as_they_were() {
    let coverage = run("a.c", "failed");
    let folder = folder_with(&[("run.json", &coverage), ("junk.txt", "junk"), ("old.html", "old")]);
    assert_eq!(suspectra_in(&folder, &["report", "junk.txt", "-o", "old.html"]).status, 1);
    assert_eq!(suspectra_in(&folder, &["report", ".", "-o", "run.json"]).status, 2);
    assert_eq!(suspectra_in(&folder, &["report", "run.json", "-o", "missing/r.html"]).status, 1);
    let text = |name| read_to_string(folder.path().join(name)).unwrap();
    assert_eq!((text("old.html"), text("run.json")), ("old".into(), coverage));
}
