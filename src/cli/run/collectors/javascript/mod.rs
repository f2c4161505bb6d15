//! JavaScript's test runners. The command runs as it was typed, with a preload in every Node
//! process that notices the runners among them and sets each one up.

/// The named files of `src/hooks/javascript`.
macro_rules! hook_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../hooks/javascript/", $name)))),*]
    };
}

mod jest;
mod mocha;
mod node_test;
mod scripts;
mod vitest;

use std::env;

use super::{Invocation, Runner, one_run};
use crate::cli::run::context::Context;
use crate::cli::run::hooks::{self, Files};
use crate::cli::run::problem::{Problem, Result};

pub const RUNNERS: &[Runner] = &[
    Runner { name: "Jest", starts: jest::starts, collect },
    Runner { name: "Vitest", starts: vitest::starts, collect },
    Runner { name: "Mocha", starts: mocha::starts, collect },
    Runner { name: "node --test", starts: node_test::starts, collect },
    Runner { name: "npm test", starts: scripts::starts, collect },
];

const SHARED_HOOKS: &Files = hook_files![
    "assertions.cjs",
    "experiment.cjs",
    "flags.cjs",
    "journal.cjs",
    "plan.cjs",
    "preload.cjs",
    "progress.cjs",
    "recorder.cjs",
    "sample.cjs",
    "v8-lines.cjs",
    "v8-points.cjs",
    "v8-sources.cjs",
    "watchdog.cjs",
    "watchdog-thread.cjs",
];

/// Returns the folder of the hooks.
pub fn install(context: &Context) -> Result<std::path::PathBuf> {
    let own = [jest::HOOKS, vitest::HOOKS, mocha::HOOKS, node_test::HOOKS, scripts::HOOKS];
    hooks::install(context, &[SHARED_HOOKS, &[scripts::NODE], &own.concat()].concat())
}

fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    let hooks = install(context)?;
    // NODE_OPTIONS reads quotes and backslashes as JSON does.
    let preload = format!("--require {}", serde_json::json!(hooks.join("preload.cjs").to_string_lossy()));
    let options = format!("{preload} {}", env::var("NODE_OPTIONS").unwrap_or_default());
    let inherited = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([hooks].into_iter().chain(env::split_paths(&inherited)))
        .map_err(std::io::Error::other)?;
    // Shards have to agree on which tests the command selects.
    context.suite.list(invocation.arguments.iter().map(String::as_str));
    let collected = one_run::supervise(context, 1, || {
        let mut command = context.command(invocation.runner);
        command.args(invocation.arguments).envs(scripts::settings(&context.root));
        command.env("NODE_OPTIONS", &options).env("SUSPECTRA_PRELOAD", &preload).env("PATH", &path);
        command.env("SUSPECTRA_JOBS", context.jobs.map(|jobs| jobs.to_string()).unwrap_or_default());
        command
    });
    match collected {
        Err(Problem::Failed(diagnostic, output))
            if diagnostic.code == "no-tests" && !context.scratch().join("runner-started").exists() =>
        {
            Err(Problem::Failed(Box::new(scripts::reached_no_runner()), output))
        }
        other => other,
    }
}
