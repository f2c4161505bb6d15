//! `cargo test`: which test binaries it would start, and which of their tests.

use std::env;
use std::path::PathBuf;

use serde::Deserialize;

use super::cargo_build::{Build, Test};
use super::flags::{flag_name, flag_value, without_flags};
use super::launch::Launch;
use super::parallel::Case;
use super::{Invocation, libtest};
use crate::cli::run::collection::TestRun;
use crate::cli::run::context::Context;
use crate::cli::run::problem::{self, Problem, Result};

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

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    if invocation.arguments.iter().any(|word| word == "--doc") {
        return Err(Problem::doctests());
    }
    let build = Build::prepare(context, invocation)?;
    let artifacts = build_tests(&build, context, invocation)?;
    let launches = Launch::recorded(context)?;
    let only_builds = invocation.arguments.iter().any(|word| word == "--no-run");
    if launches.is_empty() && !only_builds && artifacts.iter().any(|artifact| artifact.profile.test) {
        return Err(Problem::own_runner());
    }
    let mut cases = Vec::new();
    for launch in &launches {
        let artifact = artifacts.iter().find(|artifact| artifact.executable == launch.program);
        let source = artifact.map_or(&launch.program, |artifact| &artifact.target.src_path);
        cases.extend(list(context, launch, &context.relative(source))?);
    }
    let programs = artifacts.iter().filter(|artifact| !artifact.profile.test);
    let programs: Vec<_> = programs.map(|artifact| artifact.executable.clone()).collect();
    let threads = flag_value(invocation.arguments, "--test-threads").map(str::to_owned);
    build.run_all(cases, &programs, threads.or(env::var("RUST_TEST_THREADS").ok()))?;
    if context.shard.is_none() && !context.collection().tests.values().any(TestRun::failed) {
        context.notes().push(problem::without_doctests());
    }
    Ok(())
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

fn build_tests(build: &Build, context: &Context, invocation: &Invocation) -> Result<Vec<Artifact>> {
    let mut cargo = context.command(invocation.runner);
    cargo.arg("--message-format=json-render-diagnostics");
    let mut own = invocation.arguments.iter().take_while(|word| *word != "--");
    if !own.any(|word| TARGET_FLAGS.contains(&flag_name(word))) {
        // The default would also run doctests, which stable Rust cannot instrument.
        cargo.arg("--tests");
    }
    let arguments = without_flags(invocation.arguments, &["-q", "--quiet"], &["--message-format"]);
    let messages = build.run_cargo(cargo, &arguments)?;
    Ok(messages.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
}

fn list<'a>(context: &Context, launch: &'a Launch, source: &str) -> Result<Vec<Case<Test<'a>>>> {
    let mut command = launch.command();
    command.args(without_flags(&launch.arguments, &["-q", "--quiet"], &["--format"])).arg("--list");
    let listing = context.run_timed(&mut command, &[])?.stdout_text();
    let Some(names) = libtest::names(&listing) else {
        // A binary with a harness of its own is one test.
        let details = Test { launch, arguments: launch.arguments.clone() };
        return Ok(vec![Case { name: source.to_owned(), details }]);
    };
    let ignored = launch.arguments.iter().find(|word| ["--ignored", "--include-ignored"].contains(&&***word));
    let case = |name| Test::named(launch, source, name, ignored.map(String::as_str));
    Ok(names.into_iter().map(case).collect())
}
