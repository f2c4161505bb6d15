//! What is particular to the JavaScript runners, and the scripts that people reach them through.

use serde_json::json;

use super::project::{Project, Report, assert_fails};

const ONE: &str = "module.exports = () =>\n  1;";
const WRONG: &str = "it('is two', () => require('assert').equal(require('./one.js')(), 2));";

fn failures(report: &Report) -> Vec<&str> {
    let failures = report.0["failures"].as_array().unwrap();
    let mut names: Vec<_> = failures.iter().map(|it| it["test"].as_str().unwrap()).collect();
    names.sort_unstable();
    names
}

#[test]
fn mocha_with_hooks_retries_and_a_broken_file() {
    let project = Project::copy("tests/fixtures/collectors/mocha");
    for command in ["-- mocha", "--no-rerun --jobs 2 -- mocha --parallel"] {
        let report = project.rank(command);
        assert_eq!(report.totals(), [2, 4, 2], "{command}");
        assert_eq!(report.counts("steps.js:2"), [1, 1], "before");
        assert_eq!(report.counts("steps.js:5"), [1, 1], "afterEach");
        assert_eq!(report.counts("steps.js:11"), [2, 0], "hooks that fail");
        assert!(failures(&report).contains(&"test/hooks.js::shared same title #2"), "{}", report.0);
        assert!(report.says("broken-test-file").starts_with("test/a-broken.js"));
    }
}

#[test]
fn node_test_with_subtests_hooks_and_a_plain_script() {
    let project = Project::copy("tests/fixtures/collectors/node-test");
    let report = project.rank("-- node --test --experimental-test-coverage");
    assert_eq!(report.totals(), [5, 4, 1]);
    assert_eq!(
        failures(&report),
        ["fails after its subtest", "no database > never runs", "outer > exits", "outer > same title #2"]
            .map(|title| format!("steps.test.js::{title}"))
    );
    assert_eq!(report.counts("steps.js:2"), [2, 1], "the test around three subtests");
    assert_eq!(report.counts("steps.js:8"), [1, 2], "one of two concurrent tests, and the plain script");
}

#[test]
fn node_test_keeps_the_lines_of_a_loop_after_an_await() {
    let test = "require('node:test')('hangs', async () => { await null; require('./spin.js')(); });";
    let project =
        Project::with(&[("spin.js", "module.exports = () => {\n  for (;;);\n};"), ("a.test.js", test)]);
    assert_eq!(project.rank("--timeout 2 -- node a.test.js").counts("spin.js:2"), [1, 0]);
}

#[test]
fn typescript_is_ranked_by_its_own_lines() {
    let source = "interface Cart {\n  items: number[];\n}\nexport function first(cart: Cart): string {\n  \
                  const text = cart.items[0].toFixed();\n  return text;\n}\n";
    let tests = "import { first } from './first';\n\
                 it('full', () => void first({ items: [1] }));\nit('empty', () => void first({ items: [] }));\n";
    let for_node = format!("import {{ it }} from 'node:test';\n{tests}");
    let project = Project::with(&[("first.ts", source), ("a.spec.ts", tests), ("a.test.ts", &for_node)]);
    for command in ["mocha --require tsx/cjs a.spec.ts", "tsx --test a.test.ts"] {
        let report = project.rank(&format!("--no-rerun -- {command}"));
        assert_eq!(
            ["first.ts:5", "first.ts:6"].map(|line| report.counts(line)),
            [[1, 1], [0, 1]],
            "{command}"
        );
    }
}

#[test]
fn a_function_that_one_test_made_hot_still_counts_for_the_next() {
    let tests = "const one = require('./one.js');\n\
                 it('heats', () => { for (let i = 0; i < 3e6; i++) one(); });\n\
                 it('fails', () => require('assert').equal(one(), 2));";
    let project = Project::with(&[("one.js", ONE), ("test.js", tests)]);
    assert_eq!(project.rank("--no-rerun -- mocha test.js").counts("one.js:2"), [1, 1]);
}

