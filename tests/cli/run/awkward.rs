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
    assert!(report.says("test-crash").contains("test_crashes"));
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

#[test]
#[cfg(target_os = "linux")]
fn a_rust_test_that_exits_with_zero_has_not_passed() {
    let project = Project::with(&[
        ("Cargo.toml", "[package]\nname = 'a'\nedition = '2021'\n[workspace]"),
        ("src/lib.rs", "#[test]\nfn leaves() {\n    std::process::exit(0);\n}\n"),
    ]);
    let report = project.rank("-- cargo test");
    assert_eq!((report.totals(), report.counts("src/lib.rs:3")), ([0, 1, 0], [1, 0]));
    assert!(report.says("test-crash").contains("leaves"));
}

const FAILING: &str = "test('fails', () => expect(require('./one.js')()).toBe(2));";
const ONE: (&str, &str) = ("one.js", "module.exports = () =>\n  1;");

#[test]
fn a_setting_to_stop_at_the_first_failure_is_turned_off() {
    let project = Project::with(&[
        ONE,
        ("package.json", r#"{"jest": {"bail": 1}}"#),
        ("vitest.config.mjs", "export default { test: { bail: 1, globals: true } };"),
        ("a.test.js", FAILING),
        ("b.test.js", FAILING),
        ("pytest.ini", "[pytest]\naddopts = -x"),
        ("test_a.py", "def test_a(): assert 0\ndef test_b(): assert 0"),
    ]);
    for runner in ["jest", "vitest", "pytest"] {
        assert_eq!(project.rank(&format!("--jobs 1 -- {runner}")).totals(), [0, 2, 0], "{runner}");
    }
}

#[test]
fn a_file_that_ends_jest_does_not_hide_the_others() {
    // Jest starts with the largest file.
    let fatal = format!("process.kill(process.pid, 'SIGKILL');\n{FAILING}");
    let project =
        Project::with(&[ONE, ("package.json", "{}"), ("a.test.js", FAILING), ("b.test.js", &fatal)]);
    let report = project.rank("--jobs 1 -- jest");
    assert_eq!(report.totals(), [0, 2, 0]);
    assert!(report.says("broken-test-file").starts_with("b.test.js"));
}

#[test]
fn a_test_that_runs_while_another_ends_the_runner_is_not_blamed() {
    let tests = r#"
import os, pathlib, signal, time
waiting, killed = pathlib.Path("../waiting"), pathlib.Path("../killed")
def test_bystander():
    if not killed.exists():
        waiting.touch()
        time.sleep(50)
def test_killer():
    while not waiting.exists():
        time.sleep(0.01)
    killed.touch()
    os.killpg(0, signal.SIGKILL)
def test_other():
    assert 0
"#;
    let report = Project::with(&[("test_a.py", tests)]).rank("-- pytest -n 3");
    assert_eq!(report.totals(), [1, 2, 0]);
    assert!(report.says("test-crash").starts_with("1 test (\"test_a.py::test_killer\")"));
}
