//! The tests, gathered from all that the inputs say about each.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::Renumbering;
use super::lookup::Lookup;
use super::pieces::Pieces;
use crate::Diagnostic;
use crate::hash::{HashMap, HashSet, IndexMap};
use crate::import::part::Record;
use crate::import::test_name::{Spelling, TestName};
use crate::spectrum::{Outcome, Row, Test, TestId};
use crate::words::some_of;

#[derive(Default)]
pub(super) struct Roster {
    pub entries: Vec<Entry>,
    by_key: HashMap<String, TestId>,
    /// Names and files that fit several tests.
    pub ambiguous: Vec<String>,
}

/// A test so far. With no names, it has been merged into another.
#[derive(Default)]
pub(super) struct Entry {
    pub names: Vec<TestName>,
    pub facts: Test,
    /// One file says that it passed and another that it failed.
    disputed: bool,
}

fn unite(row: &mut Arc<Row>, more: &Arc<Row>) {
    if !more.is_subset(row) {
        *Arc::make_mut(row) |= &**more;
    }
}

impl Entry {
    fn of(record: &Record) -> Self {
        let Record { outcome, covered, slices, message, trace, runtime, .. } = record;
        let (coverage, slices, message, trace) =
            (covered.clone(), slices.clone(), message.clone(), trace.clone());
        let facts = Test {
            outcome: *outcome,
            coverage,
            slices,
            message,
            trace,
            runtime: *runtime,
            ..Test::default()
        };
        Self { names: vec![record.name.clone()], facts, disputed: false }
    }

    pub(super) fn cover(&mut self, row: &Arc<Row>) {
        match &mut self.facts.coverage {
            Some(coverage) => unite(coverage, row),
            none => *none = Some(row.clone()),
        }
    }

    /// Takes in another account of the same test. A skip never overrides a real outcome.
    fn absorb(&mut self, other: Self) {
        other.facts.coverage.iter().for_each(|row| self.cover(row));
        let (facts, more) = (&mut self.facts, other.facts);
        for (variable, slice) in more.slices {
            unite(facts.slices.entry(variable).or_default(), &slice);
        }
        self.disputed |= other.disputed;
        if more.outcome > facts.outcome {
            (facts.outcome, facts.runtime) = (more.outcome, more.runtime.or(facts.runtime));
        }
        facts.message = facts.message.take().or(more.message);
        facts.trace = facts.trace.take().or(more.trace);
        facts.runtime = facts.runtime.or(more.runtime);
        for name in other.names {
            if !self.names.contains(&name) {
                self.names.push(name);
            }
        }
    }

    /// The same, where the other account is from another file.
    fn absorb_view(&mut self, other: Self) {
        let outcomes = [self.facts.outcome, other.facts.outcome];
        self.disputed |= outcomes.contains(&Outcome::Passed) && outcomes.contains(&Outcome::Failed);
        self.absorb(other);
    }

    fn absorb_retry(&mut self, retry: Self) {
        if retry.facts.outcome.is_decided() && retry.facts.outcome != self.facts.outcome {
            (self.facts.outcome, self.facts.message, self.facts.trace) = (Outcome::Unknown, None, None);
        }
        self.absorb(retry);
    }

    /// pytest's own id can be pasted into a command, so it is preferred.
    fn name(&self) -> &TestName {
        self.names.iter().find(|name| name.is_pytest_id()).unwrap_or(&self.names[0])
    }
}

fn gather(all: &mut IndexMap<String, Entry>, key: String, entry: Entry, absorb: fn(&mut Entry, Entry)) {
    match all.entry(key) {
        indexmap::map::Entry::Occupied(known) => absorb(known.into_mut(), entry),
        indexmap::map::Entry::Vacant(place) => _ = place.insert(entry),
    }
}

