//! The arguments that every command on one analysis shares.

use std::path::{Path, PathBuf};

use super::change::Change;
use super::next::FeedbackArgs;
use super::settings::SettingsArgs;
use super::{Failure, kept, load};
use crate::import::{Link, SetOutcome, parse_outcome};
use crate::{Analysis, Choices};

#[derive(clap::Args)]
pub(super) struct InputArgs {
    /// Coverage, test results and source: files, folders or archives. Formats are told by content [default: the
    /// project's last run]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Recent changes: those since a git revision, or a unified diff in a file; - reads stdin
    #[arg(long, value_name = "REVISION|FILE")]
    diff: Option<PathBuf>,
    #[command(flatten)]
    choices: ChoiceArgs,
    #[command(flatten)]
    feedback: FeedbackArgs,
}

pub(super) struct Loaded {
    pub analysis: Analysis,
    /// If it is the last run, the way from here to its project.
    pub last_run: Option<PathBuf>,
}

impl InputArgs {
    /// Reads the paths, or else the last run, and applies the flags.
    pub(super) fn load(&self) -> Result<Loaded, Failure> {
        self.choices.check()?;
        let mut analysis = Analysis::new();
        let last_run = self.paths.is_empty().then(|| kept::open(&mut analysis)).transpose()?;
        load::add_paths(&mut analysis, &self.paths)?;
        if let Some(wanted) = &self.diff {
            let project = last_run.as_deref().unwrap_or(Path::new(""));
            Change::named(wanted, &Path::new(".").join(project))?.add_to(&mut analysis);
        }
        self.choices.apply(&mut analysis)?;
        self.feedback.apply(&mut analysis)?;
        Ok(Loaded { analysis, last_run })
    }
}

/// Flags for how to rank and what to repair.
#[derive(clap::Args, Default)]
pub(super) struct ChoiceArgs {
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    repairs: RepairArgs,
}

impl ChoiceArgs {
    /// Refuses wrong flags before any long work.
    pub(super) fn check(&self) -> Result<(), Failure> {
        Analysis::new().choose(|choices| self.settings.apply(&mut choices.settings)).map_err(Failure::Usage)
    }

    pub(super) fn apply(&self, analysis: &mut Analysis) -> Result<(), Failure> {
        let change = |choices: &mut Choices| {
            self.settings.apply(&mut choices.settings);
            let repairs = &mut choices.repairs;
            repairs.links.extend_from_slice(&self.repairs.link);
            repairs.outcomes.extend_from_slice(&self.repairs.set_outcome);
            repairs.left_out_tests.extend_from_slice(&self.repairs.exclude_test);
            repairs.left_out_paths.extend_from_slice(&self.repairs.exclude_path);
            repairs.left_out_inputs.extend_from_slice(&self.repairs.exclude_input);
        };
        analysis.choose(change).map_err(Failure::Usage)
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Repairs (each is repeatable)")]
struct RepairArgs {
    /// Tie coverage to a test. COVERAGE is a file, a folder, or a test's name in the coverage
    #[arg(long, num_args = 1, value_name = "COVERAGE=TEST", value_parser = parse_link)]
    link: Vec<Link>,
    /// Correct a test's outcome: passed, failed, skipped or unknown
    #[arg(long, value_name = "TEST=OUTCOME", value_parser = parse_set_outcome)]
    set_outcome: Vec<SetOutcome>,
    /// Leave out a test, such as a flaky one
    #[arg(long, value_name = "TEST")]
    exclude_test: Vec<String>,
    /// Leave out the code in a file or folder; * stands for any text
    #[arg(long, value_name = "PATH")]
    exclude_path: Vec<String>,
    /// Leave out an input file or folder, such as a stale report
    #[arg(long, value_name = "PATH")]
    exclude_input: Vec<String>,
}

fn parse_link(text: &str) -> Result<Link, &'static str> {
    let (coverage, test) = text.split_once('=').ok_or("write it as COVERAGE=TEST")?;
    Ok(Link { coverage: coverage.into(), test: test.into() })
}

pub(super) fn parse_set_outcome(text: &str) -> Result<SetOutcome, &'static str> {
    let (test, outcome) = text.rsplit_once('=').ok_or("write it as TEST=OUTCOME")?;
    let outcome = parse_outcome(outcome).ok_or("the outcome must be passed, failed, skipped or unknown")?;
    Ok(SetOutcome { test: test.into(), outcome })
}
