//! Stepping through the rounds.

use suspectra::feedback::LoopSettings;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{any_rows, paper_example};
use crate::support::{analysis_of_json, coverage_json, for_all};

#[wasm_bindgen_test(unsupported = test)]
fn the_worked_example_moves_and_then_settles() {
    let (mut analysis, settings) = (paper_example(), LoopSettings::default());
    analysis.run_loop(settings).unwrap();
    let timeline = analysis.timeline(Some(1), settings).unwrap();
    assert_eq!(Vec::from_iter(timeline.frames.iter().map(|frame| frame.settled)), [false, false, true]);
    assert_eq!(timeline.tracks[1], "s7");
    assert_eq!(Vec::from_iter(timeline.frames.iter().map(|frame| frame.positions[1])), [3.0, 2.0, 2.0]);
    let outcomes = timeline.frames[1].added.iter().map(|entered| entered.failed.unwrap());
    assert_eq!(Vec::from_iter(outcomes), [false, true, false]);
    let rows = timeline.rows[..3].iter().map(|row| (&*row.label, row.rise, row.failed_share));
    assert_eq!(Vec::from_iter(rows), [("s8", 0.5, 2.0 / 3.0), ("s7", 1.0, 0.5), ("s5", -1.5, 0.4)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn each_round_shows_the_ranking_as_it_was() {
    for_all(30, any_rows(), |rows| {
        let mut analysis = analysis_of_json(&coverage_json(&rows));
        analysis.start_replay(&[]).unwrap();
        let mut seen = vec![analysis.entries(0, 8).unwrap()];
        for test in 2..=rows.len() {
            analysis.reveal(&format!("t{test}")).unwrap();
            seen.push(analysis.entries(0, 8).unwrap());
        }
        for (round, entries) in (0..).zip(seen) {
            let rows = analysis.timeline(Some(round), LoopSettings::default()).unwrap().rows;
            assert_eq!(Vec::from_iter(rows.into_iter().map(|row| row.entry)), entries);
        }
    });
}
