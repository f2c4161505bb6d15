//! Ties the parts together: paths to files, coverage to tests, tests to outcomes.
//!
//! Nothing here goes by position or by a guess, and the order in which files came does not matter.

mod anonymous;
mod checks;
mod companions;
mod entry;
mod files;
mod functions;
mod groups;
mod hidden;
mod lookup;
mod matrices;
mod names;
mod pieces;
mod pointers;
mod program;
mod renumbering;
mod roster;
mod scripts;
mod slots;
mod sources;

use std::borrow::Cow;
use std::sync::Arc;

pub(super) use hidden::is_named_as_test;
pub(super) use renumbering::Renumbering;

use self::names::Names;
use self::pieces::Pieces;
use self::roster::Roster;
use super::repairs::unknown_test;
use super::{ImportSummary, Inputs, Repairs};
use crate::Diagnostic;
use crate::spectrum::{Outcome, Row, Spectrum, TestId};

/// All the inputs as one spectrum, with the account of how they got there.
pub(crate) struct Joined {
    pub spectrum: Spectrum,
    pub summary: ImportSummary,
    pub diagnostics: Vec<Diagnostic>,
    /// Why the inputs must not be ranked.
    pub obstacle: Option<Diagnostic>,
    names: Names,
    /// The outcomes that repairs replaced, in order.
    replaced: Vec<(TestId, Outcome)>,
}

impl Joined {
    /// Each test's outcome as the inputs gave it.
    pub(crate) fn unrepaired_outcomes(&self) -> Vec<Outcome> {
        let mut outcomes: Vec<Outcome> = self.spectrum.tests.iter().map(|test| test.outcome).collect();
        self.replaced.iter().rev().for_each(|&(test, outcome)| outcomes[test as usize] = outcome);
        outcomes
    }

    pub(crate) fn find_test(&self, name: &str) -> Option<TestId> {
        self.names.find(name)
    }
}

impl Inputs {
    pub(crate) fn join(&self, repairs: &Repairs) -> Joined {
        let mut pieces = Pieces::select(self, repairs);
        matrices::assemble(&mut pieces);

        let mut catalog = Cow::Borrowed(&self.catalog);
        let mut files = files::unify(&catalog);
        sources::attach(&mut files, &catalog, &pieces);
        scripts::resolve(&mut pieces, &mut catalog, &files);

        let mut roster = Roster::from_records(&mut pieces);
        anonymous::tie(&mut roster, &mut pieces, &catalog, &repairs.links);

        let (mut program, renumbering) =
            program::build(&catalog, &files, &mut pieces, &repairs.left_out_paths);
        let saved = pieces.used().filter(|piece| piece.part.saved.is_some());
        let settled = saved.fold(Row::new(), |all, piece| all | renumbering.set(&piece.part.listed));
        hidden::mark(&mut program, &roster, &settled);
        let ambiguous = std::mem::take(&mut roster.ambiguous);
        let (mut tests, names) =
            roster.finish(&renumbering, pieces.used().any(|piece| piece.part.covers_all_tests));
        let groups = groups::merge(&mut pieces, &names, &tests);

        let mut replaced = Vec::new();
        let outcomes = repairs.outcomes.iter().map(|set| (&set.test, set.outcome));
        for (name, outcome) in
            outcomes.chain(repairs.left_out_tests.iter().map(|name| (name, Outcome::Skipped)))
        {
            match names.find(name) {
                Some(test) => {
                    replaced.push((test, std::mem::replace(&mut tests[test as usize].outcome, outcome)))
                }
                None => pieces.diagnostics.push(unknown_test(name)),
            }
        }

        let faults = pieces.used().flat_map(|piece| &piece.part.faults).map(|fault| renumbering.list(fault));
        let mut faults: Vec<_> = faults.filter(|fault| !fault.is_empty()).collect();
        faults.sort();
        faults.dedup();
        let shards = checks::shards(&mut pieces);
        let spectrum = Spectrum { program: Arc::new(program), tests, groups, faults, shards };

        let obstacle = checks::obstacle(&spectrum, &pieces);
        let mut summary = ImportSummary { ambiguous, ..ImportSummary::default() };
        if obstacle.is_none() {
            checks::gaps(&spectrum, &mut summary, &mut pieces.diagnostics);
        }
        let diagnostics;
        (summary.inputs, diagnostics) = pieces.finish(obstacle.is_none());
        Joined { spectrum, summary, diagnostics, obstacle, names, replaced }
    }
}
