//! The wording of what stops a run, and of the notes on one that went on.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::process::Command;

use super::collection::shorten;
use super::collectors::runners;
use super::process::Ended;
use crate::cli::{Failure, output};
use crate::import::UNNAMED_FAILURE;
use crate::words::{count, some_of};
use crate::{Diagnostic, Severity};

/// Bytes of a tool's own output that are shown.
const OUTPUT_SHOWN: usize = 12_000;

pub type Result<T> = std::result::Result<T, Problem>;

pub enum Problem {
    Interrupted,
    Usage(Box<Diagnostic>),
    /// With the output of the tool that failed, if one did.
    Failed(Box<Diagnostic>, String),
}

impl From<Diagnostic> for Problem {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Failed(Box::new(diagnostic), String::new())
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        let hint = "Check that the temporary folder (TMPDIR) can be written and has room.";
        Diagnostic::error("run-io", format!("Collecting failed: {error}."), hint).into()
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        match problem {
            Problem::Interrupted => {
                output::say("Interrupted before any test had ended.");
                Self::Interrupted
            }
            Problem::Usage(diagnostic) => Self::Usage(*diagnostic),
            Problem::Failed(diagnostic, text) => {
                readable(&text).lines().for_each(|line| output::say(&output::plain(line)));
                Self::Input(*diagnostic)
            }
        }
    }
}

/// A tool's output without its colours and tabs.
fn readable(text: &str) -> String {
    console::strip_ansi_codes(text.trim_end()).replace('\t', "    ")
}

impl Problem {
    fn with_output(diagnostic: Diagnostic, ended: &Ended) -> Self {
        Self::Failed(Box::new(diagnostic), shorten(&ended.text(), OUTPUT_SHOWN))
    }

    pub fn step_failed(task: &str, ended: &Ended) -> Self {
        let how = if ended.timed_out { "it timed out".into() } else { ended.status.to_string() };
        let hint = match ended.text().trim() {
            "" => "The command printed nothing.",
            _ => "The command's own output is above.",
        };
        Self::with_output(Diagnostic::error("step-failed", format!("Could not {task} ({how})."), hint), ended)
    }

    pub fn nothing_ran(ended: &Ended) -> Self {
        let output = ended.text();
        let absent = [
            ("No module named pytest", "pytest"),
            ("missing packages and no YES option: [\"jest", "jest"),
            ("missing packages and no YES option: [\"vitest", "vitest"),
            ("missing packages and no YES option: [\"mocha", "mocha"),
            ("mocha: not found", "mocha"),
            ("jest: not found", "jest"),
            ("vitest: not found", "vitest"),
        ];
        let diagnostic = match absent.iter().find(|(sign, _)| output.contains(sign)) {
            Some((_, tool)) => not_installed(tool),
            None if output.contains("unrecognized arguments: --cov") => not_installed("pytest-cov"),
            None => Diagnostic::error("no-tests", "No test ran.", "The runner's own output is above."),
        };
        Self::with_output(diagnostic, ended)
    }

    pub fn cannot_start(command: &Command, error: &io::Error) -> Self {
        let program = command.get_program().to_string_lossy();
        match error.kind() {
            io::ErrorKind::NotFound => not_installed(&program).into(),
            _ => {
                let message = format!("Could not start {program}: {error}.");
                Diagnostic::error("step-failed", message, "Check that it is a program that you may run.")
                    .into()
            }
        }
    }

    pub fn missing(tool: &str, install: &[String]) -> Self {
        let command = shlex::try_join(install.iter().map(String::as_str)).unwrap_or_default();
        Diagnostic::error("missing-tool", format!("{tool} is not installed."), format!("Run: {command}"))
            .into()
    }

    pub fn missing_llvm_tools(toolchain: Option<&str>) -> Self {
        let toolchain = toolchain.map(|name| format!(" --toolchain {}", &name[1..]));
        let hint = format!(
            "Run: rustup component add llvm-tools{}\nWithout rustup, set LLVM_COV and \
             LLVM_PROFDATA to the tools of the LLVM version that `rustc -vV` names.",
            toolchain.unwrap_or_default()
        );
        Diagnostic::error("missing-tool", "Rust's coverage tools are not installed.", hint).into()
    }

    pub fn no_tests() -> Self {
        Diagnostic::error("no-tests", "The command selects no test.", "Check its filters and paths.").into()
    }

    /// `refusal` is why a coverage file was not read, and `output` what a failing test printed.
    pub fn no_coverage(refusal: Option<&str>, output: Option<&str>) -> Self {
        let refusal = refusal.map(|why| format!("\nWhat they wrote was refused: {why}."));
        let hint = format!(
            "Build C and C++ with --coverage. Other tools must write a report into the folder \
             {{coverage}}, themselves or through --export.{}",
            refusal.unwrap_or_default()
        );
        let diagnostic = Diagnostic::error("no-coverage", "No test left any coverage.", hint);
        Self::Failed(Box::new(diagnostic), output.unwrap_or_default().to_owned())
    }

    pub fn nothing_measured() -> Self {
        let hint = "Unless they all crashed, check which files the coverage settings name: --cov, source, \
                    include and omit for pytest, or collectCoverageFrom for Jest.";
        Diagnostic::error("no-coverage", "No test ran a line that is measured.", hint).into()
    }

    pub fn usage(message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::Usage(Box::new(Diagnostic::error("usage", message, hint)))
    }

