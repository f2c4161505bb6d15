//! The collector for any runner, and what all collectors share: quoting, parallel runs and Ctrl-C.

use std::process::Stdio;
use std::time::Duration;

use super::project::{Project, assert_fails};

/// A test is a branch of a shell `case`, and reports that it ran line 1 or 2 of `a.c`.
fn scripted(names: &str, branches: &str) -> Project {
    let script = format!(
        "ran() {{ printf 'SF:a.c\\nDA:%s,1\\nend_of_record\\n' $1 > \"$SUSPECTRA_COVERAGE/lcov.info\"; }}\n\
         case $1 in\n{branches}\nesac\n"
    );
    Project::with(&[("names", names), ("test.sh", &script)])
}

const SCRIPTED: &str = "--list 'cat names' -- sh test.sh";

#[test]
fn the_gcov_example_finds_its_fault() {
    let report = Project::copy("examples/c-gcov").report("run --format json");
    assert_eq!(report.totals(), [5, 3, 0]);
    assert_eq!((report.rank("roman.c:26"), report.counts("roman.c:26")), (1, [3, 1]));
}

#[test]
fn gcov_gives_the_counts_of_the_sample() {
    let project = Project::sample("c-gcov-json");
    let build = "gcc --coverage -Isrc -o {build}/t src/pricing.c src/cart.c tests/test_shop.c";
    let report =
        project.rank(&format!("--build '{build}' --list '{{build}}/t --list' -- {{build}}/t {{test}}"));
    assert_eq!(report.totals(), [6, 3, 1]);
    let expected: serde_json::Value = serde_json::from_str(&project.read("expected.json")).unwrap();
    for (element, counts) in expected["lines"].as_object().unwrap() {
        assert_eq!(&serde_json::json!(report.counts(element)), counts, "{element}");
    }
}

#[test]
fn other_formats_are_read_from_the_folder_of_each_test() {
    let project = Project::with(&[
        ("names", "good\nbad\n"),
        ("a.js", "if (process.argv[2] === 'bad') {\n  process.exitCode = 1;\n}\n"),
        ("a.py", "import sys\nif sys.argv[1] == 'bad':\n    sys.exit(1)\n"),
    ]);
    let report = project.rank("--list 'cat names' -- env NODE_V8_COVERAGE={coverage} node a.js");
    assert_eq!((report.counts("a.js:1"), report.counts("a.js:2")), ([1, 1], [1, 0]));
    let report =
        project.rank("--list 'cat names' --export 'coverage xml -o {coverage}/c.xml' -- coverage run a.py");
    assert_eq!((report.counts("a.py:2"), report.counts("a.py:3")), ([1, 1], [1, 0]));
}

#[test]
fn names_are_never_run_as_code() {
    let name = "$(touch hacked); `touch hacked` \"*\" {coverage}";
    let project = scripted(&format!("{name}\r\nplain\n"), &format!("'{name}') ran 1; exit 1;;\n*) ran 2;;"));
    assert_eq!(project.rank(SCRIPTED).counts("a.c:1"), [1, 0]);
    assert_fails(&project.suspectra("run --list 'cat names' -- sh -c 'echo {test}'"), 2, "a shell");
}

#[test]
fn a_test_with_no_coverage_is_named() {
    let project = scripted("a\nsilent\n", "a) ran 1; exit 1;;");
    assert!(project.rank(SCRIPTED).says("tests-without-coverage").contains("silent"));
    project.write("names", "silent\n");
    assert_fails(&project.suspectra(&format!("run {SCRIPTED}")), 1, "--coverage");
}

#[test]
fn tests_that_collide_in_parallel_do_not_count_as_failing() {
    // The two wait for each other for a while, and fail if they meet.
    let meet = "touch ../$1; for i in $(seq 30); do [ -e ../a ] && [ -e ../b ] && met=1; sleep 0.05; done";
    let project =
        scripted("a\nb\nc\n", &format!("c) ran 1; exit 1;;\n*) ran 2; {meet}; rm ../$1; [ -z \"$met\" ];;"));
    let report = project.rank(&format!("--jobs 3 {SCRIPTED}"));
    assert_eq!(report.totals(), [0, 1, 0]);
    assert!(report.says("flaky-test").contains("\"a\", \"b\""));
}

#[test]
fn ctrl_c_ends_the_children_and_keeps_the_results() {
    let slow = "trap '' TERM; while :; do echo >> ../alive; sleep 0.05; done & wait";
    let project = scripted("a\nb\nc\n", &format!("a) ran 1; exit 1;;\nb) ran 2;;\nc) {slow};;"));
    let mut command = project.command(&format!("run --jobs 1 -o ../saved.json {SCRIPTED}"));
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let pause = || std::thread::sleep(Duration::from_millis(300));
    assert!((0..200).any(|_| (pause(), project.path("../alive").exists()).1));
    // SAFETY: `kill` takes no pointers, and the process is our child.
    unsafe { libc::kill(child.id().cast_signed(), libc::SIGINT) };
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(String::from_utf8_lossy(&output.stdout).contains("a.c:1"));
    assert_eq!(project.report("rank ../saved.json --format json").totals(), [1, 1, 0]);
    let beats = project.read("../alive");
    pause();
    assert_eq!(project.read("../alive"), beats, "a grandchild is still running");
}
