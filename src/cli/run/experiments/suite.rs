//! Runs some tests of a hooked runner with a change: in a fork of a runner that waits, or in a new process.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::json;

use super::bench::{Bench, Endings, Order, Subject, prepare};
use super::cell::{CACHE, Cell, JOURNAL};
use crate::Analysis;
use crate::cli::run::collectors::journal::Journal;
use crate::cli::run::context::Context;
use crate::cli::run::problem::Result;
use crate::cli::run::process::{self, Resident};
use crate::experiment::Ending;
use crate::import::collected::{End, Event};
use crate::spectrum::Outcome;

/// How a hook found its runner started, past any launcher.
#[derive(Deserialize)]
struct Launch {
    words: Vec<String>,
    folder: PathBuf,
    environment: BTreeMap<String, String>,
    #[serde(default)]
    can_fork: bool,
}

pub struct Suite {
    launches: BTreeMap<PathBuf, Launch>,
    /// Each test's name in its runner, and its launch.
    tests: BTreeMap<u32, (String, PathBuf)>,
    /// The launch that is kept waiting, and the tests that it loads.
    served: Option<(PathBuf, Vec<u32>)>,
}

impl Suite {
    /// None if no hook has told of a launch.
    pub fn new(context: &Context, analysis: &Analysis) -> Option<Self> {
        let known = context.launches().clone();
        let read = |path: &PathBuf| Some((path.clone(), serde_json::from_slice(&fs::read(path).ok()?).ok()?));
        let launches: BTreeMap<_, _> =
            BTreeSet::from_iter(known.values()).into_iter().filter_map(read).collect();
        let tests = known.into_iter().filter(|(_, launch)| launches.contains_key(launch));
        let tests =
            tests.filter_map(|(name, launch)| Some((analysis.stages().find_test(&name)?, (name, launch))));
        let tests = BTreeMap::from_iter(tests);
        (!tests.is_empty()).then_some(Self { launches, tests, served: None })
    }

    /// The first of these tests decides which runner waits.
    pub fn serve(&mut self, tests: Vec<u32>) {
        let launch = tests.iter().find_map(|id| self.tests.get(id)).map(|(_, launch)| launch.clone());
        self.served = launch.filter(|launch| self.launches[launch].can_fork).map(|launch| (launch, tests));
    }

    fn names(&self, launch: &Path, tests: &[u32]) -> BTreeMap<&str, u32> {
        let own = |&id: &u32| self.tests.get(&id).filter(|it| it.1 == launch).map(|it| (it.0.as_str(), id));
        tests.iter().filter_map(own).collect()
    }

    fn command(&self, context: &Context, cell: &Cell, launch: &Path, only: Vec<&&str>) -> Result<Command> {
        let Launch { words, folder, environment, .. } = &self.launches[launch];
        let plan = json!({
            "root": cell.translate(&context.root.to_string_lossy()),
            "scratch": cell.home(),
            "journal": cell.path(JOURNAL),
            "timeout": context.timeout.as_secs_f64(),
            "parts": [], "done": [], "fatal": [],
            "only": only,
            "detail": true,
        });
        fs::write(cell.path("plan.json"), plan.to_string())?;
        let mut command = context.command(&Vec::from_iter(words.iter().map(|word| cell.translate(word))));
        command
            .current_dir(folder)
            .env_clear()
            .envs(environment.iter().map(|(name, it)| (name, cell.translate(it))));
        command.env("SUSPECTRA_PLAN", cell.path("plan.json")).env("SUSPECTRA_JOBS", "1");
        prepare(context, cell, &mut command, environment.get("NODE_OPTIONS").map_or("", String::as_str))?;
        Ok(command)
    }

    fn launch(
        &self,
        bench: &mut Bench,
        order: &Order,
        launch: &Path,
        names: &BTreeMap<&str, u32>,
    ) -> Result<Endings> {
        order.write(&bench.cell, json!({}))?;
        let mut command = self.command(bench.context, &bench.cell, launch, names.keys().collect())?;
        let mut results = Results::new(&bench.cell, names);
        // A change can make the code hang as it is loaded.
        let silence = order.limit.map(|limit| limit + Duration::from_secs(2).max(2 * bench.launch_time));
        let ended = process::run(&mut command, &[], |_| {
            results.read();
            let limit = if results.is_in_test() { order.limit } else { silence };
            bench.is_over() || limit.is_some_and(|limit| results.last_event.elapsed() > limit)
        })?;
        results.read();
        if order.change.is_none() {
            bench.launch_time = bench.launch_time.max(ended.runtime);
            bench.cell.keep(CACHE)?;
        }
        bench.notes.take_from(&mut bench.cell)?;
        Ok(results.endings)
    }

