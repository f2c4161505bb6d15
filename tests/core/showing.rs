//! The views that show the bug: the failure, the ranking by function, and a failing test beside a passing one.

use suspectra::spectrum::Outcome;
use suspectra::views::{Expectation, LineFilter};
use wasm_bindgen_test::wasm_bindgen_test;

use crate::support::{analysis_of_json, coverage_json, sample};

#[wasm_bindgen_test(unsupported = test)]
fn each_runner_s_wording_gives_the_expected_and_the_actual_value() {
    let failures = [
        ("assert 950 == 900", ">       assert total(10) == 900\nE       assert 950 == 900"),
        ("assert 900 == 950", "    assert a == b\n>       assert expected == total(10)"),
        ("assert 'a...z' == 'a...z'\n\n  Skipping 57 identical leading characters\n  - 900\n  + 950", ""),
        ("AssertionError: 950 != 900", "    self.assertEqual(total(10), 900)"),
        ("AssertionError: 900 != 950", "    self.assertEqual(900, total(10))"),
        ("expect(received).toBe(expected) // Object.is equality\n\nExpected: 900\nReceived: 950", ""),
        ("expected 950 to be 900 // Object.is equality", ""),
        ("expected 950 to deeply equal 900", ""),
        ("Expected values to be strictly equal:\n\n950 !== 900\n", ""),
        ("expected: <900> but was: <950>", ""),
        ("\nexpected: 900\n     got: 950\n\n(compared using ==)", ""),
        ("Failed asserting that 950 is identical to 900.", ""),
        ("cart_test.go:9: Total(10) = 950, want 900", ""),
        ("cart_test.go:9: got 950, want 900", ""),
        ("assertion `left == right` failed\n  left: 950\n right: 900", ""),
    ];
    for (message, trace) in failures {
        let wanted = Expectation { expected: "900".into(), actual: "950".into() };
        assert_eq!(Expectation::find(message, trace), Some(wanted), "{message}");
    }
    for message in ["KeyError: 'x'", "assert 1 != 1", "AssertionError: assert 1 != 1", "assert 3 > 4", ""] {
        assert_eq!(Expectation::find(message, ""), None, "{message}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_function_has_the_chance_of_all_its_lines_and_opens_to_show_them() {
    let shop = sample("python-pytest-cov");
    let rows = |opened: &[u32]| shop.views().function_page(&LineFilter::default(), opened, 0, 100).rows;
    let first = rows(&[]).remove(0);
    let heading = first.heading.unwrap();
    assert_eq!(first.line.place.function.as_deref(), Some("line_total"));
    let entries = shop.entries(0, 100).unwrap();
    let own = Vec::from_iter(entries.iter().filter(|it| it.function.as_deref() == Some("line_total")));
    assert!((heading.probability.unwrap() - own.iter().map(|it| it.score).sum::<f64>()).abs() < 1e-9);
    assert_eq!((heading.lines, heading.shown), (6, 5));
    let shown = Vec::from_iter(rows(&[heading.id])[1..=6].iter().map(|row| row.line.place.element));
    assert_eq!(shown, Vec::from_iter(own.iter().map(|it| it.id)));
    let chances = Vec::from_iter(rows(&[]).into_iter().filter_map(|row| row.heading?.probability));
    assert!(chances.is_sorted_by(|a, b| a >= b));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_failing_test_is_set_beside_the_passing_one_most_like_it() {
    // Of the lines that either runs, t2 shares 1 in 4 with t1, t3 shares 4 in 8, and t4 shares 3 in 5.
    let rows = ["11110000 fail", "10000000 pass", "11111111 pass", "10110100 pass"];
    let analysis = analysis_of_json(&coverage_json(&rows));
    let contrast = analysis.views().contrast(0).unwrap();
    assert_eq!(
        (&*contrast.name, contrast.both, contrast.only_failing, contrast.only_passing),
        ("t4", 3, 1, 1)
    );
    let partings = Vec::from_iter(contrast.partings.iter().map(|it| (it.line.place.line, it.run_by)));
    assert_eq!(partings, [(2, Outcome::Failed), (6, Outcome::Passed)]);
    assert_eq!(analysis.views().contrast(1), None);
}
