//! The tests, gathered from all that the inputs say about each.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::Entry;
use super::lookup::Lookup;
use super::names::Names;
use super::pieces::{Fate, Pieces, describe};
use crate::Diagnostic;
use crate::hash::{HashMap, HashSet, IndexMap};
use crate::import::test_name::{Spelling, TestName};
use crate::spectrum::Renumbering;
use crate::spectrum::{Outcome, Test, TestId};
use crate::words::quote;
use crate::words::some_of;

#[derive(Default)]
pub(super) struct Roster {
    pub entries: Vec<Entry>,
    /// Made when first needed, which with a single format is never.
    by_key: OnceCell<HashMap<Arc<str>, TestId>>,
    /// Names and files that fit several tests.
    pub ambiguous: Vec<String>,
}

/// Tests by their names' keys.
type Entries = IndexMap<Arc<str>, Entry>;

fn gather(all: &mut Entries, entry: Entry, absorb: fn(&mut Entry, Entry)) {
    match all.entry(entry.names[0].key.clone()) {
        indexmap::map::Entry::Occupied(known) => absorb(known.into_mut(), entry),
        indexmap::map::Entry::Vacant(place) => _ = place.insert(entry),
    }
}

impl Roster {
    /// Gathers the named tests, a format at a time: within a format, only equal names are one test.
    pub(super) fn from_records(pieces: &mut Pieces) -> Self {
        let mut by_format: BTreeMap<(bool, usize), Entries> = BTreeMap::new();
        for at in pieces.positions(|part| !part.records.is_empty()) {
            let piece = &mut pieces.list[at];

            let mut own = Entries::with_capacity_and_hasher(piece.part.records.len(), Default::default());
            piece.part.records.iter().for_each(|record| gather(&mut own, Entry::of(record), Entry::absorb));
            piece.fate = Fate::Used(Some(describe(&piece.part, own.len())));
            // Labels on coverage are matched to results, so they come after them all.
            let is_label =
                |entry: &Entry| entry.facts.outcome == Outcome::Unknown && entry.facts.coverage.is_some();
            match by_format.entry((own.values().all(is_label), piece.format.position())).or_default() {
                none if none.is_empty() => *none = own,
                all => own.into_values().for_each(|entry| gather(all, entry, Entry::absorb_view)),
            }
        }
        let mut formats = by_format.into_values();
        let mut roster =
            Self { entries: formats.next().unwrap_or_default().into_values().collect(), ..Self::default() };
        formats.for_each(|entries| roster.take_in(entries));

        let disputed: Vec<&str> =
            roster.live().filter(|(_, e)| e.disputed).map(|(_, e)| &*e.name().shown).collect();
        if !disputed.is_empty() {
            pieces.diagnostics.push(Diagnostic::warning(
                "conflicting-outcomes",
                format!("The results disagree on {}: passed in one file and failed in another.", some_of(&disputed)),
                "That counts as failed. If a report is stale, leave it out; if a test is flaky, leave that out.",
            ));
        }
        roster
    }

    pub(super) fn live(&self) -> impl Iterator<Item = (TestId, &Entry)> {
        (0..).zip(&self.entries).filter(|(_, entry)| !entry.names.is_empty())
    }

    pub(super) fn lookup(&self) -> Lookup {
        Lookup::new(self.live().flat_map(|(test, entry)| entry.names.iter().map(move |name| (test, name))))
    }

    fn by_key(&self) -> &HashMap<Arc<str>, TestId> {
        let keys = self
            .live()
            .flat_map(|(test, entry)| entry.names.iter().map(move |name| (name.key.clone(), test)));
        self.by_key.get_or_init(|| keys.collect())
    }

    fn file_under(&mut self, keys: impl IntoIterator<Item = (Arc<str>, TestId)>) {
        if let Some(by_key) = self.by_key.get_mut() {
            by_key.extend(keys);
        }
    }

    pub(super) fn exact(&self, name: &TestName) -> Option<TestId> {
        self.by_key().get(&name.key).copied()
    }

    pub(super) fn add(&mut self, entry: Entry) -> TestId {
        self.entries.push(Entry::default());
        self.attach(self.entries.len() as TestId - 1, entry);
        self.entries.len() as TestId - 1
    }

    fn attach(&mut self, test: TestId, entry: Entry) {
        self.file_under(entry.names.iter().map(|name| (name.key.clone(), test)));
        self.entries[test as usize].absorb_view(entry);
    }

    /// Makes two tests one.
    pub(super) fn merge(&mut self, from: TestId, into: TestId) {
        if from != into {
            let entry = std::mem::take(&mut self.entries[from as usize]);
            self.file_under(entry.names.iter().map(|name| (name.key.clone(), into)));
            self.entries[into as usize].absorb(entry);
        }
    }