    /// None if the runner does not wait.
    fn fork(&self, bench: &mut Bench, order: &Order, names: &BTreeMap<&str, u32>) -> Result<Option<Endings>> {
        let Some((launch, loaded)) = &self.served else { return Ok(None) };
        let (mut server, mut cell) = match bench.server.take() {
            Some(server) => server,
            None => {
                let (mut cell, started) = (bench.new_cell()?, Instant::now());
                Order { list: order.list.clone(), ..Order::default() }
                    .write(&cell, json!({"serve": true}))?;
                let only = self.names(launch, loaded);
                let mut server = Resident::start(&mut self.command(
                    bench.context,
                    &cell,
                    launch,
                    only.keys().collect(),
                )?)?;
                if !server.wait(|| bench.is_over()) {
                    return Ok(None);
                }
                bench.launch_time = bench.launch_time.max(started.elapsed());
                cell.keep_home()?;
                bench.notes.take_from(&mut cell)?;
                (server, cell)
            }
        };
        let seconds = order.limit.map_or(0.0, |limit| limit.as_secs_f64());
        order.write(&cell, json!({"tests": Vec::from_iter(names.keys()), "seconds": seconds, "list": []}))?;
        let is_waiting = server.prompt() && server.wait(|| bench.is_over());
        // Ends what a test has left running, before its files go.
        let server = is_waiting.then_some(server);
        let mut results = Results::new(&cell, names);
        results.read();
        bench.notes.take_from(&mut cell)?;
        bench.server = server.map(|server| (server, cell));
        Ok(Some(results.endings))
    }
}

impl Subject for Suite {
    fn run(&self, bench: &mut Bench, order: &Order, trials: &[u32]) -> Result<Endings> {
        let mut endings = Endings::new();
        for launch in BTreeSet::from_iter(trials.iter().filter_map(|id| Some(&self.tests.get(id)?.1))) {
            let names = self.names(launch, trials);
            let is_served =
                order.may_fork && self.served.as_ref().is_some_and(|(served, _)| served == launch);
            let forked = if is_served && !bench.is_over() { self.fork(bench, order, &names)? } else { None };
            endings.extend(match forked {
                Some(forked) => forked,
                None if bench.is_over() => break,
                None => self.launch(bench, order, launch, &names)?,
            });
        }
        Ok(endings)
    }

    fn forks(&self) -> bool {
        self.served.is_some()
    }
}

/// What a journal has said so far of the tests that were asked for.
struct Results<'a> {
    journal: Journal,
    names: &'a BTreeMap<&'a str, u32>,
    endings: Endings,
    last_event: Instant,
}

impl<'a> Results<'a> {
    fn new(cell: &Cell, names: &'a BTreeMap<&'a str, u32>) -> Self {
        Self {
            journal: Journal::new(&cell.path(JOURNAL)),
            names,
            endings: Endings::new(),
            last_event: Instant::now(),
        }
    }

    fn is_in_test(&self) -> bool {
        self.endings.values().any(|ending| ending.outcome == Outcome::Unknown)
    }

    /// Changed code may have spoilt the journal, which then says no more.
    fn read(&mut self) {
        for (_, event) in self.journal.news().unwrap_or_default() {
            self.last_event = Instant::now();
            let (test, ending) = match event {
                Event::Start { test } | Event::End(End { test, cut_short: Some(_), .. }) => {
                    (test, Ending::default())
                }
                Event::End(End { test, outcome, message, runtime, steps, compared, turns, .. }) => {
                    let (message, seconds) = (message.unwrap_or_default(), runtime.unwrap_or_default());
                    (test, Ending { outcome, message, steps, compared, turns, seconds })
                }
                _ => continue,
            };
            self.endings.extend(self.names.get(test.as_str()).map(|&id| (id, ending)));
        }
    }
}
