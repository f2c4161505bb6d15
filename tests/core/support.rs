//! What the core's tests share.

use std::collections::BTreeMap;

use include_dir::{Dir, DirEntry, include_dir};
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;
use suspectra::Analysis;
use suspectra::import::Origin;

/// Built into the test program, since wasm has no files.
static FIXTURES: Dir = include_dir!("$CARGO_MANIFEST_DIR/tests/fixtures");

pub fn fixture(path: &str) -> &'static [u8] {
    FIXTURES.get_file(path).unwrap_or_else(|| panic!("no fixture {path}")).contents()
}

/// Every file below a fixture folder, with its path from `tests/fixtures`.
pub fn fixture_files(folder: &str) -> Vec<(String, &'static [u8])> {
    let entries = FIXTURES.get_dir(folder).unwrap_or_else(|| panic!("no fixture {folder}")).entries();
    let files = entries.iter().flat_map(|entry| {
        let path = entry.path().to_string_lossy().into_owned();
        match entry {
            DirEntry::Dir(_) => fixture_files(&path),
            DirEntry::File(file) => vec![(path, file.contents())],
        }
    });
    files.collect()
}

/// The files of a sample, without those that hold its answers.
pub fn sample_files(name: &str) -> Vec<(String, &'static [u8])> {
    let mut files = fixture_files(&format!("samples/{name}"));
    files.retain(|(path, _)| !path.contains("/expected") && !path.contains("/unfiltered"));
    files
}

/// A sample, given as a whole folder.
pub fn sample(name: &str) -> Analysis {
    folder_of(&sample_files(name))
}

/// An analysis of files that are given one by one.
pub fn analysis_of(files: &[(&str, impl AsRef<[u8]>)]) -> Analysis {
    let mut analysis = Analysis::new();
    files.iter().for_each(|(path, content)| analysis.add_bytes(path, content.as_ref()));
    analysis
}

/// Coverage JSON from rows such as `"1101 fail"`, with tests `t1`, `t2`, … and lines `a.c:1`, `a.c:2`, ….
pub fn coverage_json(rows: &[impl AsRef<str>]) -> serde_json::Value {
    let rows: Vec<(&str, &str)> =
        rows.iter().map(|row| row.as_ref().split_once(' ').unwrap_or((row.as_ref(), ""))).collect();
    let elements: Vec<String> = (1..=rows[0].0.len()).map(|line| format!("a.c:{line}")).collect();
    let test = |(nth, (cells, outcome)): (usize, &(&str, &str))| {
        let covered: Vec<usize> = cells.match_indices('1').map(|(index, _)| index).collect();
        json!({"name": format!("t{}", nth + 1), "outcome": outcome, "covered": covered})
    };
    json!({"suspectra": 1, "elements": elements, "tests": rows.iter().enumerate().map(test).collect::<Vec<_>>()})
}

pub fn analysis_of_json(json: &serde_json::Value) -> Analysis {
    analysis_of(&[("run.json", json.to_string())])
}

/// `[ef, ep]` of every element, by name.
pub fn counts_by_name(analysis: &Analysis) -> BTreeMap<String, [u32; 2]> {
    let (program, counts) = (&analysis.spectrum().program, analysis.evidence().counts);
    let entry = |id: usize| (program.name(id as u32).into_owned(), [counts.ef[id], counts.ep[id]]);
    (0..program.elements.len()).map(entry).collect()
}

pub fn codes(analysis: &Analysis) -> Vec<&'static str> {
    analysis.diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
}

/// Runs a property on the same seeded cases every time. It fails by panicking.
pub fn for_all<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let result = runner.run(&strategy, |value| {
        property(value);
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
}

/// An analysis of files that were found in a folder.
pub fn folder_of(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Analysis {
    let mut analysis = Analysis::new();
    for (path, content) in files {
        analysis.add(path.as_ref(), Origin::Found, std::io::Cursor::new(content));
    }
    analysis
}
