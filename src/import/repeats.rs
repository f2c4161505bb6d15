//! Results that repeat a test's name. None may erase a failure, unless the file shows that it was a retry.

use std::sync::Arc;

use super::part::Record;
use crate::hash::{HashMap, HashSet, IndexMap};
use crate::spectrum::Outcome;

/// Keeps the last attempt that passed or failed.
pub(super) fn keep_last_attempts(records: &mut Vec<Record>) {
    let mut attempts: IndexMap<Arc<str>, Record> = IndexMap::default();
    for record in records.drain(..) {
        let is_decided = attempts.get(&record.name.key).is_some_and(|earlier| earlier.outcome.is_decided());
        if record.outcome.is_decided() || !is_decided {
            attempts.insert(record.name.key.clone(), record);
        }
    }
    records.extend(attempts.into_values());
}

/// Makes each repeat a test of its own, as the cases of a `test.each` with one title are. A failing one
/// keeps the plain name, so that coverage under that name goes to it.
pub(super) fn number_each(records: &mut [Record]) {
    number(records, |_| true);
}

/// The same, but rows that agree on the outcome stay one test.
pub(super) fn number_conflicts(records: &mut [Record]) {
    let failed = records.iter().filter(|record| record.outcome == Outcome::Failed);
    let failed: HashSet<Arc<str>> = failed.map(|record| record.name.key.clone()).collect();
    number(records, |record| record.outcome == Outcome::Passed && failed.contains(&record.name.key));
}

fn number(records: &mut [Record], is_apart: impl Fn(&Record) -> bool) {
    let mut order: Vec<usize> = (0..records.len()).collect();
    order.sort_by_key(|&at| std::cmp::Reverse(records[at].outcome));
    let mut seen: HashMap<Arc<str>, u32> = HashMap::default();
    for at in order {
        let record = &mut records[at];
        let times = seen.entry(record.name.key.clone()).or_default();
        if *times == 0 || is_apart(record) {
            *times += 1;
            if *times > 1 {
                let numbered = record.name.numbered(*times);
                record.namesake = Some(std::mem::replace(&mut record.name, numbered));
            }
        }
    }
}
