//! What there is to say about experiments, and the one question.

use std::io::IsTerminal;

use crate::Diagnostic;
use crate::cli::output;
use crate::experiment::Ending;
use crate::spectrum::Outcome;
use crate::words::{agree, quote, some_of};

pub const SUGGESTION: &str = "\nTo narrow it down, run this again with --experiments. It tries small changes to these lines, in memory.";
const RISK: &str = "This system cannot confine changed code, which takes Linux 6.2 or later with Landlock.";
const NONE: &str = "no-experiments";

pub fn may_go_unconfined() -> bool {
    let terminal = console::Term::stderr();
    if !terminal.is_term() || !std::io::stdin().is_terminal() {
        return false;
    }
    output::say(&format!(
        "{RISK}\nExperiments would run in a temporary copy of the project, but could still reach your other files \
         and the network.\nGo on? [y/N]"
    ));
    terminal.read_char().is_ok_and(|answer| answer.eq_ignore_ascii_case(&'y'))
}

pub fn not_confined() -> Diagnostic {
    let hint = "With --allow-unconfined they run in a temporary copy of the project, where they can still reach \
                your other files and the network.";
    Diagnostic::warning(NONE, format!("No experiments were made. {RISK}"), hint)
}

pub fn unsupported() -> Diagnostic {
    let hint = "There are experiments for Python, JavaScript and TypeScript: with pytest, unittest, Django, Jest, \
                Vitest, Mocha or node:test, or with the relations of suspectra.toml.";
    Diagnostic::warning(NONE, "This runner has no experiments, so the ranking is made without them.", hint)
}

pub fn none_made(is_out_of_time: bool) -> Diagnostic {
    match is_out_of_time {
        true => Diagnostic::warning(
            NONE,
            "The time was up before the first experiment had ended.",
            "Give more, as with --experiments=120.",
        ),
        false => Diagnostic::warning(NONE, "No experiments were made: no suspect line could be changed.", ""),
    }
}

pub fn stopped(why: &Diagnostic) -> Diagnostic {
    Diagnostic::warning(
        "experiments-stopped",
        format!("Experiments stopped early. {}", why.message),
        why.hint.clone(),
    )
}

pub fn left_out(names: &[&str], first: Option<&Ending>, is_all: bool) -> Diagnostic {
    let how = match first.map(|ending| (ending.outcome, ending.message.lines().next().unwrap_or_default())) {
        None => "did not run".into(),
        Some((Outcome::Failed, message)) => format!("ended with {}", quote(message)),
        Some((Outcome::Passed, _)) => "passed".into(),
        Some(_) => "did not end".into(),
    };
    let (verb, which) = (agree(names.len(), "does", "do"), agree(names.len(), "it", "the first"));
    let outcome = if is_all { "No experiments were made" } else { "Experiments leave out some failures" };
    Diagnostic::warning(
        if is_all { NONE } else { "unrepeatable-test" },
        format!(
            "{outcome}: {} {verb} not fail as before when run alone and confined ({which} {how}).",
            some_of(names)
        ),
        "In an experiment, a test can write only to its temporary folder, and can open no socket.",
    )
}

pub fn not_loaded(path: &str) -> Diagnostic {
    Diagnostic::warning(
        "source-not-loaded",
        format!("Experiments cannot change {}: the tests run a built copy of it.", quote(path)),
        "Have the runner load the source, as Vitest, ts-jest and tsx do.",
    )
}
