//! Jest: a test runner of ours around its own reads Istanbul's counters around each test.

use crate::cli::run::collectors::recognise::program;
use crate::cli::run::hooks::Files;

pub const HOOKS: &Files = hook_files!["jest-command.cjs", "jest.cjs", "istanbul-lines.cjs"];

pub fn starts(words: &[String]) -> Option<usize> {
    program(words, &["jest"])
}
