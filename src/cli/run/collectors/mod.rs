//! One collector for each test runner, chosen by the words of the command.

mod cargo;
mod cargo_build;
mod ctest;
mod environment;
pub mod flags;
pub mod general;
mod go;
pub mod go_output;
mod java;
pub mod javascript;
pub mod journal;
pub mod launch;
pub mod libtest;
mod llvm;
pub mod nextest;
mod one_run;
pub mod parallel;
mod phpunit;
pub mod python;
pub mod recognise;
mod rspec;

use self::recognise::{program, recognise, subcommand};
use super::context::Context;
use super::problem::{Problem, Result};

/// The user's command, cut after the words that name the runner.
pub struct Invocation<'a> {
    /// Such as `uv run pytest` or `cargo +nightly test`.
    pub runner: &'a [String],
    pub arguments: &'a [String],
}

pub struct Runner {
    /// What people call it.
    pub name: &'static str,
    /// If the words start with this runner, how many of them lead up to its own arguments.
    starts: fn(&[String]) -> Option<usize>,
    collect: fn(&Context, &Invocation) -> Result<()>,
}

const RUNNERS: &[Runner] = &[
    Runner {
        name: "cargo test",
        starts: |words| subcommand(words, &["cargo"], &["test", "t"]),
        collect: cargo::collect,
    },
    Runner {
        name: "nextest",
        starts: |words| subcommand(words, &["cargo"], &["nextest"]),
        collect: nextest::collect,
    },
    Runner { name: "go test", starts: |words| subcommand(words, &["go"], &["test"]), collect: go::collect },
    Runner { name: "CTest", starts: |words| program(words, &["ctest"]), collect: ctest::collect },
    Runner {
        name: "JUnit's console launcher",
        starts: java::console::starts,
        collect: java::console::collect,
    },
    Runner { name: "Maven", starts: |words| program(words, &["mvn", "mvnw"]), collect: java::maven::collect },
    Runner { name: "RSpec", starts: |words| program(words, &["rspec", "rake"]), collect: rspec::collect },
    Runner { name: "PHPUnit", starts: phpunit::starts, collect: phpunit::collect },
];

pub fn runners() -> impl Iterator<Item = &'static Runner> {
    [python::RUNNERS, javascript::RUNNERS, RUNNERS].into_iter().flatten()
}

pub fn collect(context: &Context, command: &[String]) -> Result<()> {
    let (found, end) = recognise(command).ok_or_else(|| Problem::unknown_runner(command))?;
    let (runner, arguments) = command.split_at(end);
    (found.collect)(context, &Invocation { runner, arguments })
}
