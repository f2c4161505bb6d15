//! Each collector and recipe against a program that logs each line that it reaches.
//!
//! One program is written in each language. Its argument leads it through a branch, a loop, an error that ends
//! the test, or a crash. `at(N)` on line N appends N to the log of the running test.

use std::collections::BTreeSet;

use suspectra::Analysis;

use super::project::Project;
use super::recipes::follow;

/// Replaces each `@` by the number of its line.
fn numbered(source: &str) -> String {
    (1..).zip(source.lines()).map(|(number, line)| line.replace('@', &number.to_string()) + "\n").collect()
}

/// Compares, for the test of each argument, the logging lines that `../saved.json` covers with its log.
#[track_caller]
fn assert_true_to_logs(project: &Project, file: &str, arguments: &[u32]) {
    let mut analysis = Analysis::new();
    analysis.add_bytes("saved.json", project.read("../saved.json").as_bytes());
    let (spectrum, source) = (analysis.spectrum(), project.read(file));
    let logs = |line: &u32| source.lines().nth(*line as usize - 1).unwrap().contains(&format!(", {line})"));
    for argument in arguments {
        let name = format!("case_{argument}");
        let test = spectrum.tests.iter().find(|test| test.name.ends_with(&name)).expect(&name);
        let in_file = test
            .coverage
            .as_ref()
            .expect(&name)
            .iter()
            .filter(|&id| spectrum.program.file_of(id).path.ends_with(file));
        let covered: BTreeSet<u32> =
            in_file.map(|id| spectrum.program.elements[id as usize].line).filter(logs).collect();
        let log = format!("../log-{argument}");
        let logged: BTreeSet<u32> = project.read(&log).lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(covered, logged, "{name}");
        std::fs::remove_file(project.path(&log)).unwrap();
    }
}

fn check_run(project: &Project, command: &str, file: &str, arguments: &[u32]) {
    project.report(&format!("run --format json -o ../saved.json {command}"));
    assert_true_to_logs(project, file, arguments);
}

fn check_recipe(project: &Project, recipe: &str, file: &str, arguments: &[u32]) {
    follow(recipe, project);
    project.suspectra("report . -o ../saved.json");
    assert_true_to_logs(project, file, arguments);
}

fn cases(each: impl Fn(u32) -> String, arguments: &[u32]) -> String {
    arguments.iter().map(|&argument| each(argument)).collect()
}

#[test]
fn python() {
    let source = numbered(
        "import os\ndef at(n, line):\n    with open(f'../log-{n}', 'a') as log: print(line, file=log)\n    return True\n\
         def f(n):\n    at(n, @)\n    if n == 0:\n        at(n, @)\n    elif at(n, @) and n == 1:\n        for _ in 'ab':\n            \
         at(n, @)\n    elif at(n, @) and n == 2:\n        at(n, @); [][n]\n        at(n, @)\n    else:\n        \
         at(n, @); os._exit(1)\n    at(n, @)",
    );
    let tests = |arguments| {
        "import a\n".to_owned() + &cases(|n| format!("def test_case_{n}(): a.f({n})\n"), arguments)
    };
    let project = Project::with(&[("a.py", &source), ("test_a.py", &tests(&[0, 1, 2, 3]))]);
    check_run(&project, "-- pytest", "a.py", &[0, 1, 2, 3]);
    project.write("test_a.py", tests(&[0, 1, 2]));
    check_recipe(&project, "python", "a.py", &[0, 1, 2]);
}

fn javascript(start: &str, arguments: &[u32]) -> Project {
    let source = numbered(
        "const at = (n, line) => require('node:fs').appendFileSync(`../log-${n}`, `${line}\\n`) ?? true;\n\
         exports.f = (n) => {\n  at(n, @);\n  if (n === 0) {\n    at(n, @);\n  } else if (at(n, @) && n === 1) {\n    \
         for (const _ of 'ab') {\n      at(n, @);\n    }\n  } else {\n    at(n, @) && [][n].length;\n    at(n, @);\n  }\n};",
    );
    let tests =
        start.to_owned() + &cases(|n| format!("test('f() case_{n}', () => {{ f({n}); }});\n"), arguments);
    Project::with(&[("package.json", "{}"), ("a.js", &source), ("a.test.js", &tests)])
}

