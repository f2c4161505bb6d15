//! One file under several paths, its source, and whether it is hidden.

use suspectra::Analysis;
use wasm_bindgen_test::wasm_bindgen_test;

use super::{RESULTS, counts, lcov};
use crate::support::*;

/// The failing test runs line 1 of each of `bad`, and the passing one line 1 of each of `good`.
fn run(bad: &[&str], good: &[&str]) -> Analysis {
    let report = |paths: &[&str]| {
        paths.iter().map(|path| lcov("", path, &[(1, 1)])).collect::<String>().replace("TN:\n", "")
    };
    analysis_of(&[("bad.info", report(bad)), ("good.info", report(good)), ("results.csv", RESULTS.into())])
}

fn source_of<'a>(analysis: &'a Analysis, path: &str) -> Option<&'a str> {
    analysis.spectrum().program.files.iter().find(|file| file.path == path).unwrap().source.as_deref()
}

#[wasm_bindgen_test(unsupported = test)]
fn paths_of_one_file_are_one() {
    for other in [
        "./src/a.c",
        r"src\a.c",
        "/home/dev/p/src/a.c",
        r"C:\ci\src\a.c",
        "build/../src/a.c",
        "file:///my%20p/src/a.c",
    ] {
        assert_eq!(counts(&run(&["src/a.c"], &[other])), "src/a.c:1=1,1", "{other}");
    }
    assert_eq!(counts(&run(&["/ci/src/a.c"], &[r"C:\work\p\src\a.c"])), "/ci/src/a.c:1=1,1");
}

#[wasm_bindgen_test(unsupported = test)]
fn files_that_share_only_a_base_name_stay_two() {
    for (one, other) in [("a/util.c", "b/util.c"), ("util.c", "lib/util.c"), ("/p/a/util.c", "/p/b/util.c")] {
        assert_eq!(run(&[one], &[other]).summary().files, 2, "{one} {other}");
    }
    assert_eq!(run(&["/p/a/src/i.c", "/p/b/src/i.c"], &["src/i.c"]).summary().files, 3);
    assert_eq!(
        counts(&run(&["util.c", "lib/util.c"], &["/p/util.c", "/p/lib/util.c"])),
        "lib/util.c:1=1,1 util.c:1=1,1"
    );
}

#[wasm_bindgen_test(unsupported = test)]
fn source_goes_to_its_own_file_only() {
    let mut analysis = run(
        &["/ci/job/a/util.c", "/ci/job/b/util.c", "/ci/job/c/util.c", "/ci/job/main.c"],
        &["/ci/job/main.c"],
    );
    for (path, text) in [
        ("p/a/util.c", "A"),
        ("p/b/util.c", "B"),
        ("p/d/util.c", "D"),
        ("p/main.c", "old"),
        ("p/main.c", "M"),
    ] {
        analysis.add_bytes(path, text.as_bytes());
    }
    let sources =
        ["a/util.c", "b/util.c", "/ci/job/c/util.c", "main.c"].map(|path| source_of(&analysis, path));
    assert_eq!(sources, [Some("A"), Some("B"), None, Some("M")]);
}

#[wasm_bindgen_test(unsupported = test)]
fn source_that_is_too_short_is_reported() {
    let analysis = analysis_of(&[
        ("bad.info", lcov("", "a.c", &[(9, 1)]).as_str()),
        ("r.csv", "test,outcome\nbad,fail"),
        ("a.c", "int x;\n"),
    ]);
    assert_eq!(codes(&analysis), ["source-differs"]);
}

#[wasm_bindgen_test(unsupported = test)]
fn test_and_third_party_code_is_hidden_until_asked_for() {
    let paths = ["src/a.js", "src/contest.js", "src/a.test.js", "tests/b.py", "node_modules/x/i.js"]
        .map(|path| format!("/home/test/p/{path}"));
    let mut analysis =
        run(&[&paths.each_ref().map(String::as_str)[..], &["/usr/include/stdio.h"]].concat(), &[&paths[0]]);
    assert_eq!((analysis.summary().ranked, analysis.summary().hidden_lines), (2, 4));
    analysis.choose(|choices| choices.settings.show_hidden = true).unwrap();
    assert_eq!(analysis.summary().ranked, 6);
    assert_eq!(run(&["tests/a.py"], &["tests/a.py"]).summary().hidden_lines, 0);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_failure_in_test_code_alone_gives_no_ranking_of_zeros() {
    let mut analysis = run(&["tests/t.c"], &["a.c"]);
    assert_eq!(codes(&analysis), ["only-hidden-code"]);
    analysis.choose(|choices| choices.settings.show_hidden = true).unwrap();
    assert_eq!(analysis.entries(0, 1).unwrap()[0].element, "tests/t.c:1");
}

#[wasm_bindgen_test(unsupported = test)]
fn modules_that_are_only_named_like_tests_or_dependencies_are_ranked() {
    let own = ["shop/api_spec.py:1", "shop/spec/parser.py:1", "shop/vendor/models.py:1"];
    let hidden = ["lib/cart_spec.rb:1", "spec/helper.js:1", "vendor/acme/lib.php:1"];
    let mut run = coverage_json(&["111111 fail"]);
    run["elements"] = [own, hidden].concat().into();
    let mut ranked: Vec<_> =
        analysis_of_json(&run).entries(0, 9).unwrap().into_iter().map(|it| it.element).collect();
    ranked.sort();
    assert_eq!(ranked, own);
}

#[wasm_bindgen_test(unsupported = test)]
fn a_file_is_found_by_a_longer_or_shorter_path_only_if_no_other_fits() {
    let mut run = coverage_json(&["1111 fail"]);
    run["elements"] = ["a/x/mod.rs:1", "b/x/mod.rs:1", "c/mod.rs:1", "lib.rs:1"].to_vec().into();
    let analysis = analysis_of_json(&run);
    let paths = ["/ci/b/x/mod.rs", "c\\mod.rs", "/ci/lib.rs", "x/mod.rs", "mod.rs", "d/mod.rs"];
    let found = paths.map(|path| analysis.spectrum().program.find_file(path));
    assert_eq!(found, [Some(1), Some(2), Some(3), None, None, None]);
}
