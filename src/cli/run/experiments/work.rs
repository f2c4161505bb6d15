//! Carries out what the core's campaign asks for, on several workers and within a budget.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Barrier, Condvar, Mutex, MutexGuard, OnceLock};
use std::time::{Duration, Instant};

use serde_json::json;

use super::bench::{Bench, Endings, Order, Subject};
use super::{confine, javascript, notes};
use crate::Diagnostic;
use crate::cli::run::context::Context;
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::process;
use crate::experiment::{Campaign, Change, Ending, Panel, Request};
use crate::spectrum::{ElementId, Evidence, Experiment, File, Outcome};
use crate::syntax::Language;

const MOST_WORKERS: usize = 4;
/// A trial is taken to hang after so many times what it takes with no change, and this long on top.
const SLOWDOWN: f64 = 5.0;
const LEEWAY: f64 = 0.3;
/// What an experiment counts as, in forks: one that starts a runner which could have forked, and one that starts any other.
const COST_OF_RESTART: f64 = 15.0;
const COST_OF_LAUNCH: f64 = 2.5;
/// With a budget of one second, an experiment has to be worth this much. More time buys less promising ones.
const LEAST_WORTH: f64 = 0.04;
const MOST_LEADS: usize = 3;

pub struct Settings {
    pub budget: Duration,
    pub allows_unconfined: bool,
    /// What the whole suite took.
    pub suite_time: Duration,
}

/// The lines to change, and the trials to try them on.
pub struct Outset<'a> {
    evidence: Evidence<'a>,
    /// By file.
    lines: BTreeMap<u32, Vec<u32>>,
    pub candidates: [Vec<u32>; 2],
}

impl<'a> Outset<'a> {
    /// None if no suspect is in a language that has experiments.
    pub fn new(evidence: Evidence<'a>) -> Option<Self> {
        let program = &evidence.spectrum.program;
        let mut suspects = crate::experiment::suspects(evidence);
        suspects.retain(|&id| {
            [Language::Python, Language::JavaScript].contains(&program.file_of(id).outline.language)
        });
        let mut lines: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for element in suspects.iter().map(|&id| &program.elements[id as usize]) {
            lines.entry(element.file).or_default().push(element.line);
        }
        (!lines.is_empty()).then(|| Self {
            evidence,
            lines,
            candidates: Panel::candidates(evidence, &suspects),
        })
    }

    /// Each file in a language, with its source and its lines.
    fn files(&self, language: Language) -> impl Iterator<Item = (u32, &File, &Vec<u32>)> {
        let files = self
            .lines
            .iter()
            .map(|(&at, lines)| (at, &self.evidence.spectrum.program.files[at as usize], lines));
        files.filter(move |(_, file, _)| file.outline.language == language)
    }
}

/// The experiments that were made, and what else there is to say. After Ctrl-C, those that had ended.
pub fn make(
    context: &Context,
    outset: &Outset,
    subject: &dyn Subject,
    settings: &Settings,
) -> (Vec<Experiment>, Vec<Diagnostic>) {
    let is_confined = confine::is_possible(context.scratch());
    if !is_confined && !settings.allows_unconfined && !notes::may_go_unconfined() {
        return (Vec::new(), vec![notes::not_confined()]);
    }
    let workers = context.jobs.unwrap_or(crate::parallel::threads().min(MOST_WORKERS));
    let work = Work {
        context,
        outset,
        subject,
        settings,
        started: Instant::now(),
        controls: Mutex::default(),
        controlled: Barrier::new(workers),
        state: OnceLock::new(),
        changed: Condvar::new(),
        notes: Mutex::default(),
    };
    context.count_seconds("Preparing experiments", settings.budget);
    std::thread::scope(|scope| {
        for nth in 0..workers {
            let work = &work;
            scope.spawn(move || match work.work(nth, workers, is_confined) {
                Ok(()) | Err(Problem::Interrupted) => {}
                Err(Problem::Usage(why) | Problem::Failed(why, _)) => work.note(notes::stopped(&why)),
            });
        }
    });
    context.progress.finish_and_clear();
    let state = work.state.into_inner().map(|state| state.into_inner().expect("no worker panics"));
    let experiments = state.map(|state| state.campaign.finish()).unwrap_or_default();
    let mut notes = work.notes.into_inner().expect("no worker panics");
    if experiments.is_empty() && notes.is_empty() && !process::interrupted() {
        notes.push(notes::none_made(work.started.elapsed() > settings.budget));
    }
    (experiments, notes)
}

