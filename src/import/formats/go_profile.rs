//! Go's `-coverprofile`. A block covers every line from its start to its end.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::read::{Lines, malformed, parse_count, parse_u32};
use crate::import::{Head, Sink};
use crate::spectrum::column;

pub(super) const FORMAT: Format = Format {
    name: "Go profile",
    holds: "coverage of one run",
    detect: |head| matches!(head.lines().next(), Some("mode: set" | "mode: count" | "mode: atomic")),
    reader: Reader::Text(read),
};

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut current = (String::new(), 0);
    Lines::each_text(input, |line| {
        if line.trim().is_empty() || line.trim_start().starts_with("mode:") {
            return Ok(());
        }
        let (path, first, last, count) =
            block(line.trim()).ok_or_else(|| malformed("this is not file:start,end statements count"))?;
        if current.0 != path {
            current = (path.to_owned(), sink.package_file(path)?);
        }
        sink.hit_block(current.1, first..last.saturating_add(1), count)
    })?;
    let run = sink.end_run();
    if head.lines().next() == Some("mode: set") {
        run.columns.remove(column::HITS);
    }
    Ok(())
}

/// Reads `path:line.column,line.column statements count`.
fn block(line: &str) -> Option<(&str, u32, u32, f64)> {
    let (path, rest) = line.rsplit_once(':').filter(|(path, _)| !path.is_empty())?;
    let mut fields = rest.as_bytes().split(|byte| matches!(byte, b'.' | b',' | b' '));
    let (first, last) = (parse_u32(fields.next()?)?, parse_u32(fields.nth(1)?)?);
    (first <= last).then_some((path, first, last, parse_count(fields.nth(2)?)?))
}
