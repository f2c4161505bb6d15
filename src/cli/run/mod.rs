//! `suspectra run`: from a red test suite to a ranking.
//!
//! A collector fills a `Context` with tests and their lines, and `Results` hands them to the core.

// cargo-fuzz sets `fuzzing`.
#![allow(unexpected_cfgs)]

mod cache;
mod collection;
mod collectors;
mod config;
mod context;
mod experiments;
#[cfg(any(test, fuzzing))]
mod fuzzing;
mod gcov;
mod hooks;
mod live;
mod measure;
mod problem;
mod process;
mod program;
mod project;
mod rerun;
mod results;
pub(super) mod shard;
mod sources;
mod template;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::collectors::general::Suite;
use self::collectors::launch::Launch;
use self::config::{Config, Work};
use self::context::Context;
use self::problem::{Problem, Result};
use self::program::Program;
use self::results::Results;
use self::shard::Part;
use self::template::Template;
use super::change::Change;
use super::input::ChoiceArgs;
use super::rank::ViewArgs;
use super::{Failure, kept, output, report};
use crate::import::UNNAMED_FAILURE;
use crate::paths;
use crate::spectrum::Outcome;
use crate::words::count;
use crate::{Analysis, Choices, Settings};

const DEFAULT_TIMEOUT: f64 = 60.0;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  suspectra run -- pytest
  suspectra run --experiments -- pytest
  suspectra run -o report.html -- npx jest
  suspectra run --shard 2/4 -o shard-2.json -- cargo test
  suspectra run --list './tests --list' -- ./tests {test}
  suspectra run                    do what suspectra.toml says")]
pub(super) struct RunArgs {
    /// Your usual test command, such as pytest, npm test, cargo test or mvn test
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<String>,
    /// Save the analysis with its source, as .json or .html
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many tests or workers run at a time
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// A test that takes longer counts as failing. By default one is stopped after 60, and counts only if
    /// nothing else fails
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<f64>,
    /// Count the changes since a git revision, or those of a diff in a file. By default uncommitted changes
    /// count, or else the branch's
    #[arg(long, value_name = "REVISION|FILE")]
    diff: Option<PathBuf>,
    /// Count no changes
    #[arg(long, conflicts_with = "diff")]
    no_diff: bool,
    /// Exit with 1 if the suite is red
    #[arg(long)]
    exit_code: bool,
    /// Do not run failing tests again to find the flaky ones
    #[arg(long)]
    no_rerun: bool,
    /// Try small changes to the suspect lines, in memory, for at most so many seconds. For Python, JavaScript
    /// and TypeScript
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, require_equals = true, default_missing_value = "20",
          value_parser = seconds, conflicts_with = "shard")]
    experiments: Option<Duration>,
    /// Where the system cannot confine experiments, make them in a temporary copy without asking
    #[arg(long, requires = "experiments")]
    allow_unconfined: bool,
    /// Collect only part K of N; rank the saved parts together
    #[arg(long, value_name = "K/N", requires = "output")]
    shard: Option<Part>,
    /// Read this file in place of suspectra.toml
    #[arg(long, value_name = "FILE", conflicts_with = "command")]
    config: Option<PathBuf>,
    #[command(flatten)]
    view: ViewArgs,
    /// Prints a test's name on each line. COMMAND then runs one, named by {test}
    #[arg(long, value_name = "COMMAND", requires = "command", help_heading = "Any other runner")]
    list: Option<Template>,
    /// Runs first; {build} is a temporary folder for its output
    #[arg(long, value_name = "COMMAND", requires = "list", help_heading = "Any other runner")]
    build: Vec<Template>,
    /// Runs after each test, to write its coverage into the folder {coverage}
    #[arg(long, value_name = "COMMAND", requires = "list", help_heading = "Any other runner")]
    export: Option<Template>,
    /// Set when cargo or go starts a test binary through us.
    #[arg(long, hide = true, requires = "command")]
    record_launch: Option<PathBuf>,
    #[command(flatten)]
    choices: ChoiceArgs,
}

