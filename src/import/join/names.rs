//! Finds a test by any name that an input has for it.

use std::sync::{Arc, OnceLock};

use super::lookup::Lookup;
use crate::hash::HashMap;
use crate::import::test_name::TestName;
use crate::spectrum::{Row, TestId};

#[derive(Default)]
pub(super) struct Names {
    pub by_name: HashMap<Arc<str>, TestId>,
    pub aliases: Vec<Vec<TestName>>,
    /// Tests that have the name of an earlier one, and a number.
    pub repeated: Row,
    lookup: OnceLock<Lookup>,
    by_key: OnceLock<HashMap<Arc<str>, TestId>>,
}

impl Names {
    /// Gives a test this name, with a number if another has it.
    pub(super) fn add_unique(&mut self, wanted: &str, test: TestId) -> Arc<str> {
        let mut name: Arc<str> = wanted.into();
        for times in 2.. {
            if !self.by_name.contains_key(&name) {
                break;
            }
            name = format!("{wanted} ({times})").into();
        }
        self.by_name.insert(name.clone(), test);
        name
    }

    pub(super) fn find(&self, text: &str) -> Option<TestId> {
        self.by_name.get(text).copied().or_else(|| {
            let all = || {
                (0..).zip(&self.aliases).flat_map(|(test, names)| names.iter().map(move |name| (test, name)))
            };
            let name = TestName::new(text);
            match self.lookup.get_or_init(|| Lookup::new(all())).closest(&name) {
                &[only] => Some(only),
                _ => {
                    // Backwards, so that the first test with a key keeps it.
                    let keys = || {
                        Vec::from_iter(all()).into_iter().rev().map(|(test, name)| (name.key.clone(), test))
                    };
                    self.by_key.get_or_init(|| keys().collect()).get(&name.key).copied()
                }
            }
        })
    }
}
