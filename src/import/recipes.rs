//! How to record coverage per test. The page, the docs and the diagnostics all quote this table.

use serde::Serialize;

/// The commands that write files for Suspectra in one ecosystem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Recipe {
    /// A short name, such as `python`.
    pub id: &'static str,
    /// The ecosystem, for people.
    pub title: &'static str,
    /// Shell commands, to run in the project's folder.
    pub commands: &'static str,
    /// The hook that they need, if any.
    pub hook: Option<Hook>,
    /// What to give to Suspectra then, and what to beware of.
    pub then: &'static str,
    /// The same in one command, with Suspectra's command line.
    pub shortcut: Option<&'static str>,
}

/// One file that makes a test runner write a journal. The page offers it as a download.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Hook {
    /// The file's name.
    pub file: &'static str,
    /// The recipe's command for PowerShell.
    pub powershell: &'static str,
}

impl Recipe {
    /// The recipe as plain text, with its commands indented.
    pub fn text(&self) -> String {
        let commands: String = self.commands.lines().map(|line| format!("  {line}\n")).collect();
        let shortcut = self.shortcut.unwrap_or_default();
        match self.hook {
            Some(Hook { file, .. }) => format!(
                "  {shortcut}\nOr save {file} from the page, under \"How do I get these files?\", and run:\n{commands}{}",
                self.then
            ),
            None if shortcut.is_empty() => format!("{commands}{}", self.then),
            None => format!("{commands}{}\nOr, with the command line:\n  {shortcut}", self.then),
        }
    }

    pub(super) fn hint(&self) -> String {
        format!("Record coverage per test:\n{}", self.text())
    }

    /// The page can offer a hook. In text, the flags that a user of pytest-cov lacks are the shorter way.
    pub(super) fn for_the_page(&self) -> &Self {
        if self.id == PYTEST_COV.id { &PYTHON } else { self }
    }

    /// The recipe for the language of a source file.
    pub(super) fn for_source(path: &str) -> &'static Self {
        match crate::paths::extension(path).as_str() {
            "py" => &PYTEST_COV,
            "rb" => &RSPEC,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" | "vue" | "svelte" => &JEST,
            "rs" => &RUST,
            "go" => &GO,
            "c" | "h" | "cc" | "cpp" | "cxx" | "hpp" => &C,
            "java" | "kt" | "scala" | "groovy" => &JAVA,
            "php" => &PHP,
            _ => &OTHER,
        }
    }
}

/// Every recipe.
pub const RECIPES: &[Recipe] =
    &[PYTHON, PYTEST_COV, JEST, VITEST, MOCHA, NODE, RUST, GO, C, JAVA, RSPEC, PHP, OTHER];

const GIVE_JOURNAL: &str =
    "Give the file that this writes, suspectra-journal.jsonl. It holds the source that ran.";

const PYTHON: Recipe = Recipe {
    id: "pytest",
    title: "Python",
    commands: r#"PYTHONPATH="$PWD/suspectra-python.zip${PYTHONPATH:+:$PYTHONPATH}" pytest"#,
    hook: Some(Hook {
        file: "suspectra-python.zip",
        powershell: r#"$old = $env:PYTHONPATH; $env:PYTHONPATH = "$PWD/suspectra-python.zip", $old -ne $null -join [IO.Path]::PathSeparator; pytest; $env:PYTHONPATH = $old"#,
    }),
    then: "Give the file that this writes, suspectra-journal.jsonl. For unittest or Django, put their command in place \
           of pytest. With pytest-cov, --cov-context=test does without a hook.",
    shortcut: Some("suspectra run -- pytest"),
};

pub(super) const PYTEST_COV: Recipe = Recipe {
    id: "python",
    title: "pytest-cov",
    commands: "\
COVERAGE_CORE=ctrace pytest --cov=. --cov-branch --cov-context=test --junitxml=junit.xml
coverage json --show-contexts",
    hook: None,
    then: "It needs pytest-cov. Give coverage.json, junit.xml and your source, or the whole project folder.",
    shortcut: Some("suspectra run -- pytest"),
};

const JEST_COMMAND: &str = "npx jest --testRunner=./suspectra-jest.cjs --filter=./suspectra-jest.cjs --coverage \
                            --coverageProvider=babel --coverageReporters=none";

pub(super) const JEST: Recipe = Recipe {
    id: "jest",
    title: "Jest",
    commands: JEST_COMMAND,
    hook: Some(Hook { file: "suspectra-jest.cjs", powershell: JEST_COMMAND }),
    then: GIVE_JOURNAL,
    shortcut: Some("suspectra run -- npx jest"),
};

const VITEST_COMMAND: &str =
    "npx vitest run '--reporter=./suspectra-vitest.mjs' --reporter=default '--coverage.enabled=false'";

const VITEST: Recipe = Recipe {
    id: "vitest",
    title: "Vitest",
    commands: VITEST_COMMAND,
    hook: Some(Hook { file: "suspectra-vitest.mjs", powershell: VITEST_COMMAND }),
    then: GIVE_JOURNAL,
    shortcut: Some("suspectra run -- npx vitest"),
};

const MOCHA_COMMAND: &str = "npx mocha --require ./suspectra-mocha.cjs";

const MOCHA: Recipe = Recipe {
    id: "mocha",
    title: "Mocha",
    commands: MOCHA_COMMAND,
    hook: Some(Hook { file: "suspectra-mocha.cjs", powershell: MOCHA_COMMAND }),
    then: GIVE_JOURNAL,
    shortcut: Some("suspectra run -- npx mocha"),
};

const NODE_COMMAND: &str = "node --require ./suspectra-node.cjs --test";

