//! pytest: one run, with a plug-in that reads coverage.py's tracer around each test.

use std::env;

use super::HOOKS;
use crate::cli::run::collectors::{Invocation, one_run};
use crate::cli::run::context::Context;
use crate::cli::run::hooks;
use crate::cli::run::problem::Result;

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    let hooks = hooks::install(context, HOOKS)?;
    let inherited = env::var_os("PYTHONPATH").filter(|paths| !paths.is_empty());
    let paths = inherited.iter().flat_map(env::split_paths).chain([hooks]);
    let python_path = env::join_paths(paths).map_err(std::io::Error::other)?;
    one_run::supervise(context, context.jobs.unwrap_or(1), || {
        let mut command = context.command(invocation.runner);
        command
            .args(["-p", "suspectra_pytest"])
            .args(invocation.arguments)
            .env("PYTHONPATH", &python_path)
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .env("COVERAGE_FILE", context.scratch().join(".coverage"));
        command
    })
}
