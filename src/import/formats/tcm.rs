//! TCM, FLITSR's input: the sections `#tests`, `#uuts` and `#matrix`. `#groups` only repeats what those say.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::catalog::RawId;
use crate::import::element_name::java_file_and_method;
use crate::import::outcome::require_outcome;
use crate::import::part::Record;
use crate::import::read::{Lines, cut_short, malformed, parse_count, parse_u32};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink};
use crate::spectrum::RowBuilder;
use crate::words::count;

pub(super) const FORMAT: Format = Format {
    name: "TCM",
    holds: "coverage, results and known faults",
    detect: |head| matches!(head.lines().next(), Some("#tests" | "#metadata" | "#uuts")),
    reader: Reader::Text(read),
};

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut section, mut units, mut rows) = (String::new(), Vec::new(), 0);
    let mut faults: BTreeMap<String, Vec<RawId>> = BTreeMap::new();
    let lines = Lines::each_text(input, |line| {
        match (section.as_str(), line.trim()) {
            (_, title @ ("#metadata" | "#tests" | "#uuts" | "#groups" | "#matrix")) => {
                title.clone_into(&mut section)
            }
            // An empty row is a test that ran nothing.
            ("#matrix", row) if rows < sink.part.records.len() => {
                sink.part.records[rows].covered = Some(Arc::new(read_row(row, &units, sink)?.finish()));
                rows += 1;
            }
            (_, "") => {}
            ("#matrix", _) => return Err(malformed("the matrix has more rows than there are tests")),
            ("#tests", test) => sink.record(read_test(test)?)?,
            ("#uuts", unit) => {
                let mut fields = unit.split(" | ");
                let id = read_unit(fields.next().unwrap_or_default(), sink)?;
                for fault in fields {
                    let key = if parse_u32(fault.as_bytes()).is_some() { fault } else { unit };
                    faults.entry(key.to_owned()).or_default().push(id);
                }
                units.push(id);
            }
            _ => {}
        }
        Ok(())
    })?;
    if rows < sink.part.records.len() || rows == 0 {
        let problem =
            format!("the matrix has {} for {}", count(rows, "row"), count(sink.part.records.len(), "test"));
        return Err(cut_short(problem).at_line(lines));
    }
    sink.part.faults = faults.into_values().collect();
    Ok(())
}

fn read_test(line: &str) -> Result<Record, Diagnostic> {
    let outcomes =
        [" PASSED", " FAILED", " ERROR"].into_iter().filter_map(|word| Some((line.find(word)?, word)));
    let (at, word) = outcomes.min().ok_or_else(|| malformed("this test has no PASSED, FAILED or ERROR"))?;
    let record = Record::result(TestName::new(&line[..at]), require_outcome(word)?);
    Ok(record.with_failure(&line[at + word.len()..], ""))
}

/// FLITSR writes Java's lines as `package.Class:method:line`.
fn read_unit(name: &str, sink: &mut Sink) -> Result<RawId, Diagnostic> {
    let fields: Vec<&str> = name.split(':').collect();
    let [owner, method, line] = fields[..] else { return sink.named(name) };
    let Some(line) =
        parse_u32(line.as_bytes()).filter(|_| owner.len() > 1 && parse_u32(method.as_bytes()).is_none())
    else {
        return sink.named(name);
    };
    let is_class = owner.rsplit(['.', '$']).next().is_some_and(|last| !last.starts_with(char::is_lowercase));
    let file = if is_class { sink.package_file(&java_file_and_method(owner).0)? } else { sink.file(owner)? };
    sink.named_at(name, file, line, Some(method.into()))
}

/// A row is pairs of a unit's index and its count.
fn read_row(row: &str, units: &[RawId], sink: &mut Sink) -> Result<RowBuilder, Diagnostic> {
    let (mut covered, mut fields) = (RowBuilder::default(), row.split_ascii_whitespace().map(str::as_bytes));
    while let Some(index) = fields.next() {
        let unit = parse_u32(index).and_then(|index| units.get(index as usize));
        let &unit = unit.ok_or_else(|| malformed("this row names a unit that #uuts does not list"))?;
        if sink.ran(fields.next().and_then(parse_count).ok_or_else(|| cut_short("a unit here has no count"))?)
        {
            covered.push(unit);
        }
    }
    Ok(covered)
}
