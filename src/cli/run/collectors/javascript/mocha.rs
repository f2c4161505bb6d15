//! Mocha: a listener to its runner reads V8's counters around each test.

use crate::cli::run::collectors::recognise::program;
use crate::cli::run::hooks::Files;

pub const HOOKS: &Files = hook_files!["mocha-command.cjs", "mocha.cjs", "mocha-listener.cjs"];

pub fn starts(words: &[String]) -> Option<usize> {
    program(words, &["mocha", "_mocha", "ts-mocha"])
}
