//! The workbench's views.

use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use serde_json::json;
use suspectra::rank::Level;
use suspectra::spectrum::{Oracle, Outcome};
use suspectra::views::{
    LineFilter, LineOrder, MapNode, MatrixArea, MatrixOptions, Selection, TestFilter, TestOrder,
};
use suspectra::{Analysis, Note, Settings};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of, analysis_of_json, coverage_json, for_all, sample};

const EVERYTHING: MatrixArea = MatrixArea { row: 0, rows: u32::MAX, column: 0, columns: u32::MAX };

fn by_ochiai(mut analysis: Analysis) -> Analysis {
    analysis.choose(|choices| choices.settings.formula = "ochiai".into()).unwrap();
    analysis
}

fn shop() -> Analysis {
    by_ochiai(sample("python-pytest-cov"))
}

fn of_rows(rows: &[impl AsRef<str>]) -> Analysis {
    by_ochiai(analysis_of_json(&coverage_json(rows)))
}

/// Tests of seven lines: which each ran, and whether it failed.
fn random_tests() -> impl Strategy<Value = Vec<(Vec<bool>, bool)>> {
    vec((vec(any::<bool>(), 7), any::<bool>()), 1..9)
}

fn of_tests(tests: &[(Vec<bool>, bool)]) -> Analysis {
    let text = |(cells, failed): &(Vec<bool>, bool)| {
        let cells: String = cells.iter().map(|&ran| if ran { '1' } else { '0' }).collect();
        format!("{cells} {}", if *failed { "fail" } else { "pass" })
    };
    of_rows(&tests.iter().map(text).collect::<Vec<_>>())
}

fn id(analysis: &Analysis, name: &str) -> u32 {
    analysis.spectrum().program.find(name).unwrap()
}

fn found(analysis: &Analysis, filter: &LineFilter) -> Vec<String> {
    analysis.views().ranking_page(filter, 0, 100).rows.into_iter().map(|line| line.place.name).collect()
}