    pub fn doctests() -> Self {
        Self::usage("Stable Rust cannot record the coverage of doctests.", "Leave out --doc.")
    }

    pub fn setup_scripts(config: &Path) -> Self {
        Self::usage(
            format!("{} has scripts, which would not run around the tests.", config.display()),
            "Run them yourself, and give --config-file a copy without them.",
        )
    }

    pub fn own_runner() -> Self {
        Self::usage(
            "Cargo's configuration names a runner for this target, so the tests cannot be measured.",
            "Take out target.<triple>.runner, or unset CARGO_TARGET_<TRIPLE>_RUNNER, for this run.",
        )
    }

    pub fn no_command() -> Self {
        let hint = "Give your test command after --:\n  suspectra run -- pytest";
        Self::usage("There is no command, and no suspectra.toml in this folder.", hint)
    }

    pub fn bad_command(why: String) -> Self {
        Self::usage(format!("The command cannot be used: {why}."), "")
    }

    pub fn unknown_runner(command: &[String]) -> Self {
        let known = Vec::from_iter(runners().map(|runner| runner.name)).join(", ");
        Self::usage(
            format!("`{}` names none of the known runners: {known}.", command.join(" ")),
            "For another runner, say how to list its tests and how to run one:\n  \
             suspectra run --list './tests --list' -- ./tests {test}",
        )
    }

    pub fn invalid_config(path: &Path, why: &dyn Display) -> Self {
        Self::usage(format!("{} cannot be used.", path.display()), why.to_string())
    }
}

fn not_installed(program: &str) -> Diagnostic {
    let hint = match program {
        "pytest" | "py.test" => "Run: python -m pip install pytest coverage".into(),
        "pytest-cov" => "Run: python -m pip install pytest-cov".into(),
        "jest" | "mocha" | "vitest" => format!("Run: npm install --save-dev {program}"),
        "npx" | "npm" | "node" => "Install Node.js: https://nodejs.org/".into(),
        "cargo" | "rustc" => "Install Rust: https://rustup.rs/".into(),
        "go" => "Install Go: https://go.dev/doc/install".into(),
        "gcc" | "gcov" => "On Debian or Ubuntu, run: sudo apt-get install gcc".into(),
        _ => "Install it, or give its full path.".into(),
    };
    Diagnostic::error("missing-tool", format!("{program} was not found."), hint)
}

fn some_tests(names: &[&str]) -> String {
    format!("{} ({})", count(names.len(), "test"), some_of(names))
}

/// Leaves out what is only wrong with a whole run: one shard may well have no failing test.
pub fn about_collection(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    diagnostics.retain(|note| note.severity != Severity::Error && note.code != "missing-shard");
    diagnostics
}

pub fn timed_out(names: &[&str], seconds: f64) -> Diagnostic {
    let message = format!("{} ran past {seconds} s and counted as failing.", some_tests(names));
    Diagnostic::warning("test-timeout", message, "If that is slow and not stuck, raise --timeout.")
}

pub fn crashed(names: &[&str]) -> Diagnostic {
    let message = format!("{} aborted or crashed, and counted as failing.", some_tests(names));
    Diagnostic::note("test-crash", message, "")
}

pub fn not_run(names: &[&str]) -> Diagnostic {
    let message = format!("The runner stopped before {}.", some_tests(names));
    Diagnostic::warning(
        "tests-not-run",
        message,
        "Options such as -x and --bail leave less evidence to rank by.",
    )
}

pub fn differs_alone(names: &[&str]) -> Diagnostic {
    let message = format!("{} ended differently alone, and that outcome counts.", some_tests(names));
    Diagnostic::warning("unstable-tests", message, "They are flaky, or share a file or port; try --jobs 1.")
}

pub fn broken_file(path: &str, why: &str) -> Diagnostic {
    let message = format!("{path} failed outside its tests, and counts as a failing test.");
    Diagnostic::warning("broken-test-file", message, readable(why))
}

pub fn ended_the_runner(ended: &Ended) -> String {
    let how = if ended.timed_out { "hung".into() } else { format!("ended ({})", ended.status) };
    format!("The runner {how} while it loaded the file or ran a beforeAll or afterAll.")
}

pub fn failed_outside_tests(ended: &Ended) -> Diagnostic {
    let message = format!("The runner failed outside any test ({}).", ended.status);
    Diagnostic::warning(UNNAMED_FAILURE, message, shorten(&readable(&ended.text()), OUTPUT_SHOWN / 6))
}

pub fn loop_ended(why: &str, ran: usize, judged: usize) -> Diagnostic {
    let message = format!("{why} The program ran on {}, and {judged} were judged.", count(ran, "input"));
    Diagnostic::note("feedback-ended", message, "")
}

pub fn interrupted(tests: usize) -> Diagnostic {
    let message = format!("Interrupted. The results hold only the {} that had ended.", count(tests, "test"));
    Diagnostic::warning("interrupted", message, "Run again for the whole suite.")
}

pub fn without_doctests() -> Diagnostic {
    let message = "Doctests did not run, since stable Rust cannot record their coverage.";
    Diagnostic::note("no-doctests", message, "If one of them fails, copy it into a #[test] function.")
}

pub fn one_input() -> Diagnostic {
    let message = "The generator printed the same input for every seed.";
    Diagnostic::warning("one-input", message, "Pass it {seed}, or have it read SUSPECTRA_SEED.")
}
