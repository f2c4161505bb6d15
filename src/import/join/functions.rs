//! Says which function holds each line: by the input's own word, or else by the source's.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::hash::HashMap;
use crate::spectrum::{File, Function, Program};
use crate::syntax::Statement;

#[derive(Clone)]
pub(super) struct Span {
    pub start: u32,
    /// With none, it lasts until the next one starts.
    pub end: Option<u32>,
    pub name: Arc<str>,
}

/// Sets the function of each element of a file. `own` holds those that the elements' names give.
pub(super) fn assign(program: &mut Program, file: u32, reported: Vec<Span>, own: Vec<Option<&Arc<str>>>) {
    let mut spans = BTreeMap::new();
    // A saved analysis names every function itself, and must come back as it was.
    if own.iter().all(Option::is_none) {
        spans = merged(reported, outlined(&program.files[file as usize]));
    }
    let (mut upcoming, mut open) = (spans.iter().peekable(), Vec::<&Span>::new());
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

/// The functions in a file's source. Methods of one name get their classes' names too.
fn outlined(file: &File) -> Vec<Span> {
    let Some(source) = file.source.as_deref() else { return Vec::new() };
    let mut namesakes: HashMap<Option<&str>, u32> = HashMap::default();
    file.outline.functions().for_each(|function| *namesakes.entry(function.name(source)).or_default() += 1);
    let span = |function: &Statement| {
        let own = function.name(source)?;
        let outer = file
            .outline
            .around(function)
            .find_map(|it| it.name(source))
            .filter(|_| namesakes[&Some(own)] > 1);
        let name = outer.map_or(own.into(), |outer| format!("{outer}.{own}").into());
        Some(Span { start: function.first, end: Some(function.end), name })
    };
    file.outline.functions().filter_map(span).collect()
}

/// Reported functions go first, and the outline fills in what they leave out.
fn merged(mut reported: Vec<Span>, outlined: Vec<Span>) -> BTreeMap<u32, Span> {
    // Of those that start on one line, the longest comes last, and stays.
    reported.sort_by(|a, b| a.end.cmp(&b.end).then_with(|| b.name.cmp(&a.name)));
    let mut spans: BTreeMap<u32, Span> = reported.into_iter().map(|span| (span.start, span)).collect();
    let mut missing = Vec::new();
    for span in outlined {
        match spans.range_mut(span.start..=span.end.unwrap_or(span.start)).next() {
            Some((&first, known)) if first == span.start => known.end = known.end.or(span.end),
            Some(_) => {}
            None => missing.push((span.start, span)),
        }
    }
    spans.extend(missing);
    spans
}
