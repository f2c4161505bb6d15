//! Chooses experiments one at a time, by what the model believes after those so far.
//!
//! A [`Campaign`] is a state machine. It asks for a change to be tried on some trials, and is told how they ended.

mod ending;
mod panel;

use std::collections::{BTreeMap, VecDeque};

pub(crate) use ending::Ending;
pub(crate) use panel::Panel;
use serde::Deserialize;

use crate::model::{Measurements, Weights};
use crate::spectrum::{ChangeKind, Edit, Effect, ElementId, Evidence, Experiment, Outcome, Program};

/// Changes are sought in this many of the leading lines.
const LINES: usize = 400;
/// What stands in a flip's text for the evaluation to reverse. No evaluation has the number 0.
const TURN: &str = "{turn}";
/// A hang lasts about as long as this many experiments.
const COST_OF_HANG: f64 = 6.0;

/// A change that could be made, as a language's parser lists it.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Change {
    pub kind: ChangeKind,
    /// The bytes of the source that `to` replaces.
    pub start: usize,
    pub end: usize,
    pub to: String,
    /// The first line of its statement.
    pub statement: u32,
    /// What a hook needs to make the change in code that is loaded already, if it can.
    pub function: Option<serde_json::Value>,
}

/// Run these trials with this change.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub element: ElementId,
    pub change: Change,
    pub trials: Vec<u32>,
    /// What they take with no change.
    pub seconds: f64,
    turn: Option<u32>,
    /// The experiment that this goes on with.
    continues: Option<usize>,
}

#[derive(Default)]
struct Agenda {
    /// Each with the turn of a flip, and its cost against that of a usual experiment.
    waiting: VecDeque<(Change, Option<u32>, f64)>,
    spent: f64,
}

pub(crate) struct Campaign<'a> {
    evidence: Evidence<'a>,
    panel: Panel<'a>,
    measurements: Measurements,
    probabilities: Vec<f64>,
    agendas: BTreeMap<ElementId, Agenda>,
    follow_ups: VecDeque<Request>,
    /// Each experiment, and its first request.
    experiments: Vec<Experiment>,
    requests: Vec<Request>,
    /// Experiments whose passing trials have yet to run. They would look harmless.
    unfinished: Vec<usize>,
}

/// The lines that are worth changing, best first.
pub(crate) fn suspects(evidence: Evidence) -> Vec<ElementId> {
    let measurements = Measurements::new(evidence, false);
    let (probabilities, program) =
        (measurements.probabilities(Weights::fitted()), &evidence.spectrum.program);
    let is_suspect = |&id: &ElementId| {
        (evidence.counts.ef[id as usize] > 0 || measurements.is_unseen(id))
            && program.file_of(id).source.is_some()
    };
    let mut lines = Vec::from_iter(program.shown(false).into_iter().filter(is_suspect));
    lines.sort_by(|&a, &b| probabilities[b as usize].total_cmp(&probabilities[a as usize]));
    lines.truncate(LINES);
    lines
}

impl Request {
    /// The whole source of the file, with the change.
    pub(crate) fn text(&self, program: &Program) -> String {
        let (source, change) =
            (program.file_of(self.element).source.as_deref().unwrap_or_default(), &self.change);
        let to = match (self.turn, change.to.rsplit_once(TURN)) {
            (Some(turn), Some((before, after))) => format!("{before}{turn}{after}"),
            _ => change.to.clone(),
        };
        [&source[..change.start], &to, &source[change.end..]].concat()
    }

    pub(crate) fn edit(&self, program: &Program) -> Edit {
        let (source, change) =
            (program.file_of(self.element).source.as_deref().unwrap_or_default(), &self.change);
        let (line, column) = position(source, change.start);
        let to = if change.kind == ChangeKind::Flip { String::new() } else { change.to.clone() };
        Edit { line, column, from: source[change.start..change.end].into(), to }
    }
}

fn position(source: &str, offset: usize) -> (u32, u32) {
    let before = &source.as_bytes()[..offset];
    let line_start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
    (1 + memchr::memchr_iter(b'\n', before).count() as u32, (offset - line_start) as u32)
}

impl<'a> Campaign<'a> {
    pub(crate) fn new(evidence: Evidence<'a>, panel: Panel<'a>) -> Self {
        let measurements = Measurements::new(evidence, false);
        let probabilities = measurements.probabilities(Weights::fitted());
        let (agendas, follow_ups, experiments, requests, unfinished) = Default::default();
        Self {
            evidence,
            panel,
            measurements,
            probabilities,
            agendas,
            follow_ups,
            experiments,
            requests,
            unfinished,
        }
    }

