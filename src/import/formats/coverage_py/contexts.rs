//! Turns coverage.py's contexts into tests.

use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
use crate::import::catalog::{RawFile, RawId};
use crate::import::formats::not_per_test;
use crate::import::part::{FirstTestOnly, Record};
use crate::import::test_name::{Spelling, TestName};
use crate::import::{Sink, limits, recipes};
use crate::spectrum::RowBuilder;

/// An index into the tests, or `None` for what ran outside any test.
pub(super) type Context = Option<u32>;

#[derive(Default)]
pub(super) struct Contexts {
    by_label: HashMap<Box<[u8]>, Context>,
    tests: IndexMap<String, (Spelling, RowBuilder)>,
    /// The only context of each line, until one line turns out to have two.
    sole: HashMap<RawId, Context>,
    any_line_shared: bool,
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
        if let Some(test) = context {
            self.tests[test as usize].1.push(line);
        }
        if !self.any_line_shared && *self.sole.entry(line).or_insert(context) != context {
            self.any_line_shared = true;
        }
    }

    pub(super) fn check_size(&self) -> Result<(), Diagnostic> {
        limits::TESTS.check(self.tests.len())
    }

    /// Hands over the tests. `lacking` says what is wrong with the file if there are none.
    pub(super) fn finish(self, sink: &mut Sink, lacking: &str) -> Result<(), Diagnostic> {
        if self.tests.is_empty() {
            return Err(not_per_test(lacking, &recipes::PYTHON));
        }
        if !self.any_line_shared {
            let split = self.splits_a_function(sink);
            sink.part.first_test_only = if split { FirstTestOnly::Surely } else { FirstTestOnly::Possibly };
        }
        sink.part.covers_all_tests = true;
        self.tests.into_iter().try_for_each(|(name, (spelling, covered))| {
            sink.record(Record::coverage(TestName::new(&name).spelled(spelling), covered.finish()))
        })
    }

    /// Whether two tests ran lines of one function. They must both have entered it, so if no line has two
    /// tests, the record is false. A `def` runs at import, so lines with none between them share a function.
    fn splits_a_function(&self, sink: &Sink) -> bool {
        let place = |&id: &RawId| sink.catalog.elements.get(id as usize).map(|e| (e.file, e.line));
        let mut lines: Vec<(Option<(RawFile, u32)>, Context)> =
            self.sole.iter().map(|(id, c)| (place(id), *c)).collect();
        lines.sort_unstable();
        lines.chunk_by(|a, b| a.0.map(|place| place.0) == b.0.map(|place| place.0)).any(|file| {
            let imported_outside_tests = file.iter().any(|(_, context)| context.is_none());
            let changes_test = |pair: &[(_, Context)]| pair[0].1.zip(pair[1].1).is_some_and(|(a, b)| a != b);
            imported_outside_tests && file.windows(2).any(changes_test)
        })
    }
}
