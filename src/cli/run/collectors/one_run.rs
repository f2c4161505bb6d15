//! Runners that collect a whole suite in one run. When a test hangs or takes the runner down, it
//! is recorded as failing and the runner starts again on the tests that are left.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use serde_json::json;

use super::journal::Journal;
use crate::Diagnostic;
use crate::cli::run::collection::{Covered, CutShort, TRACE_LIMIT, TestRun, shorten};
use crate::cli::run::context::Context;
use crate::cli::run::problem::{self, Problem, Result};
use crate::cli::run::process::{self, Ended};
use crate::cli::run::rerun::{self, Names};
use crate::cli::run::shard::Part;
use crate::import::collected::{End, Event};
use crate::import::is_named_as_test;
use crate::spectrum::{Outcome, trace};

/// The hooks end an overdue test themselves, saving its lines. This much later, we do it for them.
const HOOK_GRACE: Duration = Duration::from_secs(3);
/// A shared fixture may start a database, say, and gets this many times the limit for one test on top.
const SET_UP_LIMITS: u32 = 4;
/// How long a runner may be silent outside any test, on top of the limit for one test.
const SILENCE: Duration = Duration::from_secs(300);
/// A test that crashes under a new random title each time would restart the runner for ever.
const MOST_LAUNCHES: u32 = 1000;

/// Runs `copies` of the runner side by side, each on its part of the suite.
pub fn supervise(context: &Context, copies: usize, command: impl Fn() -> Command + Sync) -> Result<()> {
    context.count("Running tests", 0);
    let copies = u32::try_from(copies).unwrap_or(u32::MAX);
    let supervise_copy = |copy| {
        let mut supervisor = Supervisor::new(context);
        let ended = supervisor.run(Part(copy, copies), &command)?;
        supervisor.conclude(&ended).map(|()| supervisor.histories)
    };
    let histories: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (1..=copies).map(|copy| scope.spawn(move || supervise_copy(copy))).collect();
        threads.into_iter().map(|thread| thread.join().expect("no supervisor panics")).collect::<Result<_>>()
    })?;
    rerun::check(context, &histories.concat(), |tests, in_detail| {
        let mut supervisor = Supervisor {
            in_detail,
            only: Some(tests.clone()),
            again: Some(Vec::new()),
            ..Supervisor::new(context)
        };
        supervisor.run(Part(1, 1), &command)?;
        Ok(supervisor.again.unwrap_or_default())
    })
}

struct Supervisor<'a> {
    context: &'a Context,
    saw_suite: bool,
    planned: BTreeSet<String>,
    /// Tests of earlier launches, which this one skips.
    done: BTreeSet<String>,
    /// The tests that this launch runs, if not all.
    only: Option<Names>,
    /// When tests run a second time, their results. They stay out of the collection.
    again: Option<Vec<TestRun>>,
    in_detail: bool,
    /// The tests that each process of the runner ended, in order.
    histories: Vec<Vec<String>>,
    /// How the runner of each such process was started, if its hook says.
    launches: BTreeMap<usize, PathBuf>,
    ended: BTreeSet<String>,
    running: BTreeMap<String, Instant>,
    /// Test files that were entered and not left.
    open: BTreeSet<String>,
    /// Test files that ended the runner outside their tests, and are not loaded again.
    fatal: BTreeSet<String>,
    broken: BTreeMap<String, String>,
    /// None until the hook has started. A build before that may take any time.
    last_event: Option<Instant>,
    any_failed: bool,
    needs_restart: bool,
}

impl<'a> Supervisor<'a> {
    fn new(context: &'a Context) -> Self {
        Self {
            context,
            saw_suite: false,
            planned: BTreeSet::new(),
            done: BTreeSet::new(),
            only: None,
            again: None,
            in_detail: false,
            histories: Vec::new(),
            launches: BTreeMap::new(),
            ended: BTreeSet::new(),
            running: BTreeMap::new(),
            open: BTreeSet::new(),
            fatal: BTreeSet::new(),
            broken: BTreeMap::new(),
            last_event: None,
            any_failed: false,
            needs_restart: false,
        }
    }

    fn run(&mut self, copy: Part, command: &impl Fn() -> Command) -> Result<Ended> {
        let mut launches = 0;
        loop {
            launches += 1;
            let (ended, writers) = self.launch(copy, &mut command())?;
            let open = std::mem::take(&mut self.open);
            if self.running.is_empty() && !self.needs_restart {
                self.blame_files(open, &ended);
            } else if writers > 1 && !ended.timed_out {
                self.try_alone(copy, command)?;
            } else {
                self.blame_unfinished(&ended);
            }
            self.done.append(&mut self.ended);
            if !std::mem::take(&mut self.needs_restart) || launches == MOST_LAUNCHES {
                return Ok(ended);
            }
        }
    }

