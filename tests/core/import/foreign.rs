//! Stale and foreign files are noticed.

use serde_json::json;
use suspectra::document::{ExportFormat, ExportOptions};
use wasm_bindgen_test::wasm_bindgen_test;

use super::{RESULTS, changed_lines, counts, lcov, refusal};
use crate::support::{analysis_of, codes, fixture, folder_of, sample_files};

const SOURCE: &str = "def f(a):\n    if a:\n        return 1\n    return 2\n\n\ndef g():\n    return 3\n";

fn run(source: &str, more: &[(&str, &str)]) -> suspectra::Analysis {
    let coverage = lcov("bad", "a.py", &[(1, 0), (2, 1), (3, 1), (4, 0), (7, 0), (8, 1)])
        + &lcov("good", "a.py", &[(2, 1), (4, 1)]);
    folder_of(&[&[("c.info", coverage.as_str()), ("r.csv", RESULTS), ("a.py", source)], more].concat())
}

#[wasm_bindgen_test(unsupported = test)]
fn source_that_was_edited_since_the_run_is_not_used() {
    assert_eq!(codes(&run(SOURCE, &[])), [""; 0]);
    for edited in [
        format!("import os\nimport sys\n{SOURCE}"),
        SOURCE.replace("    if a:\n", ""),
        format!("# a note\n{SOURCE}"),
    ] {
        let analysis = run(&edited, &[]);
        assert_eq!(
            (codes(&analysis), analysis.summary().files_with_source),
            (vec!["source-differs"], 0),
            "{edited}"
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn an_old_report_gives_way_to_the_database_beside_it() {
    let old = String::from_utf8_lossy(fixture("samples/python-pytest-cov/coverage.json"))
        .replace("\"15\":", "\"150\":");
    let mut files = sample_files("python-pytest-cov");
    files
        .iter_mut()
        .filter(|(path, _)| path.ends_with("coverage.json"))
        .for_each(|(_, bytes)| *bytes = old.clone().leak().as_bytes());
    let analysis = folder_of(&files);
    assert_eq!(
        (codes(&analysis), analysis.answer().unwrap().place.as_str()),
        (vec!["old-coverage"], "pricing.py:15")
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn a_patch_counts_where_the_source_has_it() {
    let with_patch = |line: u32, text: &str| {
        run(
            SOURCE,
            &[(
                "p.patch",
                &format!("--- a/a.py\n+++ b/a.py\n@@ -{line},1 +{line},1 @@\n-    return 0\n+{text}\n"),
            )],
        )
    };
    assert_eq!(changed_lines(&with_patch(8, "    return 3")), [8]);
    assert_eq!(changed_lines(&with_patch(4, "    return 3")), [8]);
    let foreign = with_patch(8, "    return 77");
    assert_eq!((changed_lines(&foreign), codes(&foreign)), (vec![], vec!["patch-differs"]));
}

#[wasm_bindgen_test(unsupported = test)]
fn a_projects_own_table_is_no_results() {
    for header in ["name,status", "test,result"] {
        let analysis = run(
            SOURCE,
            &[("data/payments.csv", &format!("{header}\nada@example.com,ok\nbob@example.com,failed\n"))],
        );
        assert_eq!((analysis.spectrum().tests.len(), codes(&analysis)), (2, vec![]));
        assert!(
            !analysis.export(ExportFormat::Json, &ExportOptions::default()).unwrap().contains("example.com")
        );
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn a_refused_file_leaves_nothing_behind() {
    let clean = run(SOURCE, &[]);
    let refused =
        run(SOURCE, &[("old.info", "SF:a.py\nFN:3,ghost\nDA:5,1\nend_of_record\nSF:/other/a.py\nDA:1,1\n")]);
    assert_eq!(codes(&refused), ["cut-short"]);
    assert_eq!(refused.spectrum(), clean.spectrum());
}

#[wasm_bindgen_test(unsupported = test)]
fn a_quote_that_is_never_closed_is_refused_at_its_row() {
    for rest in ["t3,passed,1,\n", "t3,failed,1,\nt4,passed,1,\"again\n", ""] {
        let error = refusal(&analysis_of(&[(
            "t.csv",
            format!("test,outcome,a.c:1,note\nt1,failed,1,\nt2,failed,1,\"see bug\n{rest}"),
        )]));
        assert_eq!((error.code, error.line), ("malformed", Some(3)));
    }
    let closed = "test,outcome,a.c:1,note\nt1,failed,1,\"two\nlines, both, fine, here\"";
    assert_eq!(counts(&analysis_of(&[("t.csv", closed)])), "a.c:1=1,0");
}

#[wasm_bindgen_test(unsupported = test)]
fn no_column_of_marks_is_dropped_unsaid() {
    let analysis = analysis_of(&[(
        "t.csv",
        "test,outcome,1,3-5,7a,init,note\nt1,passed,1,0,0,1,\nt2,failed,1,1,1,0,odd\n",
    )]);
    assert_eq!(
        (counts(&analysis).as_str(), codes(&analysis)),
        ("1=1,1 3-5=1,0 7a=1,0", vec!["odd-column"; 2])
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn flitsr_writes_faults_after_names_and_a_section_of_groups() {
    let analysis = analysis_of(&[
        ("matrix", "1 1 1 -\n"),
        ("spectra.csv", "name\np$R#of(int):11\np$R#of(int):12:1\np$R#of(int):14:0\n"),
    ]);
    let lines = Vec::from_iter(analysis.spectrum().program.elements.iter().map(|element| element.line));
    assert_eq!((lines, &analysis.spectrum().faults[..]), (vec![11, 12, 14], &[vec![1], vec![2]][..]));
    let tcm = "#tests\na FAILED\n\n#uuts\np.R:of:1\np.R:of:2\n\n#groups\n0 1\n\n#matrix\n1 1\n";
    assert_eq!(counts(&analysis_of(&[("x", tcm)])), "p.R:of:1=0,0 p.R:of:2=1,0");
}

#[wasm_bindgen_test(unsupported = test)]
fn reports_of_dotnet_ruby_and_clover_are_read() {
    let formats: [&dyn Fn(u32) -> String; 6] = [
        &|n| {
            format!(
                "<coverage><project><file name='a.rb' path='/p/a.rb'><line num='1' count='1'/><line num='3' truecount='0' falsecount='{n}'/></file></project></coverage>"
            )
        },
        &|n| {
            format!(
                "<CoverageSession><File uid='1' fullPath='/p/a.rb'/><FileRef uid='1'/><SequencePoint vc='1' sl='1'/><SequencePoint vc='{n}' sl='3' fileid='1'/></CoverageSession>"
            )
        },
        &|n| {
            json!({"A.dll": {"/p/a.rb": {"A": {"Void A::F()": {"Lines": {"1": 1, "3": n}, "Branches": []}}}}})
                .to_string()
        },
        &|n| {
            json!({"Minitest": {"coverage": {"/p/a.rb": {"lines": [1, null, n]}}, "timestamp": 1}})
                .to_string()
        },
        &|n| {
            json!({"meta": {"simplecov_version": "0.22"}, "coverage": {"/p/a.rb": {"lines": [1, "ignored", n]}}}).to_string()
        },
        &|n| format!("SF:/p/a.rb\nDA:undefined,1\nDA:1,1\nDA:3,{n}\nend_of_record"),
    ];
    let trx = "<TestRun><Results><UnitTestResult testId='1' testName='S.T.bad' outcome='Failed'><Output><ErrorInfo>\
               <Message>off</Message></ErrorInfo></Output></UnitTestResult><UnitTestResult testName='good' outcome='Passed'/>\
               <UnitTestResult testName='later' outcome='NotExecuted'/></Results><UnitTest id='1'><TestMethod className='S.T, S'/></UnitTest></TestRun>";
    for report in formats {
        let analysis = analysis_of(&[("bad.x", report(2)), ("good.x", report(0)), ("r.trx", trx.into())]);
        assert_eq!(counts(&analysis), "/p/a.rb:1=1,1 /p/a.rb:3=1,0", "{}", report(0));
        assert_eq!(
            (analysis.spectrum().tests[0].message.as_deref(), analysis.summary().tests.skipped),
            (Some("off"), 1)
        );
    }
    let by_command =
        json!({"bad": {"coverage": {"/p/a.rb": [1, 1]}}, "good": {"coverage": {"/p/a.rb": [1, 0]}}});
    assert_eq!(
        counts(&analysis_of(&[("x", by_command.to_string().as_str()), ("r.csv", RESULTS)])),
        "/p/a.rb:1=1,1 /p/a.rb:2=1,0"
    );
}
