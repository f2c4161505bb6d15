//! The loop.

use suspectra::Analysis;
use suspectra::feedback::{FeedbackLoop, LoopSettings, Step, Stop};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{any_rows, order, paper_example, run};
use crate::support::for_all;

fn wanted(step: Step) -> (Vec<String>, u32) {
    let Step::Wants { lines, count } = step else { panic!("{step:?}") };
    (lines.into_iter().map(|line| line.name).collect(), count)
}

fn stop(step: Step) -> Stop {
    let Step::Done { reason, .. } = step else { panic!("{step:?}") };
    reason
}

fn rounds(analysis: &Analysis) -> Vec<String> {
    let rounds = analysis.choices().feedback.rounds.iter();
    rounds.map(|round| Vec::from_iter(round.iter().map(|entered| &*entered.name)).join(" ")).collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn the_worked_example_gives_the_three_rankings_that_the_paper_prints() {
    let mut analysis = paper_example();
    let mut machine = FeedbackLoop::new(LoopSettings::default()).unwrap();
    assert_eq!(order(&analysis), "s5 s8 s7 s1 s2 s3 s4 s6 s9 s10");
    assert_eq!(wanted(analysis.advance(&mut machine).unwrap()), (vec!["s5".into(), "s8".into()], 3));

    ["t6", "t7", "t8"].iter().for_each(|name| analysis.reveal(name).unwrap());
    assert_eq!(order(&analysis), "s8 s7 s5 s1 s2 s3 s4 s6 s9 s10");
    assert_eq!(wanted(analysis.advance(&mut machine).unwrap()), (vec!["s8".into()], 3));

    ["t9", "t10", "t11"].iter().for_each(|name| analysis.reveal(name).unwrap());
    assert_eq!(order(&analysis), "s8 s7 s1 s2 s3 s4 s6 s5 s9 s10");
    assert_eq!(stop(analysis.advance(&mut machine).unwrap()), Stop::Settled);
    assert_eq!(machine.added(), 6);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_stored_pool_drives_the_same_rounds() {
    let mut analysis = paper_example();
    assert_eq!(stop(analysis.run_loop(LoopSettings::default()).unwrap()), Stop::Settled);
    assert_eq!(rounds(&analysis), ["t6 t7 t8", "t9 t10 t11"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_budget_cuts_the_last_batch_short() {
    let mut analysis = paper_example();
    let settings = LoopSettings { budget: 4, share: 1.0, ..LoopSettings::default() };
    assert_eq!(stop(analysis.run_loop(settings).unwrap()), Stop::Budget);
    assert_eq!(rounds(&analysis), ["t6 t7 t8", "t9"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_same_lines_in_another_order_have_not_settled() {
    let mut analysis = run(&["110 fail", "100 unknown"]);
    let mut machine = FeedbackLoop::new(LoopSettings { share: 0.6, ..LoopSettings::default() }).unwrap();
    analysis.advance(&mut machine).unwrap();
    analysis.enter_outcome("t2", false).unwrap();
    assert_eq!(wanted(analysis.advance(&mut machine).unwrap()).0, ["a.c:2"]);
    assert_eq!(stop(analysis.advance(&mut machine).unwrap()), Stop::NoTests);
}

#[wasm_bindgen_test(unsupported = test)]
fn tests_that_arrive_as_files_become_a_round() {
    let mut analysis = run(&["11 fail"]);
    let mut machine = FeedbackLoop::new(LoopSettings::default()).unwrap();
    analysis.advance(&mut machine).unwrap();
    let more = br#"{"suspectra": 1, "elements": ["a.c:1"], "tests": [{"name": "new", "outcome": "passed", "covered": [0]}]}"#;
    analysis.add_bytes("more.json", more);
    assert_eq!(wanted(analysis.advance(&mut machine).unwrap()).0, ["a.c:2"]);
    assert_eq!(rounds(&analysis), ["new"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn no_failure_ends_the_loop_and_senseless_settings_are_refused() {
    assert_eq!(stop(run(&["11 pass"]).run_loop(LoopSettings::default()).unwrap()), Stop::NoFailure);
    for (batch, share) in [(0, 0.2), (3, 0.0), (3, 20.0), (3, f64::NAN)] {
        let refusal = FeedbackLoop::new(LoopSettings { batch, share, budget: 9 }).unwrap_err();
        assert_eq!(refusal.code, "bad-loop-settings");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn the_loop_always_ends_within_its_budget_and_batch() {
    for_all(60, (any_rows(), 1..4u32, 0..8u32), |(rows, batch, budget)| {
        let mut analysis = run(&rows);
        analysis.start_replay(&[]).unwrap();
        analysis.run_loop(LoopSettings { batch, budget, share: 1.0 }).unwrap();
        let rounds = &analysis.choices().feedback.rounds;
        assert!(rounds.iter().all(|round| (1..=batch as usize).contains(&round.len())));
        assert!(rounds.concat().len() <= budget as usize);
        let counts = analysis.evidence().counts;
        assert_eq!((counts.failed + counts.passed) as usize, 1 + rounds.concat().len());
    });
}