    /// A worker that dies can take the others with it, so an unfinished test may be a bystander.
    fn try_alone(&mut self, copy: Part, command: &impl Fn() -> Command) -> Result<()> {
        let suspects: Vec<_> = std::mem::take(&mut self.running).into_keys().collect();
        let selected = self.only.take();
        for name in &suspects {
            self.only = Some([name.clone()].into());
            let (ended, _) = self.launch(copy, &mut command())?;
            self.blame_unfinished(&ended);
            if !self.ended.contains(name) {
                self.record(unfinished(name.clone(), CutShort::Crash, &ended));
            }
        }
        self.only = selected;
        self.open.clear();
        if !std::mem::replace(&mut self.needs_restart, true) && self.again.is_none() {
            let names: Vec<_> = suspects.iter().map(String::as_str).collect();
            self.context.notes().push(problem::differs_alone(&names));
        }
        Ok(())
    }

    /// How the runner ended, and how many of its processes wrote to the journal.
    fn launch(&mut self, copy: Part, command: &mut Command) -> Result<(Ended, usize)> {
        let context = self.context;
        let folder = context.test_folder()?;
        let plan = json!({
            "root": context.root,
            "scratch": context.scratch(),
            "journal": folder.path().join("journal"),
            "timeout": context.timeout.as_secs_f64(),
            "set_up_allowance": self.set_up_allowance().as_secs_f64(),
            "parts": Vec::from_iter(context.shard.into_iter().chain([copy]).filter(|_| self.only.is_none())),
            "done": self.done,
            "only": self.only.as_ref().map(|only| only - &self.done),
            "detail": self.in_detail,
            "launches": context.folder("runners")?,
            "fatal": self.fatal,
        });
        fs::create_dir(folder.path().join("journal"))?;
        fs::write(folder.path().join("plan.json"), plan.to_string())?;
        // A run that a test starts is a run of its own.
        command.env("SUSPECTRA_PLAN", folder.path().join("plan.json")).env_remove("SUSPECTRA_LAUNCH");

        let mut journal = Journal::new(&folder.path().join("journal"));
        let (mut reading, first_writer) = (Ok(()), self.histories.len());
        self.last_event = None;
        self.launches.clear();
        let ended = process::run(command, &[], |_| {
            reading = self.read(&mut journal, first_writer);
            reading.is_err() || self.is_stuck()
        });
        reading?;
        self.read(&mut journal, first_writer)?;
        Ok((ended?, journal.writers()))
    }

    fn skips(&self, test: &str) -> bool {
        self.done.contains(test) || self.only.as_ref().is_some_and(|only| !only.contains(test))
    }

    fn set_up_allowance(&self) -> Duration {
        self.context.timeout * SET_UP_LIMITS
    }

    fn is_overdue(&self, since: Instant) -> bool {
        since.elapsed() > self.context.timeout + HOOK_GRACE
    }

    fn is_stuck(&self) -> bool {
        self.running.values().any(|&since| self.is_overdue(since))
            || self.running.is_empty()
                && self.last_event.is_some_and(|it| it.elapsed() > self.context.timeout + SILENCE)
    }

    fn read(&mut self, journal: &mut Journal, first_writer: usize) -> Result<()> {
        let context = self.context;
        let name = |path: &str| context.relative(path);
        for (writer, event) in journal.news()? {
            self.last_event = Some(Instant::now());
            match event {
                Event::Suite { .. } | Event::Planned { .. } | Event::Loaded { .. } if self.only.is_some() => {
                }
                Event::Suite { tests } => {
                    self.saw_suite |= !tests.is_empty();
                    context.suite.list(tests.iter().map(String::as_str));
                }
                Event::Planned { tests } => {
                    let before = self.planned.len();
                    self.planned.extend(tests);
                    context.progress.inc_length((self.planned.len() - before) as u64);
                }
                Event::File { .. } | Event::Loaded { .. } => context.collection().code.learn(event, name),
                Event::Enter { path } => _ = self.open.insert(path),
                Event::Leave { path } => _ = self.open.remove(&path),
                Event::Start { test } | Event::SetUp { test } | Event::End(End { test, .. })
                    if self.skips(&test) => {}
                // We ended that one ourselves.
                Event::End(End { cut_short: Some(CutShort::Crash), .. }) if process::interrupted() => {}
                Event::Start { test } => _ = self.running.insert(test, Instant::now()),
                Event::SetUp { test } => {
                    _ = self.running.insert(test, Instant::now() + self.set_up_allowance())
                }
                Event::Group { test } => {
                    self.running.remove(&test);
                    context.progress.dec_length(self.planned.remove(&test).into());
                }
                Event::End(end) => {
                    self.histories.resize_with(first_writer + journal.writers(), Vec::new);
                    self.histories[first_writer + writer].push(end.test.clone());
                    if let Some(launch) = self.launches.get(&writer).filter(|_| self.again.is_none()) {
                        context.launches().insert(end.test.clone(), launch.clone());
                    }
                    let test = end.into_test(&context.collection().code, name);
                    self.record(test);
                }
                Event::Broken { path, message } => {
                    self.broken.insert(context.relative(path), message);
                }
                Event::Missing { tool, install } => return Err(Problem::missing(&tool, &install)),
                Event::Unsupported { message, hint } => {
                    return Err(Diagnostic::error("unsupported-runner", message, hint).into());
                }
                Event::Journal { launch, .. } => self.launches.extend(launch.map(|it| (writer, it.into()))),
                Event::Unknown => {}
            }
        }
        Ok(())
    }

