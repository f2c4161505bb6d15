//! node:test: the process of each test file reads V8's counters around each test.

use crate::cli::run::collectors::recognise::program;
use crate::cli::run::hooks::Files;
use crate::import::is_named_as_test;

pub const HOOKS: &Files = hook_files!["node-test-command.cjs", "node-test.cjs", "node-test-methods.cjs"];

/// `node --test`, `node cart.test.js`, or borp, which starts the same processes.
pub fn starts(words: &[String]) -> Option<usize> {
    let runs_tests = || words.iter().any(|word| word == "--test" || is_named_as_test(word));
    program(words, &["node", "tsx"]).filter(|_| runs_tests()).or_else(|| program(words, &["borp"]))
}
