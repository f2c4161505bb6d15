//! Lines that coverage does not list, and that can hold the fault all the same.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::sync::Arc;

use super::files::JoinedFile;
use super::pieces::Pieces;
use super::roster::Roster;
use crate::hash::{HashMap, HashSet};
use crate::import::catalog::Catalog;
use crate::import::folders::is_named_as_test;
use crate::paths;
use crate::spectrum::{Outcome, Row, Test, trace};
use crate::syntax::{Kind, Language, Outline, TokenKind, tokens};

/// Languages whose constants are worked out by the compiler, and so are no executable lines.
const COMPILED: &[&str] = &["rs", "go", "c", "h", "cc", "cpp", "hpp", "java", "cs"];

/// A source file: one that coverage names, by its position among those, or else by its piece's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    Covered(usize),
    Piece(usize),
}

/// Adds such lines to the catalog and their files to `files`, and returns them.
pub(super) fn add(
    files: &mut Vec<JoinedFile>,
    catalog: &mut Cow<Catalog>,
    pieces: &Pieces,
    roster: &Roster,
) -> Row {
    let failing: Vec<&Test> =
        roster.live().map(|(_, it)| &it.facts).filter(|it| it.outcome == Outcome::Failed).collect();
    if !pieces.used().any(|piece| piece.part.has_fresh_coverage()) {
        return Row::new();
    }
    let attached: HashSet<usize> = files.iter().filter_map(|file| file.source_piece).collect();
    let others =
        pieces.positions(|part| part.source.is_some()).into_iter().filter(|at| !attached.contains(at));
    let covered = files
        .iter()
        .enumerate()
        .map(|(index, file)| (Home::Covered(index), file.path.as_str(), file.source.as_deref()));
    let others =
        others.map(|at| (Home::Piece(at), pieces.list[at].path, pieces.list[at].part.source.as_deref()));
    let sources: Vec<_> = covered.chain(others).filter(|(_, path, _)| !is_named_as_test(path)).collect();

    let mut lines = traced(&failing, &sources);
    lines.extend(constants(&failing, &sources, files, catalog, &pieces.listed(|_| true)));
    lines.sort_unstable();
    let root = paths::common_folder(pieces.used().filter(|piece| piece.is_data()).map(|piece| piece.path));
    let mut added = Row::new();
    for own in lines.chunk_by(|a, b| a.0 == b.0) {
        let catalog = catalog.to_mut();
        let index = match own[0].0 {
            Home::Covered(index) => index,
            Home::Piece(at) => {
                let (given, source) = (pieces.list[at].path, pieces.list[at].part.source.clone());
                let path =
                    paths::below(given, paths::common_start(root, paths::parent(given))).unwrap_or(given);
                let Some(raw) =
                    catalog.file(path).ok().filter(|_| files.iter().all(|file| file.path != path))
                else {
                    continue;
                };
                let outline =
                    Arc::new(Outline::new(source.as_deref().unwrap_or_default(), Language::of(path)));
                let mut file = JoinedFile::of(raw, path);
                (file.source, file.source_piece, file.outline) = (source, Some(at), outline);
                files.push(file);
                files.len() - 1
            }
        };
        let file = &files[index];
        let statements = own.iter().filter_map(|&(_, line)| {
            file.outline.at(line).map(|it| it.first).or(file.source.is_none().then_some(line))
        });
        added.extend(statements.filter_map(|line| catalog.line(file.members[0], line).ok()));
    }
    added
}

/// The frames of failures that left no coverage, such as a module that throws as it is imported.
fn traced(failing: &[&Test], sources: &[(Home, &str, Option<&str>)]) -> Vec<(Home, u32)> {
    let by_name = LazyCell::new(|| {
        let mut by_name: HashMap<&str, Vec<(Home, &str)>> = HashMap::default();
        sources.iter().for_each(|&(home, path, _)| {
            by_name.entry(paths::base_name(path)).or_default().push((home, path))
        });
        by_name
    });
    let uncovered = failing.iter().filter(|test| test.coverage.as_ref().is_none_or(|row| row.is_empty()));
    let place = |(traced, line): (String, u32)| {
        let fits = |(_, path): &&(Home, &str)| {
            (paths::ends_with(path, &traced) || paths::ends_with(&traced, path))
                && !trace::is_namesake(&traced, path)
        };
        let mut fitting = by_name.get(paths::base_name(&traced))?.iter().filter(fits);
        fitting.next().filter(|_| line > 0 && fitting.next().is_none()).map(|&(home, _)| (home, line))
    };
    uncovered.flat_map(|test| trace::places(test.failure_text())).filter_map(place).collect()
}

/// The constants that the lines of failing tests name.
fn constants(
    failing: &[&Test],
    sources: &[(Home, &str, Option<&str>)],
    files: &[JoinedFile],
    catalog: &Catalog,
    listed: &Row,
) -> Vec<(Home, u32)> {
    let is_compiled = |path: &str| COMPILED.contains(&paths::extension(path).as_str());
    let ran = failing.iter().flat_map(|test| &test.coverage).fold(Row::new(), |all, row| all | &**row);
    let lines_of = |file: &JoinedFile, set: &Row| -> Row {
        let lines = file.members.iter().flat_map(|&raw| catalog.files[raw as usize].all_lines());
        lines.filter(|(_, id)| set.contains(*id)).map(|(line, _)| line).collect()
    };
    // Each name, with the first file that it was seen in.
    let mut named: HashMap<&str, usize> = HashMap::default();
    for (index, file) in files.iter().enumerate().filter(|(_, file)| is_compiled(&file.path)) {
        let Some(source) = file.source.as_deref() else { continue };
        for statement in
            lines_of(file, &ran).iter().filter_map(|line| file.outline.at(line).filter(|it| it.first == line))
        {
            let words =
                tokens(statement.text(source), file.outline.language).filter(|it| it.kind == TokenKind::Word);
            words.for_each(|word| _ = named.entry(word.text).or_insert(index));
        }
    }
    let mut found = Vec::new();
    for &(home, path, source) in sources.iter().filter(|(_, path, _)| !named.is_empty() && is_compiled(path))
    {
        let Some(source) = source else { continue };
        let (outline, executable) = match home {
            Home::Covered(index) => (files[index].outline.clone(), lines_of(&files[index], listed)),
            Home::Piece(_) => (Arc::new(Outline::new(source, Language::of(path))), Row::new()),
        };
        let outer = outline
            .statements
            .iter()
            .filter(|it| it.kind == Kind::Assignment && outline.around(it).all(|it| it.kind == Kind::Type));
        for statement in outer.filter(|it| executable.range_cardinality(it.span()) == 0) {
            let Some((name, &seen_in)) = statement.name(source).and_then(|name| named.get_key_value(name))
            else {
                continue;
            };
            // In another file, a name in small letters is more likely that of some local variable.
            let is_near = home == Home::Covered(seen_in)
                || outline.language == Language::Go
                    && paths::ends_with(paths::parent(path), paths::parent(&files[seen_in].path));
            found.extend(
                (is_near || name.starts_with(char::is_uppercase) && name.len() > 1)
                    .then_some((home, statement.first)),
            );
        }
    }
    found
}