    /// Matches one format's tests to those so far: by equal names, then by ever looser forms. Each test
    /// takes at most one of them, and only if neither side has another candidate.
    fn take_in(&mut self, entries: Entries) {
        self.collapse_parameter_cases(&entries);
        let mut claimed = HashSet::default();
        let mut pending = Vec::new();
        for (key, entry) in entries {
            match self.by_key().get(&key).filter(|_| entry.names[0].spelling != Spelling::Mangled) {
                Some(&test) => {
                    claimed.insert(test);
                    self.attach(test, entry);
                }
                None => pending.push(entry),
            }
        }
        if pending.is_empty() {
            return;
        }
        let (lookup, mut contested) = (self.lookup(), Vec::new());
        for form in [Lookup::whole, Lookup::partial] {
            let candidates = |entry: &Entry| {
                let name = &entry.names[0];
                let all = if name.spelling == Spelling::Mangled {
                    lookup.mangled(name.name())
                } else {
                    form(&lookup, name)
                };
                all.iter().copied().filter(|test| !claimed.contains(test)).take(2).collect::<Vec<_>>()
            };
            let found: Vec<_> = pending.drain(..).map(|entry| (candidates(&entry), entry)).collect();
            let mut suitors: HashMap<TestId, usize> = HashMap::default();
            found
                .iter()
                .flat_map(|(tests, _)| tests)
                .for_each(|&test| *suitors.entry(test).or_default() += 1);
            for (tests, entry) in found {
                match tests[..] {
                    [] => pending.push(entry),
                    [test] if suitors[&test] == 1 => {
                        claimed.insert(test);
                        self.attach(test, entry);
                    }
                    _ => contested.push(entry),
                }
            }
        }
        for entry in contested {
            self.ambiguous.push(entry.names[0].shown.to_string());
            // A result that fits several tests would count twice, but coverage can wait to be tied by hand.
            pending.extend(entry.facts.coverage.is_some().then_some(entry));
        }
        for entry in pending {
            let displaced = self.exact(&entry.names[0]).map(|test| (entry.names[0].key.clone(), test));
            self.add(entry);
            self.file_under(displaced);
        }
    }

    /// Coverage of a whole test function makes its parameter cases one test, which fails if any does.
    fn collapse_parameter_cases(&mut self, incoming: &Entries) {
        let functions =
            incoming.values().map(|entry| &entry.names[0]).filter(|name| name.spelling == Spelling::Function);
        let functions: HashSet<&str> = functions.filter_map(|name| name.name().rsplit('.').next()).collect();
        if functions.is_empty() {
            return;
        }
        for test in 0..self.entries.len() as TestId {
            let Some(case) = self.entries[test as usize].names.first() else { continue };
            let function = case.without_parameters();
            if function != *case && functions.contains(function.name()) {
                let first = self.exact(&function).unwrap_or(test);
                if first == test {
                    self.file_under([(function.key.clone(), test)]);
                    self.entries[test as usize].names.insert(0, function);
                }
                self.merge(test, first);
            }
        }
    }

    /// The tests in the program's numbering. `covers_all` says that a test with no coverage ran nothing.
    pub(super) fn finish(self, renumbering: &Renumbering, covers_all: bool) -> (Vec<Test>, Names) {
        // Coverage that no result claims may well be theirs, under other names.
        let is_unclaimed =
            |entry: &Entry| entry.facts.outcome == Outcome::Unknown && entry.facts.coverage.is_some();
        let covers_all = covers_all && !self.live().any(|(_, entry)| is_unclaimed(entry));
        let mut names = Names::default();
        names.by_name.reserve(self.entries.len());
        let live = || self.live().map(|(_, entry)| entry.name());
        let mut lookalikes = HashSet::default();
        for (test, name) in (0..).zip(live()) {
            lookalikes.extend(names.by_name.insert(name.shown.clone(), test).map(|_| name.shown.clone()));
        }
        names.by_name.retain(|name, _| lookalikes.is_empty() || !lookalikes.contains(name));
        let mut tests = Vec::with_capacity(self.entries.len());
        for entry in self.entries.into_iter().filter(|entry| !entry.names.is_empty()) {
            let mut name = entry.name().shown.clone();
            if !lookalikes.is_empty() && lookalikes.contains(&name) {
                name = names.add_unique(&entry.name().qualified(), tests.len() as TestId);
            }
            let mut test = Test { name, ..entry.facts };
            test.coverage
                .iter_mut()
                .chain(test.columns.rows_mut())
                .for_each(|row| *row = renumbering.row(row));
            if covers_all && test.outcome.is_decided() && entry.namesake.is_none() {
                test.coverage.get_or_insert_default();
            }
            tests.push(test);
            names.repeated.extend(entry.namesake.map(|_| names.aliases.len() as TestId));
            names.aliases.push(entry.names);
        }
        (tests, names)
    }
}

pub(super) fn unknown_test(name: &str) -> Diagnostic {
    Diagnostic::warning(
        "unknown-test",
        format!("{} is no test here, or fits several, so what was said of it has no effect.", quote(name)),
        "Give the test's whole name.",
    )
}
