use wasm_bindgen_test::wasm_bindgen_test;

use super::{TWO_FAULTS, lines, ranked_by};
use crate::support::sample;

#[wasm_bindgen_test(unsupported = test)]
fn two_faults_are_two_problems_with_their_own_rankings() {
    let mut analysis = ranked_by("ochiai", &TWO_FAULTS);
    assert!(
        analysis.answer().unwrap().remarks.contains(&"The failures look like 2 separate problems.".into())
    );
    let problems = analysis.problems(1).unwrap();
    let found: Vec<_> =
        problems.iter().map(|it| (it.failures.join(" "), it.ranking[0].line.unwrap())).collect();
    assert_eq!(found, [("t1 t2".into(), 2), ("t4 t5".into(), 5)]);

    analysis.choose(|choices| choices.settings.problem = Some("t5".into())).unwrap();
    assert_eq!(lines(&analysis)[0], 5);
    assert_eq!(analysis.evidence().counts.failed, 2);
    let selected = analysis.problems(1).unwrap();
    assert_eq!((selected[0].selected, selected[1].selected), (false, true));
    assert_eq!(selected[0].ranking, problems[0].ranking);
}

#[wasm_bindgen_test(unsupported = test)]
fn one_fault_reached_in_two_ways_is_one_problem() {
    let rows = ["111110000001 fail", "000001111101 fail", "111110000010 pass", "000001111110 pass"];
    assert_eq!(ranked_by("auto", &rows).problems(1).unwrap(), []);
    assert_eq!(sample("python-pytest-cov").problems(1).unwrap(), []);
}

#[wasm_bindgen_test(unsupported = test)]
fn every_failure_joins_a_problem_when_there_are_too_many_to_cluster() {
    let rows = TWO_FAULTS.repeat(80);
    let problems = ranked_by("auto", &rows).problems(1).unwrap();
    let found: Vec<_> = problems.iter().map(|it| (it.failures.len(), it.ranking[0].ef)).collect();
    assert_eq!(found, [(160, 160), (160, 160)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn faults_that_cycle_through_the_names_are_all_found() {
    let mut rows = ["1001 fail", "0101 fail", "0011 fail"].repeat(333);
    rows.extend(["0001 pass"; 2000]);
    let problems = ranked_by("ochiai", &rows).problems(1).unwrap();
    let found: Vec<_> = problems.iter().map(|it| (it.failures.len(), it.ranking[0].ef)).collect();
    assert_eq!(found, [(333, 333); 3]);
}
