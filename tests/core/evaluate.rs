//! Tests of measures and studies.

use serde_json::{Value, json};
use suspectra::evaluate::{Report, Runner, StudyOptions, Table, Ties, find_cases, measure};
use suspectra::rank::Level;
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of, analysis_of_json, coverage_json, for_all};

/// Under Ochiai, line 1 leads, lines 2 to 6 tie, and no failure runs lines 7 to 10.
fn with_faults(faults: Value) -> Value {
    let mut json = coverage_json(&["1111110000 fail", "0111111111 pass"]);
    json["faults"] = faults;
    json
}

fn study(options: StudyOptions, cases: &[(String, Value)]) -> Report {
    let mut runner = Runner::new(&options).unwrap();
    cases.iter().for_each(|(path, json)| runner.add(path, analysis_of_json(json)));
    runner.report()
}

fn table<'a>(report: &'a Report, id: &str) -> &'a Table {
    report.tables.iter().find(|table| table.id == id).unwrap()
}

fn row(table: &Table, nth: usize) -> String {
    table.rows[nth].iter().map(|cell| &*cell.text).collect::<Vec<_>>().join("|")
}

#[wasm_bindgen_test(unsupported = test)]
fn each_tie_rule_gives_its_position() {
    let analysis = analysis_of_json(&with_faults(json!([[2, 4]])));
    for (ties, read) in [(Ties::Best, 2.0), (Ties::Expected, 3.0), (Ties::Source, 3.0), (Ties::Worst, 5.0)] {
        let measures = measure(analysis.evidence(), "ochiai", ties).unwrap();
        assert_eq!((measures.lines_read, measures.exam), (read, read / 10.0), "{ties:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn wasted_lines_count_only_clean_ones() {
    // 1 + 4 / 2 clean lines come before the first fault, and 5 + 3 / 2 before the second.
    let analysis = analysis_of_json(&with_faults(json!([[3], [8]])));
    assert_eq!(measure(analysis.evidence(), "ochiai", Ties::Expected).unwrap().wasted, 4.75);
}

#[wasm_bindgen_test(unsupported = test)]
fn the_expected_position_is_the_mean_over_every_order() {
    for_all(20, 1..=5usize, |faulty| {
        let placements = (0..32u32).filter(|lines| lines.count_ones() as usize == faulty);
        let read = |lines: u32, ties| {
            let faults: Vec<u32> =
                (0..5).filter(|line| lines >> line & 1 == 1).map(|line| line + 1).collect();
            let analysis = analysis_of_json(&with_faults(json!([faults])));
            measure(analysis.evidence(), "ochiai", ties).unwrap().lines_read
        };
        let in_order: Vec<f64> = placements.map(|lines| read(lines, Ties::Source)).collect();
        let mean = in_order.iter().sum::<f64>() / in_order.len() as f64;
        assert!((read((1 << faulty) - 1, Ties::Expected) - mean).abs() < 1e-9);
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn a_study_averages_and_compares() {
    // Ochiai reads 1 and 4 lines; ef alone ties six lines, and reads 3.5 both times.
    let cases = [0, 3].map(|fault| (format!("set/p-{fault}.json"), with_faults(json!([[fault]]))));
    let formulas = vec!["ef".into(), "ochiai".into(), "Ochiai".into()];
    let report = study(StudyOptions { formulas, ..StudyOptions::default() }, &cases);
    assert_eq!(table(&report, "summary").rows.len(), 2);
    assert_eq!(row(table(&report, "summary"), 1), "set|Ochiai|2|2.00|25.00%|1|1|2|2|1.50");
    assert_eq!(row(table(&report, "paired"), 0), "set|ef|Ochiai|Lines read|1.75|0.88|3.50|1|0|1");
    assert!(report.findings[0].contains("do not settle"));
    assert!(table(&report, "cases").csv().contains("set,Ochiai,p-3,1,4,40,3\n"));

    let by_file = study(StudyOptions { level: Level::File, ..StudyOptions::default() }, &cases);
    assert_eq!(table(&by_file, "summary").columns[3], "Files read");
    assert_eq!(table(&by_file, "summary").rows[0][3].value, Some(1.0));
}

#[wasm_bindgen_test(unsupported = test)]
fn cases_that_cannot_be_judged_are_listed() {
    let mut passing = coverage_json(&["11 pass"]);
    passing["faults"] = json!([[0]]);
    let mut runner = Runner::new(&StudyOptions::default()).unwrap();
    runner.add("cut.json", analysis_of(&[("cut.json", r#"{"suspectra": 1, "elements": ["#)]));
    runner.add("unknown.json", analysis_of_json(&coverage_json(&["11 fail"])));
    runner.add("passing.json", analysis_of_json(&passing));
    let report = runner.report();
    assert_eq!(report.cases, 0);
    for (left_out, reason) in report.left_out.iter().zip(["cut.json", "No fault is known", "No test fails"]) {
        assert!(left_out.reason.contains(reason), "{left_out:?}");
    }
    assert_eq!(report.left_out.len(), 3);
}

#[wasm_bindgen_test(unsupported = test)]
fn users_names_stay_text() {
    let report = study(StudyOptions::default(), &[("=<b>&/@x.json".into(), with_faults(json!([[0]])))]);
    assert!(table(&report, "cases").csv().contains("'=<b>&,auto,'@x,"));
    assert!(report.plots[0].svg.contains("=&lt;b&gt;&amp;") && !report.plots[0].svg.contains("<b>"));
    assert_eq!(report.plots[0].id, "exam---b--");
}

#[wasm_bindgen_test(unsupported = test)]
fn files_are_sorted_into_cases() {
    let paths = [
        "c/README.md",
        "c/a-10.tar.gz",
        "c/a-2.json",
        "c/b/faults.txt",
        "c/b/cov/1.json",
        "c/d/matrix",
        "c/d/spectra",
    ];
    let cases = find_cases(&paths.map(String::from));
    let cases: Vec<(&str, &[u32])> = cases.iter().map(|case| (&*case.path, &*case.files)).collect();
    assert_eq!(
        cases,
        [("c/a-2.json", &[2][..]), ("c/a-10.tar.gz", &[1]), ("c/b", &[3, 4]), ("c/d", &[5, 6])]
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_fit_learns_from_other_projects_only() {
    // In these projects the fault is always the line that every test runs, which Ochiai puts last.
    let case = |project: &str, nth: usize, fault: usize| {
        let mut json = coverage_json(&["1111 fail", "0111 pass", "0011 pass", "0001 pass"]);
        json["faults"] = json!([[fault]]);
        (format!("{project}/{project}-{nth}.json"), json)
    };
    let mut cases: Vec<_> = (0..8).flat_map(|nth| [case("a", nth, 3), case("b", nth, 3)]).collect();
    cases.push(case("c", 0, 0));
    let report = study(StudyOptions { study: "fit".into(), ..StudyOptions::default() }, &cases);
    let read = |set: &str| {
        let mut rows = table(&report, "summary").rows.iter();
        rows.rfind(|row| row[0].text == set).unwrap()[3].value.unwrap().round()
    };
    assert_eq!([read("a"), read("b"), read("c")], [1.0, 1.0, 4.0]);

    let signals =
        |csv: &str| csv.lines().map(|row| row.rsplit_once(',').unwrap().0.into()).collect::<Vec<String>>();
    assert_eq!(
        signals(&table(&report, "weights").csv()),
        signals(include_str!("../../src/model/weights.csv"))
    );
}
