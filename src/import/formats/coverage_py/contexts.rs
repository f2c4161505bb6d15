//! Turns coverage.py's contexts into tests.

use super::first_test_only;
use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
use crate::import::catalog::RawId;
use crate::import::formats::not_per_test;
use crate::import::part::Record;
use crate::import::test_name::{Spelling, TestName};
use crate::import::{Sink, limits, recipes};
use crate::spectrum::RowBuilder;

/// An index into the tests, or `None` for what ran outside any test.
pub(super) type Context = Option<u32>;

#[derive(Default)]
pub(super) struct Contexts {
    by_label: HashMap<Box<[u8]>, Context>,
    tests: IndexMap<String, (Spelling, RowBuilder)>,
    outside_tests: RowBuilder,
}

impl Contexts {
    /// The test that a context belongs to. pytest-cov gives each test three: setup, run and teardown.
    pub(super) fn find(&mut self, label: &[u8]) -> Context {
        if let Some(&context) = self.by_label.get(label) {
            return context;
        }
        let text = String::from_utf8_lossy(label);
        let phased = ["|run", "|setup", "|teardown"].iter().find_map(|phase| text.strip_suffix(phase));
        let name = phased.unwrap_or(&text);
        // A static context comes first, joined by `|`; a parameter's own `|` comes after the file.
        let own_end = name.find(['[', ':', ' ']).unwrap_or(name.len());
        let name = &name[name[..own_end].rfind('|').map_or(0, |bar| bar + 1)..];
        let is_function =
            phased.is_none() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.');
        let context = (!name.is_empty()).then(|| {
            let entry = self.tests.entry(name.to_owned());
            let index = entry.index() as u32;
            entry.or_insert((
                if is_function { Spelling::Function } else { Spelling::Whole },
                RowBuilder::default(),
            ));
            index
        });
        self.by_label.insert(label.into(), context);
        context
    }

    pub(super) fn add(&mut self, context: Context, line: RawId) {
        context.map_or(&mut self.outside_tests, |test| &mut self.tests[test as usize].1).push(line);
    }

    pub(super) fn check_size(&self) -> Result<(), Diagnostic> {
        limits::TESTS.check(self.tests.len())
    }

    /// Hands over the tests. `lacking` says what is wrong with the file if there are none.
    pub(super) fn finish(self, sink: &mut Sink, lacking: &str) -> Result<(), Diagnostic> {
        if self.tests.is_empty() {
            return Err(not_per_test(lacking, &recipes::PYTHON));
        }
        sink.part.covers_all_tests = true;
        for (name, (spelling, covered)) in self.tests {
            sink.record(Record::coverage(TestName::new(&name).spelled(spelling), covered.finish()))?;
        }
        let rows: Vec<_> = sink.part.records.iter().filter_map(|record| record.covered.as_deref()).collect();
        sink.part.first_test_only = first_test_only::judge(sink.catalog, &rows, &self.outside_tests.finish());
        Ok(())
    }
}
