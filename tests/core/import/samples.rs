//! Real tools' output against the producers' own figures.

use serde_json::{Value, json};
use suspectra::Analysis;
use suspectra::spectrum::Outcome;
use wasm_bindgen_test::wasm_bindgen_test;

use super::refusal;
use crate::support::{analysis_of, codes, counts_by_name, fixture, fixture_files, sample, sample_files};

fn expected(name: &str) -> Value {
    serde_json::from_slice(fixture(&format!("samples/{name}/expected.json"))).unwrap()
}

pub(super) fn rankable_samples() -> Vec<String> {
    let answers = fixture_files("samples").into_iter().filter_map(|(path, _)| {
        path.strip_prefix("samples/")?.strip_suffix("/expected.json").map(String::from)
    });
    answers.filter(|name| name != "python-314-sysmon").collect()
}

fn assert_matches(analysis: &Analysis, name: &str) {
    let (expected, totals) = (expected(name), analysis.summary().tests);
    assert_eq!(
        json!([totals.passed, totals.failed, totals.skipped, totals.unknown]),
        json!([expected["passed"], expected["failed"], expected["skipped"], 0]),
        "{name}"
    );
    let mut lines = counts_by_name(analysis);
    lines.retain(|element, _| !element.starts_with("tests/"));
    // No tool lists a constant that the compiler works out.
    lines.remove("src/pricing.go:6").into_iter().for_each(|counts| assert_eq!(counts, [0, 0]));
    assert_eq!(json!(lines), expected["lines"], "{name}");
}

/// The sample's files whose paths hold any of `parts`.
fn part_of(name: &str, parts: &[&str]) -> Analysis {
    let files = sample_files(name);
    let wanted = files.iter().filter(|(path, _)| parts.iter().any(|part| path.contains(part)));
    analysis_of(&wanted.map(|(path, content)| (path.as_str(), *content)).collect::<Vec<_>>())
}