pub(super) fn run(args: RunArgs) -> std::result::Result<(), Failure> {
    if let (Some(folder), [program, arguments @ ..]) = (&args.record_launch, &args.command[..]) {
        return Ok(Launch::record(folder, program, arguments)?);
    }
    args.choices.check()?;
    if let Some(path) = &args.output {
        report::check_path(path)?;
        check_output(path, args.shard.is_some())?;
    }
    let (root, config) = args.configure()?;
    let started = std::time::Instant::now();
    // Found now, since the tests may write files.
    let change = match &args.diff {
        Some(name) => Some(Change::named(name, root)?),
        None => (!args.no_diff).then(|| Change::recent(root)).flatten(),
    };
    let Collected { context, mut analysis, groups } = args.collect(root, config.as_ref())?;
    change.inspect(|change| change.add_to(&mut analysis));
    let suite_time = started.elapsed();
    // How one command showed the run says nothing about the next.
    let unchosen = Choices { settings: Settings::default(), ..analysis.choices().clone() };
    let keep = |analysis: &mut Analysis| {
        let chosen = analysis.choices().clone();
        analysis.choose(|choices| *choices = unchosen.clone())?;
        if args.shard.is_none() {
            kept::keep(&context.root, analysis);
        }
        analysis.choose(|choices| *choices = chosen)
    };
    keep(&mut analysis)?;
    // A wrong flag must not cost the user a long run.
    let applied = args.choices.apply(&mut analysis);
    // A shard is not ranked, and can have no experiments.
    let is_ranked =
        args.shard.is_none() && applied.is_ok() && !process::interrupted() && analysis.ranking().is_ok();
    if let Some(budget) = args.experiments.filter(|_| is_ranked) {
        let settings = experiments::Settings { budget, allows_unconfined: args.allow_unconfined, suite_time };
        experiments::add(&context, config.as_ref(), &groups, &settings, &mut analysis);
        keep(&mut analysis)?;
    }
    let saved = args.output.as_ref().map_or(Ok(()), |path| report::save(&analysis, path));
    let shown = applied.and_then(|()| match args.shard {
        Some(Part(index, total)) if !process::interrupted() => {
            let tests = analysis.summary().tests;
            let all = count(analysis.spectrum().tests.len(), "test");
            output::tell(&problem::about_collection(analysis.diagnostics()));
            output::say(&format!("Shard {index}/{total}: {all}, {} failing.", tests.failed));
            Ok(())
        }
        _ => args.view.show(&mut analysis, Some(root.strip_prefix(".").unwrap_or(root))),
    });
    let has_experiments = !context.launches().is_empty();
    if shown.is_ok()
        && is_ranked
        && has_experiments
        && args.experiments.is_none()
        && args.view.is_table()
        && experiments::would_help(&analysis)
    {
        output::say(experiments::SUGGESTION);
    }
    saved?;
    match shown {
        _ if process::interrupted() => Err(Failure::Interrupted),
        Ok(()) | Err(Failure::ClosedOutput) if args.exit_code && is_red(&analysis) => Err(Failure::Reported),
        shown => shown,
    }
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds =
        text.strip_suffix('s').unwrap_or(text).parse().ok().filter(|it: &f64| *it > 0.0 && *it <= 86_400.0);
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds above 0, and no more than a day's")
}

struct Collected {
    context: Context,
    analysis: Analysis,
    groups: std::collections::BTreeMap<String, live::metamorphic::Checked>,
}

/// As the runner itself would judge it, so a flaky test counts.
fn is_red(analysis: &Analysis) -> bool {
    let spectrum = analysis.spectrum();
    spectrum.tests.iter().any(|test| {
        test.outcome == Outcome::Failed || test.rerun.is_some() && test.outcome == Outcome::Unknown
    }) || spectrum.groups.iter().any(|group| group.verdict == Outcome::Failed)
        || analysis.diagnostics().iter().any(|it| it.code == UNNAMED_FAILURE)
}

/// Refuses now what would otherwise lose the results of a long run.
fn check_output(path: &Path, is_shard: bool) -> Result<()> {
    let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
    if !folder.is_dir() {
        return Err(Problem::usage(format!("There is no folder {}.", folder.display()), "Create it first."));
    }
    if is_shard && !["json", "html"].contains(&paths::extension(&path.to_string_lossy()).as_str()) {
        return Err(Problem::usage("Only shards saved as .json or .html can be merged.", ""));
    }
    Ok(())
}

