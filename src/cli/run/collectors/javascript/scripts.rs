//! The scripts of npm, pnpm and Yarn, which may reach any number of runners by any way.

use std::path::Path;

use crate::Diagnostic;
use crate::cli::run::collectors::recognise::program;
use crate::cli::run::hooks::Files;

pub const HOOKS: &Files = hook_files!["launchers.cjs", "coverage-tools.cjs"];

/// Brings the preload back where a script has replaced NODE_OPTIONS.
pub const NODE: (&str, &str) = ("node", include_str!("../../../../hooks/javascript/node.sh"));

/// Environment variables for the package managers.
pub fn settings(root: &Path) -> Vec<(&'static str, &'static str)> {
    // With no terminal, npx would install a missing runner without asking.
    let mut names = vec!["npm_config_yes", "npm_config_update_notifier"];
    // pnpm would stop at the first workspace that fails. npm warns of this setting.
    if root.ancestors().any(|folder| folder.join("pnpm-workspace.yaml").exists()) {
        names.extend(["npm_config_bail", "pnpm_config_bail"]);
    }
    names.into_iter().map(|name| (name, "false")).collect()
}

pub fn starts(words: &[String]) -> Option<usize> {
    program(words, &["npm", "pnpm", "yarn"])
}

pub fn reached_no_runner() -> Diagnostic {
    Diagnostic::error(
        "no-tests",
        "The command ended without starting Jest, Vitest, Mocha or node:test.",
        "Its own output is above. If an earlier step failed, mend that or name the runner itself.\n\
         For another runner, say how to list its tests and how to run one:\n  \
         suspectra run --list './tests --list' -- ./tests {test}",
    )
}