const NODE: Recipe = Recipe {
    id: "node",
    title: "node:test",
    commands: NODE_COMMAND,
    hook: Some(Hook { file: "suspectra-node.cjs", powershell: NODE_COMMAND }),
    then: GIVE_JOURNAL,
    shortcut: Some("suspectra run -- node --test"),
};

const RUST: Recipe = Recipe {
    id: "rust",
    title: "Rust",
    commands: r#"rm -rf per-test; mkdir per-test; echo test,outcome,coverage,trace > results.csv; n=0
for name in $(cargo test --tests -q -- --list | sed -n 's/: test$//p' | sort -u); do
  n=$((n + 1)); cargo llvm-cov clean --profraw-only
  output=$(RUST_BACKTRACE=1 cargo llvm-cov --no-report --tests -- --exact "$name" || echo FAILED)
  case $output in *FAILED) outcome=failed ;; *"ok. 1 passed"*) outcome=passed ;; *) outcome=skipped ;; esac
  cargo llvm-cov report --lcov --output-path per-test/$n.info
  trace=$(printf '%s\n' "$output" | sed -n 's/"/""/g; /panicked at/,/^failures:/p')
  printf '%s,%s,per-test/%s.info,"%s"\n' "$name" $outcome $n "$trace" >> results.csv
done"#,
    hook: None,
    then: "It needs cargo-llvm-cov 0.9 or later. Give the per-test folder, results.csv and your source.",
    shortcut: Some("suspectra run -- cargo test"),
};

const GO: Recipe = Recipe {
    id: "go",
    title: "Go",
    commands: r#"rm -rf per-test; mkdir per-test
for name in $(go test -list '^Test' ./... | grep '^Test' | sort -u); do
  go test -json -run "^$name\$" -covermode=atomic -coverpkg=./... -coverprofile=per-test/$name.out ./... \
    > per-test/$name.json
done"#,
    hook: None,
    then: "Give the per-test folder and your source. A test and its subtests count as one.",
    shortcut: Some("suspectra run -- go test ./..."),
};

const C: Recipe = Recipe {
    id: "c",
    title: "C and C++",
    commands: r#"rm -rf per-test; mkdir per-test; echo test,outcome > results.csv
for name in first_test second_test; do
  lcov --zerocounters --directory .
  ./run_tests "$name"
  case $? in 0) outcome=passed ;; 77) outcome=skipped ;; *) outcome=failed ;; esac
  echo "$name,$outcome" >> results.csv
  lcov --capture --directory . --output-file "per-test/$name.info"
done"#,
    hook: None,
    then: "Build with --coverage -O0, and put in your own tests' names and runner. Give the per-test folder, \
           results.csv and your source.",
    shortcut: Some("suspectra run -- ctest --test-dir build"),
};

pub(super) const JAVA: Recipe = Recipe {
    id: "java",
    title: "Java",
    commands: r#"rm -rf per-test
mvn -q -Dmaven.test.failure.ignore test
names=$(sed -n 's/.*<testcase name="\([A-Za-z0-9_]*\).* classname="\([^"]*\)".*/\2#\1/p' target/surefire-reports/TEST-*.xml | sort -u)
for name in $names; do
  rm -rf target/jacoco.exec target/surefire-reports; mkdir -p "per-test/$name"
  mvn -q -Dtest="$name" -Dmaven.test.failure.ignore jacoco:prepare-agent test jacoco:report
  mv target/site/jacoco/jacoco.xml "per-test/$name/"; mv target/surefire-reports/TEST-*.xml "per-test/$name/"
done"#,
    hook: None,
    then: "It needs JaCoCo's Maven plug-in, and starts Maven once for each test. Give the per-test folder and your \
           source. GZoltar's sfl/txt folder works as it is.",
    shortcut: Some("suspectra run -- mvn test"),
};

pub(super) const RSPEC: Recipe = Recipe {
    id: "rspec",
    title: "RSpec",
    commands: r#"RUBYLIB="$PWD" RUBYOPT=-rsuspectra_rspec bundle exec rspec"#,
    hook: Some(Hook {
        file: "suspectra_rspec.rb",
        powershell: "cmd /c 'set RUBYLIB=%CD%&& set RUBYOPT=-rsuspectra_rspec&& bundle exec rspec'",
    }),
    then: GIVE_JOURNAL,
    shortcut: Some("suspectra run -- bundle exec rspec"),
};

const PHPUNIT_COMMAND: &str = "php -d auto_prepend_file=phar://suspectra-phpunit.zip/prepend.php -d pcov.enabled=1 \
                               -d pcov.directory=. -d xdebug.mode=coverage vendor/bin/phpunit";

const PHP: Recipe = Recipe {
    id: "php",
    title: "PHP",
    commands: PHPUNIT_COMMAND,
    hook: Some(Hook { file: "suspectra-phpunit.zip", powershell: PHPUNIT_COMMAND }),
    then: "It needs pcov or Xdebug. Give the file that this writes, suspectra-journal.jsonl. What PHPUnit writes with \
           --coverage-xml and --log-junit works too.",
    shortcut: Some("suspectra run -- vendor/bin/phpunit"),
};

pub(super) const OTHER: Recipe = Recipe {
    id: "other",
    title: "Anything else",
    commands: r#"cat > results.csv <<'END'
test,outcome,coverage
adds two items,passed,per-test/1.info
applies the discount,failed,per-test/2.info
END"#,
    hook: None,
    then: "Run each test alone and keep its coverage (lcov, Cobertura or another known format) in a file of \
           its own. A results CSV like this one ties the files to the tests.",
    shortcut: None,
};

/// The page makes a link of the question.
pub(super) const SEE_RECIPES: &str = crate::words::here(
    "See How do I get these files?",
    "Run `suspectra recipes` to see how to get such files.",
);
