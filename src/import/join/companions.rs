//! Finds the results file that was written with a coverage file, and so names its test.

use std::hash::Hash;

use super::anonymous::Tie;
use super::pieces::{Piece, Pieces};
use super::roster::Roster;
use super::slots::Slots;
use crate::hash::HashMap;
use crate::import::test_name::TestName;
use crate::paths;
use crate::spectrum::Outcome;

/// What ran according to the results files, by where those are.
#[derive(Default)]
pub(super) struct Companions<'a> {
    by_slot: HashMap<&'a str, Tie>,
    /// By a file's name, and any folder above it.
    by_name: HashMap<(&'a str, &'a str), Tie>,
    by_folder: HashMap<&'a str, Tie>,
    /// For each folder with coverage below it, the slot of that coverage if there is only one.
    only_slot: HashMap<&'a str, Option<&'a str>>,
}

/// The folders above a file, nearest first.
fn folders(path: &str) -> impl Iterator<Item = &str> {
    paths::ancestors(paths::parent(path)).chain([""])
}

fn add<Key: Hash + Eq>(table: &mut HashMap<Key, Tie>, key: Key, ran: Tie) {
    let known = table.entry(key).or_insert(ran);
    *known = match (*known, ran) {
        (Tie::NothingRan, only) | (only, Tie::NothingRan) => only,
        (one, other) if one == other => one,
        _ => Tie::Several,
    };
}

/// `at` is the piece's position, and `slot` its slot.
fn what_ran(at: usize, piece: &Piece, slot: &str, roster: &Roster) -> Tie {
    let ran = piece.part.records.iter().filter(|record| record.outcome != Outcome::Skipped);
    let mut names = ran.clone().map(|record| record.namesake.as_ref().unwrap_or(&record.name));
    let Some(first) = names.next() else { return Tie::NothingRan };
    let outermost = |name: &TestName| name.parents().first().unwrap_or(name).name().to_owned();
    // Gradle names a parameter case by its arguments alone, so only a slot such as `CartTest#total` can tell.
    let is_one_method = paths::base_name(slot).contains('#');
    if ran.clone().any(|record| record.covered.is_some()) {
        Tie::Several
    } else if names.clone().all(|name| name == first) {
        roster.exact(first).map_or(Tie::Several, Tie::Test)
    } else if names
        .all(|name| is_one_method || !name.name().contains(" > ") && outermost(name) == outermost(first))
    {
        Tie::Together(at)
    } else {
        Tie::Several
    }
}

impl<'a> Companions<'a> {
    pub(super) fn new(pieces: &Pieces<'a>, roster: &Roster, slots: &Slots<'a>) -> Self {
        let mut all = Self::default();
        for piece in pieces.used().filter(|piece| piece.part.anonymous.is_some()) {
            let slot = slots.of(piece);
            for folder in folders(piece.path) {
                all.only_slot.entry(folder).or_insert(Some(slot)).take_if(|known| *known != slot);
            }
        }
        for at in pieces.positions(|part| !part.records.is_empty()) {
            let piece = &pieces.list[at];
            let (slot, ran) = (slots.of(piece), what_ran(at, piece, slots.of(piece), roster));
            let name = paths::base_name(slot);
            add(&mut all.by_slot, slot, ran);
            for folder in folders(piece.path) {
                add(&mut all.by_folder, folder, ran);
                for name in
                    [name, name.split('.').next().unwrap_or(name)].into_iter().filter(|_| ran != Tie::Several)
                {
                    add(&mut all.by_name, (name, folder), ran);
                }
            }
        }
        all
    }

    /// The results in the same slot, or in a folder that holds no other coverage, or else the nearest that
    /// go by the same name.
    pub(super) fn tie(&self, piece: &Piece<'a>, slots: &Slots<'a>) -> Tie {
        let slot = slots.of(piece);
        let mut own_folders = folders(piece.path).take_while(|folder| self.only_slot[folder].is_some());
        let beside =
            self.by_slot.get(slot).or_else(|| own_folders.find_map(|folder| self.by_folder.get(folder)));
        let namesake =
            |name| folders(piece.path).find_map(|folder| self.by_name.get(&(name, folder)).copied());
        match beside {
            // Several tests ran there, so the coverage is none's alone.
            Some(Tie::Several) => Tie::None,
            Some(&tie) => tie,
            None => slots.names(piece).take(3).find_map(namesake).unwrap_or(Tie::None),
        }
    }
}
