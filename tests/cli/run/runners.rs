//! Each runner on its sample project, whose counts were worked out with the runner's own tools.
//! The samples' recorded coverage files lie in the project, and must come out untouched.

use serde_json::Value;

use super::project::{Project, Report, assert_fails};

/// Checks the totals and the faulty line, and every other line too if the line rule is the same.
fn check(project: &Project, line: &str, same_lines: bool) -> Report {
    let expected: Value = serde_json::from_str(&project.read("expected.json")).unwrap();
    let report = project.rank(line);
    assert_eq!(report.totals(), ["passed", "failed", "skipped"].map(|key| expected[key].as_u64().unwrap()));
    let fault = expected["fault"].as_str().unwrap();
    assert_eq!((report.rank(fault), report.counts(fault)), (1, [3, 1]));
    for (element, counts) in expected["lines"].as_object().unwrap().iter().filter(|_| same_lines) {
        assert_eq!(&serde_json::json!(report.counts(element)), counts, "{element}");
    }
    assert_eq!(report.0["diagnostics"], serde_json::json!([]));
    report
}

#[test]
fn pytest() {
    let project = Project::sample("python-pytest-cov");
    check(&project, "-- pytest", true);
    check(&project, "--jobs 2 -- python -m pytest --cov=src --cov-report=json", true);
    check(&project, "-- pytest -n 2", true);
    assert_eq!(project.rank("-- pytest -k 'TestCart and bulk'").totals(), [0, 2, 0]);
    assert!(project.rank("-- pytest -x").says("tests-not-run").contains("stopped before"));
}

#[test]
fn pytest_that_cannot_start_shows_its_output() {
    let project = Project::with(&[("test_a.py", "import nowhere_to_be_found\n")]);
    assert_fails(&project.suspectra("run -- pytest"), 1, "No module named 'nowhere_to_be_found'");
}

#[test]
fn jest() {
    let project = Project::sample("js-jest-one-run");
    check(&project, "-- npx jest --coverage --coverageDirectory per-test", true);
    project.write("package.json", r#"{"scripts": {"test": "jest --coverage --coverageReporters=lcov"}}"#);
    check(&project, "-- npm test", true);
    project.write("tests/broken.test.js", "require('./nowhere');");
    let report = project.rank("--jobs 2 -- jest -t Cart");
    assert_eq!(report.totals(), [2, 3, 6]);
    assert!(report.says("broken-test-file").starts_with("tests/broken.test.js"));
    assert_fails(&project.suspectra("run -- jest broken"), 1, "Cannot find module './nowhere'");
}

#[test]
fn vitest() {
    let project = Project::sample("js-vitest-istanbul");
    check(&project, "-- vitest run --globals --coverage", false);
    assert_fails(&project.suspectra("run -- vitest"), 1, "test is not defined");
}

#[test]
fn cargo() {
    let project = Project::sample("rust-llvm-cov-lcov");
    // The sample's compiler also counted comments, a taken branch's closing brace and a match arm's pattern.
    let mut expected: Value = serde_json::from_str(&project.read("expected.json")).unwrap();
    let lines = expected["lines"].as_object_mut().unwrap();
    lines.remove("src/pricing.rs:7");
    lines["src/pricing.rs:9"] = serde_json::json!([2, 3]);
    lines["src/pricing.rs:16"] = serde_json::json!([1, 1]);
    project.write("expected.json", expected.to_string());
    let whole = check(&project, "-- cargo test", true);
    assert_eq!(project.rank("-- cargo test --test cart bulk -- --skip coupon").totals(), [0, 1, 0]);
    let report = project.rank("-- cargo nextest run -j2 --no-fail-fast --retries 1");
    assert_eq!(report.0["ranking"], whole.0["ranking"]);
    assert_eq!(
        project.rank("-- cargo nextest r -E 'test(bulk) - test(coupon)' --test cart").totals(),
        [0, 1, 0]
    );
    let host = String::from_utf8(project.shell("rustc --print host-tuple").stdout).unwrap();
    project.write("../own.toml", format!("[target.{}]\nrunner = 'true'", host.trim()));
    assert_fails(&project.suspectra("run -- cargo test --config ../own.toml"), 2, "names a runner");
    project.write(".config/nextest.toml", "[scripts.setup.database]\ncommand = 'true'");
    assert_fails(&project.suspectra("run -- cargo nextest run"), 2, "has scripts");
    project.write("src/lib.rs", "fn broken() -> u8 { \"\" }");
    assert_fails(&project.suspectra("run -- cargo test"), 1, "mismatched types");
}

#[test]
fn go() {
    let project = Project::sample("go-coverprofile");
    check(&project, "-- go test -coverprofile=coverage/01.out ./...", false);
    assert_eq!(project.rank("-- go test ./... -run 'Cart/coupons|Negative'").totals(), [2, 1, 0]);
    project.write("src/broken.go", "package shop\nvar x int = \"\"\n");
    assert_fails(&project.suspectra("run -- go test ./..."), 1, "broken.go:2");
}

#[test]
fn the_output_opens_again_with_its_source() {
    let project = Project::sample("python-pytest-cov");
    for file in ["../saved.json", "../saved.html"] {
        assert!(project.suspectra(&format!("run -o {file} -- pytest")).stdout.contains("pricing.py:15"));
        let table = project.suspectra(&format!("rank {file} --top 1")).stdout;
        assert!(table.contains("src/pricing.py:15") && table.contains("total -="), "{table}");
    }
}

#[test]
fn wrong_usage_is_refused_before_anything_runs() {
    let project = Project::with(&[]);
    assert_fails(&project.suspectra("run"), 2, "suspectra run -- pytest");
    assert_fails(&project.suspectra("run -- make test"), 2, "--list");
    assert_fails(&project.suspectra("run --shard 5/4 -o a.json -- pytest"), 2, "K/N");
    assert_fails(&project.suspectra("run --timeout 0 -- pytest"), 2, "timeout");
    assert_fails(&project.suspectra("run -o a.png -- pytest"), 2, ".html");
    assert_fails(&project.suspectra("run -o nowhere/a.json -- pytest"), 2, "nowhere");
    let output = project.command("run -- jest").env("PATH", "").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("npm install --save-dev jest"));
}
