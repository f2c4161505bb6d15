//! `--experiments` with the real runners.

use serde_json::Value;

use super::project::{Project, Report, assert_fails};

/// It is generous, since other tests keep the machine busy. A clear answer ends it sooner.
pub const RUN: &str = "run --format json --top 200 --experiments=90";

const PYTHON: &str = "def price(count, each):
    total = count * each
    is_bulk = count > 10
    discount = is_bulk * total // 10
    return total - discount
";
const JAVASCRIPT: &str = "function price(count, each) {
  const total = count * each;
  const isBulk = count > 10;
  const discount = isBulk ? Math.floor(total / 10) : 0;
  return total - discount;
}
";
const CASES: [(u32, u32); 4] = [(9, 900), (10, 900), (11, 990), (1, 100)];

fn tests(line: impl Fn(u32, u32) -> String) -> String {
    CASES.map(|(count, due)| line(count, due)).concat()
}

fn assert_found(report: &Report, file: &str) {
    let answer = &report.0["answer"];
    assert_eq!(answer["place"], format!("{file}:3"), "{}", report.0);
    let sentence =
        "With `>=` in place of `>` here, the failing test passes, and none of the 3 others breaks.";
    assert_eq!(answer["experiment"]["sentence"], sentence, "{}", report.0);
    assert!(answer["lead"]["diff"].as_str().unwrap().contains(" = count >= 10"), "{answer}");
    assert_eq!(report.0["diagnostics"], Value::Array(Vec::new()));
}

#[test]
fn the_example_needs_experiments_and_its_lead_applies() {
    let project = Project::copy("examples/pytest-experiments");
    let plain = project.suspectra("run -- pytest");
    assert!(
        !plain.stdout.contains("at payslip.py:11.") && plain.stderr.contains("--experiments"),
        "{}",
        plain.stdout
    );

    let report = project.report(&format!("{RUN} -- pytest"));
    let sentence =
        "With `>=` in place of `>` here, all 3 failing tests pass, and none of the 9 others breaks.";
    for report in
        [&report, &project.report("rank --format json"), &project.report("rank --format json recorded")]
    {
        assert_eq!(
            (report.rank("payslip.py:11"), &report.0["answer"]["experiment"]["sentence"]),
            (1, &sentence.into())
        );
    }
    assert!(project.suspectra("rank").stdout.contains("A lead, not a fix"));
    project.write("../lead.diff", report.0["answer"]["lead"]["diff"].as_str().unwrap());
    assert!(project.shell("git apply ../lead.diff && pytest").status.success());
}

#[test]
fn unittest_and_django_have_experiments() {
    let methods = tests(|count, due| {
        format!("    def test_{count}(self):\n        self.assertEqual(price({count}, 100), {due})\n")
    });
    let suite =
        format!("import unittest\nfrom shop import price\n\nclass Prices(unittest.TestCase):\n{methods}");
    let project = Project::copy("tests/fixtures/conformance/django");
    std::fs::remove_file(project.path("test_steps.py")).unwrap();
    project.write("shop.py", PYTHON);
    project.write("test_shop.py", suite);
    for command in ["python -m unittest", "python3.14 -m unittest", "python manage.py test --parallel 2"] {
        assert_found(&project.report(&format!("{RUN} -- {command}")), "shop.py");
    }
}

#[test]
fn closures_methods_and_constants_can_be_changed() {
    let source = "LEAST = 11\n\ndef scaled(factor):\n    def wrap(method):\n        def call(self, count):\n            \
                  return method(self, count) * (factor\n                + 1)\n        return call\n    return wrap\n\n\
                  class Shop:\n    __each = 100\n\n    @scaled(1)\n    def price(self, count):\n        \
                  return count * self.__each + 1\n\ndef is_bulk(count):\n    return count in range(LEAST, 99)\n";
    for (test, element, change) in [
        ("assert Shop().price(2) == 201", "shop.py:6", "With `0` in place of `1` here"),
        ("assert Shop().price(2) == 400", "shop.py:16", "With `0` in place of `1` here"),
        ("assert is_bulk(10) and not is_bulk(9)", "shop.py:1", "With `10` in place of `11` here"),
    ] {
        let suite = format!("from shop import *\n\ndef test():\n    {test}\n");
        let project = Project::with(&[("shop.py", source), ("test_shop.py", &suite)]);
        // With so much time, even an unlikely change is worth trying.
        let report = project.report("run --format json --top 200 --experiments=9000 -- pytest");
        let entry =
            report.0["ranking"].as_array().unwrap().iter().find(|it| it["element"] == element).unwrap();
        let sentences =
            Vec::from_iter(entry["experiments"].as_array().into_iter().flatten().map(|it| &it["sentence"]));
        assert!(
            sentences.contains(&&format!("{change}, the failing test passes.").into()),
            "{element}: {sentences:?}"
        );
    }
}

