//! Finds the paths that are one file: absolute and relative, or from two machines.

use std::sync::Arc;

use crate::hash::HashMap;
use crate::import::catalog::{Catalog, RawFile};
use crate::paths;
use crate::spectrum::Row;
use crate::syntax::Outline;

/// One file, under all its paths.
#[derive(Default)]
pub(super) struct JoinedFile {
    /// Shortest path first. It is empty once the file has been merged into another.
    pub members: Vec<RawFile>,
    /// The path that people see.
    pub path: String,
    pub source: Option<Arc<str>>,
    /// The input that gave the source.
    pub source_piece: Option<usize>,
    pub outline: Arc<Outline>,
    scopes: Row,
}

struct Unifier<'a> {
    catalog: &'a Catalog,
    files: Vec<JoinedFile>,
    home: Vec<usize>,
    /// The given source that each path fits best.
    sources: &'a [Option<usize>],
}

/// Paths that end alike are compared pair by pair, so a name that is this common is left alone.
const MOST_CANDIDATES: usize = 64;

impl JoinedFile {
    pub(super) fn of(raw: RawFile, path: &str) -> Self {
        Self { members: vec![raw], path: path.into(), ..Self::default() }
    }
}

/// `named` are the files of the inputs in use, and `sources` has the given source that each path fits best.
pub(super) fn unify(catalog: &Catalog, named: &Row, sources: &[Option<usize>]) -> Vec<JoinedFile> {
    let single = |raw: RawFile| match named.contains(raw) {
        true => JoinedFile {
            scopes: catalog.files[raw as usize].scopes.clone(),
            ..JoinedFile::of(raw, catalog.path(raw))
        },
        false => JoinedFile::default(),
    };
    let files = (0..catalog.files.len() as RawFile).map(single).collect();
    let mut unifier = Unifier { catalog, files, home: (0..catalog.files.len()).collect(), sources };

    let mut longest_first: Vec<RawFile> = named.iter().collect();
    longest_first.sort_by_key(|&raw| (std::cmp::Reverse(catalog.path(raw).len()), catalog.path(raw)));
    let mut by_suffix: HashMap<&str, Vec<RawFile>> = HashMap::default();
    for &raw in &longest_first {
        paths::suffixes(catalog.path(raw))
            .skip(1)
            .for_each(|suffix| by_suffix.entry(suffix).or_default().push(raw));
    }
    let (absolute, relative): (Vec<_>, Vec<_>) =
        longest_first.iter().partition(|&&raw| paths::is_absolute(catalog.path(raw)));
    absolute.into_iter().for_each(|raw| unifier.join_across_machines(raw, &by_suffix));
    relative.into_iter().for_each(|raw| unifier.join_to_longer(raw, &by_suffix));
    unifier.join_by_source(&longest_first);

    let mut files = unifier.files;
    files.retain(|file| !file.members.is_empty());
    for file in &mut files {
        file.members.sort_by_key(|&raw| (catalog.path(raw).len(), catalog.path(raw)));
        catalog.path(file.members[0]).clone_into(&mut file.path);
    }
    files
}

impl Unifier<'_> {
    /// Two absolute paths are one file if they end in the same folder and name, and either start
    /// differently, as two machines do and two packages of one project do not, or list the same lines.
    fn join_across_machines(&mut self, raw: RawFile, by_suffix: &HashMap<&str, Vec<RawFile>>) {
        let path = self.catalog.path(raw);
        let top = |path| str::split(path, '/').find(|folder| !folder.is_empty());
        for suffix in paths::suffixes(path).skip(1).filter(|suffix| suffix.contains('/')) {
            let others = by_suffix.get(suffix).map_or(&[][..], Vec::as_slice);
            if others.len() > MOST_CANDIDATES {
                return;
            }
            let could_be = |other: &RawFile| {
                let other_path = self.catalog.path(*other);
                paths::is_absolute(other_path)
                    && (top(path) != top(other_path) || self.same_lines(raw, *other))
            };
            let candidates: Vec<RawFile> = others.iter().copied().filter(could_be).collect();
            let mut homes = self.separate_homes(raw, &candidates);
            // Candidates that one report names together cannot both be this file.
            let apart = |(nth, &a): (usize, &usize)| homes[..nth].iter().all(|&b| self.never_together(a, b));
            if !homes.is_empty() || others.len() > 1 {
                if homes.iter().enumerate().all(apart) {
                    homes.drain(..).for_each(|home| self.merge(raw, home));
                }
                return;
            }
        }
    }

    /// A relative path is the one longer path that ends with it. Of several absolute paths in one
    /// project, such as `/p/util.py` and `/p/lib/util.py` for `util.py`, none is picked.
    fn join_to_longer(&mut self, raw: RawFile, by_suffix: &HashMap<&str, Vec<RawFile>>) {
        let path = self.catalog.path(raw);
        let others = by_suffix.get(path).map_or(&[][..], Vec::as_slice);
        let could_be = |other: &RawFile| {
            paths::is_absolute(self.catalog.path(*other))
                || path.contains('/') && self.same_lines(raw, *other)
        };
        let candidates: Vec<RawFile> = others.iter().copied().filter(could_be).collect();
        if let [home] = self.separate_homes(raw, &candidates)[..] {
            self.merge(raw, home);
        }
    }

    /// Paths that fit one given source and list the same lines are that file, however they start.
    fn join_by_source(&mut self, raws: &[RawFile]) {
        let mut first_with: HashMap<usize, RawFile> = HashMap::default();
        for &raw in raws {
            let Some(source) = self.sources[raw as usize] else { continue };
            let first = *first_with.entry(source).or_insert(raw);
            if let Some(&home) =
                self.separate_homes(raw, &[first]).first().filter(|_| self.same_lines(raw, first))
            {
                self.merge(raw, home);
            }
        }
    }

    /// The other files among `candidates` that no report names together with this one.
    fn separate_homes(&self, raw: RawFile, candidates: &[RawFile]) -> Vec<usize> {
        let own = self.home[raw as usize];
        let source = |raw: RawFile| self.sources[raw as usize];
        let could_be =
            |other: &&RawFile| source(raw).zip(source(**other)).is_none_or(|(own, other)| own == other);
        let homes = candidates.iter().filter(could_be).map(|&other| self.home[other as usize]);
        let mut homes: Vec<usize> =
            homes.filter(|&home| home != own && self.never_together(own, home)).collect();
        homes.sort_unstable();
        homes.dedup();
        homes
    }

    fn never_together(&self, a: usize, b: usize) -> bool {
        self.files[a].scopes.is_disjoint(&self.files[b].scopes)
    }

    fn same_lines(&self, a: RawFile, b: RawFile) -> bool {
        let (a, b) = (&self.catalog.files[a as usize].lines, &self.catalog.files[b as usize].lines);
        a.len() == b.len() && a.keys().all(|line| b.contains_key(line))
    }

    fn merge(&mut self, raw: RawFile, other_home: usize) {
        let (home, other) = (self.home[raw as usize], std::mem::take(&mut self.files[other_home]));
        other.members.iter().for_each(|&member| self.home[member as usize] = home);
        self.files[home].members.extend(other.members);
        self.files[home].scopes |= other.scopes;
    }
}
