//! lcov's tracefiles, versions 1 and 2. `TN:` names a test, and holds until the next one.

use std::io::Read;
use std::sync::Arc;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
use crate::import::catalog::RawFile;
use crate::import::part::Record;
use crate::import::read::{Lines, cut_short, malformed, parse_count, parse_u32};
use crate::import::recording::Recording;
use crate::import::test_name::{Spelling, TestName};
use crate::import::{Head, Sink, limits};

pub(super) const FORMAT: Format =
    Format { name: "lcov", holds: "coverage by test, or of one run", detect, reader: Reader::Text(read) };

fn detect(head: &Head) -> bool {
    let first = head.lines().find(|line| !line.starts_with('#')).unwrap_or_default();
    ["TN:", "SF:", "KF:"].iter().any(|start| first.starts_with(start))
}

#[derive(Default)]
struct Tracefile {
    tests: IndexMap<String, Recording>,
    test: usize,
    file: Option<RawFile>,
    /// The lines of each function by its index, from `FNL` until `FNA` names it.
    spans: HashMap<u32, (u32, Option<u32>)>,
    /// The line of the last `BRDA`, and how many it has had.
    branches: (u32, usize),
    has_unplaced_count: bool,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut tracefile = Tracefile::default();
    tracefile.tests.insert(String::new(), Recording::default());
    let lines = Lines::each(input, |line| match line.strip_prefix(b"DA:") {
        Some(fields) => tracefile.line(fields, sink),
        None => tracefile.other(line.trim_ascii(), sink),
    })?;
    if tracefile.file.is_some() {
        return Err(cut_short("the last record has no end_of_record").at_line(lines));
    }
    sink.part.notes.extend(tracefile.has_unplaced_count.then(|| {
        Diagnostic::note("unplaced-count", "it has a count with no line number, which is left out", "")
    }));
    let name = |label: &str| TestName::in_file("", label).spelled(Spelling::Mangled);
    let mut runs: Vec<_> =
        tracefile.tests.into_iter().map(|(label, covered)| (label, covered.finish())).collect();
    let (_, unnamed) = runs.remove(0);
    if runs.len() > 1 {
        return runs.into_iter().try_for_each(|(label, (covered, columns))| {
            sink.record(Record { columns, ..Record::coverage(name(&label), covered) })
        });
    }
    // A lone label may be the whole suite's, so the join weighs it against the file's name.
    let (label, (covered, columns)) =
        runs.pop().map_or((None, unnamed), |(label, covered)| (Some(name(&label)), covered));
    let run = sink.end_run();
    (run.label, run.covered, run.columns) = (label, Arc::new(covered), columns);
    Ok(())
}

impl Tracefile {
    /// `DA:line,count[,checksum]`.
    fn line(&mut self, fields: &[u8], sink: &mut Sink) -> Result<(), Diagnostic> {
        let file = self.file.ok_or_else(|| malformed("DA comes before any SF"))?;
        let mut fields = fields.split(|&byte| byte == b',');
        let (line, count) = (fields.next().unwrap_or_default(), fields.next().and_then(parse_count));
        // JavaScript's tools write these where a source map has a hole.
        let is_hole = || [&b"undefined"[..], b"null", b"NaN"].contains(&line).then_some(0);
        let line = parse_u32(line).or_else(|| is_hole().inspect(|_| self.has_unplaced_count = true));
        let (line, count) = line.zip(count).ok_or_else(|| malformed("this is not DA:line,count"))?;
        if line > 0 {
            let id = sink.line(file, line)?;
            if sink.ran(count) {
                self.tests[self.test].hit(id, count);
            }
        }
        Ok(())
    }

    fn other(&mut self, record: &[u8], sink: &mut Sink) -> Result<(), Diagnostic> {
        // Some tools end a file without a line break, and `cat` then joins it to the next.
        if let Some(rest) = record.strip_prefix(b"end_of_record") {
            self.file = None;
            return if rest.starts_with(b"end_of_record") { Ok(()) } else { self.other(rest, sink) };
        }
        let Some((kind, value)) =
            record.iter().position(|&byte| byte == b':').map(|at| (&record[..at], &record[at + 1..]))
        else {
            return Ok(());
        };
        let text = String::from_utf8_lossy;
        let mut fields = value.splitn(3, |&byte| byte == b',');
        match (kind, self.file) {
            (b"DA", _) => self.line(value, sink)?,
            (b"TN", _) => {
                let entry =
                    self.tests.entry(text(value.strip_suffix(b",diff").unwrap_or(value)).trim().to_owned());
                self.test = entry.index();
                entry.or_default();
                limits::TESTS.check(self.test)?;
                sink.catalog.open_scope();
            }
            (b"SF" | b"KF", _) => (self.file, self.branches) = (Some(sink.file(text(value).trim())?), (0, 0)),
            // `BRDA:line,block,branch,count`; a branch's name may hold commas.
            (b"BRDA", Some(file)) => {
                let line = fields.next().and_then(parse_u32).unwrap_or(0);
                let way = if self.branches.0 == line { self.branches.1 } else { 0 };
                self.branches = (line, way + 1);
                let count = value.rsplit(|&byte| byte == b',').next().and_then(parse_u32);
                if line > 0 && count.is_some_and(|count| count > 0) {
                    self.tests[self.test].branch(sink.catalog.line(file, line)?, way);
                }
            }
            // `FN:start,name` or `FN:start,end,name`; a C++ name may hold commas.
            (b"FN", Some(file)) => {
                let (start, second) = (fields.next().unwrap_or_default(), fields.next().unwrap_or_default());
                let (end, rest) = (parse_u32(second), value.get(start.len() + 1..).unwrap_or_default());
                let name = if end.is_some() { fields.next().unwrap_or_default() } else { rest };
                parse_u32(start).into_iter().for_each(|start| sink.function(file, &text(name), start, end));
            }
            (b"FNL", _) => {
                let mut number = || fields.next().and_then(parse_u32);
                self.spans.extend(number().zip(number()).map(|(index, start)| (index, (start, number()))));
            }
            (b"FNA", Some(file)) => {
                let span = fields.next().and_then(parse_u32).and_then(|index| self.spans.remove(&index));
                span.zip(fields.nth(1))
                    .into_iter()
                    .for_each(|((start, end), name)| sink.function(file, &text(name), start, end));
            }
            _ => {}
        }
        Ok(())
    }
}
