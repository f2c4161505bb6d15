//! unittest, as a module or inside a script.

use super::{hooks, module, script};
use crate::cli::run::collectors::Runner;

pub const RUNNER: Runner = Runner {
    name: "unittest",
    starts: |words| module(words, "unittest").or_else(|| script(words, runs_tests)),
    collect: |context, invocation| {
        // A script may be Django's, and copies of that would share one database.
        let is_script = invocation.runner.last().is_some_and(|word| word.ends_with(".py"));
        hooks::collect(context, invocation, &[], context.jobs.filter(|_| !is_script).unwrap_or(1))
    },
};

fn runs_tests(script: &str) -> bool {
    ["runtests", "test", "tests"].contains(&script)
        || script.starts_with("test_")
        || ["_test", "_tests"].iter().any(|ending| script.ends_with(ending))
}