struct Work<'a> {
    context: &'a Context,
    outset: &'a Outset<'a>,
    subject: &'a dyn Subject,
    settings: &'a Settings,
    started: Instant,
    controls: Mutex<Controls>,
    controlled: Barrier,
    state: OnceLock<Mutex<State<'a>>>,
    /// An experiment has ended, and may have made more worth asking for.
    changed: Condvar,
    notes: Mutex<Vec<Diagnostic>>,
}

/// The first two runs with no change, and the changes that a hook listed in the first.
#[derive(Default)]
struct Controls {
    endings: [Endings; 2],
    listed: Vec<Vec<Change>>,
}

struct State<'a> {
    campaign: Campaign<'a>,
    running: usize,
    /// The files whose changed text has been used.
    changeable: BTreeSet<u32>,
}

impl<'a> Work<'a> {
    fn note(&self, note: Diagnostic) {
        let mut notes = self.notes.lock().expect("no worker panics");
        if !notes.contains(&note) {
            notes.push(note);
        }
    }

    fn work(&self, nth: usize, workers: usize, is_confined: bool) -> Result<()> {
        let bench = Bench::new(self.context, is_confined, self.started + self.settings.budget);
        let controlled = bench.map_err(Problem::from).and_then(|mut bench| {
            // Each worker warms its own runner.
            (nth..workers.max(2)).step_by(workers).try_for_each(|nth| self.control(&mut bench, nth))?;
            Ok(bench)
        });
        self.controlled.wait();
        let mut bench = controlled?;
        if bench.is_over() {
            return Ok(());
        }
        while let Some(request) = self.next(&bench) {
            let endings = self.carry_out(&mut bench, &request, self.may_fork(&request));
            let mut state = self.state();
            state.running -= 1;
            self.changed.notify_all();
            self.record(&mut state, &bench, request, endings?);
        }
        drop(self.changed.wait_while(self.state(), |state| state.running > 0));
        if nth == 0 { self.check_leads(&mut bench) } else { Ok(()) }
    }

    fn control(&self, bench: &mut Bench, nth: usize) -> Result<()> {
        let python = self.outset.files(Language::Python).filter(|_| nth == 0);
        let list = python.map(|(_, file, lines)| json!({"text": file.source, "lines": lines})).collect();
        let trials = self.outset.candidates[..if nth == 0 { 2 } else { 1 }].concat();
        let endings =
            self.subject.run(bench, &Order { list, may_fork: true, ..Order::default() }, &trials)?;
        let mut controls = self.controls.lock().expect("no worker panics");
        controls.listed.extend(bench.notes.changes.take().unwrap_or_default());
        controls.endings.get_mut(nth).into_iter().for_each(|kept| *kept = endings.clone());
        Ok(())
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        let state =
            || Mutex::new(State { campaign: self.campaign(), running: 0, changeable: BTreeSet::new() });
        self.state.get_or_init(state).lock().expect("no worker panics")
    }

