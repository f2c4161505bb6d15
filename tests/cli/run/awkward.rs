//! Suites with a test that hangs, one that crashes, shared set-up and settings of their own.

use super::project::{Project, Report};

fn run(runner: &str, command: &str) -> Report {
    let report = Project::copy(&format!("tests/fixtures/collectors/{runner}"))
        .rank(&format!("--timeout 4 -- {command}"));
    assert!(report.says("test-timeout").to_lowercase().contains("hangs\")"), "{}", report.0);
    assert!(report.says("test-crash").to_lowercase().contains("crashes\")"), "{}", report.0);
    report
}

#[test]
fn pytest() {
    let report = run("pytest", "pytest");
    assert_eq!(report.totals(), [2, 4, 1]);
    assert_eq!(report.counts("steps.py:27"), [0, 0], "run only to describe a failure");
    assert_eq!(report.counts("steps.py:6"), [1, 0], "the endless loop");
    assert_eq!(report.counts("steps.py:14"), [0, 2], "a shared fixture's set-up");
    assert_eq!(report.counts("steps.py:18"), [0, 0], "its teardown");
    assert!(report.says("tests-without-coverage").contains("test_crashes"));
}

#[test]
fn jest_and_vitest() {
    for runner in ["jest", "vitest"] {
        let report = run(runner, "npm test");
        assert_eq!(report.totals(), [4, 5, 1], "{runner}");
        assert_eq!(report.counts("steps.js:15"), [0, 0], "run only to describe a failure");
        assert_eq!(report.counts("steps.js:2"), [1, 0], "the endless loop");
        assert_eq!(report.counts("steps.js:8"), [1, 1], "beforeAll");
        assert_eq!(report.counts("steps.js:11"), [1, 1], "one of two concurrent tests");
        assert!(report.says("tests-without-coverage").contains("crashes"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn cargo() {
    let report = run("cargo", "cargo test -q");
    assert_eq!(report.totals(), [3, 2, 0]);
    assert_eq!(report.counts("src/lib.rs:3"), [1, 0], "the endless loop");
    assert_eq!(report.counts("src/lib.rs:8"), [1, 0], "the abort");
    assert_eq!(report.counts("src/main.rs:2"), [0, 1], "a program that a test starts");
    assert_eq!(report.counts("src/lib.rs:12"), [0, 2], "that program, and a test with its own harness");
}

#[test]
fn go() {
    let report = run("go", "go test");
    // TestAt is three tests, and TestInOrder stays one.
    assert_eq!(report.totals(), [3, 3, 0]);
    assert_eq!(report.counts("steps.go:10"), [1, 0], "the endless loop");
    assert_eq!(report.counts("steps.go:19"), [1, 3], "the panic");
    assert!(report.says("tests-without-coverage").contains("TestCrashes"));
}
