//! The `.coverage` file: SQLite, in coverage.py's schema 7.

use super::contexts::{Context, Contexts};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::Sink;
use crate::import::catalog::RawFile;
use crate::import::formats::{Format, Reader, UNKNOWN};
use crate::import::read::{Database, ReadSeek, Value, malformed};

pub(crate) const FORMAT: Format = Format {
    name: "coverage.py database",
    holds: "coverage by test, as lines or arcs",
    detect: |head| head.bytes.starts_with(Database::MAGIC),
    reader: Reader::Seeking(read),
};

fn read(input: &mut dyn ReadSeek, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut database = Database::open(input)?;
    let mut table = |name| {
        let foreign =
            || Diagnostic::error(UNKNOWN, "this database is not coverage.py's", "Give the .coverage file.");
        database.table(name)?.ok_or_else(foreign)
    };
    let (file_table, context_table) = (table("file")?, table("context")?);
    let (line_table, arc_table) = (table("line_bits")?, table("arc")?);

    let mut files: HashMap<i64, RawFile> = HashMap::default();
    database.scan(file_table, |id, [_, path]| {
        if let Value::Bytes(path) = path {
            files.insert(id, sink.file(&String::from_utf8_lossy(path))?);
        }
        Ok(())
    })?;
    let mut contexts = Contexts::default();
    let mut by_id: HashMap<i64, Context> = HashMap::default();
    database.scan(context_table, |id, [_, label]| {
        if let Value::Bytes(label) = label {
            by_id.insert(id, contexts.find(label));
        }
        contexts.check_size()
    })?;

    let mut add = |file: Value, context: Value, lines: &mut dyn Iterator<Item = i64>| {
        let (Value::Integer(file), Value::Integer(context)) = (file, context) else { return Ok(()) };
        let (&file, &context) = files
            .get(&file)
            .zip(by_id.get(&context))
            .ok_or_else(|| malformed("a row names no file or context"))?;
        // Negative numbers mark entries to and exits from code; 0 marks an empty module.
        let mut lines = lines.filter_map(|line| u32::try_from(line).ok()).filter(|&line| line > 0);
        lines.try_for_each(|line| sink.line(file, line).map(|id| contexts.add(context, id)))
    };
    database.scan(line_table, |_, [file, context, bits]| {
        let Value::Bytes(bits) = bits else { return Ok(()) };
        let set = (0..).zip(bits).filter(|(_, byte)| **byte != 0);
        let lines = |(at, byte): (i64, &u8)| {
            let byte = *byte;
            (0..8).filter(move |bit| byte >> bit & 1 == 1).map(move |bit| at * 8 + bit)
        };
        add(file, context, &mut set.flat_map(lines))
    })?;
    let mut arcs = Vec::new();
    database.scan(arc_table, |_, [file, context, from, to]| match (file, context, from, to) {
        (Value::Integer(in_file), Value::Integer(of), Value::Integer(from), Value::Integer(to)) => {
            // Every exit from a function is one way out.
            arcs.extend(
                u32::try_from(from).ok().filter(|&from| from > 0).map(|from| (in_file, from, to.max(0), of)),
            );
            add(file, context, &mut [from, to].into_iter())
        }
        _ => Ok(()),
    })?;
    arcs.sort_unstable();
    for from_line in
        arcs.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|arcs| arcs[0].2 != arcs[arcs.len() - 1].2)
    {
        let line = sink.catalog.line(files[&from_line[0].0], from_line[0].1)?;
        for (way, taken) in from_line.chunk_by(|a, b| a.2 == b.2).enumerate() {
            taken.iter().for_each(|(.., context)| contexts.add_branch(by_id[context], line, way));
        }
    }
    sink.part.lists_only_what_ran = true;
    contexts.finish(sink, "no context names a test, because the tests ran without --cov-context=test")
}