impl Roster {
    /// Gathers the named tests, a format at a time: within a format, only equal names are one test.
    pub(super) fn from_records(pieces: &mut Pieces) -> Self {
        let mut by_format: BTreeMap<(bool, usize), IndexMap<String, Entry>> = BTreeMap::new();
        for piece in pieces.used().filter(|piece| !piece.part.records.is_empty()) {
            let absorb = if piece.part.repeats_are_retries { Entry::absorb_retry } else { Entry::absorb };
            let mut own = IndexMap::default();
            piece
                .part
                .records
                .iter()
                .for_each(|record| gather(&mut own, record.name.key(), Entry::of(record), absorb));
            // Labels on coverage are matched to results, so they come after them all.
            let is_labels = own
                .values()
                .all(|entry| entry.facts.outcome == Outcome::Unknown && entry.facts.coverage.is_some());
            let all = by_format.entry((is_labels, piece.format.position())).or_default();
            own.into_iter().for_each(|(key, entry)| gather(all, key, entry, Entry::absorb_view));
        }
        let mut roster = Self::default();
        by_format.into_values().for_each(|entries| roster.take_in(entries));

        let disputed: Vec<&str> =
            roster.live().filter(|(_, e)| e.disputed).map(|(_, e)| e.name().shown.as_str()).collect();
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

    pub(super) fn exact(&self, name: &TestName) -> Option<TestId> {
        self.by_key.get(&name.key()).copied()
    }

    pub(super) fn add(&mut self, entry: Entry) -> TestId {
        self.entries.push(Entry::default());
        self.attach(self.entries.len() as TestId - 1, entry);
        self.entries.len() as TestId - 1
    }

    fn attach(&mut self, test: TestId, entry: Entry) {
        self.by_key.extend(entry.names.iter().map(|name| (name.key(), test)));
        self.entries[test as usize].absorb_view(entry);
    }

    /// Makes two tests one.
    pub(super) fn merge(&mut self, from: TestId, into: TestId) {
        if from != into {
            let entry = std::mem::take(&mut self.entries[from as usize]);
            self.by_key.extend(entry.names.iter().map(|name| (name.key(), into)));
            self.entries[into as usize].absorb(entry);
        }
    }

    /// Matches one format's tests to those so far: by equal names, then by ever looser forms. Each test
    /// takes at most one of them, and only if neither side has another candidate.
    fn take_in(&mut self, entries: IndexMap<String, Entry>) {
        if self.entries.is_empty() {
            return entries.into_values().for_each(|entry| _ = self.add(entry));
        }
        self.collapse_parameter_cases(&entries);
        let mut claimed = HashSet::default();
        let mut pending = Vec::new();
        for (key, entry) in entries {
            match self.by_key.get(&key).filter(|_| entry.names[0].spelling != Spelling::Mangled) {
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
                    lookup.mangled(&name.name)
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
            self.ambiguous.push(entry.names[0].shown.clone());
            // A result that fits several tests would count twice, but coverage can wait to be tied by hand.
            pending.extend(entry.facts.coverage.is_some().then_some(entry));
        }
        for entry in pending {
            let displaced = self.by_key.get(&entry.names[0].key()).map(|&test| (entry.names[0].key(), test));
            self.add(entry);
            self.by_key.extend(displaced);
        }
    }

    /// Coverage of a whole test function makes its parameter cases one test, which fails if any does.
    fn collapse_parameter_cases(&mut self, incoming: &IndexMap<String, Entry>) {
        let functions =
            incoming.values().map(|entry| &entry.names[0]).filter(|name| name.spelling == Spelling::Function);
        let functions: HashSet<&str> = functions.filter_map(|name| name.name.rsplit('.').next()).collect();
        if functions.is_empty() {
            return;
        }
        for test in 0..self.entries.len() as TestId {
            let Some(case) = self.entries[test as usize].names.first() else { continue };
            let function = case.without_parameters();
            if function != *case && functions.contains(function.name.as_str()) {
                let first = *self.by_key.entry(function.key()).or_insert(test);
                if first == test {
                    self.entries[test as usize].names.insert(0, function);
                }
                self.merge(test, first);
            }
        }
    }

    /// The tests in the program's numbering. `covers_all` says that a test with no coverage ran nothing.
    pub(super) fn finish(self, renumbering: &Renumbering, covers_all: bool) -> (Vec<Test>, Names) {
        let mut looks: HashMap<String, usize> = HashMap::default();
        self.live().for_each(|(_, entry)| *looks.entry(entry.name().shown.clone()).or_default() += 1);
        let (mut tests, mut names) = (Vec::new(), Names::default());
        for entry in self.entries.into_iter().filter(|entry| !entry.names.is_empty()) {
            let own = entry.name();
            let base = if looks[&own.shown] > 1 { own.qualified() } else { own.shown.clone() };
            let mut name: Arc<str> = base.as_str().into();
            for times in 2.. {
                if !names.by_name.contains_key(&name) {
                    break;
                }
                name = format!("{base} ({times})").into();
            }
            names.by_name.insert(name.clone(), tests.len() as TestId);
            let mut test = Test { name, ..entry.facts };
            test.coverage
                .iter_mut()
                .chain(test.slices.values_mut())
                .for_each(|row| *row = renumbering.row(row));
            if covers_all && test.outcome.is_decided() {
                test.coverage.get_or_insert_default();
            }
            tests.push(test);
            names.aliases.push(entry.names);
        }
        (tests, names)
    }
}

/// Finds tests by any name that an input has for them.
#[derive(Default)]
pub(super) struct Names {
    by_name: HashMap<Arc<str>, TestId>,
    aliases: Vec<Vec<TestName>>,
    lookup: OnceLock<Lookup>,
}

impl Names {
    pub(super) fn find(&self, text: &str) -> Option<TestId> {
        self.by_name.get(text).copied().or_else(|| {
            let all =
                (0..).zip(&self.aliases).flat_map(|(test, names)| names.iter().map(move |name| (test, name)));
            let name = TestName::new(text);
            match self.lookup.get_or_init(|| Lookup::new(all)).closest(&name) {
                &[only] => Some(only),
                several => several
                    .iter()
                    .copied()
                    .find(|&test| self.aliases[test as usize].iter().any(|n| n.key() == name.key())),
            }
        })
    }
}
