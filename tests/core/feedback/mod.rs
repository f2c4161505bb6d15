mod marks;
mod next;
mod paper;
mod studies;
mod timeline;

use proptest::prelude::*;
use suspectra::Analysis;

use crate::support::{analysis_of, analysis_of_json, coverage_json};

const RECONSTRUCTION: &str = include_str!("../../../examples/lei-2012/reconstruction.json");

fn with_ochiai(mut analysis: Analysis) -> Analysis {
    analysis.choose(|choices| choices.settings.formula = "ochiai".into()).unwrap();
    analysis
}

/// Rows such as `"1101 fail"` or `"0110 unknown"`, ranked by Ochiai.
fn run(rows: &[impl AsRef<str>]) -> Analysis {
    with_ochiai(analysis_of_json(&coverage_json(rows)))
}

/// The paper's example with its first five tests known.
fn paper_example() -> Analysis {
    let mut analysis = with_ochiai(analysis_of(&[("reconstruction.json", RECONSTRUCTION)]));
    analysis.start_replay(&["t1", "t2", "t3", "t4", "t5"].map(String::from)).unwrap();
    analysis
}

fn order(analysis: &Analysis) -> String {
    let entries = analysis.entries(0, usize::MAX).unwrap();
    Vec::from_iter(entries.iter().map(|entry| entry.element.trim_start_matches("a.c:"))).join(" ")
}

/// Rows of eight lines with outcomes. The first one fails and runs something.
fn any_rows() -> impl Strategy<Value = Vec<String>> {
    proptest::collection::vec((1..=u8::MAX, any::<bool>()), 2..14).prop_map(|rows| {
        let row = |(nth, (cells, fails)): (usize, (u8, bool))| {
            format!("{cells:08b} {}", if fails || nth == 0 { "fail" } else { "pass" })
        };
        rows.into_iter().enumerate().map(row).collect()
    })
}
