//! Refinements and levels.

use serde_json::json;
use suspectra::rank::Level;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{TWO_FAULTS, any_rows, entries, lines, ranked_by};
use crate::support::{analysis_of_json, coverage_json, for_all};

#[wasm_bindgen_test(unsupported = test)]
fn tg_and_issfl_put_counts_of_failures_first() {
    // Line 1 has (ef, ep) = (1, 0), line 2 has (2, 1), and line 3 has (3, 3).
    let rows = ["111 fail", "011 fail", "001 fail", "011 pass", "001 pass", "001 pass"];
    assert_eq!(lines(&ranked_by("tarantula", &rows)), [1, 2, 3]);
    assert_eq!(lines(&ranked_by("tg:tarantula", &rows)), [3, 2, 1]);
    assert_eq!(lines(&ranked_by("issfl:tarantula", &rows)), [3, 1, 2]);
}

#[wasm_bindgen_test(unsupported = test)]
fn flitsr_lifts_the_line_that_explains_the_remaining_failure() {
    let rows = ["1100 fail", "1100 fail", "1100 fail", "0011 fail", "0100 pass", "0001 pass"];
    assert_eq!(lines(&ranked_by("ochiai", &rows)), [1, 2, 3, 4]);
    assert_eq!(lines(&ranked_by("flitsr", &rows)), [1, 3, 2, 4]);
}

#[wasm_bindgen_test(unsupported = test)]
fn flitsr_drops_a_pick_that_later_ones_make_needless() {
    // Line 1 is picked first, but lines 2 and 3 are needed anyway, and run both of its failures.
    let rows = ["110 fail", "101 fail", "010 fail", "001 fail", "011 pass"];
    assert_eq!(lines(&ranked_by("ochiai", &rows)), [1, 2, 3]);
    assert_eq!(lines(&ranked_by("flitsr", &rows)), [2, 3, 1]);
}

#[wasm_bindgen_test(unsupported = test)]
fn flitsr_star_goes_on_in_rounds() {
    let rows = ["11100 fail", "11100 fail", "11100 fail", "00011 fail", "01101 pass", "00100 pass"];
    assert_eq!(lines(&ranked_by("flitsr", &rows)), [1, 4, 2, 3, 5]);
    assert_eq!(lines(&ranked_by("flitsr-star", &rows)), [1, 4, 2, 5, 3]);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_picks_of_flitsr_run_every_failure() {
    for_all(100, any_rows(), |rows| {
        let analysis = ranked_by("flitsr", &rows);
        let steps = &analysis.ranking().unwrap().scores().steps;
        for row in rows.iter().filter(|row| row.ends_with("fail") && row.contains('1')) {
            assert!(row.match_indices('1').any(|(line, _)| steps[line] > 0), "{row}");
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn a_function_has_its_best_score_or_its_whole_probability() {
    let mut json = coverage_json(&TWO_FAULTS[..3]);
    json["functions"] = json!([
        {"name": "tax", "file": "a.c", "start": 1, "end": 3},
        {"name": "ship", "file": "a.c", "start": 4, "end": 6},
    ]);
    let mut analysis = analysis_of_json(&json);
    let of_lines: f64 = analysis.ranking().unwrap().scores().values[..3].iter().sum();
    analysis.choose(|choices| choices.settings.level = Level::Function).unwrap();
    let functions = entries(&analysis);
    let names: Vec<&str> = functions.iter().map(|entry| &*entry.element).collect();
    assert_eq!(names, ["a.c:tax", "a.c (no function)", "a.c:ship"]);
    assert_eq!(functions[0].probability, Some(of_lines));

    analysis.choose(|choices| choices.settings.formula = "jaccard".into()).unwrap();
    let best = &entries(&analysis)[0];
    assert_eq!((best.line, best.score, best.probability), (Some(2), 1.0, None));
    assert_eq!(analysis.ranking().unwrap().position(5), Some(2));

    analysis.choose(|choices| choices.settings.level = Level::File).unwrap();
    assert_eq!(entries(&analysis).iter().map(|entry| &*entry.element).collect::<Vec<_>>(), ["a.c"]);
}
