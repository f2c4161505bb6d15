//! Django's `test` command.

use super::{hooks, module, script};
use crate::cli::run::collectors::Runner;
use crate::cli::run::collectors::recognise::program;

pub const RUNNER: Runner = Runner {
    name: "Django",
    starts: |words| {
        let end = program(words, &["django-admin"])
            .or_else(|| module(words, "django"))
            .or_else(|| script(words, |name| ["manage", "django-admin"].contains(&name)))?;
        (words.get(end)? == "test").then_some(end + 1)
    },
    collect: |context, invocation| {
        // Django gives each of its own workers a database.
        let workers = context.jobs.map(|jobs| format!("--parallel={jobs}"));
        hooks::collect(context, invocation, workers.as_slice(), 1)
    },
};
