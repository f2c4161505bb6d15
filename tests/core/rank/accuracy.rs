//! Notices a worse ranking, on seeded cases from a simulated program that played no part in the fit.
//!
//! It has no names or source and its faults behave just as Ochiai supposes, so little can be gained on it. Each
//! bound lies a few percent above the figure of the current model.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};
use suspectra::evaluate::{Measures, Ties};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::analysis_of_json;

const FUNCTIONS: usize = 12;
/// A function has two statements, then three conditions that each guard two more, and a last one.
const LINES: usize = 12;
const CONDITIONS: [usize; 3] = [2, 5, 8];
const TESTS: usize = 120;
const CASES: u64 = 60;

/// A wrong statement spoils some runs that reach it. A wrong condition spoils some of those that it sends one way.
struct Fault {
    line: usize,
    when_taken: bool,
    rate: f64,
}

impl Fault {
    fn spoils(&self, covered: &[usize], random: &mut ChaCha8Rng) -> bool {
        let is_condition = CONDITIONS.contains(&(self.line % LINES));
        let is_exposed = !is_condition || covered.contains(&(self.line + 1)) == self.when_taken;
        covered.contains(&self.line) && is_exposed && random.random_bool(self.rate)
    }
}

fn case(seed: u64, faults: usize, in_groups: bool) -> Value {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let calls = Vec::from_iter((0..FUNCTIONS).map(|nth| 1.0 / (1.0 + nth as f64 / 2.0)));
    let taken = Vec::from_iter((0..FUNCTIONS * LINES).map(|_| random.random_range(0.1..0.9)));
    let fault = |_| Fault {
        line: random.random_range(0..(FUNCTIONS * LINES) as u32) as usize,
        when_taken: random.random_bool(0.5),
        rate: random.random_range(0.05..0.4),
    };
    let faults = Vec::from_iter((0..faults).map(fault));
    let (mut tests, mut wrong) = (Vec::new(), Vec::new());
    for nth in 0..TESTS {
        let mut covered = Vec::new();
        for (function, &chance) in calls.iter().enumerate() {
            let mut line = if random.random_bool(chance) { 0 } else { LINES };
            while line < LINES {
                covered.push(function * LINES + line);
                let skips = CONDITIONS.contains(&line) && !random.random_bool(taken[function * LINES + line]);
                line += if skips { 3 } else { 1 };
            }
        }
        wrong.push(faults.iter().any(|fault| fault.spoils(&covered, random)));
        tests.push(json!({"name": format!("t{nth}"), "outcome": if wrong[nth] { "failed" } else { "passed" }, "covered": covered}));
    }
    let group = |nth: usize| {
        let verdict = if wrong[nth] != wrong[nth + 1] { "violated" } else { "satisfied" };
        json!({"name": format!("g{nth}"), "relation": "r", "sources": [format!("t{nth}")], "follow_ups": [format!("t{}", nth + 1)], "verdict": verdict})
    };
    json!({
        "suspectra": 1,
        "elements": Vec::from_iter((0..FUNCTIONS * LINES).map(|id| format!("f{:02}.c:{}", id / LINES, id % LINES + 1))),
        "tests": tests,
        "groups": Vec::from_iter((0..TESTS - 1).filter(|_| in_groups).map(group)),
        "faults": Vec::from_iter(faults.iter().map(|fault| [fault.line])),
    })
}

/// Over Ochiai's: lines read, and wasted lines. Then how often the lines that hold 80% include a fault.
fn figures(faults: usize, in_groups: bool) -> [f64; 3] {
    let (mut log_ratio, mut wasted, mut held, mut cases) = (0.0, [0.0; 2], 0.0, 0.0);
    for seed in 0..CASES {
        let mut analysis = analysis_of_json(&case(seed, faults, in_groups));
        let (Ok(ranking), Some(auto)) =
            (analysis.ranking(), Measures::of_analysis(&analysis, Ties::Expected))
        else {
            continue;
        };
        held += f64::from(auto.lines_read <= ranking.holding(0.8).unwrap() as f64);
        analysis.choose(|choices| choices.settings.formula = "ochiai".into()).unwrap();
        let ochiai = Measures::of_analysis(&analysis, Ties::Expected).unwrap();
        log_ratio += (auto.lines_read / ochiai.lines_read).ln();
        wasted = [wasted[0] + auto.wasted, wasted[1] + ochiai.wasted];
        cases += 1.0;
    }
    assert!(cases > CASES as f64 * 0.8);
    [(log_ratio / cases).exp(), wasted[0] / wasted[1], held / cases]
}

#[wasm_bindgen_test(unsupported = test)]
fn one_fault_is_found_no_later_than_by_ochiai() {
    let [read, _, held] = figures(1, false);
    assert!(read < 1.03 && held > 0.8, "{read} {held}");
}

#[wasm_bindgen_test(unsupported = test)]
fn several_faults_waste_fewer_lines() {
    let [read, wasted, held] = figures(3, false);
    assert!(read < 1.2 && wasted < 0.95 && held > 0.8, "{read} {wasted} {held}");
}

#[wasm_bindgen_test(unsupported = test)]
fn groups_keep_their_figures() {
    let ([one, _, held], [two, wasted, _]) = (figures(1, true), figures(2, true));
    assert!(one < 1.03 && held > 0.8 && two < 1.8 && wasted < 1.0, "{one} {held} {two} {wasted}");
}
