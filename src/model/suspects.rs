//! The lines that a failing trial runs, with the facts that signals are measured from.

use std::rc::Rc;
use std::sync::OnceLock;

use super::changes::{Change, near_changes};
use super::experiments::Tried;
use super::readings::{Code, READINGS, Readings, code, describes};
use super::standings::{Standing, Standings, strength};
use super::weights::{Supposing, Weights};
use super::{branches, likeness};
use crate::hash::{HashMap, HashSet};
use crate::spectrum::{ElementId, Evidence, Oracle, Outcome, column};

/// Code that never runs counts for this much less with each line that it lies further down.
const FADE: f32 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Scope {
    /// The project's own code, against all failures.
    Whole,
    /// The same against one cause's failures, without the measurements that read passing trials again.
    Cause,
    /// Test code and third-party code.
    Hidden,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Line {
    pub id: ElementId,
    /// A number that the suspects of one function share.
    pub function: u32,
    pub is_of_groups: bool,
    /// How many suspects there are.
    pub suspects: u32,
    /// All failing trials, and those that do not run it.
    pub failed: u32,
    pub missed: u32,
    /// Every failing trial runs it, there are passing ones, and none of those does.
    pub is_exclusive: bool,
    /// By Ochiai's formula.
    pub standing: Standing,
    /// Its doubled rank when passing trials count by their likeness to the failures.
    pub rank_by_likeness: u32,
    /// Lines ahead of the best of itself and its inferred branches, then of its recorded branches too.
    pub ahead_of_branches: [u32; 2],
    pub branches: bool,
    /// Lines ahead of the best line or branch of its function.
    pub ahead_of_function: u32,
    /// Functions whose calls are more typical of the failures than those of its own.
    pub functions_ahead: u32,

    /// How many distinct counts the suspects of its function have.
    pub paths: u32,
    /// From 0 to 1: failing trials drop out after it while passing ones go on.
    pub stops: f32,
    /// No failing trial runs the next line.
    pub skips_next: bool,

    /// From 0 to 1: how close below it lies code that no trial runs.
    pub unrun_below: f32,
    /// The share of the failing tests that reach it only after an assertion has passed for the last time.
    pub unchecked: f32,
    pub tried: Tried,
    pub change: Change,
    pub is_changed: bool,
    pub is_near_change: bool,
    /// Its function turns a value into text for people.
    pub describes: bool,
    pub code: Code,
    /// The mean of each reading over the failing tests.
    pub readings: [f32; READINGS],
}

#[derive(Debug, Default, PartialEq)]
pub(super) struct Suspects {
    /// In source order.
    pub lines: Vec<Line>,
    pub failed: u32,
    shares: OnceLock<Vec<f64>>,
}

impl Suspects {
    pub(super) fn new(evidence: Evidence, scope: Scope) -> Self {
        let Evidence { spectrum, counts, .. } = evidence;
        let program = &*spectrum.program;
        let run = (0..).zip(&counts.ef).filter(|(_, ef)| **ef > 0).map(|(id, _)| id);
        let ids = Vec::from_iter(run.filter(|&id| program.hidden(id).is_some() == (scope == Scope::Hidden)));
        let mut this =
            Self { lines: in_context(evidence, &ids), failed: counts.failed, shares: OnceLock::new() };
        if !ids.is_empty() {
            this.rank(evidence, scope);
            this.add_unchecked(evidence);
        }
        this
    }

    /// Kept, since the reasons for each line ask again. One set of suspects is always weighed in one way.
    pub(super) fn fitted_shares(&self, supposing: Supposing) -> &[f64] {
        self.shares.get_or_init(|| Weights::fitted().shares(supposing, self))
    }

    pub(super) fn position(&self, id: ElementId) -> Option<usize> {
        self.lines.binary_search_by_key(&id, |line| line.id).ok()
    }

    fn rank(&mut self, evidence: Evidence, scope: Scope) {
        let of = |line: &Line| (evidence.counts.ef[line.id as usize], evidence.counts.ep[line.id as usize]);
        let own = Vec::from_iter(self.lines.iter().map(of).map(|(ef, ep)| strength(ef, ep)));
        let standings = Standings::new(&own);
        let inferred = branches::inferred(evidence, &self.lines);
        let (recorded, by_likeness) = match scope {
            Scope::Whole => {
                (branches::recorded(evidence, &self.lines), likeness::strengths(evidence, &self.lines))
            }
            _ => (own.clone(), own.clone()),
        };
        let standings_by_likeness = Standings::new(&by_likeness);

        let count = self.lines.iter().map(|line| line.function as usize + 1).max().unwrap_or(0);
        let (mut functions, mut seen) = (vec![Function::default(); count], HashSet::default());
        for (at, line) in self.lines.iter_mut().enumerate() {
            let with_branches = own[at].max(inferred[at].unwrap_or(0.0));
            line.standing = standings.of(own[at]);
            line.rank_by_likeness = standings_by_likeness.of(by_likeness[at]).doubled_rank();
            line.ahead_of_branches =
                [with_branches, with_branches.max(recorded[at])].map(|it| standings.of(it).ahead);
            line.branches = inferred[at].is_some();
            let (function, (ef, ep)) = (&mut functions[line.function as usize], of(line));
            function.best = function.best.max(with_branches);
            (function.failing, function.calls) = (function.failing.max(ef), function.calls.max(ef + ep));
            function.paths += u32::from(seen.insert((line.function, ef, ep)));
        }
        let entries = Vec::from_iter(functions.iter().map(|it| strength(it.failing, it.calls - it.failing)));
        let entry_standings = Standings::new(&entries);
        for lines in self.lines.chunk_by_mut(|a, b| a.function == b.function) {
            let (function, entry) =
                (functions[lines[0].function as usize], entries[lines[0].function as usize]);
            let ahead = (standings.of(function.best).ahead, entry_standings.of(entry).ahead);

            for line in lines {
                (line.ahead_of_function, line.functions_ahead) = ahead;
                line.paths = function.paths;
            }
        }
    }

    /// Only a few failing tests run a second time, so those stand for all.
    fn add_unchecked(&mut self, Evidence { spectrum, trials, .. }: Evidence) {
        let failing = trials.with_outcome(Outcome::Failed).filter(|_| trials.oracle == Oracle::Tests);
        let tests = failing.map(|trial| &spectrum.tests[trial.id as usize]);
        let watched = Vec::from_iter(
            tests.filter(|test| test.rerun.is_some() || test.columns.get(column::UNCHECKED).is_some()),
        );
        for id in watched.iter().flat_map(|test| test.columns.set(column::UNCHECKED)) {
            if let Some(at) = self.position(id) {
                self.lines[at].unchecked += 1.0 / watched.len() as f32;
            }
        }
    }

    pub(super) fn add_readings(&mut self, tests: &[Rc<Readings>]) {
        for readings in tests {
            for (nth, values) in readings.shares().enumerate() {
                let mut lines = self.lines.iter_mut().peekable();
                for (id, share) in values {
                    while lines.next_if(|line| line.id < id).is_some() {}
                    if let Some(line) = lines.next_if(|line| line.id == id) {
                        line.readings[nth] += share / tests.len() as f32;
                    }
                }
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Function {
    /// The strength of its best line or branch.
    best: f64,
    /// The failing trials that call it, and all that do.
    failing: u32,
    calls: u32,
    paths: u32,
}

/// Each line with what its own code and its neighbours say.
fn in_context(evidence: Evidence, ids: &[ElementId]) -> Vec<Line> {
    let Evidence { spectrum, trials, counts } = evidence;
    let program = &*spectrum.program;
    let (change, near_change, code) = (Change::of(evidence), near_changes(program), code(program));
    let (mut functions, mut stretch_end) = (HashMap::default(), 0);
    let mut previous: Option<(u32, bool)> = None;
    let line = |&id: &ElementId| {
        if id >= stretch_end {
            let end = std::iter::successors(Some(id), |&it| program.next(it)).last().unwrap_or(id);
            let key = program.elements[id as usize].function.ok_or(id);
            let fresh = functions.len() as u32;
            let describes = program.function_of(id).is_some_and(|function| describes(&function.name));
            (stretch_end, previous) = (end + 1, Some((*functions.entry(key).or_insert(fresh), describes)));
        }
        let (function, describes) = previous.unwrap_or_default();
        let (here, next) = (counts.tally(id), (id + 1 < stretch_end).then(|| counts.tally(id + 1)));
        let mut below = (id + 1..stretch_end).take(12);
        let unrun = below.position(|it| counts.ef[it as usize] + counts.ep[it as usize] == 0);
        // A line that few passing trials run may see none of them drop out by chance.
        let sureness = if here.ep == 0 { 1.0 } else { here.ep as f32 / (here.ep + 2) as f32 };
        Line {
            id,
            function,
            describes,
            is_of_groups: trials.oracle == Oracle::Groups,
            suspects: ids.len() as u32,
            failed: counts.failed,
            missed: here.nf,
            is_exclusive: here.nf == 0 && here.ep == 0 && here.np > 0,
            stops: if next.is_some_and(|next| next.ef < here.ef && next.ep >= here.ep) {
                sureness
            } else {
                0.0
            },
            skips_next: next.is_some_and(|next| next.ef == 0),
            unrun_below: unrun.map_or(0.0, |between| (0..=between).fold(1.0, |share, _| share * FADE)),
            change,
            is_changed: program.changed().contains(id),
            is_near_change: near_change.contains(id),
            code: code(id),
            ..Line::default()
        }
    };
    ids.iter().map(line).collect()
}
