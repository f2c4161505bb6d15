//! `llvm-cov export`. It lists segments, from which lines follow as in llvm-cov's own text report.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader, not_per_test};
use crate::Diagnostic;
use crate::import::catalog::RawFile;
use crate::import::recipes::Recipe;
use crate::import::{Head, Json, Sink};

pub(super) const FORMAT: Format =
    Format { name: "LLVM JSON", holds: "coverage of one run", detect, reader: Reader::Text(read) };

fn detect(head: &Head) -> bool {
    let has_files = head.has_key("files")
        && ["segments", "filename", "branches", "expansions"].iter().any(|key| head.has_key(key));
    head.first_key() == Some("data") && has_files
        || head.first_key().is_some() && head.text().contains("\"llvm.coverage.json.export\"")
}

/// Line, column, count, whether it has a count, whether it starts a region, and whether that is a gap.
#[derive(Deserialize)]
struct Segment(u32, serde::de::IgnoredAny, f64, bool, bool, #[serde(default)] bool);

#[derive(Deserialize)]
struct Function {
    name: String,
    filenames: Vec<String>,
    /// Each starts with its first line, a column and its last line; the sixth number is its file.
    regions: Vec<Vec<f64>>,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    Json::document(input, |json, key| match key {
        "data" => json.array(|json| {
            json.object(|json, key| match key {
                "files" => json.array(|json| read_file(json, sink)),
                "functions" => json.array(|json| add_function(&json.value()?, sink)),
                _ => json.skip(),
            })
        }),
        _ => json.skip(),
    })?;
    sink.end_run();
    Ok(())
}

fn read_file(json: &mut Json, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut path, mut segments) = (String::new(), None::<Vec<Segment>>);
    json.object(|json, key| match key {
        "filename" => json.text().map(|text| path = text),
        "segments" => json.value().map(|all| segments = all),
        _ => json.skip(),
    })?;
    let segments = segments
        .ok_or_else(|| not_per_test("this is a summary, with no lines in it", Recipe::for_source(&path)))?;
    let file = sink.file(&path)?;
    add_lines(&segments, file, sink)
}

fn add_lines(segments: &[Segment], file: RawFile, sink: &mut Sink) -> Result<(), Diagnostic> {
    // The last segment so far goes on through the lines that follow it.
    let mut carried: Option<&Segment> = None;
    for on_line in segments.chunk_by(|a, b| a.0 == b.0) {
        let line = on_line[0].0;
        let carried_count = carried.filter(|segment| segment.3).map(|segment| segment.2);
        if let Some((count, from)) = carried_count.zip(carried.map(|segment| segment.0)) {
            sink.hit_block(file, from.saturating_add(1)..line, count)?;
        }
        let entries = || on_line.iter().filter(|Segment(_, _, _, counted, entry, _)| *counted && *entry);
        let starts_skipped = !on_line[0].3 && on_line[0].4;
        if carried_count.is_some() && !starts_skipped || entries().next().is_some() {
            let counts = entries().filter(|segment| !segment.5).map(|segment| segment.2);
            sink.hit(file, line, counts.fold(carried_count.unwrap_or(0.0), f64::max))?;
        }
        carried = on_line.last();
    }
    Ok(())
}

fn add_function(function: &Function, sink: &mut Sink) -> Result<(), Diagnostic> {
    let own = || function.regions.iter().filter(|region| region.get(5) == Some(&0.0));
    let (start, end) =
        (own().map(|region| region[0] as u32).min(), own().map(|region| region[2] as u32).max());
    if let Some((path, start)) = function.filenames.first().zip(start) {
        let file = sink.file(path)?;
        // A static C function is written as `file.c:name`.
        sink.function(file, function.name.rsplit([':', ';']).next().unwrap_or_default(), start, end);
    }
    Ok(())
}
