//! Ranking by metamorphic groups.

mod auto;
mod mice;
mod study;
mod views;

use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use serde_json::{Value, json};
use suspectra::Analysis;

use crate::support::{analysis_of_json, coverage_json};

/// Coverage JSON from rows such as `"1101"` and groups such as `"swap t1 > t2 t3 violated"`.
fn grouped_json(rows: &[impl AsRef<str>], groups: &[impl AsRef<str>]) -> Value {
    let group = |(index, text): (usize, &str)| {
        let (before, after) = text.split_once(" > ").unwrap();
        let (before, after): (Vec<_>, Vec<_>) = (before.split(' ').collect(), after.split(' ').collect());
        let (verdict, follow_ups) = after.split_last().unwrap();
        let verdict = (*verdict != "unchecked").then_some(verdict);
        json!({
            "name": format!("g{}", index + 1), "relation": before[0],
            "sources": before[1..], "follow_ups": follow_ups, "verdict": verdict,
        })
    };
    let mut json = coverage_json(rows);
    json["groups"] = groups.iter().map(AsRef::as_ref).enumerate().map(group).collect();
    json
}

fn grouped(rows: &[impl AsRef<str>], groups: &[impl AsRef<str>]) -> Analysis {
    analysis_of_json(&grouped_json(rows, groups))
}

/// Rows, and groups of two to four members of which the first is violated.
#[derive(Clone, Debug)]
struct Suite {
    rows: Vec<String>,
    groups: Vec<(Vec<usize>, bool)>,
}

impl Suite {
    fn arbitrary(lines: usize) -> impl Strategy<Value = Self> {
        // Every test runs the first line, so there is always something to rank.
        let row = vec(any::<bool>(), lines - 1)
            .prop_map(|bits| [true].iter().chain(&bits).map(|&ran| if ran { '1' } else { '0' }).collect());
        let group = (btree_set(0..8usize, 2..=4).prop_map(Vec::from_iter), any::<bool>());
        (vec(row, 8), vec(group, 1..40)).prop_map(|(rows, mut groups)| {
            groups[0].1 = true;
            Self { rows, groups }
        })
    }

    fn json(&self) -> Value {
        let text = |(members, violated): &(Vec<usize>, bool)| {
            let names: Vec<String> = members.iter().map(|member| format!("t{}", member + 1)).collect();
            let (sources, follow_ups) = names.split_at(names.len() / 2);
            let verdict = if *violated { "violated" } else { "satisfied" };
            format!("r {} > {} {verdict}", sources.join(" "), follow_ups.join(" "))
        };
        grouped_json(&self.rows, &self.groups.iter().map(text).collect::<Vec<_>>())
    }
}

fn ranked(analysis: &Analysis) -> Vec<(String, f64)> {
    analysis.entries(0, usize::MAX).unwrap().into_iter().map(|entry| (entry.element, entry.score)).collect()
}

fn first(analysis: &Analysis) -> String {
    let entry = analysis.entries(0, 1).unwrap().remove(0);
    assert_eq!(entry.tied, 1, "{} is in a tie", entry.element);
    entry.element
}
