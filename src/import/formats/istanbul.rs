//! Istanbul's `coverage-final.json`. A statement belongs to the line where it starts.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::{Head, Json, Sink};

pub(super) const FORMAT: Format = Format {
    name: "Istanbul JSON",
    holds: "coverage of one run",
    detect: |head| ["statementMap", "fnMap", "branchMap"].iter().any(|key| head.has_key(key)),
    reader: Reader::Text(read),
};

/// Source maps leave holes, so any part may be null.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    #[serde(default)]
    statement_map: HashMap<u32, Option<Span>>,
    #[serde(default)]
    s: HashMap<u32, Option<f64>>,
    #[serde(default)]
    fn_map: HashMap<u32, Option<Construct>>,
    #[serde(default)]
    branch_map: HashMap<u32, Option<Construct>>,
    #[serde(default)]
    b: HashMap<u32, Option<Vec<Option<f64>>>>,
    /// Some versions of Jest wrap each file's coverage once more.
    data: Option<Box<File>>,
}

#[derive(Clone, Copy, Deserialize)]
struct Span {
    start: Option<Position>,
    end: Option<Position>,
}

#[derive(Clone, Copy, Deserialize)]
struct Position {
    line: Option<u32>,
}

/// A function, or a place where the code branches.
#[derive(Deserialize)]
struct Construct {
    name: Option<String>,
    loc: Option<Span>,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    Json::document(input, |json, path| read_file(json, path, sink))?;
    sink.end_run();
    Ok(())
}

pub(super) fn read_file(json: &mut Json, path: &str, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut coverage: File = json.value()?;
    let coverage = coverage.data.take().map_or(coverage, |inner| *inner);
    let file = sink.file(path)?;
    let statement = |(id, count): (&u32, &Option<f64>)| {
        Some(((*coverage.statement_map.get(id)?)?.start?.line?, (*count)?))
    };
    let mut statements: Vec<(u32, f64)> = coverage.s.iter().filter_map(statement).collect();
    statements.sort_unstable_by_key(|(line, _)| *line);
    statements.into_iter().try_for_each(|(line, count)| sink.hit(file, line, count))?;

    let branch = |(id, counts): (u32, Option<Vec<_>>)| {
        Some((coverage.branch_map.get(&id)?.as_ref()?.loc?.start?.line?, id, counts?))
    };
    let mut branches: Vec<_> = coverage.b.into_iter().filter_map(branch).collect();
    branches.sort_unstable_by_key(|&(line, id, _)| (line, id));
    for on_line in branches.chunk_by(|a, b| a.0 == b.0) {
        for (way, count) in on_line.iter().flat_map(|(.., counts)| counts).enumerate() {
            sink.branch(file, on_line[0].0, way, count.unwrap_or(0.0))?;
        }
    }

    let span =
        |function: Construct| Some((function.loc?.start?.line?, function.loc?.end?.line?, function.name?));
    let mut functions: Vec<_> = coverage.fn_map.into_values().flatten().filter_map(span).collect();
    functions.sort_unstable();
    for (start, end, name) in &functions {
        sink.function(file, name, *start, Some(*end));
    }
    Ok(())
}
