//! The paper's experiment, on cases small enough to work out by hand.

use serde_json::{Value, json};
use suspectra::evaluate::{Report, Runner, StudyOptions, Ties};
use wasm_bindgen_test::wasm_bindgen_test;

use super::grouped_json;
use crate::support::analysis_of_json;

/// Line 3 of 4 is faulty. Only the follow-up `t2` runs it, and fails.
fn case(outcomes: [&str; 4]) -> Value {
    let rows = ["1100", "1010", "1001", "1001"]
        .iter()
        .zip(outcomes)
        .map(|(row, outcome)| format!("{row} {outcome}"));
    let groups = ["a t1 > t2 violated", "a t3 > t4 satisfied", "b t1 > t4 satisfied"];
    let mut json = grouped_json(&rows.collect::<Vec<_>>(), &groups);
    json["faults"] = json!([[2]]);
    json
}

const TRUE_OUTCOMES: [&str; 4] = ["passed", "failed", "passed", "passed"];

fn study(name: &str, ties: Option<Ties>, cases: &[(&str, Value)]) -> Report {
    let options =
        StudyOptions { study: name.into(), formulas: vec!["ochiai".into()], ties, ..StudyOptions::default() };
    let mut runner = Runner::new(&options).unwrap();
    cases.iter().for_each(|(path, json)| runner.add(path, analysis_of_json(json)));
    runner.report()
}

fn rows(report: &Report, id: &str) -> Vec<String> {
    let table = report.tables.iter().find(|table| table.id == id).unwrap();
    table
        .rows
        .iter()
        .map(|row| row.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("|"))
        .collect()
}

#[wasm_bindgen_test(unsupported = test)]
fn the_four_scenarios_are_measured_for_each_violated_relation() {
    let cases = [("p-1.json", case(TRUE_OUTCOMES))];
    let report = study("xie", None, &cases);
    // Under `a` alone the mice tie lines 2 and 3; `b` clears line 2. No source fails, so S-ST ties all four.
    let expected = [
        "all together|Ochiai|1|25.00%|75.00%|25.00%|25.00%",
        "one at a time|Ochiai|1|50.00%|75.00%|25.00%|25.00%",
    ];
    assert_eq!(rows(&report, "exam"), expected);
    assert_eq!(rows(&report, "subjects"), ["p|a|1|4|2|50.00%|1"]);
    assert!(report.findings.iter().any(|finding| finding.contains("no source test fails")));
    assert_eq!(report.plots.len(), 1);

    let at_random = study("xie", Some(Ties::Expected), &cases);
    assert_eq!(rows(&at_random, "exam-by-relation"), ["p|a|Ochiai|1|37.50%|62.50%|25.00%|25.00%"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn scenarios_follow_what_the_cases_carry() {
    let mut sliced = case([""; 4]);
    for (test, slice) in [vec![0], vec![0, 2], vec![0], vec![0]].into_iter().enumerate() {
        sliced["tests"][test]["slices"] = json!({ "result": slice });
    }
    let mut ungrouped = case(TRUE_OUTCOMES);
    ungrouped["groups"] = json!([]);
    let report = study("xie", None, &[("p-1.json", sliced), ("p-2.json", ungrouped)]);
    assert_eq!(report.tables[0].columns, ["Relations", "Formula", "Runs", "MS", "D-MS"]);
    assert_eq!(rows(&report, "exam-by-program"), ["p|Ochiai|1|50.00%|25.00%"]);
    assert_eq!(report.left_out[0].case, "p-2.json");
}

#[wasm_bindgen_test(unsupported = test)]
fn a_program_is_judged_by_weights_that_it_had_no_part_in() {
    let held_out = |fault_of_q: u32| {
        let mut other = case(TRUE_OUTCOMES);
        other["faults"] = json!([[fault_of_q]]);
        let mut cases = vec![("p-1.json", case(TRUE_OUTCOMES))];
        cases.resize(30, ("q-1.json", other));
        let report = study("fit-groups", None, &cases);
        let cases = &report.tables.iter().find(|table| table.id == "cases").unwrap().rows;
        cases.iter().find(|row| row[1].text.starts_with("auto") && row[2].text == "p-1").unwrap()[5]
            .value
            .unwrap()
    };
    // What is learnt from `q` alone decides how `p` fares.
    assert_eq!(held_out(2), 25.0);
    assert!(held_out(0) > 25.0, "{}", held_out(0));
}
