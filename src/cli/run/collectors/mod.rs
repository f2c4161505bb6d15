//! One collector for each test runner, chosen by the words of the command.

mod cargo;
pub mod general;
mod go;
mod go_output;
mod javascript;
mod journal;
pub mod launch;
mod llvm;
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
fn recognise(command: &[String]) -> Option<(Collector, usize)> {
    (0..command.len()).find_map(|at| {
        // `uv run --with pytest pytest` names the runner twice.
        if at > 0 && ["--with", "--package", "-p"].contains(&command[at - 1].as_str()) {
            return None;
        }
        RUNNERS.iter().find_map(|&(program, subcommand, collector)| {
            if program_name(&command[at]) != program {
                return None;
            }
            let skipped = match subcommand {
                Some(name) => 1 + command[at + 1..].iter().position(|word| word == name)?,
                None => 0,
            };
            Some((collector, at + 1 + skipped))
        })
    })
}

fn program_name(word: &str) -> &str {
    let name = Path::new(word).file_name().and_then(|name| name.to_str()).unwrap_or(word);
    let name = name.split_once('@').map_or(name, |(name, _version)| name);
    let suffixes = [".exe", ".cmd", ".js", ".mjs"];
    suffixes.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

/// Removes flags that a collector sets itself. Those in `valued` take the next word with them,
/// unless they are written `--flag=value`.
fn without_flags(arguments: &[String], plain: &[&str], valued: &[&str]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut words = arguments.iter();
    while let Some(word) = words.next() {
        let flag = flag_name(word);
        if valued.contains(&word.as_str()) {
            words.next();
        } else if !plain.contains(&flag) && !valued.contains(&flag) {
            kept.push(word.clone());
        }
    }
    kept
}

fn flag_name(word: &str) -> &str {
    word.split_once('=').map_or(word, |(flag, _)| flag)
}

/// The value of a flag written `--flag=value` or `--flag value`.
fn flag_value<'a>(arguments: &'a [String], flag: &str) -> Option<&'a str> {
    arguments.iter().enumerate().rev().find_map(|(at, word)| match word.strip_prefix(flag)? {
        "" => arguments.get(at + 1).map(String::as_str),
        rest => rest.strip_prefix('='),
    })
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
            ("cargo nextest run", None),
            ("make test", None),
        ] {
            let words = shlex::split(command).unwrap();
            assert_eq!(recognise(&words).map(|(_, end)| end), expected, "{command}");
        }
    }
}
