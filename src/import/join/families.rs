//! Coverage of a whole test, where the results are of its subtests or its parameter cases.

use std::sync::Arc;

use super::lookup::Lookup;
use super::roster::Roster;
use crate::hash::IndexMap;
use crate::import::test_name::{Spelling, TestName};
use crate::spectrum::{Outcome, TestId};

pub(super) fn settle(roster: &mut Roster) {
    let lacks_coverage =
        |roster: &Roster, test: TestId| roster.entries[test as usize].facts.coverage.is_none();
    if !roster.live().any(|(test, entry)| entry.facts.outcome.is_decided() && lacks_coverage(roster, test)) {
        return;
    }
    let mut families: IndexMap<Arc<str>, (TestName, Vec<TestId>)> = IndexMap::default();
    for (test, entry) in roster.live().filter(|(_, entry)| entry.facts.outcome != Outcome::Unknown) {
        for parent in entry.names[0].suites().chain(entry.names[0].parents()) {
            families.entry(parent.key.clone()).or_insert_with(|| (parent, Vec::new())).1.push(test);
        }
    }
    let lookup = Lookup::new((0..).zip(families.values().map(|(name, _)| name)));
    for test in 0..roster.entries.len() as TestId {
        let entry = &roster.entries[test as usize];
        let Some(name) = entry.names.first() else { continue };
        let like = || {
            if name.spelling == Spelling::Mangled {
                lookup.mangled(name.name())
            } else {
                lookup.closest(name)
            }
        };
        let members = match (families.get(&name.key), entry.facts.outcome) {
            (Some((_, members)), _) => members,
            (None, Outcome::Unknown) if like().len() == 1 => &families[like()[0] as usize].1,
            _ => continue,
        };
        if !lacks_coverage(roster, test) && members.iter().all(|&member| lacks_coverage(roster, member)) {
            members.iter().for_each(|&member| roster.merge(member, test));
        } else if lacks_coverage(roster, test) && entry.facts.outcome == Outcome::Failed {
            // It failed by itself, after running all that its subtests did.
            members.iter().for_each(|&member| share_coverage(roster, member, test));
        }
    }
    // Failing tests of one name cannot be told apart, and what ran under that name holds what each ran.
    let failing = roster
        .live()
        .filter(|(test, it)| it.facts.outcome == Outcome::Failed && lacks_coverage(roster, *test));
    let namesakes = failing.filter_map(|(test, entry)| Some((roster.exact(entry.namesake.as_ref()?)?, test)));
    Vec::from_iter(namesakes).into_iter().for_each(|(first, test)| share_coverage(roster, first, test));
}

fn share_coverage(roster: &mut Roster, from: TestId, to: TestId) {
    if let Some(row) = roster.entries[from as usize].facts.coverage.clone() {
        roster.entries[to as usize].cover(&row, Default::default());
    }
}