#[wasm_bindgen_test(unsupported = test)]
fn every_sample_gives_its_expected_counts_without_complaint() {
    let names = rankable_samples();
    assert_eq!(names.len(), 21);
    for name in names {
        let analysis = sample(&name);
        assert_matches(&analysis, &name);
        assert_eq!(codes(&analysis), [""; 0], "{name}");
        assert!(analysis.spectrum().program.files.iter().all(|file| file.source.is_some()), "{name}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn each_view_of_a_run_is_enough_alone() {
    for (name, parts) in [
        ("python-pytest-cov", &["coverage.json", "junit.xml"][..]),
        ("python-dynamic-context", &["coverage.json", "junit.xml"]),
        ("c-lcov1", &["merged.info", "results.tap", "/src/"]),
        ("c-lcov2", &["concatenated.info", "results.csv", "/src/"]),
        ("c-lcov2", &["/coverage/", "results.tap", "/src/"]),
        (
            "js-jest-istanbul",
            &[
                "coverage-final",
                "0/results",
                "1/results",
                "2/results",
                "3/results",
                "4/results",
                "5/results",
                "6/results",
                "7/results",
                "8/results",
                "9/results",
                "/src/",
            ],
        ),
        ("js-vitest-istanbul", &["/coverage/", "/results/", "/src/"]),
        ("go-coverprofile", &["/coverage/", "/results/", "/src/"]),
        ("php-phpunit", &["Pricing.php", "junit.xml"]),
    ] {
        assert_matches(&part_of(name, parts), name);
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_database_alone_gives_the_same_counts_for_lines_that_ran() {
    for name in ["python-pytest-cov", "python-pytest-cov-branch"] {
        let lines = counts_by_name(&part_of(name, &["/.coverage", "junit.xml", "/src/"]));
        for (line, counts) in expected(name)["lines"].as_object().unwrap() {
            assert_eq!(json!(lines.get(line).unwrap_or(&[0, 0])), *counts, "{name} {line}");
        }
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_database_with_deep_trees_and_overflow_pages_reads_as_sqlite_wrote_it() {
    // tests/fixtures/large-database/make.py states the rule by which tests run lines.
    let analysis = analysis_of(&[("db", fixture("large-database/coverage.db.gz"))]);
    let spectrum = analysis.spectrum();
    assert_eq!(spectrum.tests.len(), 300);
    for test in &spectrum.tests {
        let step: u32 = test.name.rsplit('_').next().unwrap().parse().unwrap();
        let lines: Vec<u32> = test
            .coverage
            .as_ref()
            .unwrap()
            .iter()
            .map(|id| spectrum.program.elements[id as usize].line)
            .collect();
        assert_eq!(lines, (step..=9000).step_by(step as usize).collect::<Vec<_>>());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn each_file_without_contexts_is_refused_with_the_command() {
    let useless = [
        ".coverage",
        "coverage.json",
        "coverage-recorded",
        "coverage-show",
        "coverage.lcov",
        "coverage.xml",
        "/",
    ];
    for part in useless {
        let refusal = refusal(&part_of("python-no-contexts", &[part, "junit.xml"]));
        assert_eq!(refusal.code, "no-per-test-coverage", "{part}");
        assert!(
            refusal.hint.contains("--cov-context=test") && refusal.hint.contains("--show-contexts"),
            "{part}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn python_314_default_core_is_refused_from_either_file() {
    for parts in [&["/"][..], &["coverage.json"], &["/.coverage", "junit.xml"]] {
        let refusal = refusal(&part_of("python-314-sysmon", parts));
        assert_eq!(refusal.code, "first-test-only");
        assert!(refusal.hint.contains("COVERAGE_CORE=ctrace"));
    }
}

/// The fixture is `python-314-sysmon` recorded again with `pytest -n 2`, so lines have up to two tests.
#[wasm_bindgen_test(unsupported = test)]
fn python_314_default_core_is_refused_from_several_processes_too() {
    let files = ["sysmon-xdist/coverage.json", "samples/python-314-sysmon/junit.xml"];
    assert_eq!(refusal(&analysis_of(&files.map(|path| (path, fixture(path))))).code, "first-test-only");
}

#[wasm_bindgen_test(unsupported = test)]
fn failures_keep_their_messages_and_traces() {
    for (name, parts) in [
        ("python-pytest-cov", &["junit.xml"][..]),
        ("js-jest-istanbul", &["istanbul/results.json"]),
        ("js-node-v8", &["results.tap"]),
        ("go-coverprofile", &["results.jsonl"]),
        ("java-jacoco", &["TEST-"]),
        ("rust-llvm-cov-lcov", &["junit-with-retries"]),
    ] {
        let analysis = part_of(name, parts);
        let failed: Vec<_> =
            analysis.spectrum().tests.iter().filter(|test| test.outcome == Outcome::Failed).collect();
        assert_eq!(failed.len(), 3, "{name}");
        assert!(failed.iter().all(|test| test.message.is_some()), "{name}");
        assert!(failed.iter().any(|test| test.trace.as_deref().unwrap().contains("950")), "{name}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_faulty_line_is_in_its_function() {
    for name in rankable_samples() {
        let analysis = sample(&name);
        let program = &analysis.spectrum().program;
        let fault = program.find(expected(&name)["fault"].as_str().unwrap()).unwrap();
        let function =
            program.function_of(fault).map(|function| function.name.to_lowercase().replace('_', ""));
        assert!(
            function.as_ref().is_some_and(|function| function.ends_with("linetotal")),
            "{name}: {function:?}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn methods_that_istanbul_calls_anonymous_take_their_names_from_the_source() {
    let analysis = sample("js-jest-istanbul");
    let program = &analysis.spectrum().program;
    assert_eq!(&*program.function_of(program.find("cart.js:13").unwrap()).unwrap().name, "total");
}

#[wasm_bindgen_test(unsupported = test)]
fn an_untouched_v8_file_reads_like_the_filtered_one() {
    let mut analysis = sample("js-node-v8");
    analysis.add_bytes(
        "samples/js-node-v8/coverage/02/all.json.gz",
        fixture("samples/js-node-v8/unfiltered-02.json.gz"),
    );
    assert_matches(&analysis, "js-node-v8");
    assert_eq!(refusal(&part_of("js-node-v8", &["/coverage/", "results.csv"])).code, "source-needed");
}

#[wasm_bindgen_test(unsupported = test)]
fn rust_test_modules_and_test_files_are_hidden() {
    let hidden = |name: &str, line: &str| {
        let analysis = sample(name);
        let program = &analysis.spectrum().program;
        program.hidden(program.find(line).unwrap()).is_some()
    };
    assert!(
        hidden("rust-llvm-cov-lcov", "src/pricing.rs:31")
            && !hidden("rust-llvm-cov-lcov", "src/pricing.rs:8")
    );
    assert!(hidden("js-node-v8", "tests/shop.test.js:29") && !hidden("js-node-v8", "src/pricing.js:11"));
}