    /// Takes in the changes of one file. Each kind gets a turn on a line before any gets two.
    pub(crate) fn offer(
        &mut self,
        file: u32,
        changes: Vec<Change>,
        cost: impl Fn(ElementId, &Change) -> f64,
    ) {
        let program = &self.evidence.spectrum.program;
        let source = program.files[file as usize].source.as_deref().unwrap_or_default();
        let mut by_line: BTreeMap<ElementId, Vec<(usize, Change)>> = BTreeMap::new();
        for change in
            changes.into_iter().filter(|it| source.get(it.start..it.end).is_some_and(|from| from != it.to))
        {
            let mut lines = (change.statement..=position(source, change.start).0).rev();
            let Some(element) = lines.find_map(|line| program.elements_at(file, line).next()) else {
                continue;
            };
            let own = by_line.entry(element).or_default();
            if own.iter().all(|(_, it)| (it.start, it.end, &it.to) != (change.start, change.end, &change.to))
            {
                // Only one of a condition's two values can differ from what the failures have.
                let earlier = own.iter().filter(|(_, it)| it.kind == change.kind).count();
                own.push((if change.kind == ChangeKind::Force { earlier / 2 } else { earlier }, change));
            }
        }
        for (element, mut changes) in
            by_line.into_iter().filter(|(line, _)| !self.panel.first_for(*line).is_empty())
        {
            changes.sort_by_key(|(round, change)| (*round, change.kind));
            let waiting = changes.into_iter().map(|(_, change)| {
                let (turn, cost) = ((change.kind == ChangeKind::Flip).then_some(0), cost(element, &change));
                (change, turn, cost)
            });
            self.agendas.insert(element, Agenda { waiting: waiting.collect(), spent: 0.0 });
        }
    }

    /// Drops the changes to a file that cannot be changed.
    pub(crate) fn withdraw(&mut self, file: u32) {
        let elements = &self.evidence.spectrum.program.files[file as usize].elements;
        self.agendas.retain(|element, _| !elements.contains(element));
    }

    /// Effort goes to each line in step with its probability. There is no request if no line has more than
    /// `least_worth` of it for each experiment that it would then have had.
    pub(crate) fn next(&mut self, least_worth: f64) -> Option<Request> {
        if let Some(request) = self.follow_ups.pop_front() {
            return Some(request);
        }
        let worth = |(&element, agenda): (&ElementId, &Agenda)| {
            Some((element, self.probabilities[element as usize] / (agenda.spent + agenda.waiting.front()?.2)))
        };
        let best = self.agendas.iter().rev().filter_map(worth).max_by(|a, b| a.1.total_cmp(&b.1));
        let (element, _) = best.filter(|(_, worth)| *worth > least_worth)?;
        let agenda = self.agendas.get_mut(&element)?;
        let (change, turn, cost) = agenda.waiting.pop_front()?;
        agenda.spent += cost;
        let mut trials = self.panel.first_for(element);
        // Evaluations are counted in one trial.
        trials.truncate(if turn.is_some() { 1 } else { usize::MAX });
        Some(Request { element, change, seconds: self.panel.seconds(&trials), trials, turn, continues: None })
    }

    pub(crate) fn record(&mut self, request: Request, endings: &BTreeMap<u32, Ending>) {
        let agenda = self.agendas.entry(request.element).or_default();
        if endings.values().any(|ending| ending.outcome == Outcome::Unknown) {
            agenda.spent += COST_OF_HANG;
        }
        if request.turn == Some(0) {
            // With one evaluation, a flip is the same as forcing the condition.
            let last = endings.values().next().map_or(0, |ending| ending.turns);
            let mut turns = Vec::new();
            for turn in [last, 1, last.saturating_sub(1), 2, last.saturating_sub(2), 3] {
                turns.extend(
                    (last > 1 && (1..=last).contains(&turn) && !turns.contains(&turn)).then_some(turn),
                );
            }
            return agenda
                .waiting
                .extend(turns.into_iter().map(|turn| (request.change.clone(), Some(turn), 1.0)));
        }
        let at = request.continues.unwrap_or_else(|| self.begin(&request));
        self.note(at, endings);
        self.unfinished.retain(|&other| other != at);
        let has_cure = self.experiments[at].failing.values().any(|&effect| effect == Effect::Passes);
        let goes_on = has_cure && request.continues.is_none() && request.turn.is_none();
        let rest = goes_on.then(|| self.panel.rest_for(request.element, &request.trials));
        if let Some(trials) = rest.filter(|trials| !trials.is_empty()) {
            let seconds = self.panel.seconds(&trials);
            self.follow_ups.push_back(Request { trials, seconds, continues: Some(at), ..request });
            self.unfinished.push(at);
        } else {
            self.reconsider();
        }
    }

