//! `cargo nextest run`: nextest builds and selects the tests, and we run them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

use serde::Deserialize;

use super::Invocation;
use super::cargo_build::{Build, Test};
use super::flags::{flag_value, without_flags};
use super::launch::Launch;
use crate::cli::run::context::Context;
use crate::cli::run::problem::{Problem, Result};

/// Flags of `nextest run` that `nextest list` lacks.
const RUN_FLAGS: &[&str] = &[
    "--fail-fast",
    "--ff",
    "--no-fail-fast",
    "--nff",
    "--no-capture",
    "--nocapture",
    "--no-output-indent",
    "--hide-progress-bar",
    "--no-input-handler",
];
const VALUED_RUN_FLAGS: &[&str] = &[
    "--retries",
    "--flaky-result",
    "--max-fail",
    "--no-tests",
    "--failure-output",
    "--success-output",
    "--status-level",
    "--final-status-level",
    "--max-progress-running",
    "--message-format",
    "--message-format-version",
];
const THREAD_FLAGS: &[&str] = &["-j", "--jobs", "--test-threads"];

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Listing {
    rust_build_meta: BuildMeta,
    rust_suites: BTreeMap<String, Suite>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct BuildMeta {
    target_directory: PathBuf,
    non_test_binaries: BTreeMap<String, Vec<Binary>>,
}

#[derive(Deserialize)]
struct Binary {
    kind: String,
    path: PathBuf,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Suite {
    binary_path: PathBuf,
    testcases: BTreeMap<String, Testcase>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Testcase {
    ignored: bool,
    filter_match: FilterMatch,
}

#[derive(Deserialize)]
struct FilterMatch {
    status: String,
}

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    let Some((arguments, threads)) = for_listing(invocation.arguments) else {
        return Err(Problem::unknown_runner(&[invocation.runner, invocation.arguments].concat()));
    };
    refuse_scripts(context, &arguments)?;
    let build = Build::prepare(context, invocation)?;
    let mut cargo = context.command(invocation.runner);
    cargo.args(["list", "--message-format=json"]);
    let printed = build.run_cargo(cargo, &arguments)?;
    let listing: Listing = serde_json::from_str(&printed).map_err(std::io::Error::from)?;

    let launches = Launch::recorded(context)?;
    let mut cases = Vec::new();
    for (binary, suite) in &listing.rust_suites {
        let launch = launches.iter().find(|launch| launch.program == suite.binary_path);
        for (name, test) in suite.testcases.iter().filter(|(_, test)| test.filter_match.status == "matches") {
            let launch = launch.ok_or_else(Problem::own_runner)?;
            cases.push(Test::named(launch, binary, name, test.ignored.then_some("--ignored")));
        }
    }
    let BuildMeta { target_directory, non_test_binaries } = &listing.rust_build_meta;
    let programs = non_test_binaries.values().flatten().filter(|binary| binary.kind == "bin-exe");
    let programs: Vec<_> = programs.map(|binary| target_directory.join(&binary.path)).collect();
    build.run_all(cases, &programs, threads.or(env::var("NEXTEST_TEST_THREADS").ok()))
}

/// From the words after `nextest`: the arguments of `list`, and the number of threads.
pub fn for_listing(words: &[String]) -> Option<(Vec<String>, Option<String>)> {
    let run = words.iter().position(|word| word == "run" || word == "r")?;
    let apart = |word: &String| match word.strip_prefix("-j") {
        Some(count) if count.starts_with(char::is_numeric) => format!("-j={count}"),
        _ => word.clone(),
    };
    let words: Vec<_> = words[..run].iter().chain(&words[run + 1..]).map(apart).collect();
    let threads = THREAD_FLAGS.iter().find_map(|flag| flag_value(&words, flag)).map(str::to_owned);
    Some((without_flags(&words, RUN_FLAGS, &[VALUED_RUN_FLAGS, THREAD_FLAGS].concat()), threads))
}

/// Tests that need a setup script would fail without it, and look like evidence.
fn refuse_scripts(context: &Context, arguments: &[String]) -> Result<()> {
    let chosen = flag_value(arguments, "--config-file").map(|file| context.root.join(file));
    let usual = context.root.ancestors().map(|folder| folder.join(".config/nextest.toml"));
    let Some(path) = chosen.into_iter().chain(usual).find(|path| path.exists()) else { return Ok(()) };
    // nextest itself explains a file that cannot be read.
    let config: toml::Table = fs::read_to_string(&path).unwrap_or_default().parse().unwrap_or_default();
    if config.contains_key("scripts") || config.contains_key("script") {
        return Err(Problem::setup_scripts(&path));
    }
    Ok(())
}
