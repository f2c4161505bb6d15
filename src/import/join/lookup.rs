//! Finds the test that another tool's name stands for.

use crate::hash::HashMap;
use crate::import::test_name::{TestName, mangle};
use crate::spectrum::TestId;

type Table = HashMap<String, Vec<TestId>>;

/// Every form of every name of the tests so far.
#[derive(Default)]
pub(super) struct Lookup {
    whole: Table,
    /// Names with some or all of their suite left off.
    tails: Table,
    mangled: Table,
}

fn add(table: &mut Table, key: String, test: TestId) {
    let tests = table.entry(key).or_default();
    if tests.last() != Some(&test) {
        tests.push(test);
    }
}

impl Lookup {
    /// `names` must come in order of their tests.
    pub(super) fn new<'a>(names: impl Iterator<Item = (TestId, &'a TestName)>) -> Self {
        let mut lookup = Self::default();
        for (test, name) in names {
            for (nth, form) in name.loose_forms().into_iter().enumerate() {
                add(if nth == 0 { &mut lookup.whole } else { &mut lookup.tails }, form, test);
            }
            for spelling in [name.name(), &name.shown, &name.key] {
                add(&mut lookup.mangled, mangle(spelling), test);
            }
        }
        lookup
    }

    /// Tests with the same name but for separators.
    pub(super) fn whole(&self, name: &TestName) -> &[TestId] {
        name.loose_forms().first().and_then(|form| self.whole.get(form)).map_or(&[], Vec::as_slice)
    }

    /// Tests whose name is this one with more of its suite, or else with less.
    pub(super) fn partial(&self, name: &TestName) -> &[TestId] {
        let forms = name.loose_forms();
        let longer = self.tails.get(&forms[0]);
        longer.or_else(|| forms[1..].iter().find_map(|form| self.whole.get(form))).map_or(&[], Vec::as_slice)
    }

    /// Tests whose name lcov or a file name would spell like this.
    pub(super) fn mangled(&self, text: &str) -> &[TestId] {
        self.mangled.get(&mangle(text)).map_or(&[], Vec::as_slice)
    }

    /// The closest tests to a name.
    pub(super) fn closest(&self, name: &TestName) -> &[TestId] {
        Some(self.whole(name)).filter(|tests| !tests.is_empty()).unwrap_or_else(|| self.partial(name))
    }
}
