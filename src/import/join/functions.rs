//! Says which function holds each line: by the input's own word, or else by the source's indentation.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::hash::HashMap;
use crate::import::catalog::FunctionSpan;
use crate::spectrum::{Function, Program};

/// Sets the function of each element of a file. `own` holds those that the elements' names give.
pub(super) fn assign<'a>(
    program: &mut Program,
    file: u32,
    reported: impl Iterator<Item = (&'a u32, &'a FunctionSpan)>,
    own: Vec<Option<&Arc<str>>>,
) {
    let mut spans: BTreeMap<u32, FunctionSpan> = BTreeMap::new();
    // A saved analysis names every function itself, and must come back as it was.
    if own.iter().all(Option::is_none) {
        spans = program.files[file as usize].source.as_deref().map(outline).unwrap_or_default();
        merge_reported(&mut spans, reported);
    }
    let (mut upcoming, mut open) = (spans.iter().peekable(), Vec::<&FunctionSpan>::new());
    let (mut ids, mut last) = (HashMap::<&str, u32>::default(), None::<(&Arc<str>, u32)>);
    let range = program.files[file as usize].elements.clone();
    for (element, own) in program.elements[range.start as usize..range.end as usize].iter_mut().zip(own) {
        while let Some((_, span)) = upcoming.next_if(|(start, _)| **start <= element.line) {
            open.pop_if(|previous| previous.end.is_none());
            open.push(span);
        }
        while open.pop_if(|span| span.end.is_some_and(|end| end < element.line)).is_some() {}
        let Some(name) = own.or_else(|| open.last().map(|span| &span.name)) else { continue };
        let same_as_last = last.filter(|(last_name, _)| Arc::ptr_eq(last_name, name));
        let (_, id) = *last.insert(same_as_last.unwrap_or_else(|| {
            let id = ids.entry(name).or_insert_with(|| {
                program.functions.push(Function { name: name.clone(), file });
                program.functions.len() as u32 - 1
            });
            (name, *id)
        }));
        element.function = Some(id);
    }
}

/// Reported functions replace the outline, which then only fills in what they leave out.
fn merge_reported<'a>(
    spans: &mut BTreeMap<u32, FunctionSpan>,
    reported: impl Iterator<Item = (&'a u32, &'a FunctionSpan)>,
) {
    let outline = std::mem::take(spans);
    spans.extend(reported.map(|(start, span)| (*start, span.clone())));
    for (start, span) in outline {
        match spans.range_mut(start..=span.end.unwrap_or(start)).next() {
            Some((&first, known)) if first == start => known.end = known.end.or(span.end),
            Some(_) => {}
            None => _ = spans.insert(start, span),
        }
    }
}

/// Finds functions that start with a keyword, methods of JavaScript classes, and C's functions. One lasts
/// while lines are indented further, or close its brackets.
fn outline(source: &str) -> BTreeMap<u32, FunctionSpan> {
    let mut spans: BTreeMap<u32, FunctionSpan> = BTreeMap::new();
    // The indent and first line of each open function.
    let mut open: Vec<(usize, u32)> = Vec::new();
    for (number, line) in (1..).zip(source.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        let code = line.trim_start();
        let indent = line.len() - code.len();
        let continues =
            code.starts_with([')', '}', '{', '#', '/']) || code.starts_with("where") || code == "end";
        while open
            .pop_if(|(own, _)| *own > indent && !code.starts_with(['#', '/']) || *own == indent && !continues)
            .is_some()
        {}
        if let Some(name) = declared_name(code).or_else(|| c_function_name(line)).filter(|_| open.len() < 16)
        {
            spans.insert(number, FunctionSpan { name: name.into(), end: None });
            open.push((indent, number));
        }
        for (_, start) in &open {
            spans.entry(*start).and_modify(|span| span.end = Some(number));
        }
        if code.starts_with('}') {
            open.pop_if(|(own, _)| *own == indent);
        }
    }
    spans
}

fn declared_name(code: &str) -> Option<&str> {
    const MODIFIERS: &[&str] = &[
        "pub",
        "pub(crate)",
        "pub(super)",
        "async",
        "const",
        "unsafe",
        "export",
        "default",
        "static",
        "public",
        "private",
        "protected",
        "override",
        "final",
    ];
    const STATEMENTS: &[&str] =
        &["if", "for", "while", "switch", "catch", "with", "return", "function", "func"];
    let mut rest = code;
    while let Some((_, after)) = rest.split_once(' ').filter(|(word, _)| MODIFIERS.contains(word)) {
        rest = after;
    }
    let keyworded =
        ["def ", "fn ", "func ", "function ", "fun "].iter().find_map(|keyword| rest.strip_prefix(keyword));
    // Go puts a method's receiver before its name.
    let text = keyworded.map_or(rest, |text| {
        text.strip_prefix('(').and_then(|t| t.split_once(") ")).map_or(text, |(_, after)| after)
    });
    let name =
        &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '$').unwrap_or(text.len())];
    let after = text[name.len()..].trim_end();
    let is_method = after.starts_with('(')
        && after.ends_with(") {")
        && after.matches('(').count() == 1
        && !STATEMENTS.contains(&name);
    (!name.is_empty() && (keyworded.is_some() || is_method)).then_some(name)
}

/// C and C++ start a definition in the first column, with a type before the name.
fn c_function_name(line: &str) -> Option<&str> {
    let (before, _) = line.split_once('(').filter(|_| line.starts_with(char::is_alphabetic))?;
    let (kind, name) = before.trim_end().rsplit_once([' ', '*', '&'])?;
    let is_word =
        |text: &str| !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_:~".contains(c));
    let first = kind.split(' ').next()?;
    let is_other =
        ["class", "if", "for", "while", "with", "else", "import", "from", "var", "let", "type", "assert"]
            .contains(&first);
    (is_word(name) && !kind.contains('=') && !is_other && line.trim_end().ends_with([')', '{', ',']))
        .then_some(name)
}
