//! Jest and Vitest: one run, with a test runner of ours wrapped around their own.

use super::flags::{flag_name, respelled, without_flags};
use super::recognise::{program, program_name, recognise};
use super::{Invocation, Runner, one_run};
use crate::cli::run::context::Context;
use crate::cli::run::hooks;
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::shard::Part;

pub const RUNNERS: &[Runner] = &[
    Runner { name: "Jest", starts: |words| program(words, &["jest"]), collect: jest },
    Runner { name: "Vitest", starts: |words| program(words, &["vitest"]), collect: vitest },
    Runner { name: "npm test", starts: names_script, collect: script },
];

const HOOKS: &hooks::Files = &[
    ("recorder.cjs", include_str!("../../../../hooks/javascript/recorder.cjs")),
    ("watchdog.cjs", include_str!("../../../../hooks/javascript/watchdog.cjs")),
    ("jest.cjs", include_str!("../../../../hooks/javascript/jest.cjs")),
    ("vitest-reporter.mjs", include_str!("../../../../hooks/javascript/vitest-reporter.mjs")),
    ("vitest-runner.mjs", include_str!("../../../../hooks/javascript/vitest-runner.mjs")),
    ("v8-lines.cjs", include_str!("../../../../hooks/javascript/v8-lines.cjs")),
];

const SWITCHES: &[&str] = &[
    "--coverage",
    "--collectCoverage",
    "--coverage.enabled",
    "--watch",
    "--watchAll",
    "--runInBand",
    "--forceExit",
    "--run",
    "-w",
];

fn jest(context: &Context, invocation: &Invocation) -> Result<()> {
    let hooks = hooks::install(context, HOOKS)?;
    let plain = [
        "--coverage",
        "--no-coverage",
        "--collectCoverage",
        "--no-collectCoverage",
        "--watch",
        "--watchAll",
        "--no-watchAll",
        "--forceExit",
    ];
    let valued = ["--coverageDirectory", "--coverageProvider", "--coverageThreshold", "--testRunner"];
    let flags = vec![
        format!("--testRunner={}", hooks.join("jest.cjs").display()),
        format!("--coverageDirectory={}", hooks.join("unused").display()),
        "--coverage".into(),
        "--coverageProvider=babel".into(),
        "--coverageReporters=none".into(),
        "--coverageThreshold={}".into(),
        "--reporters=default".into(),
        "--watchAll=false".into(),
        "--forceExit".into(),
    ];
    let mut arguments = without_flags(&respelled(invocation.arguments, SWITCHES), &plain, &valued);
    if context.jobs.is_some() {
        arguments = without_flags(&arguments, &["--runInBand", "-i"], &["--maxWorkers", "-w"]);
    }
    supervise(context, invocation, &arguments, flags)
}

fn vitest(context: &Context, invocation: &Invocation) -> Result<()> {
    let hooks = hooks::install(context, HOOKS)?;
    let flags = vec![
        format!("--reporter={}", hooks.join("vitest-reporter.mjs").display()),
        "--reporter=default".into(),
        "--coverage.enabled=false".into(),
        "--no-cache".into(),
        "--run".into(),
    ];
    let plain = ["--coverage", "--no-coverage", "--coverage.enabled", "--run", "--watch", "-w", "--no-cache"];
    let valued: &[&str] = if context.jobs.is_some() { &["--maxWorkers"] } else { &[] };
    let arguments = without_flags(&respelled(invocation.arguments, SWITCHES), &plain, valued);
    supervise(context, invocation, &arguments, flags)
}

fn supervise(
    context: &Context,
    invocation: &Invocation,
    arguments: &[String],
    mut flags: Vec<String>,
) -> Result<()> {
    flags.extend(context.jobs.map(|jobs| format!("--maxWorkers={jobs}")));
    // A project's setting to stop at the first failure would leave little to rank by.
    if !arguments.iter().chain(invocation.script).any(|word| ["--bail", "-b"].contains(&flag_name(word))) {
        flags.push("--bail=0".into());
    }
    if let Some(Part(index, count)) = context.shard {
        flags.extend([format!("--shard={index}/{count}"), "--passWithNoTests".into()]);
    }
    // A flag cannot be taken out of a script, and neither runner accepts one twice.
    flags.retain(|flag| !invocation.script.contains(flag) && !arguments.contains(flag));
    let clashes = |word: &&String| {
        let name = flag_name(word);
        !["--reporter", "--reporters", "--watchAll"].contains(&name)
            && flags.iter().any(|flag| flag_name(flag) == name)
    };
    if let Some(word) = invocation.script.iter().find(clashes) {
        return Err(Problem::script_sets(flag_name(word), invocation.script));
    }
    let arguments: Vec<_> = arguments.iter().filter(|word| *word != "--").collect();
    // Shards have to agree on which tests the command selects.
    context.suite.list(arguments.iter().map(|word| word.as_str()));
    let is_npm = program_name(&invocation.runner[0]) == "npm";
    let needs_separator = is_npm && !invocation.runner.iter().any(|word| word == "--");
    one_run::supervise(context, 1, || {
        let mut command = context.command(invocation.runner);
        command.args(needs_separator.then_some("--")).args(&arguments).args(&flags);
        // With no terminal, npx would install a missing runner without asking.
        command.env("npm_config_yes", "false").env("npm_config_update_notifier", "false");
        command
    })
}

/// `npm test` or `yarn run unit`, but not `yarn jest`.
fn names_script(words: &[String]) -> Option<usize> {
    program(words, &["npm", "pnpm", "yarn"])?;
    match words.get(1)?.as_str() {
        "run" | "run-script" => words.get(2).map(|_| 3),
        _ => recognise(&words[1..]).is_none().then_some(2),
    }
}

fn script(context: &Context, invocation: &Invocation) -> Result<()> {
    let unknown = || Problem::unknown_runner(invocation.runner);
    let script = last_command(context, invocation.runner).ok_or_else(unknown)?;
    let (runner, _) = recognise(&script).filter(|(it, _)| it.name != "npm test").ok_or_else(unknown)?;
    (runner.collect)(context, &Invocation { script: &script, ..*invocation })
}

/// The last command of a script of package.json, which is the one that gets extra arguments.
fn last_command(context: &Context, words: &[String]) -> Option<Vec<String>> {
    let name = words.last().map(|name| if name == "t" { "test" } else { name })?;
    let manifest = std::fs::read(context.root.join("package.json")).ok()?;
    let manifest: serde_json::Value = serde_json::from_slice(&manifest).ok()?;
    let last = manifest["scripts"][name].as_str()?.rsplit("&&").next()?;
    Some(respelled(&shlex::split(last)?, SWITCHES))
}
