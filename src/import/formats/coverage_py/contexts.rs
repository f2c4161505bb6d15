//! Turns coverage.py's contexts into tests.

use super::first_test_only;
use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
use crate::import::catalog::RawId;
use crate::import::formats::not_per_test;
use crate::import::part::Record;
use crate::import::recording::Recording;
use crate::import::test_name::{Spelling, TestName};
use crate::import::{Sink, limits, recipes};
use crate::spectrum::{RowBuilder, column};

/// An index into the tests with a phase, or `None` for what ran outside any test.
pub(super) type Context = Option<(u32, Phase)>;

#[derive(Clone, Copy)]
pub(super) enum Phase {
    Run,
    SetUp,
    TearDown,
}

#[derive(Default)]
pub(super) struct Contexts {
    by_label: HashMap<Box<[u8]>, Context>,
    tests: IndexMap<String, Test>,
    outside_tests: RowBuilder,
}

#[derive(Default)]
struct Test {
    spelling: Spelling,
    phases: [RowBuilder; 3],
    branches: Recording,
}

impl Contexts {
    /// The test that a context belongs to. pytest-cov gives each test three: setup, run and teardown.
    pub(super) fn find(&mut self, label: &[u8]) -> Context {
        if let Some(&context) = self.by_label.get(label) {
            return context;
        }
        let text = String::from_utf8_lossy(label);
        let phases = [("|run", Phase::Run), ("|setup", Phase::SetUp), ("|teardown", Phase::TearDown)];
        let phased = phases.into_iter().find_map(|(ending, phase)| Some((text.strip_suffix(ending)?, phase)));
        let (name, phase) = phased.unwrap_or((&text, Phase::Run));
        // A static context comes first, joined by `|`; a parameter's own `|` comes after the file.
        let own_end = name.find(['[', ':', ' ']).unwrap_or(name.len());
        let name = &name[name[..own_end].rfind('|').map_or(0, |bar| bar + 1)..];
        let is_function =
            phased.is_none() && name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.');
        let context = (!name.is_empty()).then(|| {
            let entry = self.tests.entry(name.to_owned());
            let index = entry.index() as u32;
            entry.or_default().spelling = if is_function { Spelling::Function } else { Spelling::Whole };
            (index, phase)
        });
        self.by_label.insert(label.into(), context);
        context
    }

    pub(super) fn add(&mut self, context: Context, line: RawId) {
        match context {
            Some((test, phase)) => self.tests[test as usize].phases[phase as usize].push(line),
            None => self.outside_tests.push(line),
        }
    }

    pub(super) fn add_branch(&mut self, context: Context, line: RawId, way: usize) {
        context.into_iter().for_each(|(test, _)| self.tests[test as usize].branches.branch(line, way));
    }

    pub(super) fn check_size(&self) -> Result<(), Diagnostic> {
        limits::TESTS.check(self.tests.len())
    }

    /// Hands over the tests. `lacking` says what is wrong with the file if there are none.
    pub(super) fn finish(self, sink: &mut Sink, lacking: &str) -> Result<(), Diagnostic> {
        if self.tests.is_empty() {
            return Err(not_per_test(lacking, &recipes::PYTEST_COV));
        }
        sink.part.covers_all_tests = true;
        // A shared fixture is torn down in a test that may never have entered it.
        let mut entered = Vec::new();
        for (name, Test { spelling, phases, branches }) in self.tests {
            let [run, set_up, tear_down] = phases.map(RowBuilder::finish);
            let (before_end, (_, mut columns)) = (run | &set_up, branches.finish());
            columns.remove(column::HITS);
            columns.add_set(column::SET_UP, set_up);
            columns.add_set(column::TEAR_DOWN, &tear_down - &before_end);
            let name = TestName::new(&name).spelled(spelling);
            sink.record(Record { columns, ..Record::coverage(name, tear_down | &before_end) })?;
            entered.push(before_end);
        }
        let loaded = self.outside_tests.finish();
        sink.part.first_test_only =
            Some(first_test_only::signs(sink.catalog, &Vec::from_iter(&entered), &loaded));
        sink.part.columns.add_set(column::LOADED, loaded);
        Ok(())
    }
}
