//! GoogleTest and Catch2: telling their programs apart, listing the cases and running one.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::listing::Test;
use crate::cli::run::collection::shorten;
use crate::cli::run::collectors::flags::{flag_value, without_flags};
use crate::cli::run::process::Ended;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framework {
    GoogleTest,
    Catch2,
    Catch3,
}

/// Text that a program holds if the framework is linked into it, or if it loads the framework's library.
const SIGNS: [(&str, Framework); 6] = [
    ("list_tests\0", Framework::GoogleTest),
    ("libgtest", Framework::GoogleTest),
    ("libgmock", Framework::GoogleTest),
    ("--list-test-names-only", Framework::Catch2),
    ("--list-listeners", Framework::Catch3),
    ("libCatch2", Framework::Catch3),
];
const GOOGLE_REPLACED: [&str; 3] = ["--gtest_filter", "--gtest_output", "--gtest_color"];
const CATCH_REPLACED: [&str; 10] =
    ["-r", "--reporter", "-o", "--out", "-v", "--verbosity", "--use-colour", "--colour-mode", "-w", "--warn"];
const CATCH_SELECTORS: [&str; 4] = ["-f", "--input-file", "--shard-count", "--shard-index"];
/// After any other flag, a word is that flag's value and no filter.
const CATCH_SWITCHES: [&str; 13] = [
    "-s",
    "--success",
    "-b",
    "--break",
    "-e",
    "--nothrow",
    "-i",
    "--invisibles",
    "-a",
    "--abort",
    "-#",
    "--filenames-as-tags",
    "--skip-benchmarks",
];

/// The tests' programs that are part of the build: whether each has gcc's counters, and its framework.
pub struct Programs(BTreeMap<PathBuf, (bool, Option<Framework>)>);

impl Programs {
    pub fn read(tests: &[Test], build: &Path) -> Self {
        let mut programs = BTreeMap::new();
        for program in tests.iter().filter_map(Test::program) {
            programs.entry(program.to_owned()).or_insert_with(|| {
                let bytes = fs::read(program).unwrap_or_default();
                let holds = |text: &str| memchr::memmem::find(&bytes, text.as_bytes()).is_some();
                // CMake itself, which may be a test's program, has these words too.
                let is_own = program.starts_with(build) || holds(&format!("{}/", build.display()));
                let is_program = is_own && !bytes.starts_with(b"#!");
                let framework = SIGNS.into_iter().find(|(sign, _)| is_program && holds(sign));
                (is_program && holds(".gcda\0"), framework.map(|(_, framework)| framework))
            });
        }
        Self(programs)
    }

    pub fn have_counters(&self) -> bool {
        self.0.values().any(|(has_counters, _)| *has_counters)
    }

    pub fn framework(&self, test: &Test) -> Option<Framework> {
        self.0.get(test.program()?)?.1
    }
}

impl Framework {
    /// As the tests that `gtest_discover_tests` adds do.
    pub fn selects_one(self, arguments: &[String]) -> bool {
        let filter = flag_value(arguments, "--gtest_filter").filter(|_| self == Self::GoogleTest);
        filter.is_some_and(|filter| !filter.contains(['*', '?', ':', '-']))
    }

    pub fn listing(self, arguments: &[String]) -> Vec<String> {
        let (kept, added): (_, &[&str]) = match self {
            Self::GoogleTest => {
                (without_flags(arguments, &GOOGLE_REPLACED[1..], &[]), &["--gtest_list_tests"])
            }
            Self::Catch2 => (without_flags(arguments, &[], &CATCH_REPLACED), &["--list-test-names-only"]),
            Self::Catch3 => {
                (without_flags(arguments, &[], &CATCH_REPLACED), &["--list-tests", "-v", "quiet"])
            }
        };
        kept.into_iter().chain(added.iter().map(|word| word.to_string())).collect()
    }

    /// None if the listing failed: the program then runs whole, and shows why.
    pub fn cases(self, listed: &Ended) -> Vec<String> {
        let text = listed.stdout_text();
        let lines: Vec<_> = text.lines().filter(|line| !line.is_empty()).collect();
        match self {
            Self::GoogleTest if listed.succeeded() => google_cases(&lines),
            // Its status is the number of cases, which tells whether the program printed anything else.
            Self::Catch2 if listed.status.code() == i32::try_from(lines.len().min(255)).ok() => {
                unquoted(&lines)
            }
            Self::Catch3 if listed.succeeded() => unquoted(&lines),
            _ => Vec::new(),
        }
    }

    pub fn selecting(self, case: &str, arguments: &[String]) -> Vec<String> {
        if self == Self::GoogleTest {
            let kept = without_flags(arguments, &GOOGLE_REPLACED, &[]);
            return kept.into_iter().chain([format!("--gtest_filter={case}")]).collect();
        }
        let kept = without_flags(&without_flags(arguments, &[], &CATCH_REPLACED), &[], &CATCH_SELECTORS);
        let takes_value =
            |flag: &str| flag.starts_with('-') && !flag.contains('=') && !CATCH_SWITCHES.contains(&flag);
        let is_option =
            |&(at, word): &(usize, &String)| word.starts_with('-') || (at > 0 && takes_value(&kept[at - 1]));
        let escaped =
            case.chars().flat_map(|it| "\\,[]*\"~-/".contains(it).then_some('\\').into_iter().chain([it]));
        let options = kept.iter().enumerate().filter(is_option).map(|(_, word)| word.clone());
        [escaped.collect()].into_iter().chain(options).collect()
    }

    pub fn is_skipped(self, ended: &Ended) -> bool {
        let output = ended.stdout_text();
        match self {
            Self::GoogleTest => ended.succeeded() && output.contains("[  PASSED  ] 0 tests."),
            Self::Catch2 => false,
            Self::Catch3 => output.lines().any(|line| line.trim() == "test cases: 1 | 1 skipped"),
        }
    }

    /// The first failure, on one line.
    pub fn message(self, output: &str) -> Option<String> {
        let mark = if self == Self::GoogleTest { ": Failure\n" } else { ": FAILED:\n" };
        let is_part =
            |line: &&str| !line.is_empty() && !line.starts_with("[  ") && !line.ends_with(mark.trim_end());
        let lines = output.split_once(mark)?.1.lines().take_while(is_part);
        Some(shorten(&Vec::from_iter(lines.map(str::trim)).join(" "), 400))
    }
}

/// A suite's line ends with a dot, and its cases are indented. A comment may follow either.
fn google_cases(lines: &[&str]) -> Vec<String> {
    let (mut suite, mut cases) = (None, Vec::new());
    for line in lines.iter().map(|line| line.split_once("  # ").map_or(*line, |(name, _)| name)) {
        match line.strip_prefix("  ") {
            Some(case) => cases.extend(suite.map(|suite| format!("{suite}{case}"))),
            None => suite = Some(line).filter(|line| line.ends_with('.') && !line.contains(' ')),
        }
    }
    cases
}

/// Catch2 quotes a name that starts with `#`.
fn unquoted(lines: &[&str]) -> Vec<String> {
    let name = |line: &&str| match line.strip_prefix("\"#").and_then(|rest| rest.strip_suffix('"')) {
        Some(rest) => format!("#{rest}"),
        None => line.to_string(),
    };
    lines.iter().map(name).collect()
}
