//! The file or folder that stands for one test's run.

use super::pieces::{Piece, Pieces};
use crate::hash::{HashMap, HashSet};
use crate::paths;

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

pub(super) struct Slots<'a> {
    /// How many folders hold a file of each name.
    folders_with: HashMap<&'a str, HashSet<&'a str>>,
}

impl<'a> Slots<'a> {
    pub(super) fn new(pieces: &Pieces<'a>) -> Self {
        let mut folders_with: HashMap<_, HashSet<_>> = HashMap::default();
        for piece in pieces.used().filter(|piece| piece.is_data()) {
            folders_with.entry(paths::base_name(piece.path)).or_default().insert(paths::parent(piece.path));
        }
        Self { folders_with }
    }

    /// A report's own path without its extension, or its folder if its name cannot be the test's.
    pub(super) fn of(&self, piece: &Piece<'a>) -> &'a str {
        let (stem, folder) = (paths::stem(piece.path), paths::parent(piece.path));
        let shares_folder = piece.part.anonymous.as_ref().is_some_and(|run| run.shares_folder);
        let is_common =
            self.folders_with.get(paths::base_name(piece.path)).is_some_and(|folders| folders.len() > 1);
        let is_stock = STOCK_NAMES.contains(&stem) || stem.starts_with("TEST-");
        if shares_folder || is_common || is_stock { folder } else { paths::without_extension(piece.path) }
    }

    /// What may name the test, likeliest first: the slot, then the file and the folders just above it.
    pub(super) fn names(&self, piece: &Piece<'a>) -> impl Iterator<Item = &'a str> {
        let stem = paths::stem(piece.path);
        let folders = paths::ancestors(paths::parent(piece.path)).take(2).map(paths::base_name);
        [paths::base_name(self.of(piece)), stem, stem.split('.').next().unwrap_or(stem)]
            .into_iter()
            .chain(folders)
    }
}
