//! CSVs and tables, however they were saved.

use wasm_bindgen_test::wasm_bindgen_test;

use super::{counts, outcomes, refusal};
use crate::support::{analysis_of, codes, coverage_json};

/// The same comma-separated text as people and spreadsheets also save it.
fn saved_forms(text: &str) -> Vec<String> {
    let (header, rows) = text.split_once('\n').unwrap();
    let quoted = text.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\""))).collect();
    let mut forms = vec![
        text.to_owned(),
        quoted,
        text.replace(',', "\t"),
        text.replace(',', " , "),
        text.replace('\n', "\r"),
        format!("\u{feff}{}", text.replace('\n', ",,\r\n")),
        format!("Nightly run, 3 May\n\n,,\n{}", text.replace('\n', "\n\n,,\n")),
        format!(
            "{}\n{rows}",
            header
                .replace("test", "Test Name")
                .replace("outcome", "OUTCOME")
                .replace("follow_ups", "Follow-ups")
        ),
    ];
    forms.extend((!text.contains(';')).then(|| format!("sep=;\n{}", text.replace(',', ";"))));
    forms
}

#[wasm_bindgen_test(unsupported = test)]
fn results_read_the_same_in_every_form() {
    for form in saved_forms("test,outcome\na,PASS\nb,Failed\nc,ok\nd,skip\ne,\n") {
        let expected = ["a=Passed", "b=Failed", "c=Passed", "d=Skipped", "e=Unknown"];
        assert_eq!(outcomes(&analysis_of(&[("r.csv", &form)])), expected, "{form:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn tables_read_the_same_in_every_form_and_either_direction() {
    let by_test = "test,a.c:1,a.c:2,a.c:3,outcome\nt1,1,x,,fail\nt2,3,0,X,pass\n";
    let by_line = "line,t1,t2\na.c:1,1,3\na.c:2,x,0\na.c:3,,X\noutcome,fail,pass\n";
    let with_code =
        "t1,line,remark,t2\n1,a.c:1,a loop,1\n1,a.c:2,,\n,a.c:3,ends,1\nfail,outcome,,pass\nChecked in May\n";
    assert_eq!(counts(&analysis_of(&[("t.csv", with_code)])), "a.c:1=1,1 a.c:2=1,0 a.c:3=0,1");
    for form in [by_test, by_line].into_iter().flat_map(saved_forms) {
        assert_eq!(counts(&analysis_of(&[("t.csv", &form)])), "a.c:1=1,1 a.c:2=1,0 a.c:3=0,1", "{form:?}");
    }
    assert_eq!(counts(&analysis_of(&[("t", ",s1,s2,result\nt1,1,1,F\nt2,1,0,P\n")])), "s1=1,1 s2=1,0");
}

#[wasm_bindgen_test(unsupported = test)]
fn groups_read_the_same_in_every_form() {
    let run = coverage_json(&["100", "010", "001"]).to_string();
    let in_cells =
        "group,relation,sources,follow_ups,verdict\ng1,r,t1,t2;t3,violated\ng2,r,t1,t2,Satisfied\n";
    let in_rows =
        "group,relation,sources,follow_ups,verdict\ng1,r,t1,t2,violated\n,,,t3,\ng2,r,t1,t2,satisfied\n";
    for form in [in_cells, in_rows].into_iter().flat_map(saved_forms) {
        let analysis = analysis_of(&[("run.json", &run), ("g.csv", &form)]);
        assert_eq!(counts(&analysis), "a.c:1=1,1 a.c:2=1,1 a.c:3=1,0", "{form:?}");
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_bad_group_gets_a_diagnostic_and_the_rest_count() {
    let run = coverage_json(&["10", "01"]).to_string();
    for (rows, code) in [
        ("g2,r,t1,t9,satisfied", "group-unknown-test"),
        ("g2,r,t1,,satisfied", "group-without-follow-up"),
        ("g2,r,t1,t2,satisfied\ng2,r,t1,t2,violated", "group-two-verdicts"),
    ] {
        let groups = format!("group,relation,sources,follow_ups,verdict\ng1,r,t1,t2,violated\n{rows}\n");
        let analysis = analysis_of(&[("run.json", &run), ("g.csv", &groups)]);
        assert_eq!((codes(&analysis), analysis.spectrum().groups.len()), (vec![code], 1));
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn an_unclear_cell_is_named_with_its_line() {
    let message = |text: &[u8]| refusal(&analysis_of(&[("r.csv", text)])).message;
    assert_eq!(
        message(b"Title\ntest,outcome\na,pass\nb,maybe\n"),
        "r.csv, line 4: \"maybe\" is not an outcome"
    );
    assert_eq!(message(b"test,outcome\ncaf\xe9,pass\n"), "r.csv, line 2: a name here is not in UTF-8");
    assert_eq!(
        message(b"test,a.c:1,outcome\na,often,pass\n"),
        "r.csv, line 2: \"often\" does not say whether a line ran"
    );
}
