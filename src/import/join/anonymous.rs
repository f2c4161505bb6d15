//! Ties coverage files that do not say whose they are to tests.

use super::companions::Companions;
use super::entry::Entry;
use super::lookup::Lookup;
use super::pieces::{Fate, Piece, Pieces};
use super::pointers::Pointers;
use super::roster::Roster;
use super::roster::unknown_test;
use super::slots::Slots;
use crate::Diagnostic;
use crate::hash::{HashMap, HashSet, IndexMap};
use crate::import::Link;
use crate::import::catalog::Catalog;
use crate::import::formats::not_per_test;
use crate::import::recipes::Recipe;
use crate::import::test_name::{Spelling, TestName};
use crate::paths;
use crate::spectrum::Outcome;
use crate::spectrum::TestId;
use crate::words::quote;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tie {
    Test(TestId),
    /// The cases of one test, which the piece at this position lists.
    Together(usize),
    NothingRan,
    Several,
    None,
}

impl From<&[TestId]> for Tie {
    fn from(tests: &[TestId]) -> Self {
        match tests {
            [] => Self::None,
            [test] => Self::Test(*test),
            _ => Self::Several,
        }
    }
}

struct Clues<'a, 'r> {
    roster: &'r Roster,
    lookup: Lookup,
    slots: &'r Slots<'a>,
    pointers: Pointers<'a>,
    companions: Companions<'a>,
}

impl<'a, 'r> Clues<'a, 'r> {
    fn new(roster: &'r Roster, pieces: &Pieces<'a>, slots: &'r Slots<'a>) -> Self {
        let (pointers, companions) = (Pointers::new(pieces, roster), Companions::new(pieces, roster, slots));
        Self { roster, lookup: roster.lookup(), slots, pointers, companions }
    }

    fn by_name(&self, name: &TestName) -> Tie {
        if name.spelling == Spelling::Mangled {
            return self.lookup.mangled(name.name()).into();
        }
        match (self.roster.exact(name), self.lookup.closest(name)) {
            (Some(test), _) => Tie::Test(test),
            (None, []) => self.lookup.mangled(&name.shown).into(),
            (None, tests) => tests.into(),
        }
    }

    /// The first clue that points anywhere decides.
    fn tie(&self, piece: &Piece<'a>, label: Option<&TestName>) -> Tie {
        let by_pointer = std::iter::once_with(|| self.pointers.tests_for(piece.path)[..].into());
        let by_companion = std::iter::once_with(|| self.companions.tie(piece, self.slots));
        let by_label = label.into_iter().map(|label| self.by_name(label));
        let names = self.slots.names(piece).filter(|name| !name.is_empty());
        let by_name = names.map(|name| self.by_name(&TestName::new(&paths::percent_decode(name))));
        let mut ties = by_pointer.chain(by_companion).chain(by_label).chain(by_name);
        ties.find(|tie| !matches!(tie, Tie::None)).unwrap_or(Tie::None)
    }
}

pub(super) fn tie(roster: &mut Roster, pieces: &mut Pieces, catalog: &Catalog, links: &[Link]) {
    let runs = pieces.positions(|part| part.anonymous.is_some());
    if runs.is_empty() && links.is_empty() {
        return;
    }
    let slots = Slots::new(pieces);
    let clues = Clues::new(roster, pieces, &slots);
    let find = |name: &str| match clues.by_name(&TestName::new(name)) {
        Tie::Test(test) => Some(test),
        _ => None,
    };
    let mut targets = Vec::new();
    for link in links {
        match find(&link.test) {
            Some(test) => targets.push((paths::normalize(&link.coverage), test, &link.coverage, false)),
            None => pieces.diagnostics.push(unknown_test(&link.test)),
        }
    }
    // A label that every file carries is the suite's.
    let label = |at: usize| pieces.list[at].part.anonymous.as_ref().and_then(|run| run.label.as_ref());
    let labelled = || runs.iter().filter_map(|&at| Some((label(at)?, slots.of(&pieces.list[at]))));
    let labels_differ = labelled().next().is_some_and(|(first, slot)| {
        labelled().any(|(other, _)| other != first) || labelled().all(|(_, other)| other == slot)
    });
    let mut ties = Vec::new();
    for &at in &runs {
        let piece = &pieces.list[at];
        let places = || paths::ancestors(piece.path).chain([paths::without_extension(piece.path)]);
        let label = label(at).filter(|_| labels_differ);
        let named = |path: &str, written: &str| {
            places().any(|place| {
                paths::ends_with(place, path) || paths::percent_decode(paths::base_name(place)) == written
            }) || label.is_some_and(|label| *label.shown == *written)
        };
        let tie = match targets.iter_mut().rfind(|(path, _, written, _)| named(path, written)) {
            Some((_, test, _, used)) => {
                *used = true;
                Tie::Test(*test)
            }
            None => clues.tie(piece, label),
        };
        ties.push((at, tie, label.cloned()));
    }
    let by_label = targets
        .iter()
        .filter(|(.., used)| !used)
        .map(|&(_, test, written, _)| (find(written), test, written));
    for (from, into, written) in by_label.collect::<Vec<_>>() {
        match from {
            Some(from) => roster.merge(from, into),
            None => pieces.diagnostics.push(Diagnostic::warning(
                "unknown-coverage",
                format!("No coverage goes by the name {}, so it is tied to no test.", quote(written)),
                "Name a coverage file, its folder, or a test as the coverage spells it.",
            )),
        }
        roster.ambiguous.retain(|name| name != written);
    }
    apply(ties, roster, pieces, &slots, catalog);
}

