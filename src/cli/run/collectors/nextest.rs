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
use crate::cli::run::process;

/// Flags of `nextest run` that its help does not list.
const UNLISTED_FLAGS: &[&str] = &["--nocapture", "--ff", "--nff"];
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
    let help = |command: &str| {
        let asked =
            process::require(context.command(invocation.runner).args([command, "--help"]), "start nextest");
        asked.map(|ended| ended.stdout_text())
    };
    let Some((arguments, threads)) = for_listing(invocation.arguments, &help("run")?, &help("list")?) else {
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

/// The flags in a command's help, each with whether it takes a value.
fn flags_in(help: &str) -> impl Iterator<Item = (&str, bool)> {
    let entries = help
        .lines()
        .filter(|line| line.trim_start().starts_with('-') && line.len() - line.trim_start().len() <= 6);
    entries.flat_map(|line| {
        let usage = line.trim_start().split("  ").next().unwrap_or_default();
        let flags = usage.split([' ', ',', '[', '.']).filter(|word| word.len() > 1 && word.starts_with('-'));
        flags.map(move |flag| (flag, usage.contains(" <")))
    })
}

/// From the words after `nextest`: the arguments of `list`, and the number of threads. What only `run`
/// knows is about running tests, which we do ourselves.
pub fn for_listing(
    words: &[String],
    run_help: &str,
    list_help: &str,
) -> Option<(Vec<String>, Option<String>)> {
    let run = words.iter().position(|word| word == "run" || word == "r")?;
    let apart = |word: &String| match word.strip_prefix("-j") {
        Some(count) if count.starts_with(char::is_numeric) => format!("-j={count}"),
        _ => word.clone(),
    };
    let words: Vec<_> = words[..run].iter().chain(&words[run + 1..]).map(apart).collect();
    let threads = THREAD_FLAGS.iter().find_map(|flag| flag_value(&words, flag)).map(str::to_owned);
    let own = flags_in(run_help).filter(|(flag, _)| {
        *flag == "--message-format" || flags_in(list_help).all(|(other, _)| other != *flag)
    });
    let (mut plain, mut valued) = (UNLISTED_FLAGS.to_vec(), THREAD_FLAGS.to_vec());
    own.for_each(|(flag, has_value)| if has_value { &mut valued } else { &mut plain }.push(flag));
    Some((without_flags(&words, &plain, &valued), threads))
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
