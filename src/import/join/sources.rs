//! Matches source files to coverage paths, which may come from another machine.

use std::cmp::Reverse;

use super::files::JoinedFile;
use super::pieces::Pieces;
use crate::hash::{HashMap, HashSet};
use crate::import::catalog::{Catalog, RawFile};
use crate::paths;

/// The best candidate so far, unless two are equally good.
struct Best<K, V> {
    key: K,
    value: Option<V>,
}

fn offer<K: Ord, V: PartialEq, S: Eq + std::hash::Hash>(
    bests: &mut HashMap<S, Best<K, V>>,
    slot: S,
    key: K,
    value: V,
) {
    match bests.get_mut(&slot) {
        Some(best) if best.key > key => {}
        Some(best) if best.key == key => _ = best.value.take_if(|known| *known != value),
        _ => _ = bests.insert(slot, Best { key, value: Some(value) }),
    }
}

fn depth(path: &str) -> usize {
    path.split('/').count()
}

/// For each of the catalog's paths, the given source that was `found` for it, or else the only one that shares
/// the longest ending with it.
pub(super) fn best_fits(
    catalog: &Catalog,
    pieces: &Pieces,
    found: &HashMap<RawFile, usize>,
) -> Vec<Option<usize>> {
    let mut by_suffix = HashMap::default();
    for at in pieces.positions(|part| part.source.is_some()) {
        paths::suffixes(pieces.list[at].path).for_each(|suffix| offer(&mut by_suffix, suffix, (), at));
    }
    let fit = |(raw, path): (RawFile, &String)| {
        found
            .get(&raw)
            .copied()
            .or_else(|| paths::suffixes(path).find_map(|suffix| by_suffix.get(suffix))?.value)
    };
    (0..).zip(catalog.files.keys()).map(fit).collect()
}

/// Gives each file the source that was `found` for it, or else the one whose path shares the longest ending with its own, if each is the
/// other's one best match. Absolute and package paths then give way to the project's own.
pub(super) fn attach(
    files: &mut [JoinedFile],
    catalog: &Catalog,
    pieces: &Pieces,
    found: &HashMap<RawFile, usize>,
) {
    // Source that came inside a report is exactly what ran, so it goes first.
    let embedded: HashMap<_, _> =
        pieces.used().flat_map(|piece| piece.part.embedded.iter().cloned()).collect();
    for file in files.iter_mut() {
        file.source = file.members.iter().find_map(|raw| embedded.get(raw).cloned());
        file.source_piece = file.members.iter().find_map(|raw| found.get(raw).copied());
        file.source = file.source.take().or_else(|| pieces.list[file.source_piece?].part.source.clone());
    }
    let spoken_for: HashSet<usize> = files.iter().filter_map(|file| file.source_piece).collect();
    let mut by_suffix = HashMap::default();
    for at in pieces.positions(|part| part.source.is_some()) {
        let path = pieces.list[at].path;
        paths::suffixes(path).for_each(|suffix| offer(&mut by_suffix, suffix, Reverse(depth(path)), at));
    }
    if by_suffix.is_empty() {
        return;
    }
    let data_root =
        paths::common_folder(pieces.used().filter(|piece| piece.is_data()).map(|piece| piece.path));
    let in_project = |source| {
        let shared = paths::common_start(paths::parent(source), data_root);
        let is_beside_data =
            !shared.is_empty() || !paths::is_absolute(data_root) && !paths::is_absolute(source);
        paths::below(source, shared).filter(|_| is_beside_data)
    };
    let coverage_root =
        paths::common_folder(catalog.files.keys().map(String::as_str).filter(|p| paths::is_absolute(p)));

    let mut claims = HashMap::default();
    for (index, file) in files.iter().enumerate().filter(|(_, file)| file.source_piece.is_none()) {
        for path in file.members.iter().map(|&raw| catalog.path(raw)) {
            let found = paths::suffixes(path).find_map(|suffix| Some((suffix, by_suffix.get(suffix)?.value)));
            let Some((shared, Some(at))) = found else { continue };
            // A shared base name alone is enough only at the top of the project.
            let at_top = shared == path
                || in_project(pieces.list[at].path) == Some(shared)
                || paths::parent(path) == coverage_root;
            if (shared.contains('/') || at_top) && !spoken_for.contains(&at) {
                offer(&mut claims, at, (depth(shared), Reverse(depth(path))), (index, shared));
            }
        }
    }

    let mut matches: Vec<_> =
        claims.into_iter().filter_map(|(at, best)| Some((best.key, Reverse(at), best.value?))).collect();
    matches.sort_unstable_by(|a, b| b.cmp(a));
    let mut taken: HashSet<String> = files.iter().map(|file| file.path.clone()).collect();
    for (_, Reverse(at), (index, shared)) in matches {
        let (file, piece) = (&mut files[index], &pieces.list[at]);
        if file.source_piece.is_some() {
            continue;
        }
        file.source_piece = Some(at);
        file.source = file.source.take().or_else(|| piece.part.source.clone());
        let own = in_project(piece.path)
            .filter(|own| paths::ends_with(own, shared) || paths::ends_with(shared, own));
        let path = match own {
            Some(own) if catalog.files[file.members[0] as usize].is_package_path => own,
            _ if !paths::is_absolute(&file.path) => continue,
            Some(own) if own.len() < shared.len() => own,
            _ => shared,
        };
        if taken.insert(path.to_owned()) {
            path.clone_into(&mut file.path);
        }
    }
}
