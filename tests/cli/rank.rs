//! Tests of `suspectra rank`.

use crate::support::{folder_with, suspectra, suspectra_in};

const SAMPLE: &str = "python-pytest-cov";

const TWO_FAULTS: &str = r#"{"suspectra": 1, "elements": ["a.c:1", "a.c:2", "b.c:1", "b.c:2"], "tests": [
    {"name": "tax", "outcome": "failed", "covered": [0, 1]},
    {"name": "no tax", "outcome": "passed", "covered": [0]},
    {"name": "ship", "outcome": "failed", "covered": [2, 3]},
    {"name": "no ship", "outcome": "passed", "covered": [2]}]}"#;

#[test]
fn the_default_gives_probabilities_and_reasons() {
    let table = suspectra(&["rank", SAMPLE]).stdout;
    assert!(
        table.starts_with("3 of 10 tests fail. Start at pricing.py:15. All 3 failing tests run it"),
        "{table}"
    );
    assert!(table.contains("hold 80% of the probability") && table.contains("total -= total // 20"));

    let first = &suspectra(&["rank", SAMPLE, "--format", "json"]).json()["ranking"][0];
    assert_eq!((&first["element"], &first["rank"]), (&"src/pricing.py:15".into(), &1.into()));
    assert_eq!(first["probability"], first["score"]);
    assert_eq!(first["reasons"][0]["raises"], true);
}

#[test]
fn formulas_and_levels_are_chosen_by_flags() {
    let first = |flags: &[&str]| {
        suspectra(&[&["rank", SAMPLE, "--format", "json"], flags].concat()).json()["ranking"][0].clone()
    };
    assert_eq!(first(&["--formula", "jaccard"])["score"], 0.75);
    assert_eq!(first(&["--formula", "-ep + 10 * ef"])["score"], 29.0);
    assert!(first(&["--formula", "jaccard"]).get("probability").is_none());
    assert_eq!(first(&["--level", "function"])["function"], "line_total");
    assert_eq!(first(&["--level", "file"])["element"], "src/pricing.py");
}

#[test]
fn a_wrong_formula_is_wrong_usage_and_shows_the_place() {
    let output = suspectra(&["rank", SAMPLE, "--formula", "ef / eq"]);
    assert_eq!((output.status, &*output.stdout), (2, ""));
    assert!(output.stderr.contains("    ef / eq\n         ^^\n"), "{}", output.stderr);
    assert!(suspectra(&["rank", "--help"]).stdout.contains("zoltar"));
}

#[test]
fn a_diff_lifts_the_changed_line() {
    let diff = "--- a/src/pricing.py\n+++ b/src/pricing.py\n@@ -13 +13 @@\n-    total = 0\n+    total = unit_price * quantity\n";
    let folder = folder_with(&[("change.diff", diff)]);
    let path = folder.path().join("change.diff");
    let output = suspectra(&["rank", SAMPLE, "--diff", path.to_str().unwrap()]).stdout;
    assert!(output.contains("Start at pricing.py:13") && output.contains("It changed recently."), "{output}");
}

#[test]
fn separate_problems_are_listed_and_can_be_ranked_alone() {
    let folder = folder_with(&[("run.json", TWO_FAULTS)]);
    let table = suspectra_in(&folder, &["rank", "run.json"]).stdout;
    assert!(
        table.contains("look like 2 separate problems") && table.contains("Problem 2: \"tax\""),
        "{table}"
    );

    let json = suspectra_in(&folder, &["rank", "run.json", "--problem", "ship", "--format", "json"]).json();
    assert_eq!((&json["ranking"][0]["element"], &json["ranking"][0]["nf"]), (&"b.c:2".into(), &0.into()));

    let mistyped = suspectra_in(&folder, &["rank", "run.json", "--problem", "shop"]);
    assert!(mistyped.stderr.contains("unknown-problem"), "{}", mistyped.stderr);
}
