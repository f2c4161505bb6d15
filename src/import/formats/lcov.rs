//! lcov's tracefiles, versions 1 and 2. `TN:` names a test, and holds until the next one.

use std::io::Read;
use std::sync::Arc;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
use crate::import::catalog::RawFile;
use crate::import::part::Record;
use crate::import::read::{Lines, cut_short, malformed, parse_count, parse_u32};
use crate::import::test_name::{Spelling, TestName};
use crate::import::{Head, Sink, limits};
use crate::spectrum::RowBuilder;

pub(super) const FORMAT: Format =
    Format { name: "lcov", holds: "coverage by test, or of one run", detect, reader: Reader::Text(read) };

fn detect(head: &Head) -> bool {
    let first = head.lines().find(|line| !line.starts_with('#')).unwrap_or_default();
    ["TN:", "SF:", "KF:"].iter().any(|start| first.starts_with(start))
}

#[derive(Default)]
struct Tracefile {
    tests: IndexMap<String, RowBuilder>,
    test: usize,
    file: Option<RawFile>,
    /// The lines of each function by its index, from `FNL` until `FNA` names it.
    spans: HashMap<u32, (u32, Option<u32>)>,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut tracefile = Tracefile::default();
    tracefile.tests.insert(String::new(), RowBuilder::default());
    let lines = Lines::each(input, |line| match line.strip_prefix(b"DA:") {
        Some(fields) => tracefile.line(fields, sink),
        None => tracefile.other(line.trim_ascii(), sink),
    })?;
    if tracefile.file.is_some() {
        return Err(cut_short("the last record has no end_of_record").at_line(lines));
    }
    let name = |label: &str| TestName::in_file("", label).spelled(Spelling::Mangled);
    let mut runs: Vec<_> =
        tracefile.tests.into_iter().map(|(label, covered)| (label, covered.finish())).collect();
    let (_, unnamed) = runs.remove(0);
    if runs.len() > 1 {
        return runs
            .into_iter()
            .try_for_each(|(label, covered)| sink.record(Record::coverage(name(&label), covered)));
    }
    // A lone label may be the whole suite's, so the join weighs it against the file's name.
    let (label, covered) =
        runs.pop().map_or((None, unnamed), |(label, covered)| (Some(name(&label)), covered));
    let run = sink.end_run();
    (run.label, run.covered) = (label, Arc::new(covered));
    Ok(())
}

impl Tracefile {
    /// `DA:line,count[,checksum]`.
    fn line(&mut self, fields: &[u8], sink: &mut Sink) -> Result<(), Diagnostic> {
        let file = self.file.ok_or_else(|| malformed("DA comes before any SF"))?;
        let mut fields = fields.split(|&byte| byte == b',');
        let (line, count) = (fields.next().and_then(parse_u32), fields.next().and_then(parse_count));
        let (line, count) = line.zip(count).ok_or_else(|| malformed("this is not DA:line,count"))?;
        if line > 0 {
            let id = sink.line(file, line)?;
            if sink.ran(count) {
                self.tests[self.test].push(id);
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
            (b"SF" | b"KF", _) => self.file = Some(sink.file(text(value).trim())?),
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
