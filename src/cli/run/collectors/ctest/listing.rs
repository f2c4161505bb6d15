//! The tests that a CTest command selects, and what their properties ask for.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{fs, io};

use serde::Deserialize;
use serde_json::Value;

use crate::cli::run::collection::{CutShort, TestRun};
use crate::cli::run::collectors::Invocation;
use crate::cli::run::collectors::flags::{flag_value, without_flags};
use crate::cli::run::context::Context;
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::process::{self, Ended};
use crate::spectrum::Outcome;

/// A test with only these is started by us. Any other is left to CTest, and is not split.
const PLAIN_PROPERTIES: [&str; 11] = [
    "COST",
    "DEF_SOURCE_LINE",
    "ENVIRONMENT",
    "LABELS",
    "PROCESSORS",
    "RESOURCE_LOCK",
    "RUN_SERIAL",
    "SKIP_REGULAR_EXPRESSION",
    "SKIP_RETURN_CODE",
    "TIMEOUT",
    "WORKING_DIRECTORY",
];
const EXCLUSIVE_PROPERTIES: [&str; 6] =
    ["DEPENDS", "FIXTURES_CLEANUP", "FIXTURES_REQUIRED", "FIXTURES_SETUP", "RESOURCE_LOCK", "RUN_SERIAL"];
/// With these CTest would build, submit to a dashboard or write a file, even while it lists.
const DASHBOARD_FLAGS: [&str; 9] = [
    "-D",
    "--dashboard",
    "-M",
    "--test-model",
    "-T",
    "--test-action",
    "-O",
    "--output-log",
    "--output-junit",
];
const SCRIPT_FLAGS: [&str; 5] = ["-S", "--script", "-SP", "--script-new-process", "--build-and-test"];
const FAILED_LAST_TIME: &str = "Testing/Temporary/LastTestsFailed.log";

pub struct Ctest<'a> {
    context: &'a Context,
    invocation: &'a Invocation<'a>,
    /// The folder that the command names.
    given: PathBuf,
    /// The one whose tests run.
    folder: PathBuf,
}

#[derive(Deserialize)]
struct Listing {
    tests: Vec<Test>,
}

#[derive(Deserialize)]
pub struct Test {
    pub name: String,
    /// Empty if its program has not been built.
    #[serde(default)]
    command: Vec<String>,
    #[serde(default)]
    properties: Vec<Property>,
}

#[derive(Deserialize)]
struct Property {
    name: String,
    value: Value,
}

impl<'a> Ctest<'a> {
    pub fn new(context: &'a Context, invocation: &'a Invocation, given: &Path, folder: &Path) -> Self {
        Self { context, invocation, given: given.into(), folder: folder.into() }
    }

    pub fn configuration(&self) -> Option<&'a str> {
        ["-C", "--build-config"].iter().find_map(|flag| flag_value(self.invocation.arguments, flag))
    }

    pub fn list(&self) -> Result<Vec<Test>> {
        let given = self.invocation.arguments;
        if let Some(flag) = given.iter().find(|word| SCRIPT_FLAGS.contains(&word.as_str())) {
            let hint = "Configure the project, and name its build folder:\n  suspectra run -- ctest --test-dir build";
            return Err(Problem::usage(format!("CTest's {flag} is not supported."), hint));
        }
        let scratch = self.context.test_folder()?;
        if let Ok(failed) = fs::read(self.given.join(FAILED_LAST_TIME)) {
            fs::create_dir_all(scratch.path().join("Testing/Temporary"))?;
            fs::write(scratch.path().join(FAILED_LAST_TIME), failed)?;
        }
        let noisy = ["-V", "-VV", "--verbose", "--extra-verbose", "--debug", "-Q", "--quiet", "-N"];
        let kept = without_flags(&without_flags(given, &noisy, &["--test-dir"]), &[], &DASHBOARD_FLAGS);
        let output = scratch.path().join("tests.json");
        let mut command = self.command(scratch.path())?;
        process::require_into(command.args(kept).arg("--show-only=json-v1"), "list the tests", &output)?;
        Ok(serde_json::from_slice::<Listing>(&fs::read(output)?).map_err(io::Error::from)?.tests)
    }

    /// Has CTest run one test, after those of `all` that it depends on. CTest adds its fixtures.
    pub fn running(&self, test: &Test, all: &[Test], scratch: &Path) -> Result<Command> {
        let (mut names, mut waiting) = (BTreeSet::from([test.name.as_str()]), vec![test]);
        while let Some(next) = waiting.pop() {
            let new: Vec<_> = next.texts("DEPENDS").filter(|name| names.insert(name)).collect();
            // A fixture's clean-up is listed as depending on every test that uses the fixture.
            let is_clean_up = next.property("FIXTURES_CLEANUP").is_some();
            new.iter().filter(|_| is_clean_up).for_each(|name| _ = names.remove(name));
            waiting.extend(all.iter().filter(|it| !is_clean_up && new.contains(&it.name.as_str())));
        }
        let patterns: Vec<_> = names.into_iter().map(regex_lite::escape).collect();
        let mut command = self.command(scratch)?;
        command.args(["--output-on-failure", "-R", &format!("^({})$", patterns.join("|"))]);
        command.args(self.configuration().into_iter().flat_map(|name| ["-C", name]));
        Ok(command)
    }

    /// CTest writes logs where it runs, so it runs in `scratch`, which only points to the tests.
    fn command(&self, scratch: &Path) -> Result<Command> {
        fs::write(
            scratch.join("CTestTestfile.cmake"),
            format!("subdirs([==[{}]==])\n", self.folder.display()),
        )?;
        if let Ok(custom) = fs::read(self.folder.join("CTestCustom.cmake")) {
            fs::write(scratch.join("CTestCustom.cmake"), custom)?;
        }
        let mut command = self.context.command(self.invocation.runner);
        command.current_dir(scratch).env_remove("CTEST_PROGRESS_OUTPUT").env_remove("CLICOLOR_FORCE");
        Ok(command)
    }
}