fn apply<'a>(
    ties: Vec<(usize, Tie, Option<TestName>)>,
    roster: &mut Roster,
    pieces: &mut Pieces<'a>,
    slots: &Slots<'a>,
    catalog: &Catalog,
) {
    // Coverage is per test if it has siblings: other slots of its format, in the same folder.
    let mut families: HashMap<(&str, &str), HashSet<&str>> = HashMap::default();
    let mut namesakes: HashMap<&str, HashSet<&str>> = HashMap::default();
    for piece in ties.iter().map(|(at, ..)| &pieces.list[*at]) {
        let slot = slots.of(piece);
        families.entry((piece.format.name, paths::parent(slot))).or_default().insert(slot);
        namesakes.entry(paths::base_name(slot)).or_default().insert(slot);
    }
    let mut untied: IndexMap<&str, TestId> = IndexMap::default();
    // Cases that have coverage of their own stay apart.
    let tied_alone: HashSet<TestId> = ties
        .iter()
        .filter_map(|(_, tie, _)| if let Tie::Test(test) = tie { Some(*test) } else { None })
        .collect();
    for (at, tie, label) in ties {
        let tie = match tie {
            Tie::Together(results)
                if pieces.list[results]
                    .part
                    .records
                    .iter()
                    .filter_map(|it| roster.exact(&it.name))
                    .any(|it| tied_alone.contains(&it)) =>
            {
                Tie::None
            }
            Tie::Together(results) => as_one_test(&pieces.list[results], slots, roster),
            tie => tie,
        };
        let piece = &mut pieces.list[at];
        let slot = slots.of(piece);
        let has_siblings = families[&(piece.format.name, paths::parent(slot))].len() > 1;
        let test = match tie {
            Tie::Test(test) => test,
            Tie::NothingRan => {
                piece.fate = Fate::Skipped("a run in which every test was skipped");
                continue;
            }
            Tie::None if !has_siblings => {
                let first =
                    piece.part.listed.min().map_or("", |id| catalog.path(catalog.elements[id as usize].file));
                let problem = "this is the coverage of one whole run, and nothing ties it to a single test";
                piece.refuse(not_per_test(problem, Recipe::for_source(first)));
                continue;
            }
            // It becomes a test with no outcome, which a person can then tie or judge.
            Tie::None | Tie::Several | Tie::Together(_) => *untied.entry(slot).or_insert_with(|| {
                let is_distinct = namesakes[paths::base_name(slot)].len() == 1 && !slot.is_empty();
                let text = if is_distinct {
                    paths::percent_decode(paths::base_name(slot))
                } else {
                    piece.path.to_owned()
                };
                let name = label
                    .filter(|label| label.spelling == Spelling::Mangled && roster.exact(label).is_none());
                let mut entry = Entry::default();
                entry.names.push(name.unwrap_or_else(|| TestName::in_file("", &text)));
                roster
                    .ambiguous
                    .extend(matches!(tie, Tie::Several).then(|| entry.names[0].shown.to_string()));
                roster.add(entry)
            }),
        };
        let entry = &mut roster.entries[test as usize];
        piece.part.anonymous.iter().for_each(|run| entry.cover(&run.covered, run.columns.clone()));
        piece.fate = Fate::Used(entry.names.first().map(|name| format!("coverage of {}", name.shown)));
    }
}

/// Makes the tests that a results file lists one, which fails if any of them does.
fn as_one_test<'a>(results: &Piece<'a>, slots: &Slots<'a>, roster: &mut Roster) -> Tie {
    let ran = results.part.records.iter().filter(|record| record.outcome != Outcome::Skipped);
    let tests: Vec<TestId> = ran.clone().filter_map(|record| roster.exact(&record.name)).collect();
    let Some(&first) = tests.first() else { return Tie::None };
    let parent = ran.flat_map(|record| record.name.parents()).next();
    let slot = paths::percent_decode(paths::base_name(slots.of(results)));
    let name = if slot.contains('#') { Some(TestName::new(&slot)) } else { parent };
    tests.iter().for_each(|&test| roster.merge(test, first));
    let names = &mut roster.entries[first as usize].names;
    if let Some(name) = name.filter(|name| names[0] != *name) {
        names.insert(0, name);
    }
    Tie::Test(first)
}