#[test]
fn jest_has_experiments() {
    let suite =
        tests(|count, due| format!("test('{count}', () => expect(price({count}, 100)).toBe({due}));\n"));
    let project = Project::with(&[
        ("package.json", r#"{"scripts": {"test": "touch ../built && jest"}}"#),
        ("shop.js", &format!("{JAVASCRIPT}module.exports = price;\n")),
        ("shop.test.js", &format!("const price = require('./shop');\n{suite}")),
    ]);
    assert_found(&project.report(&format!("{RUN} -- npm test")), "shop.js");
}

#[test]
fn vitest_has_experiments_in_typescript() {
    let suite =
        tests(|count, due| format!("test('{count}', () => expect(price({count}, 100)).toBe({due}));\n"));
    let project = Project::with(&[
        ("package.json", r#"{"type": "module"}"#),
        ("vitest.config.ts", "export default { test: { globals: true } };"),
        ("shop.ts", &format!("export {}", JAVASCRIPT.replace("count, each", "count: number, each: number"))),
        ("shop.test.ts", &format!("import {{ price }} from './shop';\n{suite}")),
    ]);
    assert_found(&project.report(&format!("{RUN} -- vitest")), "shop.ts");
}

#[test]
fn mocha_and_node_test_have_experiments_in_modules_and_typescript() {
    let suite =
        tests(|count, due| format!("it('{count}', () => assert.equal(price({count}, 100), {due}));\n"));
    for (command, ending, runner) in [
        ("mocha shop.test.js", "js", ""),
        ("node --test", "js", "import { it } from 'node:test';\n"),
        ("tsx --test shop.test.ts", "ts", "import { it } from 'node:test';\n"),
    ] {
        let imports = format!(
            "{runner}import assert from 'node:assert';\nimport {{ price }} from './shop.{ending}';\n"
        );
        let project = Project::with(&[
            ("package.json", r#"{"type": "module"}"#),
            (&format!("shop.{ending}"), &format!("export {JAVASCRIPT}")),
            (&format!("shop.test.{ending}"), &format!("{imports}{suite}")),
        ]);
        assert_found(&project.report(&format!("{RUN} -- {command}")), &format!("shop.{ending}"));
    }
}

#[test]
fn a_violated_relation_needs_no_oracle() {
    let settings = |program: &str| {
        format!(
            "{program}\ngenerator = ['sh', '-c', 'echo $((SUSPECTRA_SEED * 7 % 13 + 1)) $((SUSPECTRA_SEED % 5 * 3 + 1))']\n\
             inputs = 10\n[[relations]]\nname = 'swap'\nfollow_up = ['awk', '{{ print $2, $1 }}']\n"
        )
    };
    let python = "import sys\na, b = map(int, sys.argv[1:])\nwide = a > 10\ntall = b >= 10\nprint(a * b + wide + tall)\n";
    let script = "const [a, b] = process.argv.slice(2).map(Number);\nconst area = a * b;\nconst wide = a > 10;\n\
                  const tall = b >= 10;\nconsole.log(area + wide + tall);\n";
    for (file, source, program) in [
        (
            "area.py",
            python,
            "program = 'coverage run area.py {arguments}'\nexport = 'coverage xml -o {coverage}/c.xml'",
        ),
        ("area.js", script, "program = 'env NODE_V8_COVERAGE={coverage} node area.js {arguments}'"),
    ] {
        let project = Project::with(&[(file, source), ("suspectra.toml", &settings(program))]);
        let report = project.report(RUN);
        // The relation cannot tell which of the two bounds is wrong.
        let (answer, lines) = (&report.0["answer"], [3, 4].map(|line| format!("{file}:{line}")));
        assert!(lines.iter().any(|line| answer["place"] == *line), "{}", report.0);
        let sentence = answer["experiment"]["sentence"].as_str().unwrap();
        assert!(
            sentence.contains("violated group") && sentence.contains(" hold") && sentence.contains("none of"),
            "{sentence}"
        );
    }
}

#[test]
fn another_runner_says_that_it_has_none() {
    let project = Project::copy("examples/c-gcov");
    assert!(project.report(RUN).says("no-experiments").contains("This runner has no experiments"));
    assert_fails(&project.suspectra("run --experiments=0"), 2, "seconds above 0");
}
