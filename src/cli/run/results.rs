//! Hands what was collected to the core, with the source files.

use super::collection::CutShort;
use super::context::Context;
use super::{problem, sources};
use crate::Analysis;

/// An analysis that grows as tests are collected.
#[derive(Default)]
pub struct Results {
    pub analysis: Analysis,
    /// The groups that relations have made, by name.
    pub groups: std::collections::BTreeMap<String, super::live::metamorphic::Checked>,
    batches: usize,
    cut_short: Vec<(CutShort, String)>,
}

impl Results {
    /// Moves the tests collected since the last call into the analysis.
    pub fn absorb(&mut self, context: &Context) {
        let mut collection = context.collection();
        if collection.tests.is_empty() && collection.shard.is_none() {
            return;
        }
        self.cut_short
            .extend(collection.tests.values().filter_map(|test| Some((test.cut_short?, test.name.clone()))));
        self.analysis.change_inputs(|inputs| inputs.add_collected(&mut collection));
        self.batches += 1;
        if self.batches == 1 {
            sources::add(context, &collection.code.lines, &mut self.analysis);
        }
    }

    /// The analysis, with what there is to say about the run.
    pub fn finish(mut self, context: &Context) -> Analysis {
        let names = |wanted| -> Vec<&str> {
            self.cut_short.iter().filter(|(why, _)| *why == wanted).map(|(_, name)| name.as_str()).collect()
        };
        let mut notes = std::mem::take(&mut *context.notes());
        let (hung, crashed) = (names(CutShort::Timeout), names(CutShort::Crash));
        notes.extend(
            (context.collection().has_chosen_limit && !hung.is_empty())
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
