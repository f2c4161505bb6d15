use serde_json::{Value, json};
use suspectra::Analysis;
use suspectra::Note;
use suspectra::document::{ExportFormat, ExportOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{export, open};
use crate::support::*;

const MARKUP: &str = "</script><!--<img src=x onerror=alert(1)>";

fn by_ochiai(run: &Value) -> Analysis {
    let mut analysis = analysis_of_json(run);
    analysis.choose(|choices| choices.settings.formula = "ochiai".into()).unwrap();
    analysis
}

/// One failing test runs all of these, and a passing one runs none.
fn run_over(elements: &[&str]) -> Value {
    let failing = json!({"name": "t1", "outcome": "failed", "covered": Vec::from_iter(0..elements.len())});
    json!({"suspectra": 1, "elements": elements, "tests": [failing, {"name": "t2", "outcome": "passed", "covered": []}]})
}

#[wasm_bindgen_test(unsupported = test)]
fn csv_has_every_entry_with_its_counts() {
    let csv = export(
        &by_ochiai(&coverage_json(&["110 fail", "100 pass", "100 pass", "101 pass"])),
        ExportFormat::Csv,
    );
    let expected = "rank,element,file,line,function,score,probability,ef,ep,nf,np,mark\n\
                    1,a.c:2,a.c,2,,1,,1,0,0,3,\n\
                    2,a.c:1,a.c,1,,0.5,,1,3,0,0,\n\
                    3,a.c:3,a.c,3,,0,,0,1,1,2,\n";
    assert_eq!(csv, expected);
}

#[wasm_bindgen_test(unsupported = test)]
fn no_csv_cell_is_a_formula() {
    let names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "a,\"b\"\n=2", "\x1b[2Jx", "=cmd|x.c:3"];
    let csv = export(&by_ochiai(&run_over(&names)), ExportFormat::Csv);
    let rows: Vec<_> = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap).collect();
    let elements: Vec<&str> = rows.iter().map(|row| &row[1]).collect();
    assert_eq!(elements, ["'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "a,\"b\" =2", " [2Jx", "'=cmd|x.c:3"]);
    assert_eq!(&rows[7][2], "'=cmd|x.c");
}

#[wasm_bindgen_test(unsupported = test)]
fn markdown_keeps_a_users_text_in_its_cell() {
    let mut run = run_over(&["a|b.c:1", "a|b.c:2", "a|b.c:3", "a|b.c:4"]);
    run["sources"] = json!({"a|b.c": format!("x < y || z\n`a` [b](http://c) @d\n{MARKUP}\n\"a\\|b\"")});
    let markdown = export(&by_ochiai(&run), ExportFormat::Markdown);
    let rows: Vec<&str> = markdown.lines().filter(|line| line.starts_with("| 1=")).collect();
    assert_eq!(rows[0], r"| 1= | `a\|b.c:1` | 1.000 | 1 of 1 | 0 of 1 | `x < y \|\| z` |");
    assert!(rows[1].ends_with(r"| \`a\` \[b\](http\://c) \@d |"));
    assert!(rows[2].ends_with("| &lt;/script&gt;&lt;!--&lt;img src=x onerror=alert(1)&gt; |"));
    assert!(rows[3].ends_with(r#"| "a\\\|b" |"#));
    assert!(markdown.contains("**1 of 2 tests fails.** Start at `a|b.c:1`"));
}

#[wasm_bindgen_test(unsupported = test)]
fn markup_stays_text_in_a_report_and_comes_back_whole() {
    let mut run = run_over(&["<img>.c:1", MARKUP]);
    run["sources"] = json!({"<img>.c": MARKUP});
    (run["tests"][0]["name"], run["tests"][0]["message"]) = (MARKUP.into(), MARKUP.into());
    let mut original = by_ochiai(&run);
    original
        .choose(|choices| choices.notes.push(Note { element: MARKUP.into(), text: MARKUP.into() }))
        .unwrap();
    let options = ExportOptions { view: Some(json!({"title": MARKUP}).to_string()), ..Default::default() };
    let html = original.export(ExportFormat::Html, &options).unwrap();
    assert!(!html.contains("<img") && !html.contains("<!--"));
    assert_eq!(html.matches("</script>").count(), 1);
    assert_eq!((open(&html).spectrum(), open(&html).choices()), (original.spectrum(), original.choices()));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_report_shows_the_answer_and_its_source_with_no_script() {
    let html = export(&sample("python-pytest-cov"), ExportFormat::Html);
    let (report, _) = html.split_once("<script").unwrap();
    assert!(report.contains("default-src 'none'"));
    assert!(report.contains("3 of 10 tests fail. Start at <strong>pricing.py:15</strong>"));
    assert!(report.split_once("<mark>").unwrap().1.lines().next().unwrap().contains("total -= total"));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_report_goes_into_the_page_ahead_of_its_script() {
    let page =
        r#"<head><title>Suspectra</title></head><div id="app">No script</div><script>run("</div>")</script>"#;
    let options = |page: &str| ExportOptions { page: Some(page.into()), ..Default::default() };
    let analysis = by_ochiai(&run_over(&["a.c:1"]));
    let html = analysis.export(ExportFormat::Html, &options(page)).unwrap();
    assert!(html.ends_with(r#"</script><script>run("</div>")</script>"#) && !html.contains("No script"));
    assert_eq!(open(&html).spectrum(), analysis.spectrum());
    assert_eq!(analysis.export(ExportFormat::Html, &options("<p>")).unwrap_err().code, "bad-page");
}

#[wasm_bindgen_test(unsupported = test)]
fn sarif_has_a_result_for_each_line_that_a_failing_test_runs() {
    let mut run =
        run_over(&["/ci/shop/src/a b#.c:7", "/opt/ü.c:1", "D:\\x.c:2", "a unit", "/ci/shop/idle.c:1"]);
    run["tests"][0]["covered"] = json!([0, 1, 2, 3]);
    let options = ExportOptions { project_folder: Some("/ci/shop".into()), ..Default::default() };
    let log: Value =
        serde_json::from_str(&by_ochiai(&run).export(ExportFormat::Sarif, &options).unwrap()).unwrap();
    let results = log["runs"][0]["results"].as_array().unwrap();
    let uri = |result: &Value| result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].clone();
    let uris = Value::from_iter(results.iter().map(uri));
    assert_eq!(uris, json!([null, "file:///opt/%C3%BC.c", "file:///D:/x.c", "src/a%20b%23.c"]));
    assert_eq!(log["version"], "2.1.0");
    assert_eq!(results[3]["ruleId"], log["runs"][0]["tool"]["driver"]["rules"][0]["id"]);
    assert_eq!(results[3]["locations"][0]["physicalLocation"]["region"]["startLine"], 7);
    let message = "Rank 1, tied (score 1.000): run by 1 of 1 failing tests and 0 of 1 passing ones.";
    assert_eq!(results[3]["message"]["text"], message);
}
