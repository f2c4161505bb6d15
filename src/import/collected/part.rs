//! Turns a collection into one input's part.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Code, Collection, Covered, CutShort, Lines, TestRun};
use crate::Diagnostic;
use crate::import::Sink;
use crate::import::catalog::RawId;
use crate::import::part::Record;
use crate::import::test_name::TestName;
use crate::spectrum::{Columns, Row, RowBuilder, column};

/// For each file, its executable lines in order, with their ids.
struct Ids<'a>(BTreeMap<&'a str, Vec<(u32, RawId)>>);

impl Ids<'_> {
    fn push(&self, path: &str, lines: &Row, to: &mut RowBuilder) {
        let known = self.0.get(path).map_or(&[][..], Vec::as_slice);
        let found = lines.iter().filter_map(|line| known.binary_search_by_key(&line, |it| it.0).ok());
        found.for_each(|at| to.push(known[at].1));
    }

    fn row(&self, lines: &Lines) -> Row {
        let mut row = RowBuilder::default();
        lines.iter().for_each(|(path, lines)| self.push(path, lines, &mut row));
        row.finish()
    }

    fn columns(&self, covered: &Covered) -> Columns {
        let mut all: BTreeMap<&Arc<str>, Vec<RowBuilder>> = BTreeMap::new();
        for (path, columns) in &covered.columns {
            for (name, column) in columns.iter() {
                let levels = all.entry(name).or_default();
                levels.resize_with(levels.len().max(column.levels.len()), RowBuilder::default);
                column.levels.iter().zip(levels).for_each(|(lines, level)| self.push(path, lines, level));
            }
        }
        let finish = |levels: Vec<RowBuilder>| crate::spectrum::Column {
            levels: levels.into_iter().map(|level| Arc::new(level.finish())).collect(),
        };
        all.into_iter().map(|(name, levels)| (name.clone(), finish(levels))).collect()
    }
}

impl Collection {
    /// Moves the tests and groups into the sink, with all the code that is known.
    pub(in crate::import) fn pour(&mut self, sink: &mut Sink) -> Result<(), Diagnostic> {
        let Code { lines, loaded, functions, sources } = &self.code;
        let mut ids = Ids(BTreeMap::new());
        for (path, lines) in lines {
            let file = sink.file(path)?;
            let listed = lines.iter().map(|line| sink.line(file, line).map(|id| (line, id)));
            ids.0.insert(path, listed.collect::<Result<_, _>>()?);
            for function in functions.get(path).into_iter().flatten() {
                sink.function(file, &function.name, function.start, Some(function.end));
            }
            sources.get(path).into_iter().for_each(|text| sink.source(file, text.as_str().into()));
        }
        sink.part.columns.add_set(column::LOADED, ids.row(loaded));
        sink.part.shards.extend(self.shard.take());
        self.groups.sort_by(|a, b| a.name.cmp(&b.name));
        self.groups.drain(..).try_for_each(|group| sink.group(group))?;
        let mut tests = std::mem::take(&mut self.tests).into_values();
        tests.try_for_each(|test| sink.record(record(test, &ids, self.has_chosen_limit)))
    }
}

fn record(test: TestRun, ids: &Ids, has_chosen_limit: bool) -> Record {
    let why = match test.cut_short {
        Some(CutShort::Timeout) if has_chosen_limit => "Timed out",
        Some(CutShort::Timeout) => "Did not finish",
        Some(CutShort::Crash) => "Crashed",
        None => "",
    };
    let record = Record {
        covered: test.covered.as_ref().map(|covered| Arc::new(ids.row(&covered.lines))),
        columns: test.covered.as_ref().map(|covered| ids.columns(covered)).unwrap_or_default(),
        unfinished: test.cut_short == Some(CutShort::Timeout) && !has_chosen_limit,
        rerun: test.rerun,
        runtime: test.runtime,
        ..Record::result(TestName::new(&test.name), test.outcome)
    };
    record.with_failure(test.message.as_deref().unwrap_or(why), &test.trace.unwrap_or_default())
}
