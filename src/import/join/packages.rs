//! Reads a report's relative paths from the folder that it was written in, so that the packages of a
//! monorepo keep their files and their tests apart.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::pieces::{Piece, Pieces};
use crate::hash::{HashMap, HashSet};
use crate::import::catalog::{Catalog, RawFile, Span};
use crate::import::translation::Translation;
use crate::{Diagnostic, paths};

/// This many of a report's files are looked for.
const SAMPLE: usize = 8;

/// The source files that were given, by path, as positions among the pieces.
type Sources<'a> = HashMap<&'a str, usize>;

/// Returns the source of each file that was found from its report's folder.
pub(super) fn settle(pieces: &mut Pieces, catalog: &mut Cow<Catalog>) -> HashMap<RawFile, usize> {
    let sources: Sources = pieces
        .positions(|part| part.source.is_some())
        .into_iter()
        .map(|at| (pieces.list[at].path, at))
        .collect();
    let packages = packages(pieces, catalog, &sources);
    let files_of = |pieces: &Pieces, reports: &[usize]| {
        reports.iter().fold(crate::spectrum::Row::new(), |all, &at| all | &pieces.list[at].part.files)
    };
    // Paths are given from the folder that holds every package, and every file that one reaches by `..`.
    let (mut root, mut reaches_out) =
        (packages.keys().next().map_or(String::new(), |&first| first.into()), false);
    for (&folder, reports) in &packages {
        let files = files_of(pieces, reports);
        let outside = files.iter().map(|file| catalog.path(file)).filter(|path| path.starts_with("../"));
        let found =
            outside.map(|path| paths::resolve(folder, path)).filter(|path| sources.contains_key(&**path));
        for path in found.inspect(|_| reaches_out = true).chain([folder.to_owned()]) {
            root.truncate(paths::common_start(&root, &path).len());
        }
    }
    let mut found = HashMap::default();
    for (&folder, reports) in &packages {
        let prefix =
            paths::below(folder, &root).filter(|_| packages.len() > 1 || reaches_out).unwrap_or_default();
        let moves = files_of(pieces, reports).into_iter().filter(|&file| is_relative(catalog, file));
        let moves: Vec<_> = moves.map(|file| (file, paths::resolve(prefix, catalog.path(file)))).collect();
        let source = |(file, _): &(RawFile, String)| {
            sources.get(&*paths::resolve(folder, catalog.path(*file))).copied()
        };
        let own_sources: Vec<_> = moves.iter().map(source).collect();
        let files = if prefix.is_empty() {
            moves.iter().map(|(file, _)| *file).collect()
        } else {
            move_files(pieces, reports, catalog.to_mut(), &moves)
        };
        found.extend(files.into_iter().zip(own_sources).filter_map(|(file, source)| Some((file, source?))));
    }
    if packages.len() > 1 {
        part_namesakes(pieces, &Vec::from_iter(packages.into_keys()), &root);
    }
    part_listings(pieces, catalog, &sources, &mut found);
    found
}

fn is_relative(catalog: &Catalog, file: RawFile) -> bool {
    let path = catalog.path(file);
    !path.is_empty() && !paths::is_absolute(path) && !catalog.files[file as usize].is_package_path
}

/// The reports, by the folder that their paths start from.
fn packages<'a>(pieces: &Pieces<'a>, catalog: &Catalog, sources: &Sources) -> BTreeMap<&'a str, Vec<usize>> {
    let with_source: HashSet<&str> =
        sources.keys().flat_map(|path| paths::ancestors(paths::parent(path)).chain([""])).collect();
    let mut packages: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    // Copies of one checkout, as the shards of a CI run leave, are one package.
    let mut by_code: HashMap<Vec<(&str, &Arc<str>)>, &str> = HashMap::default();
    let mut known: HashMap<(&str, Vec<&str>), Option<&str>> = HashMap::default();
    let whole_runs = pieces.positions(|part| part.lists_every_statement);
    for at in pieces.positions(|part| part.has_fresh_coverage() && part.embedded.is_empty()) {
        let piece = &pieces.list[at];
        let relative = || {
            piece.part.files.iter().filter(|&file| is_relative(catalog, file)).map(|file| catalog.path(file))
        };
        let sample: Vec<&str> = relative().take(SAMPLE).collect();
        let reaches_out = sample.iter().any(|path| path.starts_with("../"));
        let mut folders = paths::ancestors(paths::parent(piece.path))
            .chain([""])
            .filter(|it| reaches_out || with_source.contains(it));
        let by_source = folders.find_map(|folder| {
            *known.entry((folder, sample.clone())).or_insert_with(|| {
                let text = |path| {
                    Some((
                        path,
                        pieces.list[*sources.get(&*paths::resolve(folder, path))?].part.source.as_ref()?,
                    ))
                };
                sample
                    .iter()
                    .any(|&path| text(path).is_some())
                    .then(|| *by_code.entry(relative().filter_map(text).collect()).or_insert(folder))
            })
        });
        let by_listing = || {
            let is_other_code = |&other: &usize| lists_other_code(piece, &pieces.list[other], catalog);
            (piece.part.lists_every_statement && whole_runs.iter().any(is_other_code))
                .then(|| paths::parent(piece.path))
        };
        by_source
            .or_else(by_listing)
            .into_iter()
            .for_each(|folder| packages.entry(folder).or_default().push(at));
    }
    packages
}

