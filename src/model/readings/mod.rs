//! What a failing test's name, code and trace say about the lines that it runs, and about some that it does not.
//!
//! A reading is a small whole number for each line. An analysis that is shared without its source keeps the
//! readings as columns, and so ranks as it did.

mod code;
mod names;
mod reach;
mod trace;
mod vocabulary;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

pub(super) use code::{Code, code};
pub(super) use names::describes;
pub(super) use reach::Blindness;

use crate::hash::HashMap;
use crate::spectrum::{Column, ElementId, Evidence, FileIndex, Oracle, Outcome, Spectrum, Test, TestId};

/// This many failures are read. More add little.
const SAMPLE: usize = 8;
/// A share from 0 to 1 is kept in this many steps.
const STEPS: f64 = 8.0;
/// Odds are kept as powers of 2, down to this one.
const LEAST_POWER: f64 = -12.0;

#[derive(Clone, Copy)]
pub(super) enum Reading {
    Thrown,
    InTrace,
    CodeWords,
    NameWords,
    Owner,
}

pub(super) const READINGS: usize = 5;

/// The columns that hold what cannot be read again without the source.
const SAVED: [(Reading, &str); 2] =
    [(Reading::CodeWords, "words of its code"), (Reading::NameWords, "words of its name")];

/// Lines in order, each with a number above 0.
type Values = Vec<(ElementId, u8)>;

fn steps(shares: impl IntoIterator<Item = (ElementId, f64)>) -> Values {
    let rounded = shares.into_iter().map(|(id, share)| (id, (STEPS * share).round() as u8));
    rounded.filter(|(_, steps)| *steps > 0).collect()
}

/// The readings of one test.
#[derive(Default)]
pub(super) struct Readings {
    seen: [Values; READINGS],
    /// For each of [`Blindness::ALL`], the odds of lines that the test depends on and does not run.
    unseen: [Values; Blindness::ALL.len()],
}

impl Readings {
    /// For each [`Reading`], the lines in order with their values from 0 to 1.
    pub(super) fn shares(&self) -> impl Iterator<Item = impl Iterator<Item = (ElementId, f32)>> {
        self.seen.iter().map(|values| values.iter().map(|&(id, steps)| (id, f32::from(steps) / STEPS as f32)))
    }

    fn saved(&mut self, mut visit: impl FnMut(&'static str, &mut Values)) {
        SAVED.into_iter().for_each(|(reading, name)| visit(name, &mut self.seen[reading as usize]));
        Blindness::ALL.into_iter().zip(&mut self.unseen).for_each(|(it, values)| visit(it.column(), values));
    }
}

/// A line that the failures depend on, though coverage does not show them run it.
#[derive(Debug, PartialEq)]
pub(super) struct Unseen {
    pub id: ElementId,
    /// Against the likeliest suspect.
    pub odds: f64,
    pub why: Blindness,
    pub is_changed: bool,
}

impl Unseen {
    /// In source order, with the mean of their odds over these tests.
    pub(super) fn of(tests: &[Rc<Readings>]) -> Vec<Self> {
        let mut lines = BTreeMap::new();
        for (why, values) in tests.iter().flat_map(|test| Blindness::ALL.into_iter().zip(&test.unseen)) {
            for &(id, power) in values {
                let line = lines.entry(id).or_insert(Self { id, odds: 0.0, why, is_changed: false });
                line.odds += libm::exp2(LEAST_POWER + f64::from(power)) / tests.len() as f64;
            }
        }
        lines.into_values().collect()
    }
}

pub(super) struct Reader<'a> {
    evidence: Evidence<'a>,
    files: OnceCell<FileIndex<'a>>,
    vocabulary: OnceCell<vocabulary::Vocabulary>,
    definitions: OnceCell<reach::Definitions<'a>>,
    known: HashMap<TestId, Rc<Readings>>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(evidence: Evidence<'a>) -> Self {
        let (files, vocabulary, definitions, known) = Default::default();
        Self { evidence, files, vocabulary, definitions, known }
    }

