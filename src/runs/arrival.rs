//! How new files relate to an open analysis. Tests decide, and not file names, which shards have in common too.

use serde::Serialize;

use super::Pair;
use super::leftovers::{Leftover, leftovers};
use crate::hash::HashSet;
use crate::import::Holdings;
use crate::spectrum::{FileIndex, Test};
use crate::stages::Stages;
use crate::{Diagnostic, paths};

/// How new files relate to an open analysis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Kinship {
    /// They add to its run: source, results, a shard or further tests.
    Part,
    /// They are a saved analysis of the same run, with somebody's work on it.
    SameRun,
    /// They record its tests again.
    NewRun,
    /// They are of another project.
    Unrelated,
}

/// What new files are to an open analysis.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Arrival {
    /// How they relate to it.
    pub kinship: Kinship,
    /// Whether they hold tests, coverage, groups or a diff.
    pub has_data: bool,
    /// Whether they are a saved analysis.
    pub is_saved: bool,
    /// For a new run, what it lacks and the old one has, as files to add to it.
    pub leftovers: Vec<Leftover>,
    /// What was left over and what was not, in sentences.
    pub remarks: Vec<String>,
}

pub(crate) fn arrival(old: &Stages, new: &Stages) -> Result<Arrival, Diagnostic> {
    let (pair, holdings) = (Pair::new(old, new), new.holdings());
    let kinship = pair.kinship(holdings);
    let (leftovers, remarks) =
        if kinship == Kinship::NewRun { leftovers(&pair, holdings)? } else { Default::default() };
    let Holdings { coverage, outcomes, groups, changes, saved } = holdings;
    Ok(Arrival {
        kinship,
        has_data: coverage || outcomes || groups || changes,
        is_saved: saved,
        leftovers,
        remarks,
    })
}

impl Pair<'_> {
    fn kinship(&self, holdings: Holdings) -> Kinship {
        let (before, now) = (self.old.imported(), self.new.imported());
        if self.is_unrelated() {
            return Kinship::Unrelated;
        }
        if holdings.saved && self.is_same_run() {
            let sources =
                |stages: &Stages| stages.imported().program.files.iter().flat_map(|it| &it.source).count();
            return if sources(self.new) > sources(self.old) { Kinship::Part } else { Kinship::SameRun };
        }
        let is_new = match before.shards.first().zip(now.shards.first()) {
            Some((one, other)) => (one.count, &one.suite) != (other.count, &other.suite),
            None => {
                self.repeats(|test| test.coverage.is_some())
                    || self.repeats(|test| test.outcome.is_decided())
                    || self.repeats_groups()
            }
        };
        let mends_refusal = holdings.coverage && self.old.holdings().coverage && self.old.refusal().is_some();
        if is_new || mends_refusal || self.brings_back_left_out() { Kinship::NewRun } else { Kinship::Part }
    }

    /// Any two projects may have a `main.c` or an `index.js`, so a few files of one name show nothing.
    fn is_unrelated(&self) -> bool {
        let (before, now) = (&self.old.imported().program, &self.new.imported().program);
        let (index, shared) = (FileIndex::new(now), self.counterparts.files.iter().flatten().count());
        let shares_path = || before.files.iter().any(|file| index.find(&file.path).is_some());
        2 * shared < before.files.len().min(now.files.len()) && !shares_path()
    }

    /// Whether the old run has, for at least half of the new tests that have something, the same kind of thing.
    fn repeats(&self, has: impl Fn(&Test) -> bool) -> bool {
        let given = Vec::from_iter(self.tests().filter(|(test, _)| has(test)));
        !given.is_empty() && 2 * given.iter().filter(|(_, old)| old.is_some_and(&has)).count() >= given.len()
    }

    fn repeats_groups(&self) -> bool {
        let names: HashSet<&str> = self.old.imported().groups.iter().map(|group| &*group.name).collect();
        self.new.group_names().any(|name| names.contains(name))
    }

    /// A saved analysis lacks the code that its author left out.
    fn is_same_run(&self) -> bool {
        let (before, now) = (self.old.imported(), self.new.imported());
        let line = |(id, found): (usize, &Option<u32>)| {
            found.is_some_and(|it| before.program.elements[id].line == now.program.elements[it as usize].line)
        };
        let in_place = self.counterparts.lines.iter().enumerate().filter(|it| line(*it)).count();
        let sizes = [before.program.elements.len(), now.program.elements.len()];
        let (old_outcomes, new_outcomes) = (self.old.unrepaired_outcomes(), self.new.unrepaired_outcomes());
        let is_same = |(test, outcome): (&Test, _)| {
            let size =
                |test: &Test| test.coverage.as_ref().map(|row| row.len()).filter(|_| sizes[0] == sizes[1]);
            let old = self.old.find_test(&test.name).map(|id| id as usize);
            old.is_some_and(|id| old_outcomes[id] == outcome && size(&before.tests[id]) == size(test))
        };
        in_place == sizes[0].min(sizes[1])
            && before.tests.len() == now.tests.len()
            && now.tests.iter().zip(new_outcomes).all(is_same)
    }

    /// If they joined, they would be left out too.
    fn brings_back_left_out(&self) -> bool {
        let left_out = &self.old.choices().repairs.left_out_inputs;
        let mut inputs = self.new.import_summary().inputs.iter();
        inputs.any(|input| left_out.iter().any(|path| paths::ends_with(&input.path, path)))
    }
}
