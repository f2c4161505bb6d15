//! `coverage json --show-contexts`.

use std::io::Read;

use super::contexts::{Context, Contexts};
use crate::Diagnostic;
use crate::import::catalog::RawFile;
use crate::import::formats::{Format, Reader};
use crate::import::read::malformed;
use crate::import::{Head, Json, Sink};

pub(crate) const FORMAT: Format =
    Format { name: "coverage.py JSON", holds: "coverage by test", detect, reader: Reader::Text(read) };

fn detect(head: &Head) -> bool {
    match head.first_key() {
        Some("meta") => head.has_key("show_contexts") || head.has_key("executed_lines"),
        Some("files") => ["executed_lines", "excluded_lines", "contexts"].iter().any(|key| head.has_key(key)),
        _ => false,
    }
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut contexts, mut shows_contexts) = (Contexts::default(), false);
    Json::document(input, |json, key| match key {
        "files" => json.object(|json, path| {
            let file = sink.file(path)?;
            read_file(json, sink, file, &mut contexts).map(|shown| shows_contexts |= shown)
        }),
        _ => json.skip(),
    })?;
    let lacking = if shows_contexts {
        "no context names a test, because the tests ran without --cov-context=test"
    } else {
        "it does not say which test ran each line, because it was written without --show-contexts"
    };
    sink.part.lists_every_statement = true;
    contexts.finish(sink, lacking)
}

/// Reads one source file's entry, and says whether it shows contexts.
fn read_file(
    json: &mut Json,
    sink: &mut Sink,
    file: RawFile,
    contexts: &mut Contexts,
) -> Result<bool, Diagnostic> {
    let (mut statements, mut excluded) = (Vec::new(), Vec::new());
    let mut by_line: Option<Vec<(u32, Vec<Context>)>> = None;
    Json::object(json, |json, key| match key {
        "executed_lines" | "missing_lines" => json.value().map(|lines: Vec<u32>| statements.extend(lines)),
        "excluded_lines" => json.value().map(|lines: Vec<u32>| excluded = lines),
        "contexts" => {
            let by_line = by_line.get_or_insert_default();
            json.object(|json, line| {
                let line = line.parse().map_err(|_| malformed("a key of `contexts` is not a line number"))?;
                by_line.push((line, json.byte_strings(|label| contexts.find(label))?));
                contexts.check_size()
            })
        }
        "functions" => json.object(|json, name| read_function(json, sink, file, name)),
        _ => json.skip(),
    })?;
    // A line that is marked `no cover` can hold the fault all the same.
    excluded.sort_unstable();
    let ran = by_line
        .iter()
        .flatten()
        .filter(|(_, contexts)| contexts.iter().any(Option::is_some))
        .map(|(line, _)| *line);
    statements.extend(ran.filter(|line| excluded.binary_search(line).is_ok()));
    // Contexts also list docstrings and continuation lines, which are no statements.
    statements.sort_unstable();
    statements.dedup();
    statements.retain(|&line| line > 0);
    let ids = statements.iter().map(|&line| sink.line(file, line)).collect::<Result<Vec<_>, _>>()?;
    let Some(mut by_line) = by_line else { return Ok(false) };
    by_line.sort_unstable_by_key(|(line, _)| *line);
    for (line, ran) in by_line {
        if let Ok(index) = statements.binary_search(&line) {
            ran.into_iter().for_each(|context| contexts.add(context, ids[index]));
        }
    }
    Ok(true)
}

fn read_function(json: &mut Json, sink: &mut Sink, file: RawFile, name: &str) -> Result<(), Diagnostic> {
    let mut lines = Vec::new();
    json.object(|json, key| match key {
        "executed_lines" | "missing_lines" => json.value().map(|more: Vec<u32>| lines.extend(more)),
        _ => json.skip(),
    })?;
    if let Some(&start) = lines.iter().min() {
        sink.function(file, name, start, lines.iter().max().copied());
    }
    Ok(())
}
