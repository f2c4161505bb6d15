//! An instrumented build by Cargo, and its tests, each run in a process of its own.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use super::launch::Launch;
use super::llvm::Tools;
use super::parallel::{self, Case};
use super::{Invocation, libtest};
use crate::cli::run::collection::{CutShort, TestRun};
use crate::cli::run::context::Context;
use crate::cli::run::problem::Result;
use crate::cli::run::{cache, measure, process, shard};
use crate::spectrum::Outcome;

/// With `%c` the counters are mapped to their file, so they outlive an abort or a kill. Linux
/// needs them relocatable for that.
const PROFILE_NAME: &str = if cfg!(target_os = "linux") { "%m%c.profraw" } else { "%m.profraw" };
const WRAPPER: (&str, &str) = if cfg!(target_os = "linux") {
    (
        "rustc-wrapper",
        "#!/bin/sh\nexec \"$@\" -Cinstrument-coverage -Cllvm-args=-runtime-counter-relocation\n",
    )
} else if cfg!(unix) {
    ("rustc-wrapper", "#!/bin/sh\nexec \"$@\" -Cinstrument-coverage\n")
} else {
    ("rustc-wrapper.cmd", "@%* -Cinstrument-coverage\r\n")
};

pub struct Test<'a> {
    pub launch: &'a Launch,
    pub arguments: Vec<String>,
}

impl<'a> Test<'a> {
    /// One test of a binary. `flag` is for the binary, such as `--ignored`.
    pub fn named(launch: &'a Launch, binary: &str, name: &str, flag: Option<&str>) -> Case<Self> {
        let arguments = flag.into_iter().chain(["--exact", name]).map(str::to_owned).collect();
        Case { name: format!("{binary}::{name}"), details: Self { launch, arguments } }
    }
}

pub struct Build<'a> {
    context: &'a Context,
    tools: Tools,
}

impl<'a> Build<'a> {
    pub fn prepare(context: &'a Context, invocation: &Invocation) -> Result<Self> {
        let toolchain = invocation.runner.iter().find(|word| word.starts_with('+'));
        Ok(Self { context, tools: Tools::find(context, toolchain.map(String::as_str))? })
    }

    /// Builds, with each start of a test binary recorded as a [`Launch`]. Returns what Cargo printed.
    pub fn run_cargo(&self, mut cargo: Command, arguments: &[String]) -> Result<String> {
        let context = self.context;
        context.announce("Building the tests with coverage");
        // Apart from the project's own build, which other flags would invalidate.
        let project = shard::digest([&*context.root.to_string_lossy()]);
        let cache = cache::folder(context, &format!("cargo/{project}"))?;
        let wrapper = cache.join(WRAPPER.0);
        cache::install(&wrapper, WRAPPER.1)?;
        let runner = serde_json::json!(Launch::recorder(context)?);
        cargo.arg("--config").arg(format!("target.'cfg(all())'.runner={runner}"));
        cargo
            .args(arguments)
            .env("CARGO_TARGET_DIR", cache.join("target"))
            // Unlike RUSTFLAGS, this leaves dependencies and the project's own flags alone.
            .env("RUSTC_WORKSPACE_WRAPPER", wrapper)
            .env("LLVM_PROFILE_FILE", context.folder("unused")?.join("%m.profraw"));

        let lock_files = context.root.ancestors().map(|folder| folder.join("Cargo.lock"));
        let absent: Vec<_> = lock_files.filter(|file| !file.exists()).collect();
        let ended = process::run(&mut cargo, &[], |_| false);
        absent.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)?;
        let mut ended = ended?;
        let printed = String::from_utf8_lossy(&std::mem::take(&mut ended.stdout)).into_owned();
        ended.or_fail("build the tests")?;
        Ok(printed)
    }

    /// `programs` are the project's own, and `threads` is the runner's setting.
    pub fn run_all(
        &self,
        cases: Vec<Case<Test>>,
        programs: &[PathBuf],
        threads: Option<String>,
    ) -> Result<()> {
        let jobs = self.context.jobs.or(threads.and_then(|count| count.parse().ok()));
        parallel::run_all(self.context, jobs, cases, |case| Ok(vec![self.run_test(case, programs)?]))
    }

    fn run_test(&self, case: &Case<Test>, programs: &[PathBuf]) -> Result<TestRun> {
        let (context, Test { launch, arguments }) = (self.context, &case.details);
        let folder = context.test_folder()?;
        let mut command = launch.command();
        command.args(arguments).env("LLVM_PROFILE_FILE", folder.path().join(PROFILE_NAME));
        // A panic spoils the counts of every function that it leaves, and only a backtrace names them all.
        if env::var_os("RUST_BACKTRACE").is_none_or(|wanted| wanted == "0") {
            command
                .env("RUST_BACKTRACE", "1")
                .env("RUST_LIB_BACKTRACE", env::var_os("RUST_LIB_BACKTRACE").unwrap_or("0".into()));
        }
        let ended = context.run_timed(&mut command, &[])?;
        let output = ended.stdout_text();
        let mut test = ended.as_test(case.name.clone(), None);
        if ended.succeeded() && libtest::none_passed(&output) {
            return Ok(test.skipped());
        }
        if test.cut_short.is_none() && libtest::stopped_early(&output) {
            let message = Some(format!("Ended its process ({})", ended.status));
            test = TestRun { outcome: Outcome::Failed, cut_short: Some(CutShort::Crash), message, ..test };
        }
        if let Some(report) = self.tools.export(context, folder.path(), &launch.program, programs)? {
            test.covered = measure::read(context, &[report], |path| path.into())?;
        }
        if test.failed() {
            test.message = libtest::panic_message(&output).or(test.message);
        }
        Ok(test)
    }
}
