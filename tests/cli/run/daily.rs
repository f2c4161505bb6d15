//! Edit, run, look again: changes from git, the kept run, flaky tests and exit codes.

use std::os::unix::fs::PermissionsExt;

use super::project::{Project, assert_fails};

/// Coverage cannot tell its four lines apart, and the first has the most operators.
const PRICE: &str =
    "RATE = 2\ndef price(n):\n    a = n * 3 - n * 2 + 0\n    b = a\n    c = b * RATE\n    return c\n";
const TESTS: &str =
    "import shop\ndef test_zero(): assert shop.price(0) == 0\ndef test_one(): assert shop.price(1) == 2\n";

fn git(project: &Project, script: &str) {
    let output = project
        .shell(&format!("git() {{ command git -c user.name=a -c user.email=a@b.c \"$@\"; }}; {script}"));
    assert!(output.status.success(), "{output:?}");
}

fn checkout() -> Project {
    let project = Project::with(&[("shop.py", PRICE), ("test_shop.py", TESTS)]);
    git(&project, "git init -qb main && git add . && git commit -qm one");
    project
}

fn edit(project: &Project, old: &str, new: &str) {
    project.write("shop.py", project.read("shop.py").replace(old, new));
}

#[test]
fn the_change_counts_unasked_and_the_answer_says_so() {
    let project = checkout();
    git(&project, "git checkout -qb work");
    edit(&project, "b = a", "b = -a");
    let says = |flags: &str| project.suspectra(&format!("run {flags} -- pytest")).stdout;
    let text = says("");
    assert!(
        text.contains("Start at shop.py:4") && text.contains("counts your uncommitted changes"),
        "{text}"
    );
    assert!(text.contains("Fails: test_shop.py::test_one\n  assert -2 == 2"), "{text}");
    assert!(!says("--no-diff").contains("changed"));
    git(&project, "git commit -qam two; echo later > notes.txt");
    assert!(
        says("").contains("counts this branch's changes since main: the failures run the one changed line")
    );
    git(&project, "git branch -qD main");
    assert!(!says("").contains("changed"));
    assert!(says("--diff HEAD~1").contains("Start at shop.py:4"));
    assert_fails(&project.suspectra("run --diff=--output=x -- pytest"), 1, "unknown-revision");
}

#[test]
fn a_changed_constant_comes_first_though_no_test_runs_it() {
    let project = checkout();
    edit(&project, "RATE = 2", "RATE = 3");
    assert_eq!(project.report("run --format json -- pytest").rank("shop.py:1"), 1);
}

#[test]
fn an_innocent_change_leaves_the_fault_next_in_line() {
    let project = checkout();
    edit(&project, "    return c", "    if n > 5:\n        c -= 1\n    return c");
    git(&project, "git commit -qam old");
    edit(&project, "b = a", "b = +a");
    project.write("test_new.py", "import shop\ndef test_six(): assert shop.price(6) == 12\n");
    assert!(project.report("run --format json -- pytest").rank("shop.py:7") <= 2);
}

#[test]
fn other_commands_take_the_last_run() {
    let project =
        Project::with(&[("shop.py", &PRICE.replace("= 2", "= 3")), ("test_shop.py", TESTS), ("docs/a", "")]);
    assert_fails(&project.suspectra("rank"), 2, "suspectra run --");
    let run = project.report("run --format json -- pytest");
    assert_eq!(project.report("rank --format json").0, run.0);
    assert!(run.0["ranking"][0]["code"].is_string() && run.0["answer"]["function"]["name"] == "price");
    assert!(project.suspectra("next").stdout.starts_with("1 of 2 tests fails."));
    assert!(project.suspectra("report --format markdown").stdout.contains("shop.py"));

    let lines = project.command("rank --format lines").current_dir(project.path("docs")).output().unwrap();
    let lines = String::from_utf8(lines.stdout).unwrap();
    assert!(
        lines.starts_with("../shop.py:3: ") && lines.lines().all(|it| it.starts_with("../shop.py:")),
        "{lines}"
    );

    let opened = project.command("open").env("BROWSER", "true").output().unwrap();
    let page = String::from_utf8(opened.stdout).unwrap();
    assert_eq!(project.report(&format!("rank --format json {page}")).0["ranking"], run.0["ranking"]);
    for file in project.path("../cache/suspectra/runs").read_dir().unwrap() {
        assert_eq!(file.unwrap().metadata().unwrap().permissions().mode() & 0o077, 0);
    }
    edit(&project, "= 3", "= 2");
    assert_fails(&project.suspectra("rank"), 0, "\"shop.py\" has changed since");
}

#[test]
fn a_green_suite_is_a_success_and_a_red_one_can_fail_the_job() {
    let project = checkout();
    for command in ["run --exit-code -- pytest", "rank"] {
        let output = project.suspectra(command);
        assert_eq!(
            (output.status, &*output.stdout),
            (0, "No test fails: 2 tests pass.\n"),
            "{}",
            output.stderr
        );
    }
    assert_eq!(project.report("run --format json -- pytest").0["diagnostics"], serde_json::json!([]));
    edit(&project, "b = a", "b = -a");
    let output = project.suspectra("run --exit-code -- pytest");
    assert!(output.status == 1 && output.stdout.contains("Start at"));
}

const UNSTEADY: &str = "import os, shop
def runs(name):
    with open(f'../{name}', 'a+') as log:
        log.write('.')
        return log.tell()
def test_a_pollutes(): shop.remember()
def test_b_flaky(): assert shop.rare() and runs('flaky') % 2 == 0
def test_c_victim(): assert shop.recall() == []
";

#[test]
fn a_flaky_test_counts_nowhere_and_one_that_needs_others_still_fails() {
    let shop = "seen = []\ndef remember():\n    seen.append(1)\ndef recall():\n    return seen\ndef rare():\n    return 1 + 1\n";
    let project = Project::with(&[("shop.py", shop), ("test_shop.py", UNSTEADY)]);
    let report = project.report("run --format json --all -- pytest");
    assert_eq!((report.totals(), report.counts("shop.py:7")), ([1, 1, 0], [0, 0]));
    assert!(report.says("flaky-test").contains("test_b_flaky"));
    assert_eq!(report.0["failures"][0]["rerun"], "fails_after_others");
    assert!(
        project
            .suspectra("rank")
            .stdout
            .contains("test_c_victim\" passes alone and fails only after other tests")
    );

    project.write("../flaky", "");
    assert_eq!(project.rank("--no-rerun -- pytest").totals(), [1, 2, 0]);
    assert_eq!(project.read("../flaky"), ".");
    project.write("../flaky", "");
    let only_flaky = project.suspectra("run -- pytest -k flaky");
    assert!(only_flaky.status == 0 && only_flaky.stdout.starts_with("No test fails every time"));
    assert_eq!(
        project
            .report("rank --format json --set-outcome test_shop.py::test_b_flaky=failed")
            .rank("shop.py:7"),
        1
    );
}
