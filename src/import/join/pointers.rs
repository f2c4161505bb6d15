//! Follows the cells of a results CSV that name each test's coverage file or folder.

use super::pieces::Pieces;
use super::roster::Roster;
use crate::hash::{HashMap, IndexMap};
use crate::paths;
use crate::spectrum::TestId;

/// Titles that say what a column is for, best first. Other columns count only if no value repeats.
const TITLES: &[&str] = &[
    "coverage",
    "coveragefile",
    "coveragepath",
    "coveragefolder",
    "coveragedir",
    "file",
    "folder",
    "path",
    "dir",
    "id",
];

/// The cells of all CSVs, by their column's title.
pub(super) struct Pointers<'a>(Vec<Column<'a>>);

#[derive(Default)]
struct Column<'a> {
    /// As seen from the CSV's own folder.
    resolved: HashMap<String, Vec<(&'a str, TestId)>>,
    written: HashMap<String, Vec<(&'a str, TestId)>>,
    /// With leading folders left off, for files that were dropped without them.
    tails: HashMap<String, Vec<(&'a str, TestId)>>,
}

/// A spreadsheet turns `01` into `1`.
fn without_padding(path: &str) -> String {
    let unpadded =
        |part: &str| part.parse::<u64>().map_or_else(|_| part.to_owned(), |number| number.to_string());
    path.split('/').map(unpadded).collect::<Vec<_>>().join("/")
}

impl<'a> Pointers<'a> {
    pub(super) fn new(pieces: &Pieces<'a>, roster: &Roster) -> Self {
        let mut columns: IndexMap<&str, Column> = IndexMap::default();
        for piece in pieces.used() {
            for (nth, title) in piece.part.pointer_titles.iter().enumerate() {
                let column = columns.entry(title).or_default();
                for record in piece.part.records.iter().filter(|record| !record.pointers[nth].is_empty()) {
                    let Some(test) = roster.exact(&record.name) else { continue };
                    let (cell, folder) = (&record.pointers[nth], paths::parent(piece.path));
                    let written = without_padding(&paths::normalize(cell));
                    let add = |table: &mut HashMap<_, Vec<_>>, key| {
                        table.entry(key).or_default().push((folder, test))
                    };
                    add(&mut column.resolved, without_padding(&paths::resolve(folder, cell)));
                    paths::suffixes(&written)
                        .skip(1)
                        .for_each(|tail| add(&mut column.tails, tail.to_owned()));
                    add(&mut column.written, written);
                }
            }
        }
        let rank = |title: &str| TITLES.iter().position(|known| *known == title);
        columns.retain(|title, column| {
            rank(title).is_some() || column.resolved.values().all(|tests| tests.len() == 1)
        });
        columns.sort_by_key(|title, _| rank(title).unwrap_or(TITLES.len()));
        Self(columns.into_values().collect())
    }

    /// The tests whose cell names this file, or a folder above it that does not hold the CSV too.
    pub(super) fn tests_for(&self, path: &str) -> Vec<TestId> {
        let whole = [path.strip_suffix(".gz").unwrap_or(path), paths::without_extension(path)];
        let nodes: Vec<&str> =
            [path].into_iter().chain(whole).chain(paths::ancestors(path).skip(1)).collect();
        let nearest = |node: &str, cells: Option<&Vec<(&str, TestId)>>| {
            let is_above_csv = |folder: &str| folder == node || paths::below(folder, node).is_some();
            let cells = cells?.iter().filter(|(folder, _)| !is_above_csv(folder));
            let nearness = |folder: &str| paths::common_start(folder, path).len();
            let best = cells.clone().map(|(folder, _)| nearness(folder)).max()?;
            let mut tests: Vec<TestId> =
                cells.filter(|(folder, _)| nearness(folder) == best).map(|(_, test)| *test).collect();
            tests.sort_unstable();
            tests.dedup();
            Some(tests)
        };
        let in_column = |column: &Column| {
            let keyed = || nodes.iter().map(|&node| (node, without_padding(node)));
            let resolved = keyed().find_map(|(node, key)| nearest(node, column.resolved.get(&key)));
            resolved.or_else(|| {
                keyed().find_map(|(node, key)| {
                    let written =
                        paths::suffixes(&key).find_map(|tail| nearest(node, column.written.get(tail)));
                    written.or_else(|| nearest(node, column.tails.get(&key)))
                })
            })
        };
        self.0.iter().find_map(in_column).unwrap_or_default()
    }
}
