//! Ties coverage files that do not say whose they are to tests.

use super::entry::Entry;
use super::lookup::Lookup;
use super::pieces::{Fate, Piece, Pieces};
use super::pointers::Pointers;
use super::roster::Roster;
use crate::Diagnostic;
use crate::hash::{HashMap, HashSet, IndexMap};
use crate::import::catalog::Catalog;
use crate::import::formats::not_per_test;
use crate::import::recipes::Recipe;
use crate::import::repairs::unknown_test;
use crate::import::test_name::{Spelling, TestName};
use crate::import::{Link, paths};
use crate::spectrum::{Outcome, TestId};
use crate::words::quote;

/// Names that tools give their reports, which say nothing of the test.
const STOCK_NAMES: &[&str] = &[
    "coverage",
    "coverage-final",
    "cobertura",
    "cobertura-coverage",
    "coverage.cobertura",
    "lcov",
    "jacoco",
    "jacocoTestReport",
    "cover",
    "junit",
    "results",
    "report",
];

/// The files and folders that stand for a test.
struct Slots<'a> {
    /// How many folders hold a file of each name.
    folders_with: HashMap<&'a str, HashSet<&'a str>>,
}

impl<'a> Slots<'a> {
    /// A report's own path without its extension, or its folder if its name cannot be the test's.
    fn of(&self, piece: &Piece<'a>) -> &'a str {
        let (stem, folder) = (paths::stem(piece.path), paths::parent(piece.path));
        let shares_folder = piece.part.anonymous.as_ref().is_some_and(|run| run.shares_folder);
        let is_common =
            self.folders_with.get(paths::base_name(piece.path)).is_some_and(|folders| folders.len() > 1);
        let is_stock = STOCK_NAMES.contains(&stem) || stem.starts_with("TEST-");
        if shares_folder || is_common || is_stock { folder } else { paths::without_extension(piece.path) }
    }

    /// What may name the test, likeliest first: the slot, then the file and the folders just above it.
    fn names(&self, piece: &Piece<'a>) -> impl Iterator<Item = &'a str> {
        let stem = paths::stem(piece.path);
        let folders = paths::ancestors(paths::parent(piece.path)).take(2).map(paths::base_name);
        [paths::base_name(self.of(piece)), stem, stem.split('.').next().unwrap_or(stem)]
            .into_iter()
            .chain(folders)
    }
}

/// What a results file says of the coverage that goes by its name.
struct Companion<'a> {
    path: &'a str,
    slot: &'a str,
    /// The one test that ran; `None` if every test was skipped.
    test: Option<TestId>,
}

enum Tie {
    Test(TestId),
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
    companions: HashMap<&'a str, Vec<Companion<'a>>>,
}

impl<'a, 'r> Clues<'a, 'r> {
    fn new(roster: &'r Roster, pieces: &Pieces<'a>, slots: &'r Slots<'a>) -> Self {
        let mut companions: HashMap<_, Vec<_>> = HashMap::default();
        for piece in pieces.used().filter(|piece| !piece.part.records.is_empty()) {
            let mut ran = piece.part.records.iter().filter(|record| record.outcome != Outcome::Skipped);
            let first = ran.next();
            let is_one_test = ran.all(|record| Some(&record.name) == first.map(|first| &first.name));
            if is_one_test && first.is_none_or(|record| record.covered.is_none()) {
                let (slot, test) = (slots.of(piece), first.and_then(|record| roster.exact(&record.name)));
                let name = paths::base_name(slot);
                for name in HashSet::from_iter([name, name.split('.').next().unwrap_or(name)]) {
                    companions.entry(name).or_default().push(Companion { path: piece.path, slot, test });
                }
            }
        }
        Self { roster, lookup: roster.lookup(), slots, pointers: Pointers::new(pieces, roster), companions }
    }

    fn by_companion(&self, piece: &Piece<'a>) -> Tie {
        let (slot, mut names) = (self.slots.of(piece), self.slots.names(piece).take(3));
        let Some(companions) = names.find_map(|name| self.companions.get(name)) else { return Tie::None };
        let nearness =
            |other: &Companion| (other.slot == slot, paths::common_start(other.path, piece.path).len());
        let best = companions.iter().map(nearness).max();
        let mut tests =
            companions.iter().filter(|other| Some(nearness(other)) == best).map(|other| other.test);
        match tests.next() {
            Some(first) if tests.all(|test| test == first) => first.map_or(Tie::NothingRan, Tie::Test),
            _ => Tie::Several,
        }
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
        let by_companion = std::iter::once_with(|| self.by_companion(piece));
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
    let mut slots = Slots { folders_with: HashMap::default() };
    for piece in pieces.used().filter(|piece| piece.is_data()) {
        slots.folders_with.entry(paths::base_name(piece.path)).or_default().insert(paths::parent(piece.path));
    }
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
    for (at, tie, label) in ties {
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
            Tie::None | Tie::Several => *untied.entry(slot).or_insert_with(|| {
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
        piece.part.anonymous.iter().for_each(|run| entry.cover(&run.covered));
        piece.fate = Fate::Used(entry.names.first().map(|name| format!("coverage of {}", name.shown)));
    }
}
