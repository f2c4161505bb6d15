//! Programs that take the runner's command from the project's settings.

use super::hooks;
use crate::cli::run::collectors::Runner;
use crate::cli::run::collectors::recognise::{program, recognise, subcommand};

pub const RUNNER: Runner = Runner {
    name: "tox",
    starts: |words| program(words, &["tox", "nox"]).or_else(|| named_script(words)),
    // Copies would build the same environment at once.
    collect: |context, invocation| hooks::collect(context, invocation, &[], 1),
};

/// As in `pdm run test`. A command that names its runner is that runner's.
fn named_script(words: &[String]) -> Option<usize> {
    let end = subcommand(words, &["hatch", "pdm", "pipenv"], &["run", "test"])?;
    recognise(&words[end..]).is_none().then_some(end)
}
