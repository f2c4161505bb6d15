//! Vitest: a test runner of ours around its own reads V8's counters around each test.

use crate::cli::run::collectors::recognise::program;
use crate::cli::run::hooks::Files;

pub const HOOKS: &Files = hook_files!["vitest-command.cjs", "vitest.mjs", "vitest-classes.cjs"];

pub fn starts(words: &[String]) -> Option<usize> {
    program(words, &["vitest"])
}
