//! Paths, repairs and exit codes, which every command shares.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use crate::support::{command, folder_with, suspectra, suspectra_in};

const RUN: &str = r#"{"suspectra": 1, "elements": ["a.c:1", "a.c:2", "gen/b.c:1"], "tests": [
    {"name": "bad", "outcome": "failed", "covered": [0, 2]}, {"name": "x=y", "covered": [0]},
    {"name": "flaky", "outcome": "failed", "covered": [1]}]}"#;

#[test]
fn a_pytest_run_puts_the_faulty_line_first() {
    let output = suspectra(&[
        "rank",
        "python-pytest-cov/coverage.json",
        "python-pytest-cov/junit.xml",
        "--format",
        "json",
    ]);
    let (report, keys) = (output.json(), ["element", "file", "line", "rank", "ef", "ep", "nf", "np"]);
    assert_eq!((output.status, output.stderr.as_str()), (0, ""));
    assert_eq!(report["tests"], json!({"passed": 7, "failed": 3, "skipped": 1, "unknown": 0}));
    assert_eq!(
        json!(keys.map(|key| &report["ranking"][0][key])),
        json!(["src/pricing.py:15", "src/pricing.py", 15, 1, 3, 1, 0, 6])
    );
}

#[test]
fn a_project_folder_is_read_without_its_dependencies() {
    let decoy = "test,outcome\ndecoy,failed\n";
    let project = folder_with(&[
        ("run.json", RUN),
        ("notes.txt", "hello"),
        ("node_modules/x/results.csv", decoy),
        ("target/debug/results.csv", decoy),
        ("target/surefire-reports/results.csv", "test,outcome\nx=y,passed\n"),
    ]);
    let report = suspectra_in(&project, &["rank", ".", "--format", "json", "--import-summary"]).json();
    assert_eq!(report["tests"], json!({"passed": 1, "failed": 2, "skipped": 0, "unknown": 0}));
    let skipped =
        report["import"]["inputs"].as_array().unwrap().iter().filter(|input| input["status"] == "skipped");
    assert_eq!(
        skipped.map(|input| &input["path"]).collect::<Vec<_>>(),
        ["node_modules/", "notes.txt", "target/debug/"]
    );
}

#[test]
fn an_empty_diff_means_that_nothing_changed() {
    let project = folder_with(&[("run.json", RUN), ("none.diff", "")]);
    for diff in ["none.diff", "-"] {
        let output = suspectra_in(&project, &["rank", "run.json", "--diff", diff]);
        assert_eq!((output.status, output.stderr), (0, suspectra_in(&project, &["rank", "run.json"]).stderr));
    }
}

#[cfg(unix)]
#[test]
fn a_link_in_a_folder_is_listed_and_followed_only_when_named() {
    let project = folder_with(&[("run.json", RUN), ("inner/notes.txt", "")]);
    std::os::unix::fs::symlink("../run.json", project.path().join("inner/link.json")).unwrap();
    let output = suspectra_in(&project, &["rank", "inner", "--import-summary"]);
    assert!(output.status == 1 && output.stderr.contains("a symbolic link"), "{}", output.stderr);
    assert_eq!(suspectra_in(&project, &["rank", "inner/link.json"]).status, 0);
}

#[test]
fn repairs_are_flags() {
    let project = folder_with(&[("run.json", RUN)]);
    let repairs = ["--set-outcome", "x=y=passed", "--exclude-test", "flaky", "--exclude-path", "gen"];
    let report =
        suspectra_in(&project, &[&["rank", "run.json", "--format", "json"], &repairs[..]].concat()).json();
    let rows = report["ranking"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| json!([entry["element"], entry["ef"], entry["ep"]]));
    assert_eq!(rows.collect::<Vec<_>>(), [json!(["a.c:1", 1, 1]), json!(["a.c:2", 0, 0])]);
}

#[test]
fn the_exit_status_tells_no_result_from_wrong_usage() {
    for (args, status, said) in [
        (&["rank", "python-no-contexts"][..], 1, "--cov-context=test"),
        (&["rank", "python-314-sysmon"], 1, "COVERAGE_CORE=ctrace"),
        (&["rank", "missing.json"], 1, "missing.json"),
        (&["rank"], 2, "PATH"),
        (&["rank", "c-lcov1", "--formula", "nonsense"], 2, "nonsense"),
    ] {
        let output = suspectra(args);
        assert_eq!((output.status, output.stdout.as_str()), (status, ""), "{args:?}");
        assert!(output.stderr.contains(said), "{}", output.stderr);
    }
}

#[test]
fn names_cannot_drive_the_terminal() {
    let project =
        folder_with(&[("run.json", &RUN.replace("a.c", "\\u001b[2Ja.c").replace("x=y", "\\u001b]0;x"))]);
    let output = suspectra_in(&project, &["rank", "run.json", "--import-summary"]);
    assert!(output.stdout.contains("[2Ja.c:1") && !(output.stdout + &output.stderr).contains('\x1b'));
}

#[test]
fn stdin_is_an_input_and_stdout_may_close_early() {
    let elements: Vec<String> = (1..20_000).map(|line| format!("a.c:{line}")).collect();
    let run = json!({"suspectra": 1, "elements": elements, "tests": [{"name": "t", "outcome": "failed", "covered": [0]}]});
    let piped = || Stdio::piped();
    let mut child = command()
        .args(["rank", "-", "--all"])
        .stdin(piped())
        .stdout(piped())
        .stderr(piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    child.stdin.take().unwrap().write_all(run.to_string().as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(unix)]
#[test]
fn a_report_that_cannot_be_written_whole_leaves_the_old_file() {
    let project = folder_with(&[("run.json", RUN), ("report.html", "the old report")]);
    // A limit on file size makes writes fail as a full disk does.
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" report run.json -o report.html";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_suspectra")]).current_dir(&project).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("report.html: it cannot be written"));
    assert_eq!(std::fs::read_to_string(project.path().join("report.html")).unwrap(), "the old report");
    assert_eq!(std::fs::read_dir(&project).unwrap().count(), 2);
}

#[test]
fn a_matrix_that_is_read_in_slices_keeps_its_rows_in_order_and_names_a_bad_one() {
    const ROWS: usize = 9000;
    let row =
        |nth: usize| format!("{} {}{}\n", nth % 2, "0 ".repeat(999), if nth == ROWS - 1 { '-' } else { '+' });
    let spectra: String = (1..=1000).map(|line| format!("a.c:{line}\n")).collect();
    let matrix: String = (0..ROWS).map(row).collect();
    let project = folder_with(&[("matrix", &matrix), ("spectra", &spectra)]);
    let top = &suspectra_in(&project, &["rank", ".", "--format", "json", "--exclude-test", "test 8998"])
        .json()["ranking"][0];
    assert_eq!(json!([top["element"], top["ef"], top["ep"], top["np"]]), json!(["a.c:1", 1, 4498, 4500]));

    std::fs::write(project.path().join("matrix"), matrix + "1 0 +\n").unwrap();
    assert!(
        suspectra_in(&project, &["rank", "."]).stderr.contains("matrix, line 9001: this row has 2 cells")
    );
}
