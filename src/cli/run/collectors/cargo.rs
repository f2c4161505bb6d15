//! `cargo test`: one instrumented build, then each test in a process of its own.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use serde::Deserialize;

use super::launch::Launch;
use super::llvm::Tools;
use super::parallel::{self, Case};
use super::{Invocation, flag_name, flag_value, without_flags};
use crate::cli::run::collection::TestRun;
use crate::cli::run::context::Context;
use crate::cli::run::problem::{self, Problem, Result};
use crate::cli::run::{cache, measure, process, shard};

const TARGET_FLAGS: &[&str] = &[
    "--lib",
    "--bin",
    "--bins",
    "--test",
    "--tests",
    "--example",
    "--examples",
    "--bench",
    "--benches",
    "--all-targets",
];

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

struct Test<'a> {
    launch: &'a Launch,
    /// `None` for a binary with a harness of its own, which is one test.
    filter: Option<String>,
}

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    if invocation.arguments.iter().any(|word| word == "--doc") {
        return Err(Problem::doctests());
    }
    let toolchain = invocation.runner.iter().find(|word| word.starts_with('+'));
    let tools = Tools::find(context, toolchain.map(String::as_str))?;
    context.announce("Building the tests with coverage");
    let built = build(context, invocation)?;
    let launches = Launch::recorded(context)?;
    let mut cases = Vec::new();
    for launch in &launches {
        let source = built.sources.get(&launch.program).unwrap_or(&launch.program);
        cases.extend(list(context, launch, &context.relative(source))?);
    }
    if cases.is_empty() {
        return Err(Problem::no_tests());
    }
    let threads = flag_value(invocation.arguments, "--test-threads").map(str::to_owned);
    let threads = threads.or(env::var("RUST_TEST_THREADS").ok());
    let jobs = context.jobs.or(threads.and_then(|count| count.parse().ok()));
    parallel::run_all(context, jobs, cases, |case| {
        Ok(vec![run_test(context, case, &tools, &built.programs)?])
    })?;
    if context.shard.is_none() && !context.collection().tests.values().any(TestRun::failed) {
        context.notes().push(problem::without_doctests());
    }
    Ok(())
}

#[derive(Default)]
struct Built {
    /// The root source file of each test binary.
    sources: BTreeMap<PathBuf, PathBuf>,
    programs: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Artifact {
    executable: PathBuf,
    target: Target,
    profile: Profile,
}

#[derive(Deserialize)]
struct Target {
    src_path: PathBuf,
}

#[derive(Deserialize)]
struct Profile {
    test: bool,
}

fn build(context: &Context, invocation: &Invocation) -> Result<Built> {
    // Apart from the project's own build, which other flags would invalidate.
    let project = shard::digest([&*context.root.to_string_lossy()]);
    let cache = cache::folder(context, &format!("cargo/{project}"))?;
    let wrapper = cache.join(WRAPPER.0);
    cache::install(&wrapper, WRAPPER.1)?;
    let runner = serde_json::json!(Launch::recorder(context)?);
    let mut cargo = context.command(invocation.runner);
    cargo.arg("--message-format=json-render-diagnostics");
    cargo.arg("--config").arg(format!("target.'cfg(all())'.runner={runner}"));
    let mut own = invocation.arguments.iter().take_while(|word| *word != "--");
    if !own.any(|word| TARGET_FLAGS.contains(&flag_name(word))) {
        // The default would also run doctests, which stable Rust cannot instrument.
        cargo.arg("--tests");
    }
    cargo
        .args(without_flags(invocation.arguments, &["-q", "--quiet"], &["--message-format"]))
        .env("CARGO_TARGET_DIR", cache.join("target"))
        // Unlike RUSTFLAGS, this leaves dependencies and the project's own flags alone.
        .env("RUSTC_WORKSPACE_WRAPPER", wrapper)
        .env("LLVM_PROFILE_FILE", context.folder("unused")?.join("%m.profraw"));

    let lock_files = context.root.ancestors().map(|folder| folder.join("Cargo.lock"));
    let absent: Vec<_> = lock_files.filter(|file| !file.exists()).collect();
    let ended = process::run(&mut cargo, &[], |_| false);
    absent.iter().filter(|file| file.exists()).try_for_each(fs::remove_file)?;
    let mut ended = ended?;
    let messages = String::from_utf8_lossy(&std::mem::take(&mut ended.stdout)).into_owned();
    if !ended.succeeded() {
        return Err(Problem::step_failed("build the tests", &ended));
    }
    let mut built = Built::default();
    for artifact in messages.lines().filter_map(|line| serde_json::from_str::<Artifact>(line).ok()) {
        if !artifact.profile.test {
            built.programs.push(artifact.executable.clone());
        }
        built.sources.insert(artifact.executable, artifact.target.src_path);
    }
    Ok(built)
}

fn list<'a>(context: &Context, launch: &'a Launch, source: &str) -> Result<Vec<Case<Test<'a>>>> {
    let mut command = launch.command();
    command.args(without_flags(&launch.arguments, &["-q", "--quiet"], &["--format"])).arg("--list");
    let listing = context.run_timed(&mut command, &[])?.stdout_text();
    let case = |name, filter| Case { name, details: Test { launch, filter } };
    let cases: Vec<_> = (listing.lines().filter_map(|line| line.strip_suffix(": test")))
        .map(|name| case(format!("{source}::{name}"), Some(name.to_owned())))
        .collect();
    let is_harness = !cases.is_empty() || listing.contains("0 tests, ");
    Ok(if is_harness { cases } else { vec![case(source.to_owned(), None)] })
}

fn run_test(context: &Context, case: &Case<Test>, tools: &Tools, programs: &[PathBuf]) -> Result<TestRun> {
    let Test { launch, filter } = &case.details;
    let folder = context.test_folder()?;
    let mut command = launch.command();
    command.env("LLVM_PROFILE_FILE", folder.path().join(PROFILE_NAME));
    match filter {
        Some(name) => {
            let still_applies = |word: &&String| word.starts_with("--") && word.ends_with("ignored");
            command.args(launch.arguments.iter().filter(still_applies)).args(["--exact", name])
        }
        None => command.args(&launch.arguments),
    };
    let ended = context.run_timed(&mut command, &[])?;
    let output = ended.stdout_text();
    let mut test = TestRun::of_process(case.name.clone(), &ended, None);
    let summary = output.lines().rfind(|line| line.starts_with("test result: "));
    if ended.succeeded() && summary.is_some_and(|line| line.contains(" 0 passed;")) {
        return Ok(test.skipped());
    }
    if let Some(report) = tools.export(context, folder.path(), &launch.program, programs)? {
        test.covered = measure::read(context, &[report], |path| path.into())?;
    }
    if test.failed() {
        test.message = panic_message(&output).or(test.message);
    }
    Ok(test)
}

fn panic_message(output: &str) -> Option<String> {
    let after = output.lines().skip_while(|line| !line.contains(" panicked at ")).skip(1);
    let ends = |line: &&str| line.is_empty() || line.starts_with("note: ") || *line == "stack backtrace:";
    let lines: Vec<_> = after.take_while(|line| !ends(line)).take(20).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
