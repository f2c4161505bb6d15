//! Runs failing tests again, to tell those that fail for good from those that are flaky.

use std::collections::{BTreeMap, BTreeSet};

use super::collection::{CutShort, TestRun};
use super::context::Context;
use super::problem::Result;
use crate::spectrum::{Outcome, Rerun, column};

const BATCH: usize = 10;

/// Recording in detail can make a test many times slower.
const MOST_SECONDS_IN_DETAIL: f64 = 5.0;

pub type Names = BTreeSet<String>;

/// `histories` are the tests that shared a process, in the order that they ran. `again` runs some tests, and
/// records them in detail if it is asked to and can.
pub fn check(
    context: &Context,
    histories: &[Vec<String>],
    again: impl Fn(&Names, bool) -> Result<Vec<TestRun>>,
) -> Result<()> {
    for failing in candidates(context, histories).chunks(BATCH).filter(|_| context.reruns) {
        context.announce("Running failing tests again");
        let flaky = judge(context, &failing.iter().cloned().collect(), histories, &again)?;
        // Tests that collide over a file or a port fail in great numbers, and the rest would still mislead.
        if 2 * flaky < BATCH {
            break;
        }
    }
    Ok(())
}

/// Notes what running these tests again shows, and returns how many are flaky.
fn judge(
    context: &Context,
    failing: &Names,
    histories: &[Vec<String>],
    again: &impl Fn(&Names, bool) -> Result<Vec<TestRun>>,
) -> Result<usize> {
    // Those of the tests that passed, and those that failed, when they ran together with `others`.
    let outcomes = |tests: &Names, others: Names, in_detail: bool| -> Result<[Names; 2]> {
        let ran = if tests.is_empty() { Vec::new() } else { again(&(tests | &others), in_detail)? };
        ran.iter().filter(|test| in_detail && test.failed()).for_each(|test| keep_detail(context, test));
        let with = |outcome| {
            ran.iter().filter(move |it| {
                it.outcome == outcome && it.cut_short != Some(CutShort::Timeout) && tests.contains(&it.name)
            })
        };
        Ok([Outcome::Passed, Outcome::Failed]
            .map(|outcome| with(outcome).map(|it| it.name.clone()).collect()))
    };
    let note = |tests: &Names, rerun| {
        let mut collection = context.collection();
        collection
            .tests
            .values_mut()
            .filter(|it| tests.contains(&it.name))
            .for_each(|it| it.rerun = Some(rerun));
    };
    let seconds = |name: &String| {
        context.collection().tests.get(name).and_then(|test| test.runtime).unwrap_or_default()
    };
    let is_quick = failing.iter().map(seconds).sum::<f64>() < MOST_SECONDS_IN_DETAIL;
    let [mut passed, failed] = outcomes(failing, Names::new(), is_quick)?;
    note(&failed, Rerun::Fails);
    note(&passed, Rerun::Flaky);
    let flaky = passed.len();

    let earlier = |test: &String| {
        let before =
            histories.iter().filter_map(|tests| Some(&tests[..tests.iter().position(|it| it == test)?]));
        Vec::from_iter(before.flatten().cloned())
    };
    passed.retain(|test| !earlier(test).is_empty());
    // Passing twice makes it less likely that the next failure is chance.
    let [passed, _] = outcomes(&passed, Names::new(), false)?;
    let [_, failed] = outcomes(&passed, passed.iter().flat_map(earlier).collect(), false)?;
    note(&failed, Rerun::FailsAfterOthers);
    Ok(flaky - failed.len())
}

/// A line that only the second run reaches, to fill a cache say, is no part of the first run's failure.
fn keep_detail(context: &Context, again: &TestRun) {
    let mut collection = context.collection();
    let Some(first) = collection.tests.get_mut(&again.name).and_then(|test| test.covered.as_mut()) else {
        return;
    };
    for (file, columns) in again.covered.iter().flat_map(|covered| &covered.columns) {
        if let Some(ran) = first.lines.get(file).filter(|_| columns.get(column::UNCHECKED).is_some()) {
            first
                .columns
                .entry(file.clone())
                .or_default()
                .add(column::UNCHECKED, columns.set(column::UNCHECKED) & ran);
        }
    }
}

/// A flake seldom shares its message with the other failures, so each kind of message gets a turn before any gets two.
fn candidates(context: &Context, histories: &[Vec<String>]) -> Vec<String> {
    let collection = context.collection();
    let ran = histories.iter().flatten().filter_map(|name| collection.tests.get(name));
    let mut failing =
        Vec::from_iter(ran.filter(|test| test.failed() && test.cut_short != Some(CutShort::Timeout)));
    failing.sort_by_key(|test| &test.name);
    let mut turns: BTreeMap<String, usize> = BTreeMap::new();
    let turn = |test: &TestRun| {
        let kind =
            test.message.iter().flat_map(|it| it.chars()).filter(|it| it.is_alphabetic()).take(30).collect();
        (*turns.entry(kind).and_modify(|turn| *turn += 1).or_default(), test.name.clone())
    };
    let in_turn = BTreeSet::from_iter(failing.into_iter().map(turn));
    in_turn.into_iter().map(|(_, name)| name).collect()
}
