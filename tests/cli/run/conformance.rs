//! What every runner must do, on its project in tests/fixtures/conformance.
//!
//! Each project has the tests first, second, wrong, throws, hangs, crashes and skipped, and marks lines of its
//! source with a comment such as `@fault`. Its conformance.json has the command, and what the runner cannot do.

use serde_json::Value;

use super::project::{Project, Report, repository};

fn check(runner: &str) {
    let project = Project::copy(&format!("tests/fixtures/conformance/{runner}"));
    let settings: Value = serde_json::from_str(&project.read("conformance.json")).unwrap();
    if let Some(script) = settings["prepare"].as_str() {
        let prepared = project.shell(script);
        assert!(prepared.status.success(), "{prepared:?}");
    }
    let command = format!("--timeout 3 {}", settings["command"].as_str().unwrap());
    let report = project.rank(&command);
    assert_eq!(report.totals(), [2, 4, 1], "{}", report.0);
    check_lines(&project, &settings, &report);
    check_failures(&report);

    for part in [1, 2] {
        let output =
            project.suspectra(&format!("run --no-rerun --shard {part}/2 -o ../{part}.json {command}"));
        assert_eq!(output.status, 0, "{}", output.stderr);
    }
    let merged = project.report("rank --format json --all --formula ochiai ../1.json ../2.json");
    assert_eq!(merged.totals(), report.totals());
    check_lines(&project, &settings, &merged);
}

fn check_lines(project: &Project, settings: &Value, report: &Report) {
    let file = settings["source"].as_str().unwrap();
    let source = project.read(file);
    let can = |key: &str| settings[key].as_bool().unwrap_or(true);
    let expected = [
        ("@common", [2, 2], true),
        ("@fault", [1, 0], true),
        ("@right", [0, 2], true),
        ("@throws", [1, 0], true),
        ("@after", [0, 0], true),
        ("@set_up", [0, 2], can("shared_set_up")),
        ("@spin", [1, 0], can("hang_keeps_lines")),
    ];
    for (label, counts, _) in expected.into_iter().filter(|(.., applies)| *applies) {
        let line = source.lines().position(|line| line.contains(label)).expect(label) + 1;
        assert_eq!(report.counts(&format!("{file}:{line}")), counts, "{label}");
    }
}

fn check_failures(report: &Report) {
    let failures = report.0["failures"].as_array().unwrap();
    let named = |word: &str| {
        let own = |name: &str| name.rsplit("::").next().unwrap().to_lowercase().contains(word);
        failures.iter().find(|it| own(it["test"].as_str().unwrap())).unwrap_or_else(|| panic!("no {word}"))
    };
    assert!(named("wrong").to_string().contains("41"), "{}", named("wrong"));
    assert_eq!(["wrong", "throws"].map(|word| &named(word)["rerun"]), ["fails", "fails"]);
    assert!(named("hangs")["rerun"].is_null());
    assert!(report.says("test-timeout").to_lowercase().contains("hangs"), "{}", report.0);
    assert!(named("crashes")["message"].is_string());
}

macro_rules! runners {
    ($($runner:ident)*) => {
        $(#[test]
        fn $runner() {
            check(&stringify!($runner).replace('_', "-"));
        })*

        #[test]
        fn every_project_is_checked() {
            let listed = [$(stringify!($runner).replace('_', "-")),*];
            for folder in repository("tests/fixtures/conformance").read_dir().unwrap() {
                let name = folder.unwrap().file_name().into_string().unwrap();
                assert!(listed.contains(&name), "{name}");
            }
        }
    };
}

runners! {
    cargo
    ctest_catch2
    ctest_gtest
    django
    go
    jest
    junit_console
    maven
    mocha
    node_test
    phpunit
    pytest
    rspec
    unittest
    vitest
}