/// Whether two complete listings from different folders disagree on the statements of a path.
fn lists_other_code(one: &Piece, other: &Piece, catalog: &Catalog) -> bool {
    let is_shared =
        |id: u32| [one, other].iter().all(|it| it.part.files.contains(catalog.elements[id as usize].file));
    paths::parent(one.path) != paths::parent(other.path)
        && (&one.part.listed ^ &other.part.listed).iter().any(is_shared)
}

/// gcov's listings name a file as its compiler was told it, and bring its text. Those that differ are of
/// different files.
fn part_listings(
    pieces: &mut Pieces,
    catalog: &mut Cow<Catalog>,
    sources: &Sources,
    found: &mut HashMap<RawFile, usize>,
) {
    type Version = (Arc<str>, Vec<usize>);
    let mut versions: BTreeMap<RawFile, Vec<Version>> = BTreeMap::new();
    for at in pieces.positions(|part| part.anonymous.is_some()) {
        for (file, text) in
            pieces.list[at].part.embedded.iter().filter(|(file, _)| is_relative(catalog, *file))
        {
            let known = versions.entry(*file).or_default();
            match known.iter_mut().find(|(other, _)| other == text) {
                Some((_, reports)) => reports.push(at),
                None => known.push((text.clone(), vec![at])),
            }
        }
    }
    for (file, versions) in versions.into_iter().filter(|(_, versions)| versions.len() > 1) {
        let (path, mut taken) = (catalog.path(file).to_owned(), HashSet::default());
        let root = paths::common_folder(pieces.used().map(|piece| piece.path));
        for (nth, (text, reports)) in (1..).zip(versions) {
            let is_same = |at: &usize| {
                pieces.list[*at].part.source.as_ref().is_some_and(|own| own.lines().eq(text.lines()))
            };
            let source = sources
                .iter()
                .filter(|(own, _)| paths::base_name(own) == paths::base_name(&path))
                .map(|(_, at)| *at)
                .filter(is_same)
                .min();
            let beside =
                || format!("{}/{path}", paths::base_name(paths::parent(pieces.list[reports[0]].path)));
            let own = source
                .and_then(|at| paths::below(pieces.list[at].path, root))
                .map_or_else(beside, String::from);
            let own = if taken.insert(own.clone()) { own } else { format!("{nth}/{own}") };
            let moved = move_files(pieces, &reports, catalog.to_mut(), &[(file, own)]);
            found.extend(moved.into_iter().zip(source));
        }
    }
}

/// Gives files new paths in some reports, and returns their new numbers.
fn move_files(
    pieces: &mut Pieces,
    reports: &[usize],
    catalog: &mut Catalog,
    moves: &[(RawFile, String)],
) -> Vec<RawFile> {
    let numbers = |count: usize| Vec::from_iter(0..count as u32);
    let (mut files, mut spans, mut ids) =
        (numbers(catalog.files.len()), numbers(catalog.spans.len()), numbers(catalog.elements.len()));
    let mut translate = || -> Result<(), Diagnostic> {
        for (old, path) in moves {
            let new = catalog.file(path)?;
            let scopes = catalog.files[*old as usize].scopes.clone();
            (files[*old as usize], catalog.files[new as usize].scopes) = (new, scopes);
        }
        for id in &mut ids {
            let element = catalog.elements[*id as usize].clone();
            let file = files[element.file as usize];
            if file != element.file {
                *id = catalog.copy(element, file)?;
            }
        }
        Ok(())
    };
    if let Err(refusal) = translate() {
        reports.iter().for_each(|&at| pieces.list[at].refuse(refusal.clone()));
        return Vec::new();
    }
    for index in &mut spans {
        let Some((&span, name)) = catalog.spans.get_index(*index as usize) else { continue };
        let name = name.clone();
        *index = catalog.span(Span { file: files[span.file as usize], ..span }, || name);
    }
    let moved = moves.iter().map(|(old, _)| files[*old as usize]).collect();
    let translation = Translation::new(files, spans, ids);
    reports.iter().for_each(|&at| translation.apply(pieces.list[at].part.to_mut()));
    moved
}

/// Two packages can each have a `tests/test_main.py::test_start`.
fn part_namesakes(pieces: &mut Pieces, folders: &[&str], root: &str) {
    let package = |piece: &Piece| {
        folders
            .iter()
            .copied()
            .filter(|folder| paths::below(piece.path, folder).is_some())
            .max_by_key(|it| it.len())
    };
    let mut packages: HashMap<Arc<str>, Option<&str>> = HashMap::default();
    for (piece, folder) in pieces.used().filter_map(|piece| Some((piece, package(piece)?))) {
        for record in &piece.part.records {
            packages.entry(record.name.key.clone()).or_insert(Some(folder)).take_if(|known| *known != folder);
        }
    }
    if packages.values().all(Option::is_some) {
        return;
    }
    for at in pieces.positions(|part| !part.records.is_empty()) {
        let Some(prefix) =
            package(&pieces.list[at]).and_then(|it| paths::below(it, root)).filter(|it| !it.is_empty())
        else {
            continue;
        };
        for record in &mut pieces.list[at].part.to_mut().records {
            [Some(&mut record.name), record.namesake.as_mut()]
                .into_iter()
                .flatten()
                .for_each(|name| *name = name.within(prefix));
        }
    }
}