fn search(text: &str) -> LineFilter {
    LineFilter { text: text.into(), ..LineFilter::default() }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_line_has_its_code_counts_and_tests() {
    let shop = shop();
    let fault = id(&shop, "src/pricing.py:15");
    let line = shop.views().line_view(fault).unwrap();
    assert_eq!(line.code.as_deref(), Some("total -= total // 20"));
    assert_eq!([line.tally.ef, line.tally.ep, line.tally.nf, line.tally.np], [3, 1, 0, 6]);
    assert_eq!((line.entry.unwrap().rank, line.heat), (1, 1.0));
    let outcomes: Vec<Outcome> =
        shop.views().runners(fault, 0, 9).rows.iter().map(|test| test.outcome).collect();
    assert_eq!(outcomes, [Outcome::Failed, Outcome::Failed, Outcome::Failed, Outcome::Passed]);
}

#[wasm_bindgen_test(unsupported = test)]
fn search_looks_in_paths_functions_code_and_notes() {
    let mut shop = shop();
    assert_eq!(found(&shop, &search("pricing.py:15")), ["src/pricing.py:15"]);
    assert_eq!(found(&shop, &search("VALUEERROR")), ["src/pricing.py:12"]);
    assert_eq!(found(&shop, &search("pricing line_total return")), ["src/pricing.py:16"]);
    assert!(found(&shop, &search("rounding")).is_empty());

    let note = Note { element: "src/pricing.py:13".into(), text: "Rounding?".into() };
    shop.choose(|choices| choices.notes.push(note)).unwrap();
    assert_eq!(found(&shop, &search("rounding")), ["src/pricing.py:13"]);
    assert_eq!(found(&shop, &LineFilter { noted: true, ..LineFilter::default() }), ["src/pricing.py:13"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn filters_keep_the_ranks_of_the_whole_ranking() {
    let analysis = of_rows(&["1110 fail", "1011 fail", "1000 pass"]);
    let every = LineFilter { run_by_every_failure: true, ..LineFilter::default() };
    assert_eq!(found(&analysis, &every), ["a.c:3", "a.c:1"]);
    let only = LineFilter { run_by_no_pass: true, ..LineFilter::default() };
    let page = analysis.views().ranking_page(&only, 1, 5);
    let ranks: Vec<u32> = page.rows.iter().map(|line| line.entry.as_ref().unwrap().rank).collect();
    assert_eq!((page.total, ranks), (3, vec![3, 3]));
    assert_eq!([0, 3].map(|line| analysis.views().ranking_position(&only, line)), [None, Some(2)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_test_has_its_message_and_its_lines() {
    let shop = shop();
    let failing = TestFilter { text: "testcart::test_bulk".into(), outcome: Some(Outcome::Failed) };
    let [test] = &shop.views().test_page(&failing, 0, 9).rows[..] else { panic!("one test has that name") };
    assert!(shop.views().test_view(test.id).unwrap().message.unwrap().contains("assert"));
    assert_eq!(shop.views().test_lines(test.id, 0, 1).rows[0].place.name, "src/pricing.py:15");

    let file = shop.views().file_of(id(&shop, "src/pricing.py:15")).unwrap();
    let lines = shop.views().source_view(file, Some(test.id)).unwrap().lines;
    let ran: Vec<u32> = lines.iter().filter(|line| line.ran).map(|line| line.line).collect();
    assert_eq!(ran, [11, 13, 14, 15, 16, 20, 21]);
}

#[wasm_bindgen_test(unsupported = test)]
fn stepping_wraps_round_and_can_skip_cold_lines() {
    let analysis = of_rows(&["1001 fail", "0110 pass"]);
    assert_eq!(analysis.views().neighbour(0, true, false), Some(1));
    assert_eq!(analysis.views().neighbour(0, true, true), Some(3));
    assert_eq!(analysis.views().neighbour(3, true, true), Some(0));
    assert_eq!(analysis.views().neighbour(0, false, false), Some(3));
}

#[wasm_bindgen_test(unsupported = test)]
fn ids_that_name_nothing_give_nothing() {
    for analysis in [Analysis::new(), shop()] {
        assert!(analysis.views().line_view(9999).is_none() && analysis.views().test_view(9999).is_none());
        assert!(analysis.views().source_view(9999, Some(9999)).is_none());
        assert!(analysis.views().neighbour(9999, true, false).is_none());
        assert_eq!(
            analysis.views().runners(9999, 0, 5).total + analysis.views().test_lines(9999, 0, 5).total,
            0
        );
        let far = MatrixArea { row: 9999, column: 9999, ..EVERYTHING };
        assert!(analysis.views().matrix_cells(MatrixOptions::default(), far).is_empty());
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_selection_survives_new_files_by_name() {
    let run = |elements, name| {
        json!({"suspectra": 1, "elements": elements, "tests": [{"name": name, "outcome": "failed", "covered": [0]}]})
            .to_string()
    };
    let mut analysis = analysis_of(&[("1.json", run(["z.c:1"], "z"))]);
    let names = analysis.views().selection_names(Selection { element: Some(0), test: Some(0) });
    analysis.add_bytes("2.json", run(["a.c:1"], "a").as_bytes());
    let moved = analysis.views().selection_ids(&names);
    assert_eq!(moved.element, Some(1));
    assert_eq!(analysis.views().test_view(moved.test.unwrap()).unwrap().name, "z");
}

#[wasm_bindgen_test(unsupported = test)]
fn the_folded_matrix_has_each_distinct_row_and_column_once() {
    for_all(60, random_tests(), |tests| {
        let analysis = of_tests(&tests);
        let options = MatrixOptions { lines: LineOrder::Suspicion, tests: TestOrder::Size, fold: true };
        let tile = analysis.views().matrix_tile(options, EVERYTHING, true);
        let cells = analysis.views().matrix_cells(options, EVERYTHING);

        let runners = |line: usize| tests.iter().map(|(cells, _)| cells[line]).collect::<Vec<_>>();
        assert_eq!(tile.lines.iter().map(|line| line.folded).sum::<u32>(), 7);
        assert_eq!(tile.tests.iter().map(|test| test.folded).sum::<u32>(), tests.len() as u32);
        for (row, cells) in tile.lines.iter().zip(cells.chunks(tile.tests.len())) {
            let line = row.place.as_ref().unwrap().line as usize - 1;
            assert_eq!(row.folded as usize, (0..7).filter(|&other| runners(other) == runners(line)).count());
            for (column, &cell) in tile.tests.iter().zip(cells) {
                let test = &tests[column.name[1..].parse::<usize>().unwrap() - 1];
                assert_eq!(column.folded as usize, tests.iter().filter(|&other| other == test).count());
                assert_eq!(cell == 1, test.0[line]);
            }
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn heat_never_rises_down_the_ranking_and_is_zero_where_no_failure_runs() {
    for_all(60, random_tests(), |mut tests| {
        tests.push(((0..7).map(|line| line == 0).collect(), true));
        let lines = of_tests(&tests).views().ranking_page(&LineFilter::default(), 0, 8).rows;
        assert_eq!(lines[0].heat, 1.0);
        assert!(lines.is_sorted_by(|a, b| a.heat >= b.heat));
        assert!(lines.iter().all(|line| (line.heat == 0.0) == (line.tally.ef == 0)));
    });
}

fn outline(node: &MapNode) -> String {
    let children: Vec<String> = node.children.iter().map(outline).collect();
    let inside = if children.is_empty() { String::new() } else { format!("({})", children.join(" ")) };
    format!("{}={}{inside}", node.name, node.lines)
}

#[wasm_bindgen_test(unsupported = test)]
fn the_map_nests_folders_files_and_functions_hottest_first() {
    let analysis = by_ochiai(analysis_of_json(&json!({
        "suspectra": 1,
        "elements": ["app/core/a.c:1", "app/core/a.c:2", "app/core/a.c:9", "app/core/b.c:1", "app/core2/deep/c.c:1"],
        "functions": [{"name": "f", "file": "app/core/a.c", "start": 1, "end": 2}],
        "tests": [{"name": "t", "outcome": "failed", "covered": [3]}],
    })));
    let core = "core=4(b.c=1 a.c=3(f=2 top level=1))";
    assert_eq!(outline(&analysis.views().map("").unwrap()), format!("app=5({core} core2/deep/c.c=1)"));
    assert_eq!(outline(&analysis.views().map("app/core").unwrap()), format!("app/{core}"));
    assert_eq!(analysis.views().map("gone"), analysis.views().map(""));
}

#[wasm_bindgen_test(unsupported = test)]
fn comparing_formulas_shows_what_moved() {
    // Tarantula puts line 2, which no passing test runs, first; Ochiai prefers line 1, which all failures run.
    let analysis = of_rows(&["11 fail", "10 fail", "10 fail", "10 pass", "00 pass"]);
    let tarantula = Settings { formula: "tarantula".into(), ..Settings::default() };
    let comparison = analysis.views().compare_settings(&tarantula).unwrap();
    let moves: Vec<_> = comparison.moves.iter().map(|m| (m.place.line, m.before, m.now)).collect();
    assert_eq!(moves, [(1, Some(2), Some(1)), (2, Some(1), Some(2))]);
    assert_eq!((comparison.rose, comparison.fell, comparison.unmoved), (1, 1, 0));
}

#[wasm_bindgen_test(unsupported = test)]
fn comparing_runs_follows_lines_through_edits() {
    let run = |rows: &[&str], source: &str| {
        let mut json = coverage_json(rows);
        json["sources"] = json!({"a.c": source});
        by_ochiai(analysis_of_json(&json))
    };
    let old = run(&["110 fail", "011 pass"], "fault();\nshared();\nremoved();\n");
    let new = run(&["011 fail", "101 pass"], "added();\nfault();\nshared();\n");
    let moves = new.views().compare_run(&old.views()).unwrap().moves;
    let moves: Vec<_> = moves.iter().map(|m| (m.place.line, m.before, m.now)).collect();
    assert_eq!(moves, [(2, Some(1), Some(1)), (3, Some(2), Some(2)), (1, None, Some(3)), (3, Some(3), None)]);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_function_is_found_and_selected_through_any_of_its_lines() {
    let mut shop = shop();
    shop.choose(|choices| choices.settings.level = Level::Function).unwrap();
    assert_eq!(found(&shop, &search("ValueError")), ["src/pricing.py:15"]);
    assert_eq!(
        shop.views().ranking_position(&LineFilter::default(), id(&shop, "src/pricing.py:12")),
        Some(0)
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn with_groups_the_views_count_groups_and_compare_with_tests() {
    let mut json = coverage_json(&["100 fail", "010 pass", "001 pass"]);
    let group = |name, source, follow_up, verdict| json!({"name": name, "relation": "r", "sources": [source], "follow_ups": [follow_up], "verdict": verdict});
    json["groups"] = json!([group("held", "t1", "t3", "satisfied"), group("broken", "t1", "t2", "violated")]);
    let analysis = by_ochiai(analysis_of_json(&json));
    let runners: Vec<String> =
        analysis.views().runners(0, 0, 9).rows.into_iter().map(|group| group.name).collect();
    assert_eq!(runners, ["broken", "held"]);
    assert_eq!(analysis.views().matrix_cells(MatrixOptions::default(), EVERYTHING), [1, 0, 1, 1, 0, 1]);

    let by_tests = Settings { oracle: Some(Oracle::Tests), ..analysis.choices().settings.clone() };
    let first = &analysis.views().compare_settings(&by_tests).unwrap().moves[0];
    assert_eq!((first.place.line, first.before, first.now), (2, Some(2), Some(1)));
}
