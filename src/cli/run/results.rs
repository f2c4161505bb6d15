//! Hands what was collected to the core, as Coverage JSON and source files.

use std::collections::BTreeMap;

use std::io::{self, BufWriter, Seek};

use super::collection::{Code, Covered, CutShort, Lines, TestRun};
use super::context::Context;
use super::problem::{self, Result};
use super::sources;
use crate::Analysis;
use crate::import::{CoverageFunction, CoverageJson, CoverageTest, Origin};
use crate::spectrum::{Columns, Outcome, Shard, column};

/// An analysis that grows as tests are collected.
pub struct Results {
    pub analysis: Analysis,
    batches: usize,
    cut_short: Vec<(CutShort, String)>,
    /// The user set the time limit, so a test that passes it has failed.
    is_limit_chosen: bool,
}

impl Results {
    pub fn new(is_limit_chosen: bool) -> Self {
        Self { analysis: Analysis::new(), batches: 0, cut_short: Vec::new(), is_limit_chosen }
    }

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
        let Code { lines, loaded, functions } = &collection.code;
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
            tests: tests.into_values().map(|test| numbering.test(test, self.is_limit_chosen)).collect(),
            functions: functions.collect(),
            loaded: numbering.lines(loaded).map(|(index, ..)| index).collect(),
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
            sources::add(context, lines, &mut self.analysis);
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
        notes.extend(
            (self.is_limit_chosen && !hung.is_empty())
                .then(|| problem::timed_out(&hung, context.timeout.as_secs_f64())),
        );
        notes.extend((!crashed.is_empty()).then(|| problem::crashed(&crashed)));
        notes.dedup();
        if self.batches > 1 {
            sources::add(context, &context.collection().code.lines, &mut self.analysis);
        }
        notes.into_iter().for_each(|note| self.analysis.change(|stages| stages.add_diagnostic(note)));
        self.analysis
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

    /// Each of these lines as its index, its file and its number.
    fn lines<'l>(&self, lines: &'l Lines) -> impl Iterator<Item = (u32, &'l str, u32)> {
        let known = lines.iter().filter_map(|(file, ran)| Some((file, ran, self.lines.get(file)?)));
        known.flat_map(|(file, ran, all)| {
            let first = self.first[file.as_str()];
            (ran & all)
                .into_iter()
                .map(move |line| ((first + all.rank(line) - 1) as u32, file.as_str(), line))
        })
    }

    fn coverage(&self, Covered { lines, columns }: &Covered) -> CoverageTest {
        let (mut covered, mut counts, mut branches) = (Vec::new(), Vec::new(), Vec::new());
        for (index, file, line) in self.lines(lines) {
            covered.push(index);
            let Some(columns) = columns.get(file) else { continue };
            counts.extend(least_count(columns, line));
            let ways = (0..).zip(column::BRANCHES).filter(|(_, name)| columns.set(name).contains(line));
            branches.extend(ways.map(|(way, _)| [index, way]));
        }
        counts.truncate(if counts.len() == covered.len() { counts.len() } else { 0 });
        CoverageTest { covered: Some(covered), counts, branches, ..CoverageTest::default() }
    }

    fn test(&self, test: TestRun, is_limit_chosen: bool) -> CoverageTest {
        let outcome = match test.outcome {
            Outcome::Passed => Some("passed"),
            Outcome::Failed if test.cut_short == Some(CutShort::Timeout) && !is_limit_chosen => {
                Some("unfinished")
            }
            Outcome::Failed => Some("failed"),
            Outcome::Skipped => Some("skipped"),
            Outcome::Unknown => None,
        };
        let why = test.cut_short.map(|why| match why {
            CutShort::Timeout if !is_limit_chosen => "Did not finish".to_owned(),
            CutShort::Timeout => "Timed out".to_owned(),
            CutShort::Crash => "Crashed".to_owned(),
        });
        CoverageTest {
            name: test.name,
            outcome: outcome.map(str::to_owned),

            message: test.message.or(why),
            trace: test.trace,
            runtime: test.runtime,
            ..test.covered.map(|covered| self.coverage(&covered)).unwrap_or_default()
        }
    }
}

/// How often a line ran at least, if counts are known.
fn least_count(columns: &Columns, line: u32) -> Option<u32> {
    let mut reached = columns
        .get(column::HITS)?
        .levels
        .iter()
        .zip(column::HIT_LEVELS)
        .filter(|(level, _)| level.contains(line));
    Some(reached.next_back().map_or(1, |(_, count)| count as u32))
}
