//! Lays out the program: the lines that the used inputs list, in source order.

use std::sync::Arc;

use super::files::JoinedFile;
use super::ownership::Ownership;
use super::pieces::{Fate, Pieces};
use super::{changes, functions};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::catalog::{Catalog, RawId};
use crate::paths;
use crate::spectrum::{Element, File, Program, Renumbering, Row, column};
use crate::words::quote;

type SavedFunctions = HashMap<RawId, Arc<str>>;

pub(super) fn build(
    catalog: &Catalog,
    files: &[JoinedFile],
    pieces: &mut Pieces,
    unlisted: &Row,
    ownership: &Ownership,
    left_out: &[String],
) -> (Program, Renumbering) {
    let listed = |weak: bool| by_file(catalog, &pieces.listed(|part| part.lists_only_what_ran == weak));
    let (statements, merely_ran, unlisted) = (listed(false), listed(true), by_file(catalog, unlisted));
    let mut spans = vec![Vec::new(); catalog.files.len()];
    for index in &pieces.used().fold(Row::new(), |all, piece| all | &piece.part.spans) {
        if let Some((span, Some(name))) = catalog.spans.get_index(index as usize) {
            spans[span.file as usize].push(functions::Span {
                start: span.start,
                end: span.end,
                name: name.clone(),
            });
        }
    }
    let saved_paths: HashMap<_, _> =
        pieces.used().flat_map(|piece| piece.part.repository_paths.iter().cloned()).collect();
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
        raws.extend(gather(&unlisted));
        // Every pattern is tried, so that each learns whether it matches anything.
        if raws.is_empty() || patterns.iter().filter(|pattern| pattern.matches(&file.path)).count() > 0 {
            continue;
        }
        let reported =
            file.members.iter().flat_map(|&raw| std::mem::take(&mut spans[raw as usize])).collect();
        let index = add_file(&mut program, file, catalog, (&saved_functions, reported), raws, &mut ids);
        let (found_at, is_private) = ownership.of(file, pieces);
        let added = &mut program.files[index as usize];
        added.repository_path = found_at
            .or_else(|| file.members.iter().find_map(|raw| saved_paths.get(raw).cloned()))
            .filter(|it| *it != file.path);
        added.is_private = is_private;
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
    (saved_functions, reported): (&SavedFunctions, Vec<functions::Span>),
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
    let (path, source, outline) = (file.path.clone(), file.source.clone(), file.outline.clone());
    program.files.push(File { path, source, elements, outline, ..File::default() });
    functions::assign(program, index, reported, own_functions);
    index
}

fn add_marks(program: &mut Program, pieces: &mut Pieces, renumbering: &Renumbering) {
    for part in pieces.used().map(|piece| &piece.part) {
        let mut columns = part.columns.clone();
        columns.rows_mut().for_each(|row| *row = renumbering.row(row));
        program.columns.merge(columns);
        program.change_title = part.change_title.clone().or(program.change_title.take());
        program.test_code |= renumbering.set(&part.test_code);
        program.third_party |= renumbering.set(&part.third_party);
        program.experiments.extend(renumbering.experiments(&part.experiments));
    }
    program.experiments.sort();
    program.experiments.dedup();
    let changed = changes::changed(program, pieces);
    program.columns.add_set(column::CHANGED, changed);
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
