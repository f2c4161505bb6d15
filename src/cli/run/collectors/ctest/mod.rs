//! CTest: a build with gcc's counters, then a process for each test, or for each case of GoogleTest or Catch2.

mod build;
mod framework;
mod listing;

use std::path::Path;
use std::process::Command;
use std::sync::RwLock;

use rayon::prelude::*;

use self::build::Build;
use self::framework::{Framework, Programs};
use self::listing::{Ctest, Test};
use super::Invocation;
use super::flags::flag_value;
use super::parallel::{self, Case};
use crate::cli::run::collection::{Covered, CutShort, TestRun};
use crate::cli::run::context::Context;
use crate::cli::run::gcov::{self, Gcov};
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::process::{self, Ended};

struct Job<'a> {
    test: &'a Test,
    framework: Option<Framework>,
    /// Those that select one case, or else the test's own.
    arguments: Vec<String>,
}

struct Suite<'a> {
    context: &'a Context,
    ctest: Ctest<'a>,
    tests: &'a [Test],
    gcov: Gcov,
    /// Held alone by a test that must have the machine to itself.
    turn: RwLock<()>,
}

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    if flag_value(invocation.arguments, "--preset").is_some() {
        let hint = "Name the preset's build folder:\n  suspectra run -- ctest --test-dir build";
        return Err(Problem::usage("CTest's presets are not supported.", hint));
    }
    let folder = context.root.join(flag_value(invocation.arguments, "--test-dir").unwrap_or("."));
    let (mut build, inside) = Build::around(&folder)?;
    let mut ctest = Ctest::new(context, invocation, &folder, &folder);
    let mut tests = ctest.list()?;
    let mut programs = Programs::read(&tests, &build.folder);
    if !programs.have_counters() && !tests.is_empty() {
        build = build.copy_with_counters(context, ctest.configuration())?;
        ctest = Ctest::new(context, invocation, &folder, &build.folder.join(inside));
        tests = ctest.list()?;
        programs = Programs::read(&tests, &build.folder);
    }
    let suite = Suite { context, ctest, tests: &tests, gcov: build.gcov()?, turn: RwLock::default() };
    context.announce("Listing the cases");
    let split = |test| suite.split(test, programs.framework(test));
    let cases =
        parallel::pool(context.jobs)?.install(|| tests.par_iter().map(split).collect::<Result<Vec<_>>>())?;
    parallel::run_all(context, context.jobs, cases.into_iter().flatten().collect(), |case| suite.run(case))
}

impl<'a> Suite<'a> {
    fn split(&self, test: &'a Test, framework: Option<Framework>) -> Result<Vec<Case<Job<'a>>>> {
        let case = |name, arguments| Case { name, details: Job { test, framework, arguments } };
        let whole = || vec![case(test.name.clone(), test.arguments().to_vec())];
        let Some(framework) = framework.filter(|it| test.is_plain() && !it.selects_one(test.arguments()))
        else {
            return Ok(whole());
        };
        let mut command = test.command(self.context, &framework.listing(test.arguments()));
        gcov::divert(&mut command, &self.context.folder("unused")?);
        let listed = self.context.run_timed(&mut command, &[])?;
        let names = framework.cases(&listed);
        let one = |name: &String| {
            case(format!("{}::{name}", test.name), framework.selecting(name, test.arguments()))
        };
        Ok(if names.len() > 1 { names.iter().map(one).collect() } else { whole() })
    }

    fn run(&self, case: &Case<Job>) -> Result<Vec<TestRun>> {
        let Job { test, framework, arguments } = &case.details;
        let folder = self.context.test_folder()?;
        let counters = folder.path().join("counters");
        let mut command = match test.is_plain() {
            true => test.command(self.context, arguments),
            false => self.ctest.running(test, self.tests, folder.path())?,
        };
        let ended = self.take_turn(test, &mut command, &counters)?;
        let covered = self.gcov.read(self.context, &counters)?.and_then(Covered::unless_empty);
        let mut run = ended.as_test(case.name.clone(), covered);
        let output = ended.text();
        let is_skipped = match test.is_plain() {
            true => test.is_skipped(&ended) || framework.is_some_and(|it| it.is_skipped(&ended)),
            false => test.judge(&output, &mut run),
        };
        if run.failed() && run.cut_short != Some(CutShort::Timeout) {
            run.message = framework.and_then(|it| it.message(&output)).or(run.message);
        }
        Ok(vec![if is_skipped { run.skipped() } else { run }])
    }

    fn take_turn(&self, test: &Test, command: &mut Command, counters: &Path) -> Result<Ended> {
        let _turn = match test.runs_alone() {
            true => (Some(self.turn.write()), None),
            false => (None, Some(self.turn.read())),
        };
        gcov::divert(command, counters);
        let limit = test.timeout().map_or(self.context.timeout, |own| own.min(self.context.timeout));
        process::run(command, &[], |elapsed| elapsed > limit)
    }
}