#[test]
fn jest() {
    let project = javascript("const { f } = require('./a.js');\n", &[0, 1, 2]);
    check_run(
        &project,
        "-- jest --coverage false --watch-all false --coverage-provider=v8",
        "a.js",
        &[0, 1, 2],
    );
    check_recipe(&project, "jest", "a.js", &[0, 1, 2]);
}

#[test]
fn vitest() {
    let project = javascript("import { test } from 'vitest';\nimport { f } from './a.js';\n", &[0, 1, 2]);
    project.write("a.js", project.read("a.js").replace("exports.f", "export const f"));
    check_run(&project, "-- vitest", "a.js", &[0, 1, 2]);
    check_recipe(&project, "vitest", "a.js", &[0, 1, 2]);
}

#[test]
fn node_test() {
    let project =
        javascript("const test = require('node:test');\nconst { f } = require('./a.js');\n", &[0, 1, 2]);
    check_recipe(&project, "node", "a.js", &[0, 1, 2]);
}

#[test]
fn rust() {
    let source = numbered(
        "use std::io::Write;\nfn at(n: usize, line: u32) -> bool {\n    \
         let log = std::fs::File::options().create(true).append(true).open(format!(\"../log-{n}\"));\n    \
         writeln!(log.unwrap(), \"{line}\").is_ok()\n}\n\
         pub fn f(n: usize) {\n    at(n, @);\n    if n == 0 {\n        at(n, @);\n    } else if at(n, @) && n == 1 {\n        \
         at(n, @);\n    } else {\n        for word in [\"a\"] {\n            at(n, @); let _ = &word[n..];\n            \
         if n > 9 {\n                at(n, @);\n            }\n        }\n    }\n    at(n, @);\n}",
    );
    let tests = cases(|n| format!("#[test]\nfn case_{n}() {{\n    f({n});\n}}\n"), &[0, 1, 2]);
    let manifest = "[package]\nname = 'a'\nedition = '2021'\n[workspace]";
    let project = Project::with(&[("Cargo.toml", manifest), ("src/lib.rs", &(source + &tests))]);
    check_run(&project, "-- cargo nextest run --stress-count 2", "src/lib.rs", &[0, 1, 2]);
    check_recipe(&project, "rust", "src/lib.rs", &[0, 1, 2]);
}

#[test]
fn go() {
    let source = numbered(
        "package a\nimport (\"fmt\"; \"os\")\nfunc at(n int, line int) bool {\n\t\
         log, _ := os.OpenFile(fmt.Sprint(\"../log-\", n), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)\n\t\
         fmt.Fprintln(log, line)\n\treturn true\n}\n\
         func F(n int) {\n\tat(n, @)\n\tif n == 0 {\n\t\tat(n, @)\n\t} else {\n\t\tat(n, @); _ = []int{0, 1}[n]\n\t\tat(n, @)\n\t}\n\t\
         at(n, @)\n}",
    );
    let test = |n| format!("func Test_case_{n}(t *testing.T) {{ F({n}); t.Fail() }}\n");
    let tests = "package a\nimport \"testing\"\n".to_owned() + &cases(test, &[0, 1, 2]);
    let project = Project::with(&[("go.mod", "module a\n"), ("a.go", &source), ("a_test.go", &tests)]);
    check_run(&project, "-- go test -C . ./...", "a.go", &[0, 1, 2]);
    // Go writes no profile after a panic, so the recipe knows only what the trace implies.
    check_recipe(&project, "go", "a.go", &[0, 1, 2]);
}

#[test]
fn c() {
    let source = numbered(
        "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\nint at(int n, int line) {\n  \
         char name[9] = \"../log-0\";\n  name[7] += n;\n  FILE *log = fopen(name, \"a\");\n  fprintf(log, \"%d\\n\", line);\n  \
         return !fclose(log);\n}\nvoid check(int ok) { if (!ok) abort(); }\n\
         int main(int count, char **words) {\n  int n = words[1][5] - '0';\n  signal(SIGABRT, exit);\n  at(n, @);\n  \
         if (n == 0) {\n    at(n, @);\n  } else if (at(n, @)) {\n    at(n, @); check(n == 1);\n    at(n, @);\n  }\n  \
         at(n, @);\n}",
    );
    let project = Project::with(&[("a.c", &source), ("tests.txt", "case_0\ncase_1\ncase_2\n")]);
    let command = "--build 'gcc --coverage -o {build}/a a.c' --list 'cat tests.txt' -- {build}/a {test}";
    check_run(&project, command, "a.c", &[0, 1, 2]);
}