    fn begin(&mut self, request: &Request) -> usize {
        self.experiments.push(Experiment {
            element: request.element,
            kind: request.change.kind,
            turn: request.turn,
            edit: Some(request.edit(&self.evidence.spectrum.program)),
            failing: BTreeMap::new(),
            kept: 0,
            broken: 0,
            whole_suite: false,
        });
        self.requests.push(request.clone());
        self.experiments.len() - 1
    }

    fn note(&mut self, at: usize, endings: &BTreeMap<u32, Ending>) {
        let (Evidence { spectrum, trials, .. }, experiment) = (self.evidence, &mut self.experiments[at]);
        for (&id, ending) in endings {
            match self.panel.control(id) {
                Some(control) => {
                    experiment.failing.insert(trials.name(spectrum, id).into(), ending.against(control));
                }
                None if ending.outcome == Outcome::Passed => experiment.kept += 1,
                None => experiment.broken += 1,
            }
        }
    }

    fn reconsider(&mut self) {
        let finished = self.experiments.iter().enumerate().filter(|(at, _)| !self.unfinished.contains(at));
        self.measurements.observe(self.evidence, finished.map(|(_, experiment)| experiment));
        self.probabilities = self.measurements.probabilities(Weights::fitted());
    }

    /// The changes that may make every trial pass, the likeliest first, each as a request for them all.
    pub(crate) fn leads(&self) -> Vec<Request> {
        let Evidence { trials, counts, .. } = self.evidence;
        let is_lead = |(at, it): &(usize, &Experiment)| {
            let is_run_by_all = [0, counts.failed].contains(&counts.ef[it.element as usize]);
            let cures = !it.failing.is_empty() && it.failing.values().all(|&effect| effect == Effect::Passes);
            is_run_by_all && cures && it.broken == 0 && it.turn.is_none() && !self.unfinished.contains(at)
        };
        let mut leads = Vec::from_iter(self.experiments.iter().enumerate().filter(is_lead));
        let chance = |it: &Experiment| self.probabilities[it.element as usize];
        leads.sort_by(|(_, a), (_, b)| chance(b).total_cmp(&chance(a)).then(a.boldness().cmp(&b.boldness())));
        let decided = trials.list.iter().filter(|it| it.outcome.is_decided()).map(|it| it.id);
        let all = Vec::from_iter(decided.filter(|id| !self.panel.left_out.contains(id)));
        let request =
            |at: usize| Request { trials: all.clone(), continues: Some(at), ..self.requests[at].clone() };
        leads.into_iter().map(|(at, _)| request(at)).collect()
    }

    /// Takes in how a lead ended, without the trials that cannot pass in an experiment. Says whether none failed.
    pub(crate) fn record_lead(&mut self, request: &Request, endings: &BTreeMap<u32, Ending>) -> bool {
        let (Evidence { spectrum, trials, .. }, Some(at)) = (self.evidence, request.continues) else {
            return false;
        };
        let experiment = &mut self.experiments[at];
        (experiment.kept, experiment.broken) = (0, 0);
        for trial in trials.list.iter().filter(|it| endings.contains_key(&it.id)) {
            let passes = endings[&trial.id].outcome == Outcome::Passed;
            if trial.outcome == Outcome::Failed {
                let effect = if passes { Effect::Passes } else { Effect::Differs };
                experiment.failing.insert(trials.name(spectrum, trial.id).into(), effect);
            } else {
                *(if passes { &mut experiment.kept } else { &mut experiment.broken }) += 1;
            }
        }
        let holds = endings.values().all(|ending| ending.outcome == Outcome::Passed);
        experiment.whole_suite =
            holds && endings.len() == request.trials.len() && self.panel.left_out.is_empty();
        self.reconsider();
        holds
    }

    pub(crate) fn made(&self) -> usize {
        self.experiments.len()
    }

    pub(crate) fn finish(self) -> Vec<Experiment> {
        let finished =
            self.experiments.into_iter().enumerate().filter(|(at, _)| !self.unfinished.contains(at));
        finished.map(|(_, experiment)| experiment).filter(|it| !it.failing.is_empty()).collect()
    }
}
