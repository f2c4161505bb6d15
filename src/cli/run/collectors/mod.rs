//! One collector for each test runner, chosen by the words of the command.

mod cargo;
mod cargo_build;
pub mod flags;
pub mod general;
mod go;
pub mod go_output;
mod javascript;
pub mod journal;
pub mod launch;
pub mod libtest;
mod llvm;
pub mod nextest;
mod one_run;
pub mod parallel;
mod pytest;

use std::path::Path;

use super::context::Context;
use super::problem::{Problem, Result};

/// The user's command, cut after the words that name the runner.
pub struct Invocation<'a> {
    /// Such as `uv run pytest` or `cargo +nightly test`.
    pub runner: &'a [String],
    pub arguments: &'a [String],
    /// The command behind `npm test` and its like.
    pub script: &'a [String],
}

type Collector = fn(&Context, &Invocation) -> Result<()>;

/// A program, the subcommand that must follow it, and its collector.
const RUNNERS: &[(&str, Option<&str>, Collector)] = &[
    ("pytest", None, pytest::collect),
    ("pytest-3", None, pytest::collect),
    ("py.test", None, pytest::collect),
    ("jest", None, javascript::jest),
    ("vitest", None, javascript::vitest),
    ("cargo", Some("test"), cargo::collect),
    ("cargo", Some("t"), cargo::collect),
    ("cargo", Some("nextest"), nextest::collect),
    ("go", Some("test"), go::collect),
];

pub fn collect(context: &Context, command: &[String]) -> Result<()> {
    let script = javascript::script_behind(context, command);
    let recognised = match &script {
        Some(script) => recognise(&script.words).map(|(collector, _)| (collector, script.end)),
        None => recognise(command),
    };
    let (collector, end) = recognised.ok_or_else(|| Problem::unknown_runner(command))?;
    let (runner, arguments) = command.split_at(end);
    let script = script.as_ref().map_or(&[][..], |script| &script.words);
    collector(context, &Invocation { runner, arguments, script })
}

/// The collector, and how many words lead up to the runner's own arguments.
pub fn recognise(command: &[String]) -> Option<(Collector, usize)> {
    (0..command.len()).find_map(|at| {
        // `uv run --with pytest pytest` names the runner twice.
        if at > 0 && ["--with", "--package", "-p"].contains(&command[at - 1].as_str()) {
            return None;
        }
        let candidates = RUNNERS.iter().filter_map(|&(program, subcommand, collector)| {
            if program_name(&command[at]) != program {
                return None;
            }
            let skipped = match subcommand {
                Some(name) => 1 + command[at + 1..].iter().position(|word| word == name)?,
                None => 0,
            };
            Some((collector, at + 1 + skipped))
        });
        candidates.min_by_key(|(_, end)| *end)
    })
}

fn program_name(word: &str) -> &str {
    let name = Path::new(word).file_name().and_then(|name| name.to_str()).unwrap_or(word);
    let name = name.split_once('@').map_or(name, |(name, _version)| name);
    let suffixes = [".exe", ".cmd", ".js", ".mjs"];
    suffixes.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runners_are_found_behind_launchers() {
        for (command, expected) in [
            ("pytest -k jest", Some(1)),
            ("python3 -m pytest -x", Some(3)),
            ("uv run --with pytest pytest tests", Some(5)),
            ("npx jest@29 src", Some(2)),
            ("node node_modules/vitest/vitest.mjs run", Some(2)),
            ("cargo +nightly test --lib", Some(3)),
            ("/usr/local/go/bin/go test ./...", Some(2)),
            ("cargo nextest run test", Some(2)),
            ("cargo test nextest", Some(2)),
            ("make test", None),
        ] {
            let words = shlex::split(command).unwrap();
            assert_eq!(recognise(&words).map(|(_, end)| end), expected, "{command}");
        }
    }
}
