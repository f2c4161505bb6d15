//! What happens when more files reach an open analysis: they join its run, replace it, or have nothing to do with it.
//!
//! The files are read into an analysis of their own first, so that a refusal leaves the open one as it was.

mod arrival;
mod leftovers;
mod outcomes;
mod work;

pub(crate) use arrival::arrival;
pub use arrival::{Arrival, Kinship};
pub use leftovers::Leftover;
pub use outcomes::{RunChange, Tests};
pub(crate) use outcomes::{give_way_to_results, open_entries};
pub(crate) use work::{follow, merge};

use crate::spectrum::{Counterparts, Test};
use crate::stages::Stages;

/// An open analysis, and one of the files that came since.
struct Pair<'a> {
    old: &'a Stages,
    new: &'a Stages,
    counterparts: Counterparts,
    /// For each new test, the old one of its name.
    old_tests: Vec<Option<&'a Test>>,
}

impl<'a> Pair<'a> {
    fn new(old: &'a Stages, new: &'a Stages) -> Self {
        let (before, now) = (old.imported(), new.imported());
        let old_test = |test: &Test| old.find_test(&test.name).map(|id| &before.tests[id as usize]);
        let old_tests = now.tests.iter().map(old_test).collect();
        Self { old, new, counterparts: Counterparts::new(&before.program, &now.program), old_tests }
    }

    /// Each new test, with the old one.
    fn tests(&self) -> impl Iterator<Item = (&'a Test, Option<&'a Test>)> {
        self.new.imported().tests.iter().zip(self.old_tests.iter().copied())
    }
}
