//! Hands what was collected to the core, as Coverage JSON and source files.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::path::Path;

use super::collection::{Code, CutShort, Lines, TestRun};
use super::context::Context;
use super::problem::{self, Result};
use crate::Analysis;
use crate::import::{CoverageFunction, CoverageJson, CoverageTest, Origin};
use crate::spectrum::{Outcome, Shard};

/// An analysis that grows as tests are collected.
#[derive(Default)]
pub struct Results {
    pub analysis: Analysis,
    batches: usize,
    cut_short: Vec<(CutShort, String)>,
}

impl Results {
    /// Moves the tests collected since the last call into the analysis.
    pub fn absorb(&mut self, context: &Context, shard: Option<Shard>) -> Result<()> {
        let mut collection = context.collection();
        let tests = std::mem::take(&mut collection.tests);
        let mut groups = std::mem::take(&mut collection.groups);
        if tests.is_empty() && shard.is_none() {
            return Ok(());
        }
        groups.sort_by(|a, b| a.name.cmp(&b.name));
        self.cut_short.extend(tests.values().filter_map(|test| Some((test.cut_short?, test.name.clone()))));
        let Code { lines, functions } = &collection.code;
        let numbering = Numbering::new(lines);
        let functions = functions.iter().flat_map(|(file, functions)| {
            functions.iter().map(|function| CoverageFunction {
                name: function.name.clone(),
                file: file.clone(),
                start: function.start,
                end: function.end,
            })
        });
        let document = CoverageJson {
            suspectra: 1,
            elements: (lines.iter())
                .flat_map(|(file, lines)| lines.iter().map(move |line| format!("{file}:{line}")))
                .collect(),
            tests: tests.into_values().map(|test| numbering.test(test)).collect(),
            functions: functions.collect(),
            groups,
            shard,
            ..CoverageJson::default()
        };
        let mut file = BufWriter::new(tempfile::tempfile_in(context.scratch())?);
        serde_json::to_writer(&mut file, &document).map_err(io::Error::from)?;
        drop(document);
        let mut file = file.into_inner().map_err(io::Error::from)?;
        file.rewind()?;
        self.batches += 1;
        self.analysis.add(&format!("run-{}.json", self.batches), Origin::Found, file);
        if self.batches == 1 {
            add_sources(context, lines, &mut self.analysis);
        }
        Ok(())
    }

    /// The analysis, with what there is to say about the run.
    pub fn finish(mut self, context: &Context) -> Analysis {
        let names = |wanted| -> Vec<&str> {
            self.cut_short.iter().filter(|(why, _)| *why == wanted).map(|(_, name)| name.as_str()).collect()
        };
        let mut notes = std::mem::take(&mut *context.notes());
        let (hung, crashed) = (names(CutShort::Timeout), names(CutShort::Crash));
        notes.extend((!hung.is_empty()).then(|| problem::timed_out(&hung, context.timeout.as_secs_f64())));
        notes.extend((!crashed.is_empty()).then(|| problem::crashed(&crashed)));
        notes.dedup();
        if self.batches > 1 {
            add_sources(context, &context.collection().code.lines, &mut self.analysis);
        }
        notes.into_iter().for_each(|note| self.analysis.add_diagnostic(note));
        self.analysis
    }
}

/// Files outside the project, such as system headers, stay out of a report that will be shared.
fn add_sources(context: &Context, lines: &Lines, analysis: &mut Analysis) {
    for path in lines.keys().filter(|path| Path::new(path).is_relative()) {
        match File::open(context.root.join(path)) {
            Ok(file) => analysis.add(path, Origin::Found, file),
            // Java's tools, for one, name a file by its package.
            Err(_) => {
                for source in context.source_files().iter().filter(|source| source.ends_with(path)) {
                    let Ok(file) = File::open(source) else { continue };
                    analysis.add(&context.relative(source), Origin::Found, file);
                }
            }
        }
    }
}

/// Where each file's lines start among the elements.
struct Numbering<'a> {
    lines: &'a Lines,
    first: BTreeMap<&'a str, u64>,
}

impl<'a> Numbering<'a> {
    fn new(lines: &'a Lines) -> Self {
        let starts = lines.iter().scan(0, |next, (file, lines)| {
            Some((file.as_str(), std::mem::replace(next, *next + lines.len())))
        });
        Self { lines, first: starts.collect() }
    }

    fn indexes(&self, covered: &Lines) -> Vec<u32> {
        let mut indexes = Vec::new();
        for (file, ran) in covered {
            let Some(all) = self.lines.get(file) else { continue };
            let first = self.first[file.as_str()];
            indexes.extend((ran & all).iter().map(|line| (first + all.rank(line) - 1) as u32));
        }
        indexes
    }

    fn test(&self, test: TestRun) -> CoverageTest {
        let outcome = match test.outcome {
            Outcome::Passed => Some("passed"),
            Outcome::Failed => Some("failed"),
            Outcome::Skipped => Some("skipped"),
            Outcome::Unknown => None,
        };
        let why = test.cut_short.map(|why| match why {
            CutShort::Timeout => "Timed out".to_owned(),
            CutShort::Crash => "Crashed".to_owned(),
        });
        CoverageTest {
            name: test.name,
            outcome: outcome.map(str::to_owned),
            covered: test.covered.map(|covered| self.indexes(&covered)),
            message: test.message.or(why),
            trace: test.trace,
            runtime: test.runtime,
            ..CoverageTest::default()
        }
    }
}