    fn campaign(&self) -> Campaign<'a> {
        let Outset { evidence, candidates, .. } = self.outset;
        let Controls { endings, listed } =
            std::mem::take(&mut *self.controls.lock().expect("no worker panics"));
        let panel = Panel::new(*evidence, candidates, &endings);
        if let Some(first) = panel.left_out.first() {
            let names =
                Vec::from_iter(panel.left_out.iter().map(|&id| evidence.trials.name(evidence.spectrum, id)));
            self.note(notes::left_out(&names, endings[0].get(first), panel.is_empty()));
        }
        let mut campaign = Campaign::new(*evidence, panel);
        let cost = |element: ElementId, change: &Change| match self.subject.forks() {
            true if self.is_in_run_function(element, change) => 1.0,
            true => COST_OF_RESTART,
            false => COST_OF_LAUNCH,
        };
        for ((at, ..), changes) in self.outset.files(Language::Python).zip(listed) {
            campaign.offer(at, changes, cost);
        }
        for (at, file, lines) in self.outset.files(Language::JavaScript) {
            campaign.offer(
                at,
                javascript::changes(&file.path, file.source.as_deref().unwrap_or_default(), lines),
                cost,
            );
        }
        campaign
    }

    /// Other code has done its work by the time that the tests are loaded.
    fn is_in_run_function(&self, element: ElementId, change: &Change) -> bool {
        change.function.is_some() && self.outset.evidence.counts.ef[element as usize] > 0
    }

    fn may_fork(&self, request: &Request) -> bool {
        self.is_in_run_function(request.element, &request.change)
    }

    fn next(&self, bench: &Bench) -> Option<Request> {
        let (mut state, Settings { budget, suite_time, .. }) = (self.state(), self.settings);
        loop {
            let needs_time_for_lead = *suite_time < *budget / 2
                && Instant::now() + suite_time.mul_f64(1.5) > bench.deadline
                && !state.campaign.leads().is_empty();
            if bench.is_over() || needs_time_for_lead {
                return None;
            }
            if let Some(request) = state.campaign.next(LEAST_WORTH / budget.as_secs_f64()) {
                state.running += 1;
                return Some(request);
            }
            if state.running == 0 {
                return None;
            }
            state = self.changed.wait(state).expect("no worker panics");
        }
    }

    fn carry_out(&self, bench: &mut Bench, request: &Request, may_fork: bool) -> Result<Endings> {
        let program = &self.outset.evidence.spectrum.program;
        let change = json!({
            "path": self.context.root.join(&program.file_of(request.element).path),
            "text": request.text(program),
            "line": request.edit(program).line,
            "function": request.change.function,
        });
        let limit = Some(Duration::from_secs_f64(LEEWAY + SLOWDOWN * request.seconds));
        bench.notes.is_applied = false;
        self.subject.run(
            bench,
            &Order { change: Some(change), list: Vec::new(), limit, may_fork },
            &request.trials,
        )
    }

    fn record(&self, state: &mut State, bench: &Bench, request: Request, mut endings: Endings) {
        let program = &self.outset.evidence.spectrum.program;
        let file = program.elements[request.element as usize].file;
        if bench.is_over() {
            // It was cut short.
        } else if bench.notes.is_applied {
            // With no ending at all, the change kept the tests from loading.
            endings.extend(
                request.trials.first().filter(|_| endings.is_empty()).map(|&id| (id, Ending::default())),
            );
            state.changeable.insert(file);
            state.campaign.record(request, &endings);
        } else if !self.may_fork(&request) && !endings.is_empty() && !state.changeable.contains(&file) {
            state.campaign.withdraw(file);
            self.note(notes::not_loaded(&program.files[file as usize].path));
        }
        self.context.progress.set_message(crate::words::count(state.campaign.made(), "experiment"));
    }

    /// Runs the whole suite with the best changes, for as long as there is time and none has held.
    fn check_leads(&self, bench: &mut Bench) -> Result<()> {
        let leads = self.state().campaign.leads();
        for mut lead in leads.into_iter().take(MOST_LEADS) {
            if Instant::now() + self.settings.suite_time / 2 > bench.deadline {
                break;
            }
            self.context.progress.set_message("Trying a lead on the whole suite");
            lead.seconds = self.settings.suite_time.as_secs_f64();
            let mut endings = self.carry_out(bench, &lead, false)?;
            let is_applied = bench.notes.is_applied;
            let Evidence { trials, .. } = self.outset.evidence;
            let passed = trials.with_outcome(Outcome::Passed).map(|trial| trial.id);
            let broken = Vec::from_iter(
                passed.filter(|id| endings.get(id).is_some_and(|it| it.outcome != Outcome::Passed)),
            );
            // Some tests cannot pass confined, whatever the code.
            for (id, _) in self
                .subject
                .run(bench, &Order::default(), &broken)?
                .iter()
                .filter(|it| it.1.outcome != Outcome::Passed)
            {
                endings.remove(id);
            }
            if bench.is_over()
                || is_applied && !endings.is_empty() && self.state().campaign.record_lead(&lead, &endings)
            {
                break;
            }
        }
        Ok(())
    }
}