impl Test {
    pub fn program(&self) -> Option<&Path> {
        self.command.first().map(Path::new)
    }

    pub fn arguments(&self) -> &[String] {
        self.command.get(1..).unwrap_or_default()
    }

    pub fn is_plain(&self) -> bool {
        !self.command.is_empty()
            && self.properties.iter().all(|it| PLAIN_PROPERTIES.contains(&it.name.as_str()))
    }

    pub fn runs_alone(&self) -> bool {
        EXCLUSIVE_PROPERTIES.iter().any(|name| self.property(name).is_some())
    }

    pub fn timeout(&self) -> Option<Duration> {
        let seconds =
            self.property("TIMEOUT")?.as_f64().filter(|seconds| *seconds > 0.0 && self.is_plain())?;
        Duration::try_from_secs_f64(seconds).ok()
    }

    /// Its program, in its folder and environment.
    pub fn command(&self, context: &Context, arguments: &[String]) -> Command {
        let mut command = context.command(&self.command[..1]);
        command.args(arguments).envs(self.texts("ENVIRONMENT").filter_map(|setting| setting.split_once('=')));
        if let Some(folder) = self.property("WORKING_DIRECTORY").and_then(Value::as_str) {
            command.current_dir(folder);
        }
        command
    }

    pub fn is_skipped(&self, ended: &Ended) -> bool {
        let status = self.property("SKIP_RETURN_CODE").and_then(Value::as_i64);
        let mut patterns = self.texts("SKIP_REGULAR_EXPRESSION").flat_map(regex_lite::Regex::new);
        status.is_some_and(|status| Some(status) == ended.status.code().map(i64::from))
            || patterns.any(|pattern| pattern.is_match(&ended.text()))
    }

    /// Takes the outcome from CTest's line for this test, and returns whether it was skipped.
    pub fn judge(&self, output: &str, run: &mut TestRun) -> bool {
        let line = format!(
            r"(?m)^ *\d+/\d+ Test +#\d+: {} \.*[ *]*(.*?) +[\d.]+ sec",
            regex_lite::escape(&self.name)
        );
        let found = regex_lite::Regex::new(&line).ok().and_then(|line| line.captures(output));
        let Some(verdict) = found.map(|found| found[1].to_owned()) else { return false };
        if verdict == "Passed" {
            (run.outcome, run.message, run.trace) = (Outcome::Passed, None, None);
            return false;
        }
        let endings = [("Timeout", CutShort::Timeout), ("Exception", CutShort::Crash)];
        run.cut_short = endings.into_iter().find(|(word, _)| verdict.contains(word)).map(|(_, why)| why);
        let is_skipped = verdict == "Skipped" || verdict == "Not Run (Disabled)";
        run.message = Some(verdict);
        is_skipped
    }

    fn property(&self, name: &str) -> Option<&Value> {
        self.properties.iter().find(|property| property.name == name).map(|property| &property.value)
    }

    fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.property(name).and_then(Value::as_array).into_iter().flatten().filter_map(Value::as_str)
    }
}
