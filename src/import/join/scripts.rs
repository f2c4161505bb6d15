//! Turns V8's ranges into lines. A line of code takes the count of the smallest range that holds its
//! first character.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use super::files::JoinedFile;
use super::pieces::Pieces;
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::catalog::{Catalog, RawFile, RawId};
use crate::import::part::{Script, ScriptRange};
use crate::spectrum::{Row, RowBuilder};
use crate::words::some_of;

/// A source file's lines of code, each with the offset of its first character in UTF-16 units.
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
        let (mut covered, mut listed) = (RowBuilder::default(), RowBuilder::default());
        for Script { file, mut ranges } in std::mem::take(&mut run.scripts) {
            let layout =
                layouts.entry(file).or_insert_with(|| layout(sources.get(&file)?, file, catalog.to_mut()));
            // Offsets into transformed or edited code would land on the wrong lines.
            let length = ranges.iter().map(|range| range.end).max().unwrap_or(0);
            let has_whole_script = ranges.iter().any(|range| range.start == 0);
            match layout.as_ref().filter(|layout| {
                length <= layout.length + 1 && (!has_whole_script || length + 1 >= layout.length)
            }) {
                Some(layout) => {
                    layout.lines.iter().for_each(|&(_, id)| listed.push(id));
                    lines_that_ran(layout, &mut ranges).for_each(|id| covered.push(id));
                }
                None => _ = unmatched.insert(file),
            }
        }
        (run.covered, part.listed) = (Arc::new(covered.finish()), listed.finish());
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
    let (mut lines, mut offset, mut in_comment) = (Vec::new(), 0, false);
    for (number, line) in (1..).zip(source.split_inclusive('\n')) {
        let mut code = line.trim_start();
        while in_comment || code.starts_with("/*") {
            let after =
                code[if in_comment { 0 } else { 2 }..].split_once("*/").map(|(_, after)| after.trim_start());
            (in_comment, code) = (after.is_none(), after.unwrap_or_default());
            if in_comment {
                break;
            }
        }
        let units = |text: &str| text.encode_utf16().count() as u32;
        if !code.is_empty() && !code.starts_with("//") && !code.starts_with("#!") {
            lines.push((offset + units(&line[..line.len() - code.len()]), catalog.line(file, number).ok()?));
        }
        offset += units(line);
    }
    Some(Layout { lines, length: offset })
}

/// Ranges nest, so the smallest that holds an offset is the last one opened and not yet closed.
fn lines_that_ran<'a>(layout: &'a Layout, ranges: &'a mut [ScriptRange]) -> impl Iterator<Item = RawId> + 'a {
    ranges.sort_by_key(|range| (range.start, Reverse(range.end)));
    let (mut upcoming, mut open) = (ranges.iter().peekable(), Vec::<&ScriptRange>::new());
    layout.lines.iter().filter_map(move |&(offset, id)| {
        open.extend(std::iter::from_fn(|| upcoming.next_if(|range| range.start <= offset)));
        while open.pop_if(|range| range.end <= offset).is_some() {}
        open.last()?.ran.then_some(id)
    })
}