#[test]
fn a_runner_that_a_test_starts_is_left_alone() {
    let outer = "it('starts Mocha', () => void require('child_process').execSync('mocha inner.js'));";
    let project = Project::with(&[
        ("one.js", ONE),
        ("inner.js", "it('inner', () => {});"),
        ("test.js", &format!("{outer}\n{WRONG}")),
    ]);
    assert_eq!(project.rank("--no-rerun -- mocha --timeout 0 test.js").totals(), [1, 1, 0]);
}

#[test]
fn scripts_run_as_they_are_written() {
    let scripts = json!({"scripts": {
        "pretest": "echo pretest >> ../log",
        "test": "echo lint >> ../log && npm run unit && echo never >> ../log",
        "unit": "NODE_OPTIONS=--no-warnings c8 --100 -x test mocha a.test.js",
        "other": "echo all is well",
    }});
    let project =
        Project::with(&[("one.js", ONE), ("a.test.js", WRONG), ("package.json", &scripts.to_string())]);
    for command in ["npm test", "yarn unit"] {
        assert_eq!(project.rank(&format!("--no-rerun -- {command}")).counts("one.js:2"), [1, 0], "{command}");
    }
    assert_eq!(project.read("../log"), "pretest\nlint\n");
    assert_fails(&project.suspectra("run -- npm run other"), 1, "without starting Jest");
}

#[test]
fn workspaces_keep_their_tests_apart() {
    let project = Project::with(&[
        ("package.json", r#"{"private": true, "workspaces": ["a", "b"]}"#),
        ("pnpm-workspace.yaml", "packages: [a, b]"),
        ("a/package.json", r#"{"name": "a", "version": "1.0.0", "scripts": {"test": "mocha x.test.js"}}"#),
        ("b/package.json", r#"{"name": "b", "version": "1.0.0", "scripts": {"test": "node --test"}}"#),
        ("a/one.js", ONE),
        ("b/one.js", ONE),
        ("a/x.test.js", WRONG),
        ("b/x.test.js", &format!("const {{ it }} = require('node:test');\n{WRONG}")),
    ]);
    for command in ["-- npm test --workspaces", "--no-rerun -- pnpm -r --workspace-concurrency=1 test"] {
        let report = project.rank(command);
        assert_eq!(failures(&report), ["a/x.test.js::is two", "b/x.test.js::is two"], "{command}");
        assert_eq!(["a/one.js:2", "b/one.js:2"].map(|line| report.counts(line)), [[1, 0], [1, 0]]);
    }
}

#[test]
fn a_rerun_loads_only_the_files_that_it_needs() {
    let logs = "require('fs').appendFileSync('../log', 'loaded\\n');\nit('passes', () => {});";
    for (command, start) in [
        ("jest", ""),
        ("vitest --globals", ""),
        ("mocha a.test.js b.test.js", ""),
        ("node --test", "const { it } = require('node:test');\n"),
    ] {
        let project = Project::with(&[
            ("package.json", "{}"),
            ("one.js", ONE),
            ("a.test.js", &format!("{start}{WRONG}")),
            ("b.test.js", &format!("{start}{logs}")),
        ]);
        assert_eq!(project.rank(&format!("-- {command}")).0["failures"][0]["rerun"], "fails", "{command}");
        assert_eq!(project.read("../log"), "loaded\n", "{command}");
    }
}

#[test]
fn a_runner_that_is_too_old_is_named() {
    let project = Project::with(&[
        ("jest/package.json", r#"{"name": "jest", "version": "22.4.4"}"#),
        ("jest/bin/jest.js", "throw new Error('Unrecognized option');"),
    ]);
    assert_fails(&project.suspectra("run -- node jest/bin/jest.js"), 1, "Jest 22.4.4 is too old");
}