    /// The readings of a few of these failing trials. A group is read by its first member.
    pub(super) fn read(&mut self, failing: &[u32]) -> Vec<Rc<Readings>> {
        let sample = failing.iter().step_by(failing.len().div_ceil(SAMPLE).max(1));
        let tests = Vec::from_iter(sample.filter_map(|&trial| self.test_of(trial)));
        let read = |id| {
            let readings = self.known.get(&id).cloned().unwrap_or_else(|| Rc::new(self.read_test(id)));
            self.known.insert(id, readings.clone());
            readings
        };
        tests.into_iter().map(read).collect()
    }

    fn test_of(&self, trial: u32) -> Option<TestId> {
        match self.evidence.trials.oracle {
            Oracle::Tests => Some(trial),
            Oracle::Groups => self.evidence.spectrum.groups[trial as usize].members().next(),
        }
    }

    fn read_test(&self, id: TestId) -> Readings {
        let Evidence { spectrum, trials, counts } = self.evidence;
        let (program, test) = (&*spectrum.program, &spectrum.tests[id as usize]);
        let mut readings = Readings::default();
        let Some(row) = trials.slice_of(test) else { return readings };
        let own = row - &program.test_code - &program.third_party;
        let values =
            |column: &Column| (0..).zip(column.values(counts.ef.len())).filter(|it| it.1 > 0).collect();
        let mut is_saved = false;
        readings.saved(|name, to| {
            if let Some(column) = test.columns.get(name) {
                (*to, is_saved) = (values(column), true);
            }
        });
        if !is_saved {
            let definitions = self.definitions.get_or_init(|| reach::Definitions::new(program));

            for (id, (odds, why)) in definitions.unseen(&own, counts) {
                let power = (libm::log2(odds) - LEAST_POWER).round() as u8;
                readings.unseen[why as usize].extend((power > 0).then_some((id, power)));
            }
        }
        // A member's name and trace could give away its outcome, which ranking by groups must not see.
        if trials.oracle == Oracle::Groups {
            return Readings { seen: Default::default(), ..readings };
        }
        let texts = vocabulary::test_text(program, test, row);
        if !is_saved && texts.iter().any(|text| names::telling_words(text).next().is_some()) {
            let vocabulary = self.vocabulary.get_or_init(|| vocabulary::Vocabulary::new(program));
            [readings.seen[Reading::CodeWords as usize], readings.seen[Reading::NameWords as usize]] =
                vocabulary.shared(program, &texts, &own).map(steps);
        }
        self.read_result(test, &own, &mut readings.seen);
        readings
    }

    fn read_result(&self, test: &Test, own: &crate::spectrum::Row, seen: &mut [Values; READINGS]) {
        let program = &*self.evidence.spectrum.program;
        seen[Reading::Owner as usize] = steps(names::owners(program, &test.name, own));
        if !test.failure_text().is_empty() {
            let frames = self.files.get_or_init(|| FileIndex::new(program)).frames(test, test.failure_text());
            [seen[Reading::Thrown as usize], seen[Reading::InTrace as usize]] =
                trace::read(program, &frames, own).map(steps);
        }
    }
}

/// Gives `to`, a copy of the evidence's spectrum that lacks some source, what the model read in that source.
pub(crate) fn keep_readings(evidence: Evidence, to: &mut Spectrum) {
    let program = &evidence.spectrum.program;

    code::save(program, &mut Arc::make_mut(&mut to.program).columns);
    // Readings that depend on the oracle are dropped when they are read, so all are saved.
    let tests = crate::spectrum::Trials::of_tests(evidence.spectrum);
    let by_tests = Evidence { trials: &tests, ..evidence };
    let (reader, chosen) = (Reader::new(by_tests), Reader::new(evidence));
    let failing = |evidence: Evidence| evidence.sample(Outcome::Failed, super::causes::SAMPLE);
    let members = failing(evidence).into_iter().filter_map(|trial| chosen.test_of(trial));
    for id in std::collections::BTreeSet::from_iter(members.chain(failing(by_tests))) {
        let columns = &mut to.tests[id as usize].columns;
        reader.read_test(id).saved(|name, values| {
            if !values.is_empty() {
                columns.add(name, values.iter().copied().collect::<Column>());
            }
        });
    }
}
