//! Turns V8's ranges into lines. A line of code takes the count of the smallest range that holds its
//! first token. In `} else if (…) {` that is `else`, since the brace ends the branch before.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use super::files::JoinedFile;
use super::pieces::Pieces;
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::catalog::{Catalog, RawFile, RawId};
use crate::import::part::{Script, ScriptRange};
use crate::import::recording::Recording;
use crate::spectrum::{Row, RowBuilder};
use crate::syntax::{Language, tokens};
use crate::words::some_of;

/// A source file's lines of code, each with the offset of its first token in UTF-16 units.
struct Layout {
    lines: Vec<(u32, RawId)>,
    length: u32,
}

pub(super) fn resolve(pieces: &mut Pieces, catalog: &mut Cow<Catalog>, files: &[JoinedFile]) {
    let with_scripts =
        pieces.positions(|part| part.anonymous.as_ref().is_some_and(|run| !run.scripts.is_empty()));
    if with_scripts.is_empty() {
        return;
    }
    let sources: HashMap<RawFile, &str> = files
        .iter()
        .flat_map(|file| file.members.iter().filter_map(|&raw| Some((raw, file.source.as_deref()?))))
        .collect();
    let mut layouts: HashMap<RawFile, Option<Layout>> = HashMap::default();
    let mut unmatched = Row::new();
    for at in with_scripts {
        let part = pieces.list[at].part.to_mut();
        let Some(run) = &mut part.anonymous else { continue };
        let (mut recording, mut listed) = (Recording::default(), RowBuilder::default());
        for Script { file, mut ranges, length: whole } in std::mem::take(&mut run.scripts) {
            let layout =
                layouts.entry(file).or_insert_with(|| layout(sources.get(&file)?, file, catalog.to_mut()));
            // Offsets into transformed or edited code would land on the wrong lines.
            let length = ranges.iter().map(|range| range.end).max().unwrap_or(0);

            match layout.as_ref().filter(|layout| {
                length <= layout.length + 1
                    && whole.is_none_or(|whole| whole >= layout.length.saturating_sub(1))
            }) {
                Some(layout) => {
                    layout.lines.iter().for_each(|&(_, id)| listed.push(id));
                    lines_that_ran(layout, &mut ranges).for_each(|(id, count)| recording.hit(id, count));
                }
                None => _ = unmatched.insert(file),
            }
        }
        let (covered, columns) = recording.finish();
        (run.covered, run.columns, part.listed) = (Arc::new(covered), columns, listed.finish());
    }
    if !unmatched.is_empty() {
        let mut paths: Vec<&str> = unmatched.iter().map(|file| catalog.path(file)).collect();
        paths.sort_unstable();
        pieces.diagnostics.push(Diagnostic::warning(
            "source-needed",
            format!("V8's coverage has offsets, not lines, and the source that ran is not here for {}.", some_of(&paths)),
            "Add those files exactly as they ran. For compiled code, convert the coverage first:\n  npx c8 report --reporter=json",
        ));
    }
}

fn layout(source: &str, file: RawFile, catalog: &mut Catalog) -> Option<Layout> {
    let (mut lines, mut offset, mut line_start) = (Vec::new(), 0, 0);
    let mut tokens = tokens(source, Language::JavaScript).peekable();
    for (number, line) in (1..).zip(source.split_inclusive('\n')) {
        let units = |text: &str| text.encode_utf16().count() as u32;
        let own = Vec::from_iter(std::iter::from_fn(|| tokens.next_if(|it| it.at < line_start + line.len())));
        let after_closers = own.iter().find(|token| !matches!(token.text, "}" | ")" | "]" | ";" | ","));
        if let Some(token) = after_closers.or(own.first()) {
            lines.push((offset + units(&line[..token.at - line_start]), catalog.line(file, number).ok()?));
        }
        (offset, line_start) = (offset + units(line), line_start + line.len());
    }
    Some(Layout { lines, length: offset })
}

/// Ranges nest, so the smallest that holds an offset is the last one opened and not yet closed.
fn lines_that_ran<'a>(
    layout: &'a Layout,
    ranges: &'a mut [ScriptRange],
) -> impl Iterator<Item = (RawId, f64)> + 'a {
    ranges.sort_by_key(|range| (range.start, Reverse(range.end)));
    let (mut upcoming, mut open) = (ranges.iter().peekable(), Vec::<&ScriptRange>::new());
    layout.lines.iter().filter_map(move |&(offset, id)| {
        open.extend(std::iter::from_fn(|| upcoming.next_if(|range| range.start <= offset)));
        while open.pop_if(|range| range.end <= offset).is_some() {}
        Some((id, open.last()?.count)).filter(|(_, count)| *count > 0.0)
    })
}