    fn record(&mut self, test: TestRun) {
        self.running.remove(&test.name);
        self.any_failed |= test.failed();
        self.needs_restart |= test.cut_short.is_some();
        let is_new = self.ended.insert(test.name.clone());
        match &mut self.again {
            Some(again) => again.push(test),
            None => {
                self.context.progress.inc(is_new.into());
                self.context.collection().add(test);
            }
        }
    }

    /// If we ended the runner, only the overdue tests are at fault, and the others run again.
    fn blame_unfinished(&mut self, ended: &Ended) {
        for (name, since) in std::mem::take(&mut self.running) {
            let cut_short = match ended.timed_out {
                true if self.is_overdue(since) => CutShort::Timeout,
                true => continue,
                false => CutShort::Crash,
            };
            self.record(unfinished(name, cut_short, ended));
        }
    }

    fn blame_files(&mut self, open: BTreeSet<String>, ended: &Ended) {
        for path in open {
            self.broken.insert(self.context.relative(&path), problem::ended_the_runner(ended));
            self.needs_restart |= self.fatal.insert(path);
        }
    }

    fn conclude(&self, ended: &Ended) -> Result<()> {
        let is_idle_part = self.planned.is_empty()
            && self.broken.is_empty()
            && (self.saw_suite || (self.context.shard.is_some() && ended.succeeded()));
        if is_idle_part {
            return Ok(());
        }
        if self.done.is_empty() && !self.broken.values().any(|trace| self.passes_through_code(trace)) {
            return Err(Problem::nothing_ran(ended));
        }
        let left: Vec<_> = self.planned.difference(&self.done).map(String::as_str).collect();
        self.context.notes().extend((!left.is_empty()).then(|| problem::not_run(&left)));
        let is_explained = ended.succeeded() || self.any_failed || !self.broken.is_empty();
        if ended.timed_out || !is_explained {
            self.context.notes().push(problem::failed_outside_tests(ended));
        }
        // An error that no test caught, say. Its trace is all that there is to go by.
        if !is_explained && self.passes_through_code(&ended.text()) {
            self.context.collection().add(TestRun::outside_tests("outside any test".into(), &ended.text()));
        }
        for (path, trace) in &self.broken {
            // Where nothing else ran, it stands for the run.
            let covered = self.done.is_empty().then(Covered::default);
            let failure = TestRun { covered, ..TestRun::outside_tests(path.clone(), trace) };
            self.context
                .notes()
                .push(problem::broken_file(path, failure.message.as_deref().unwrap_or_default()));
            self.context.collection().add(failure);
        }
        Ok(())
    }

    /// Whether a trace names a line of the project's own code, apart from its tests.
    fn passes_through_code(&self, trace: &str) -> bool {
        let is_own = |path: &String| {
            let file = self.context.root.join(path);
            !is_named_as_test(path)
                && !self.broken.contains_key(&self.context.relative(path))
                && self.context.source_files().contains(&file)
        };
        trace::places(&console::strip_ansi_codes(trace)).iter().any(|(path, _)| is_own(path))
    }
}

fn unfinished(name: String, cut_short: CutShort, ended: &Ended) -> TestRun {
    // Python prints where it was when a signal ended it.
    let last_words = String::from_utf8_lossy(&ended.stderr);
    let trace = last_words.find("Fatal Python error").map(|at| shorten(&last_words[at..], TRACE_LIMIT));
    TestRun { name, outcome: Outcome::Failed, cut_short: Some(cut_short), trace, ..TestRun::default() }
}
