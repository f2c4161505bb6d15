//! `suspectra.toml` with a generator, on the C examples.

use super::project::{Project, assert_fails};

#[test]
fn relations_find_the_fault_with_no_oracle() {
    let report = Project::copy("examples/c-metamorphic").rank("");
    assert_eq!(report.totals(), [0, 0, 0]);
    let groups = |verdict: &str| report.0["groups"][verdict].as_u64().unwrap();
    assert_eq!(groups("passed") + groups("failed"), 180);
    assert_eq!((report.rank("distance.c:29"), report.counts("distance.c:29")[0]), (1, groups("failed")));
}

#[test]
fn the_right_program_violates_no_relation() {
    let project = Project::copy("examples/c-metamorphic");
    project.write("distance.c", project.read("distance.c").replace("d[i - 2][j - 1]", "d[i - 2][j - 2] + 1"));
    let output = project.suspectra("run");
    assert_eq!((output.status, &*output.stdout), (0, "No group is violated: 180 groups checked.\n"));
}

#[test]
fn feedback_adds_tests_that_run_the_suspicious_line() {
    let project = Project::copy("examples/c-feedback");
    let report = project.rank("--jobs 1");
    assert_eq!(report.rank("day.c:10"), 1);
    assert!(report.counts("day.c:10").iter().sum::<u64>() > 3, "{}", report.0);
    assert!(!report.says("feedback-ended").is_empty());
    assert_eq!(project.rank("--jobs 3").0, report.0);
}

#[test]
fn a_broken_oracle_is_not_a_failing_test() {
    let project = Project::copy("examples/c-feedback");
    project.write("suspectra.toml", project.read("suspectra.toml").replace("/oracle {arguments}", "/oracle"));
    assert_fails(&project.suspectra("run"), 1, "Could not ask the oracle");
}

#[test]
fn mistakes_in_the_file_are_explained() {
    for (text, complaint) in [
        ("program = 'a'\ngenerator = 'b'", "either `oracle` or [[relations]]"),
        ("programme = 'a'", "unknown field `programme`"),
        ("program = 'a'\ngenerator = 'b'\noracle = 'c'\ninputs = 4000000000", "`inputs` must be"),
        ("build = 'a && b'", "without a shell"),
    ] {
        assert_fails(&Project::with(&[("suspectra.toml", text)]).suspectra("run"), 2, complaint);
    }
}

#[test]
fn only_run_reads_the_file() {
    let project = Project::sample("python-pytest-cov");
    project.write("suspectra.toml", "build = 'touch ../built'\n[tests]\nlist = 'true'\nrun = 'true'");
    for line in ["rank .", "rank . suspectra.toml", "next .", "report . -o ../report.json"] {
        project.suspectra(line);
    }
    assert!(!project.path("../built").exists());
    project.suspectra("run");
    assert!(project.path("../built").exists());
}
