//! Lays out the program: the lines that the used inputs list, in source order.

use std::cell::LazyCell;
use std::sync::Arc;

use super::files::JoinedFile;
use super::pieces::{Fate, Pieces};
use super::{Renumbering, functions};
use crate::Diagnostic;
use crate::import::catalog::{Catalog, RawId};
use crate::import::paths;
use crate::spectrum::{Element, File, FileIndex, Program, Row};
use crate::words::{quote, some_of};

type SavedFunctions = crate::hash::HashMap<RawId, Arc<str>>;

pub(super) fn build(
    catalog: &Catalog,
    files: &[JoinedFile],
    pieces: &mut Pieces,
    left_out: &[String],
) -> (Program, Renumbering) {
    let listed = |weak: bool| {
        let parts = pieces.used().filter(|piece| piece.part.lists_only_what_ran == weak);
        by_file(catalog, &parts.fold(Row::new(), |all, piece| all | &piece.part.listed))
    };
    let (statements, merely_ran) = (listed(false), listed(true));
    let patterns: Vec<Pattern> = left_out.iter().map(|text| Pattern::new(text)).collect();

    let saved_functions: SavedFunctions =
        pieces.used().flat_map(|piece| piece.part.functions.iter().cloned()).collect();
    let mut in_order: Vec<&JoinedFile> = files.iter().collect();
    in_order.sort_by(|a, b| paths::natural_order(&a.path, &b.path));
    let (mut program, mut ids) = (Program::default(), vec![Renumbering::DROPPED; catalog.elements.len()]);
    program.elements.reserve((statements.iter().map(Vec::len)).sum());
    let mut shown_sources = Row::new();
    for file in in_order {
        let gather = |lists: &[Vec<RawId>]| {
            file.members.iter().flat_map(|&raw| &lists[raw as usize]).copied().collect::<Vec<_>>()
        };
        let (mut raws, ran) = (gather(&statements), gather(&merely_ran));
        let also_ran = if raws.is_empty() { std::mem::replace(&mut raws, ran) } else { ran };
        // Every pattern is tried, so that each learns whether it matches anything.
        if raws.is_empty() || patterns.iter().filter(|pattern| pattern.matches(&file.path)).count() > 0 {
            continue;
        }
        let index = add_file(&mut program, file, catalog, &saved_functions, raws, &mut ids);
        // A weaker view's lines count where they are statements.
        for raw in also_ran {
            let found = program.elements_at(index, catalog.elements[raw as usize].line).next();
            ids[raw as usize] = found.unwrap_or(Renumbering::DROPPED);
        }
        shown_sources.extend(file.source_piece.map(|at| at as u32));
    }
    for at in pieces.positions(|part| part.source.is_some()) {
        if !shown_sources.contains(at as u32) {
            pieces.list[at].fate = Fate::Skipped("source that no coverage refers to");
        }
    }
    let renumbering = Renumbering::new(ids);
    add_marks(&mut program, pieces, &renumbering);
    pieces.diagnostics.extend(stale_sources(&program));
    pieces.diagnostics.extend(patterns.iter().filter(|pattern| !pattern.matched.get()).map(|pattern| {
        let message =
            format!("No covered file matches {}, so nothing is left out for it.", quote(pattern.text));
        Diagnostic::warning("unknown-path", message, "Give a file or folder as the ranking shows it.")
    }));
    (program, renumbering)
}

fn by_file(catalog: &Catalog, listed: &Row) -> Vec<Vec<RawId>> {
    let mut lists = vec![Vec::new(); catalog.files.len()];
    listed.iter().for_each(|raw| lists[catalog.elements[raw as usize].file as usize].push(raw));
    lists
}

/// Appends a file with its elements and functions, and notes each element's new id in `ids`.
fn add_file(
    program: &mut Program,
    file: &JoinedFile,
    catalog: &Catalog,
    saved_functions: &SavedFunctions,
    mut raws: Vec<RawId>,
    ids: &mut [u32],
) -> u32 {
    let (index, first) = (program.files.len() as u32, program.elements.len() as u32);
    // Elements with no location keep the order that they were listed in.
    let place = |raw: &RawId| {
        let element = &catalog.elements[*raw as usize];
        (
            element.line,
            element.name.as_deref().filter(|_| element.line > 0),
            if element.line == 0 { *raw } else { 0 },
        )
    };
    raws.sort_by_key(place);
    let mut own_functions = Vec::with_capacity(raws.len());
    for same in raws.chunk_by(|a, b| place(a) == place(b)) {
        same.iter().for_each(|&raw| ids[raw as usize] = program.elements.len() as u32);
        let element = &catalog.elements[same[0] as usize];
        program.elements.push(Element {
            file: index,
            line: element.line,
            function: None,
            name: element.name.clone(),
        });
        own_functions.push(element.function.as_ref().or_else(|| saved_functions.get(&same[0])));
    }
    let elements = first..program.elements.len() as u32;
    program.files.push(File { path: file.path.clone(), source: file.source.clone(), elements });
    let spans = file.members.iter().flat_map(|&raw| &catalog.files[raw as usize].functions);
    functions::assign(program, index, spans, own_functions);
    index
}

fn add_marks(program: &mut Program, pieces: &Pieces, renumbering: &Renumbering) {
    for part in pieces.used().map(|piece| &piece.part) {
        program.changed |= renumbering.set(&part.changed);
        program.test_code |= renumbering.set(&part.test_code);
        program.third_party |= renumbering.set(&part.third_party);
        program
            .statements
            .iter_mut()
            .zip(&part.statements)
            .for_each(|(all, row)| *all |= renumbering.set(row));
    }
    program.changed |= changed_by_diffs(program, pieces);
}

fn changed_by_diffs(program: &Program, pieces: &Pieces) -> Row {
    let files = LazyCell::new(|| FileIndex::new(program));
    let changes = pieces.used().flat_map(|piece| &piece.part.changes);
    let known = changes.filter_map(|(path, lines)| Some((files.find(path)?, lines)));
    known
        .flat_map(|(file, lines)| lines.iter().flat_map(move |&line| program.elements_at(file, line)))
        .collect()
}

fn stale_sources(program: &Program) -> Option<Diagnostic> {
    let is_short = |file: &&File| {
        let last = program.elements[file.elements.end as usize - 1].line as usize;
        file.source
            .as_ref()
            .is_some_and(|text| memchr::memchr_iter(b'\n', text.as_bytes()).count() + 1 < last)
    };
    let paths: Vec<&str> = program.files.iter().filter(is_short).map(|file| file.path.as_str()).collect();
    (!paths.is_empty()).then(|| {
        let message = format!(
            "Coverage names lines past the end of {}, so the source shown is not what ran.",
            some_of(&paths)
        );
        Diagnostic::warning(
            "source-differs",
            message,
            "Record the run again, or give the source as it was then.",
        )
    })
}

/// A file or folder anywhere in a path, in which `*` stands for any text.
struct Pattern<'a> {
    text: &'a str,
    regex: Option<regex_lite::Regex>,
    matched: std::cell::Cell<bool>,
}

impl<'a> Pattern<'a> {
    fn new(text: &'a str) -> Self {
        let pieces: Vec<String> = paths::normalize(text).split('*').map(regex_lite::escape).collect();
        let regex = regex_lite::Regex::new(&format!("(^|/){}($|/)", pieces.join(".*"))).ok();
        Self { text, regex, matched: false.into() }
    }

    fn matches(&self, path: &str) -> bool {
        let matches = self.regex.as_ref().is_some_and(|regex| regex.is_match(path));
        self.matched.set(self.matched.get() || matches);
        matches
    }
}
