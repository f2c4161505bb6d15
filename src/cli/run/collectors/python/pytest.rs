//! pytest, which loads a plug-in.

use super::{hooks, module};
use crate::cli::run::collectors::Runner;
use crate::cli::run::collectors::recognise::program;

pub const RUNNER: Runner = Runner {
    name: "pytest",
    starts: |words| program(words, &["pytest", "pytest-3", "py.test"]).or_else(|| module(words, "pytest")),
    collect: |context, invocation| hooks::collect(context, invocation, &[], context.jobs.unwrap_or(1)),
};
