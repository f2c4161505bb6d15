//! Ties the parts together: paths to files, coverage to tests, tests to outcomes.
//!
//! Nothing here goes by position or by a guess, and the order in which files came does not matter.

mod anonymous;
mod braces;
mod changes;
mod checks;
mod companions;
mod entry;
mod failures;
mod families;
mod files;
mod fixtures;
mod functions;
mod groups;
mod hidden;
mod lookup;
mod matrices;
mod names;
mod ownership;
mod packages;
mod pieces;
mod pointers;
mod program;

mod roster;
mod scripts;
mod slots;
mod sources;
mod stale;
mod unlisted;

use std::borrow::Cow;
use std::sync::Arc;

use self::files::JoinedFile;
use self::names::Names;
use self::ownership::Ownership;
use self::pieces::{Fate, Pieces};
use self::roster::Roster;
use self::roster::unknown_test;
use super::catalog::Catalog;
use super::{ImportSummary, Inputs, Repairs};
use crate::Diagnostic;
use crate::spectrum::{Outcome, Rerun, Row, Spectrum, Test, TestId};
use crate::syntax::{Language, Outline};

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
    /// The files that the pieces name, each with its source.
    fn place(&self, pieces: &mut Pieces) -> (Cow<'_, Catalog>, Vec<JoinedFile>) {
        let mut catalog = Cow::Borrowed(&self.catalog);
        let found = packages::settle(pieces, &mut catalog);
        let named = pieces.used().fold(Row::new(), |all, piece| all | &piece.part.files);
        let mut files = files::unify(&catalog, &named, &sources::best_fits(&catalog, pieces, &found));
        sources::attach(&mut files, &catalog, pieces, &found);
        for file in &mut files {
            let outline = file.source.as_deref().map(|source| Outline::new(source, Language::of(&file.path)));
            file.outline = Arc::new(outline.unwrap_or_default());
        }
        scripts::resolve(pieces, &mut catalog, &files);
        stale::check(&mut files, &catalog, pieces);
        (catalog, files)
    }

    /// The program, what ran in it by any of the inputs, and the diagnostics.
    #[cfg(feature = "cli")]
    pub(super) fn join_as_one_test(
        &self,
    ) -> (crate::spectrum::Program, Row, crate::spectrum::Columns, Vec<Diagnostic>) {
        let mut pieces = Pieces::select(self, &Repairs::default());
        let (catalog, files) = self.place(&mut pieces);
        let ownership = Ownership::new(self, &pieces);
        let (program, renumbering) =
            program::build(&catalog, &files, &mut pieces, &Row::new(), &ownership, &[]);
        let mut all = entry::Entry::default();
        for part in pieces.used().map(|piece| &piece.part) {
            part.anonymous.iter().for_each(|run| all.cover(&run.covered, run.columns.clone()));
            part.records.iter().for_each(|record| all.absorb(entry::Entry::of(record)));
        }
        let Test { coverage, mut columns, .. } = all.facts;
        columns.rows_mut().for_each(|row| *row = renumbering.row(row));
        let diagnostics = pieces.refusals().chain(&pieces.diagnostics).cloned().collect();
        (program, renumbering.set(&coverage.unwrap_or_default()), columns, diagnostics)
    }

    /// The pieces but for those at the positions in `foreign`, with their files and their tests.
    fn tie(
        &self,
        repairs: &Repairs,
        foreign: &[usize],
    ) -> (Pieces<'_>, Cow<'_, Catalog>, Vec<JoinedFile>, Roster) {
        let mut pieces = Pieces::select(self, repairs);
        for &at in foreign {
            pieces.list[at].fate =
                Fate::Skipped("a table that names none of these tests; give it by itself to use it");
        }
        matrices::assemble(&mut pieces);

        let (catalog, files) = self.place(&mut pieces);

        let mut roster = Roster::from_records(&mut pieces);
        anonymous::tie(&mut roster, &mut pieces, &catalog, &repairs.links);
        families::settle(&mut roster);
        (pieces, catalog, files, roster)
    }

    pub(crate) fn join(&self, repairs: &Repairs) -> Joined {
        let mut tied = self.tie(repairs, &[]);
        let (pieces, .., roster) = &tied;
        let entry = |test: TestId| &roster.entries[test as usize];
        let foreign = pieces.foreign_tables(|record| {
            roster.exact(&record.name).is_some_and(|test| entry(test).facts.coverage.is_some())
        });
        if !foreign.is_empty() {
            tied = self.tie(repairs, &foreign);
        }
        let (mut pieces, mut catalog, mut files, mut roster) = tied;

        let unlisted = unlisted::add(&mut files, &mut catalog, &pieces, &roster);
        let ownership = Ownership::new(self, &pieces);
        let (mut program, renumbering) =
            program::build(&catalog, &files, &mut pieces, &unlisted, &ownership, &repairs.left_out_paths);
        let saved = pieces.used().filter(|piece| piece.part.saved.is_some());
        let settled = saved.fold(Row::new(), |all, piece| all | renumbering.set(&piece.part.listed));
        hidden::mark(&mut program, &roster, &settled);
        let ambiguous = std::mem::take(&mut roster.ambiguous);
        let (mut tests, names) =
            roster.finish(&renumbering, pieces.used().any(|piece| piece.part.covers_all_tests));
        fixtures::share(&mut tests, &program);
        let groups = groups::merge(&mut pieces, &names, &tests);
        if pieces.used().any(|piece| piece.part.saved.is_none() && piece.is_data()) {
            braces::correct(&mut tests, &program);
            failures::correct(
                &mut tests,
                &program,
                &groups.iter().flat_map(|group| group.members()).collect(),
            );
        }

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

        settle_doubtful(&mut tests, &replaced);

        let faults = pieces.used().flat_map(|piece| &piece.part.faults).map(|fault| renumbering.list(fault));
        let mut faults: Vec<_> = faults.filter(|fault| !fault.is_empty()).collect();
        faults.sort();
        faults.dedup();
        let shards = checks::shards(&mut pieces);
        let spectrum = Spectrum { program: Arc::new(program), tests, groups, faults, shards };

        let obstacle = checks::obstacle(&spectrum, &pieces, &renumbering);
        let mut summary = ImportSummary { ambiguous, ..ImportSummary::default() };
        if obstacle.is_none() {
            checks::gaps(&spectrum, &names.repeated, &mut summary, &mut pieces.diagnostics);
        }
        let diagnostics;
        (summary.inputs, diagnostics) = pieces.finish(obstacle.is_none());
        Joined { spectrum, summary, diagnostics, obstacle, names, replaced }
    }
}

/// A test that did not finish may only be slow, and a flaky one unlucky, so neither may pull the ranking of real
/// failures.
fn settle_doubtful(tests: &mut [Test], repaired: &[(TestId, Outcome)]) {
    let is_open = |id: &TestId| repaired.iter().all(|(other, _)| other != id);
    let flaky = (0..).zip(&mut *tests).filter(|(id, test)| test.rerun == Some(Rerun::Flaky) && is_open(id));
    flaky.for_each(|(_, test)| test.outcome = Outcome::Unknown);
    let has_failure = tests.iter().any(|test| test.outcome == Outcome::Failed && !test.unfinished);
    let open = (0..).zip(tests).filter(|(id, test)| test.unfinished && is_open(id));
    open.for_each(|(_, test)| test.outcome = if has_failure { Outcome::Unknown } else { Outcome::Failed });
}
