//! The few trials that experiments are judged by.

use std::collections::{BTreeMap, BTreeSet};

use super::Ending;
use crate::spectrum::{Effect, ElementId, Evidence, Oracle, Outcome, Row};

const MOST_FAILING: usize = 20;
/// Each change is tried on so many failing trials, and on the rest only if one of those passes.
const FIRST_FAILING: usize = 3;
/// Then it is tried on so many passing ones too.
const MOST_PASSING: usize = 24;
/// Those come from the trials that are most like the failures, and from a few more for each leading line.
const MOST_ALIKE: usize = 40;
const FOR_EACH_LINE: usize = 3;
const LEADING_LINES: usize = 60;
/// A runner pays for each test file that it loads.
const MOST_FILES: usize = 5;
/// What the trials of one step may take together, though one always runs.
const SECONDS: f64 = 0.25;

pub(crate) struct Panel<'a> {
    evidence: Evidence<'a>,
    /// With how each ends when nothing is changed.
    failing: BTreeMap<u32, Ending>,
    /// The most alike first.
    passing: Vec<(u32, f64)>,
    /// The failing trials that do not fail as before.
    pub left_out: Vec<u32>,
}

impl<'a> Panel<'a> {
    /// The failing and the passing trials that have to be tried with no change. `lines` are the suspects, best first.
    pub(crate) fn candidates(evidence: Evidence, lines: &[ElementId]) -> [Vec<u32>; 2] {
        let Evidence { spectrum, trials, .. } = evidence;
        let test = |id: u32| (trials.oracle == Oracle::Tests).then(|| &spectrum.tests[id as usize]);
        let mut failing = evidence.sample(Outcome::Failed, MOST_FAILING);
        failing.retain(|&id| test(id).is_none_or(|test| !test.unfinished));
        let run = failing.iter().fold(Row::new(), |all, &id| all | &*trials.row(spectrum, id));
        let likeness = |id: u32| {
            let row = trials.row(spectrum, id);
            (row.intersection_len(&run) << 20) / row.union_len(&run).max(1)
        };
        let mut others = evidence.sample(Outcome::Passed, 4000);
        others.retain(|&id| test(id).and_then(|test| test.runtime).is_none_or(|it| it < SECONDS));
        others.sort_by_cached_key(|&id| std::cmp::Reverse(likeness(id)));

        let mut files = BTreeSet::new();
        let mut wanted = Vec::from_iter(lines.iter().take(LEADING_LINES).map(|&line| (line, FOR_EACH_LINE)));
        let mut passing = Vec::new();
        for id in others {
            let file = file_of(evidence, id);
            let is_needed = |(line, more): &(u32, usize)| *more > 0 && trials.runs(spectrum, id, *line);
            let is_wanted = passing.len() < MOST_ALIKE || wanted.iter().any(is_needed);
            if is_wanted && (files.len() < MOST_FILES || files.contains(&file)) {
                wanted.iter_mut().filter(|it| is_needed(it)).for_each(|(_, more)| *more -= 1);
                files.insert(file);
                passing.push(id);
            }
        }
        [failing, passing]
    }

    /// Keeps the candidates that end as they did, in each of two runs with no change. The second has only the failing ones.
    pub(crate) fn new(
        evidence: Evidence<'a>,
        [failing, passing]: &[Vec<u32>; 2],
        [first, second]: &[BTreeMap<u32, Ending>; 2],
    ) -> Self {
        let repeated = |id: u32| {
            let (first, second) = (first.get(&id)?, second.get(&id)?);
            let is_alike = (Effect::Closer..=Effect::Same).contains(&second.against(first));
            (first.outcome == Outcome::Failed && is_alike && fails_as_before(evidence, id, first))
                .then(|| (id, second.clone()))
        };
        let still_passing =
            |id: u32| Some((id, first.get(&id).filter(|it| it.outcome == Outcome::Passed)?.seconds));
        Self {
            evidence,
            left_out: failing.iter().copied().filter(|&id| repeated(id).is_none()).collect(),
            failing: failing.iter().copied().filter_map(repeated).collect(),
            passing: passing.iter().copied().filter_map(still_passing).collect(),
        }
    }

    pub(super) fn control(&self, trial: u32) -> Option<&Ending> {
        self.failing.get(&trial)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.failing.is_empty()
    }

    pub(super) fn seconds(&self, trials: &[u32]) -> f64 {
        let all = self.failing.iter().map(|(&id, it)| (id, it.seconds)).chain(self.passing.iter().copied());
        // Whichever runs first pays for the set-up that they share.
        let slowest = all.clone().map(|(_, seconds)| seconds).fold(0.0, f64::max);
        slowest + all.filter(|(id, _)| trials.contains(id)).map(|(_, seconds)| seconds).sum::<f64>()
    }

    /// Those that run a line. Any may depend on a line that none of them runs.
    fn at(&self, line: ElementId, trials: impl Iterator<Item = (u32, f64)>) -> Vec<(u32, f64)> {
        let Evidence { spectrum, trials: all, counts } = self.evidence;
        trials.filter(|&(id, _)| counts.ef[line as usize] == 0 || all.runs(spectrum, id, line)).collect()
    }

    fn failing_at(&self, line: ElementId) -> Vec<(u32, f64)> {
        self.at(line, self.failing.iter().map(|(&id, ending)| (id, ending.seconds)))
    }

    /// They are of the one file that has most of them. Neighbours tend to fail alike, so they lie far apart in it.
    pub(super) fn first_for(&self, line: ElementId) -> Vec<u32> {
        let all = self.failing_at(line);
        let files = all.chunk_by(|a, b| file_of(self.evidence, a.0) == file_of(self.evidence, b.0));
        let failing = files.max_by_key(|tests| tests.len()).unwrap_or_default();
        let spread = failing.iter().copied().step_by(failing.len().div_ceil(FIRST_FAILING).max(1));
        within(SECONDS, spread)
    }

    pub(super) fn rest_for(&self, line: ElementId, done: &[u32]) -> Vec<u32> {
        let failing = self.failing_at(line).into_iter().filter(|(id, _)| !done.contains(id));
        let passing = self.at(line, self.passing.iter().copied()).into_iter().take(MOST_PASSING);
        [within(SECONDS, failing), within(4.0 * SECONDS, passing)].concat()
    }
}

fn file_of(Evidence { spectrum, trials, .. }: Evidence<'_>, id: u32) -> Option<&str> {
    trials.name(spectrum, id).split_once("::").map(|(file, _)| file)
}

fn within(seconds: f64, trials: impl Iterator<Item = (u32, f64)>) -> Vec<u32> {
    let mut spent = 0.0;
    let affordable = trials.take_while(|(_, own)| {
        let is_first = spent == 0.0;
        spent += own.max(1e-9);
        is_first || spent <= seconds
    });
    affordable.map(|(id, _)| id).collect()
}

/// A test that needs the network, say, fails when confined as well, but with another error.
fn fails_as_before(Evidence { spectrum, trials, .. }: Evidence, id: u32, ending: &Ending) -> bool {
    let opening = |message: &str| {
        let words = crate::import::without_colours(message);
        let first = words.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty());
        first.map(|word| if word == "AssertionError" { "assert".into() } else { word.to_owned() })
    };
    let before =
        (trials.oracle == Oracle::Tests).then(|| spectrum.tests[id as usize].message.as_deref()).flatten();
    before.is_none_or(|before| opening(before) == opening(&ending.message))
}