impl RunArgs {
    fn collect(&self, root: &Path, config: Option<&Config>) -> Result<Collected> {
        let seconds = self.timeout.or(config.and_then(|config| config.timeout));
        let timeout = Some(seconds.unwrap_or(DEFAULT_TIMEOUT))
            .filter(|seconds| *seconds > 0.0)
            .map(|seconds| Duration::from_secs_f64(seconds.min(1e8)))
            .ok_or_else(|| Problem::usage("The timeout must be above 0 seconds.", ""))?;
        process::catch_interrupts()?;
        let mut context = Context::new(root, timeout, self.jobs.map(usize::from), self.shard)?;
        context.reruns = !self.no_rerun;
        if self.shard.is_some() {
            // Listed now, since the tests may write source files that differ by shard.
            context.source_files();
        }
        context.collection().has_chosen_limit = seconds.is_some();
        let mut results = Results::default();
        // The feedback loop follows the chosen formula. Flags that name tests can only apply later.
        let mut chosen = Analysis::new();
        _ = self.choices.apply(&mut chosen);
        results.analysis.choose(|choices| choices.settings = chosen.choices().settings.clone())?;
        let collected = match config {
            Some(config) => collect_configured(&context, config, &mut results),
            None => collectors::collect(&context, &self.command),
        };
        context.progress.finish_and_clear();
        context.collection().shard = match collected {
            // Without its mark, an unfinished shard shows as missing.
            Err(Problem::Interrupted) => None,
            Err(problem) => return Err(problem),
            Ok(()) => context.shard.map(|part| context.suite.mark(part, &context)).transpose()?,
        };
        results.absorb(&context);
        let tests = &results.analysis.stages().imported().tests;
        if process::interrupted() {
            if tests.is_empty() {
                return Err(Problem::Interrupted);
            }
            context.notes().push(problem::interrupted(tests.len()));
        } else if !tests.is_empty() && results.analysis.stages().imported().program.elements.is_empty() {
            if config.is_some() {
                let example = tests.iter().find_map(|test| test.trace.as_deref());
                return Err(Problem::no_coverage(context.collection().refusal.as_deref(), example));
            } else if self.shard.is_none() {
                return Err(Problem::nothing_measured());
            }
        }
        let groups = std::mem::take(&mut results.groups);
        Ok(Collected { analysis: results.finish(&context), context, groups })
    }

    /// The project's folder, and what to do unless the command names a known runner.
    fn configure(&self) -> Result<(&Path, Option<Config>)> {
        let here = Path::new(".");
        if let Some(list) = self.list.clone() {
            let run = Template::new(self.command.clone()).map_err(Problem::bad_command)?;
            let (build, export) = (self.build.clone(), self.export.clone());
            let work = Work::Suite(Suite { list, run });
            return Ok((here, Some(Config { build, export, timeout: None, work })));
        }
        if !self.command.is_empty() {
            return Ok((here, None));
        }
        let path = self.config.as_deref().unwrap_or(Path::new(config::FILE_NAME));
        if self.config.is_none() && !path.exists() {
            return Err(Problem::no_command());
        }
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        Ok((folder.unwrap_or(here), Some(Config::read(path)?)))
    }
}

fn collect_configured(context: &Context, config: &Config, results: &mut Results) -> Result<()> {
    if matches!(config.work, Work::Oracle(..)) && context.shard.is_some() {
        return Err(Problem::usage("The feedback loop cannot be split into shards.", "Leave out --shard."));
    }
    let program = Program::build(context, &config.build, config.export.as_ref())?;
    match &config.work {
        Work::Suite(suite) => collectors::general::collect(&program, suite),
        Work::Relations(subject, relations) => {
            live::metamorphic::collect(&program, subject, relations).map(|groups| results.groups = groups)
        }
        Work::Oracle(subject, oracle, settings) => {
            live::feedback::collect(&program, subject, oracle, settings, results)
        }
    }
}
