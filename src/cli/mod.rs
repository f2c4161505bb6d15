//! The command line: thin commands over [`Analysis`](crate::Analysis).

mod change;
mod evaluate;
mod input;
mod kept;
mod load;
mod next;
mod open;
mod output;
mod rank;
mod recipes;
mod report;
mod run;
mod settings;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::Diagnostic;

/// Finds the lines to read first when tests fail, from the coverage of each test.
#[derive(Parser)]
#[command(name = "suspectra", version, max_term_width = 110, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
Examples:
  suspectra run -- pytest                     run the tests, then rank
  suspectra open                              explore that run in the browser
  suspectra rank coverage.json junit.xml src  rank what your tools wrote
  suspectra report . -o report.html           share it as one offline file

Exit status: 0 a result (failing tests in the input are normal), 1 the input gives none, 2 wrong usage.";

#[derive(Subcommand)]
enum Command {
    /// Run a test suite, and rank its lines by how likely they are to hold the fault
    Run(run::RunArgs),
    /// Rank the last run again, or the files that your tools wrote
    Rank(rank::RankArgs),
    /// Explore the ranking in the browser
    Open(open::OpenArgs),
    /// Say which test to run next
    Next(next::NextArgs),
    /// Write the analysis as one offline file, or export its ranking
    Report(report::ReportArgs),
    /// Compare techniques on cases whose faults are known
    Evaluate(evaluate::EvaluateArgs),
    /// Show how to record coverage per test
    Recipes(recipes::RecipesArgs),
}

/// Why a command gave no result.
pub(crate) enum Failure {
    /// Exit 1, with this message.
    Input(Diagnostic),
    /// Exit 2, with this message.
    Usage(Diagnostic),
    /// Exit 1. The reason has been printed.
    Reported,
    /// Exit 130, as shells expect after Ctrl-C.
    Interrupted,
    /// The reader of stdout has seen enough, which is no error.
    ClosedOutput,
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Input(diagnostic)
    }
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Rank(args) => rank::run(args),
        Command::Open(args) => open::run(args),
        Command::Next(args) => next::run(args),
        Command::Run(args) => run::run(args),
        Command::Report(args) => report::run(args),
        Command::Evaluate(args) => evaluate::run(args),
        Command::Recipes(args) => recipes::run(args),
    };
    match result {
        Ok(()) | Err(Failure::ClosedOutput) => ExitCode::SUCCESS,
        Err(Failure::Interrupted) => ExitCode::from(130),
        Err(Failure::Reported) => ExitCode::from(1),
        Err(Failure::Input(diagnostic)) => {
            output::tell(&[diagnostic]);
            ExitCode::from(1)
        }
        Err(Failure::Usage(diagnostic)) => {
            output::tell(&[diagnostic]);
            ExitCode::from(2)
        }
    }
}
