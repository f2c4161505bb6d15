//! What a ranker sees: runs that passed or failed, be they tests or metamorphic groups.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{ElementId, Outcome, Row, Spectrum, Test, count_members, for_each_line};

/// What says whether a run went wrong.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Oracle {
    /// Each test's own outcome
    #[default]
    Tests,
    /// The verdicts of metamorphic groups
    Groups,
}

/// A test or a group, with the outcome that a ranker may see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trial {
    /// An index into the spectrum's tests or groups, by the oracle.
    pub id: u32,
    /// Its outcome or verdict.
    pub outcome: Outcome,
}

/// A choice of a spectrum's tests or groups. It holds no coverage, so studies can copy and change it freely.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trials {
    /// Whether the trials are tests or groups.
    pub oracle: Oracle,
    /// Use the tests' dynamic slices on this variable, where they have one, in place of their coverage.
    pub slice: Option<String>,
    /// The trials, undecided ones too.
    pub list: Vec<Trial>,
}

impl Trials {
    /// Every test whose coverage was recorded.
    pub fn of_tests(spectrum: &Spectrum) -> Self {
        let recorded = (0..).zip(&spectrum.tests).filter(|(_, test)| test.coverage.is_some());
        let list = recorded.map(|(id, test)| Trial { id, outcome: test.outcome }).collect();
        Self { oracle: Oracle::Tests, slice: None, list }
    }

    /// When tests are the trials, those that passed or failed and left no coverage. They count for no line.
    pub(crate) fn uncovered<'a>(&self, spectrum: &'a Spectrum) -> impl Iterator<Item = Trial> + use<'a> {
        let tests = if self.oracle == Oracle::Tests { &spectrum.tests[..] } else { &[] };
        let uncovered =
            (0..).zip(tests).filter(|(_, test)| test.coverage.is_none() && test.outcome.is_decided());
        uncovered.map(|(id, test)| Trial { id, outcome: test.outcome })
    }

    /// The trials that ended one way.
    pub(crate) fn with_outcome(&self, outcome: Outcome) -> impl Iterator<Item = Trial> + '_ {
        self.list.iter().copied().filter(move |trial| trial.outcome == outcome)
    }

    /// A trial's name.
    pub fn name<'a>(&self, spectrum: &'a Spectrum, id: u32) -> &'a str {
        match self.oracle {
            Oracle::Tests => &spectrum.tests[id as usize].name,
            Oracle::Groups => &spectrum.groups[id as usize].name,
        }
    }

    /// The slice that stands for a test.
    pub(crate) fn slice_of<'a>(&self, test: &'a Test) -> Option<&'a Row> {
        let dynamic = self.slice.as_ref().and_then(|variable| test.columns.slice(variable));
        dynamic.or(test.coverage.as_deref())
    }

    /// The slices of a group's members, or the one slice of a test.
    pub fn slices<'a>(&self, spectrum: &'a Spectrum, id: u32) -> impl Iterator<Item = &'a Row> {
        let (test, group) = match self.oracle {
            Oracle::Tests => (Some(id), None),
            Oracle::Groups => (None, Some(&spectrum.groups[id as usize])),
        };
        let tests = test.into_iter().chain(group.into_iter().flat_map(|group| group.members()));
        tests.filter_map(|test| self.slice_of(&spectrum.tests[test as usize]))
    }

    /// What a trial ran. A group's union is made here and never stored.
    pub fn row<'a>(&self, spectrum: &'a Spectrum, id: u32) -> Cow<'a, Row> {
        let slices = self.slices(spectrum, id).map(Cow::Borrowed);
        slices.reduce(|union, slice| Cow::Owned(&*union | &*slice)).unwrap_or_default()
    }

    /// Whether a trial ran an element.
    pub fn runs(&self, spectrum: &Spectrum, id: u32, element: ElementId) -> bool {
        self.slices(spectrum, id).any(|slice| slice.contains(element))
    }

    /// Counts the failing and passing trials that run each element.
    pub fn counts(&self, spectrum: &Spectrum) -> Counts {
        if self.oracle == Oracle::Groups {
            return super::Membership::new(spectrum, self).count();
        }
        let count = |outcome| {
            let rows: Vec<_> =
                self.with_outcome(outcome).flat_map(|trial| self.slices(spectrum, trial.id)).collect();
            (self.with_outcome(outcome).count() as u32, count_members(&rows, spectrum.program.elements.len()))
        };
        let ((failed, ef), (passed, ep)) = (count(Outcome::Failed), count(Outcome::Passed));
        Counts { failed, passed, ef, ep }
    }
}

/// How many failing and passing trials there are, and how many run each element.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// All failing trials.
    pub failed: u32,
    /// All passing trials.
    pub passed: u32,
    /// Failing trials that run each element.
    pub ef: Vec<u32>,
    /// Passing trials that run each element.
    pub ep: Vec<u32>,
}

/// The four counts of one element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Tally {
    /// Failing trials that run it.
    pub ef: u32,
    /// Passing trials that run it.
    pub ep: u32,
    /// Failing trials that do not.
    pub nf: u32,
    /// Passing trials that do not.
    pub np: u32,
}

impl Counts {
    /// No trials yet, over this many elements.
    pub fn new(elements: usize) -> Self {
        Self { failed: 0, passed: 0, ef: vec![0; elements], ep: vec![0; elements] }
    }

    /// Counts one more trial. An undecided one changes nothing.
    pub fn add(&mut self, row: &Row, outcome: Outcome) {
        let (total, each) = match outcome {
            Outcome::Failed => (&mut self.failed, self.ef.as_mut_slice()),
            Outcome::Passed => (&mut self.passed, self.ep.as_mut_slice()),
            Outcome::Skipped | Outcome::Unknown => return,
        };
        *total += 1;
        for_each_line(row, |element| each[element] += 1);
    }

    /// The four counts of an element.
    pub fn tally(&self, element: ElementId) -> Tally {
        let (ef, ep) = (self.ef[element as usize], self.ep[element as usize]);
        Tally { ef, ep, nf: self.failed - ef, np: self.passed - ep }
    }
}
