//! Runs a command so that each Python in it loads the hooks.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::{env, io};

use crate::cli::run::collectors::{Invocation, one_run};
use crate::cli::run::context::Context;
use crate::cli::run::hooks::{Files, install};
use crate::cli::run::problem::Result;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../hooks/python/", $name)))),*]
    };
}

const HOOKS: &Files = files![
    "sitecustomize.py",
    "suspectra_changes.py",
    "suspectra_checks.py",
    "suspectra_children.py",
    "suspectra_django.py",
    "suspectra_edit.py",
    "suspectra_events.py",
    "suspectra_experiment.py",
    "suspectra_files.py",
    "suspectra_journal.py",
    "suspectra_launchers.py",
    "suspectra_monitoring.py",
    "suspectra_patch.py",
    "suspectra_progress.py",
    "suspectra_pytest.py",
    "suspectra_recorder.py",
    "suspectra_scope.py",
    "suspectra_settings.py",
    "suspectra_settrace.py",
    "suspectra_source.py",
    "suspectra_start.py",
    "suspectra_too_old.py",
    "suspectra_tracer.py",
    "suspectra_unittest.py",
    "suspectra_variables.py",
];

/// `options` go before the command's own arguments.
pub fn collect(context: &Context, invocation: &Invocation, options: &[String], copies: usize) -> Result<()> {
    let hooks = install(context, HOOKS)?;
    let python_path = path_with_hooks(context)?;
    // As in `env PYTHONPATH=src pytest`.
    let keep_hooks = |word: &String| match word.strip_prefix("PYTHONPATH=") {
        Some(paths) => Ok(OsString::from_iter(["PYTHONPATH=".into(), with_hooks(&hooks, paths.as_ref())?])),
        None => Ok(word.into()),
    };
    let runner = invocation.runner.iter().map(keep_hooks).collect::<io::Result<Vec<_>>>()?;
    one_run::supervise(context, copies, || {
        let mut command = context.command(&runner);
        command
            .args(options)
            .args(invocation.arguments)
            .env("PYTHONPATH", &python_path)
            .env("PYTHONDONTWRITEBYTECODE", "1")
            .env("COVERAGE_FILE", context.scratch().join(".coverage"))
            // A run that a test starts is a run of its own.
            .env_remove("SUSPECTRA_PARENT");
        command
    })
}

/// The PYTHONPATH with which Python loads the hooks.
pub fn path_with_hooks(context: &Context) -> Result<OsString> {
    Ok(with_hooks(&install(context, HOOKS)?, &env::var_os("PYTHONPATH").unwrap_or_default())?)
}

fn with_hooks(hooks: &Path, python_path: &OsStr) -> io::Result<OsString> {
    let own = env::split_paths(python_path).filter(|_| !python_path.is_empty());
    env::join_paths([hooks.to_owned()].into_iter().chain(own)).map_err(io::Error::other)
}
