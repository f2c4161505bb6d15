//! What must hold for any input.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use proptest::collection::vec;
use proptest::prelude::*;
use suspectra::Analysis;
use suspectra::import::Origin;
use wasm_bindgen_test::wasm_bindgen_test;

use super::samples::rankable_samples;
use super::{counts, lcov, outcomes};
use crate::support::{analysis_of, counts_by_name, coverage_json, for_all, sample, sample_files};

/// Gives at most `most` bytes a read.
struct Trickle<'a> {
    inner: Cursor<&'a [u8]>,
    most: usize,
}

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.most);
        self.inner.read(&mut buffer[..length])
    }
}

impl Seek for Trickle<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.inner.seek(to)
    }
}

#[wasm_bindgen_test(unsupported = test)]
fn neither_the_order_of_files_nor_the_size_of_reads_matters() {
    for name in rankable_samples() {
        let whole = sample(&name);
        for_all(2, (Just(sample_files(&name)).prop_shuffle(), 1..200_usize), |(files, most)| {
            let mut analysis = Analysis::new();
            for (path, content) in files {
                analysis.add(&path, Origin::Found, Trickle { inner: Cursor::new(content), most });
            }
            assert_eq!(outcomes(&analysis), outcomes(&whole), "{name}");
            assert_eq!(analysis.entries(0, usize::MAX), whole.entries(0, usize::MAX), "{name}");
        });
    }
}

/// Rows of equal width, each with whether its test failed.
fn matrices(
    widths: std::ops::Range<usize>,
    most_rows: usize,
) -> impl Strategy<Value = Vec<(Vec<bool>, bool)>> {
    widths.prop_flat_map(move |width| vec((vec(any::<bool>(), width), any::<bool>()), 2..most_rows))
}

fn cells(row: &[bool], between: &str) -> String {
    row.iter().map(|&ran| if ran { "1" } else { "0" }).collect::<Vec<_>>().join(between)
}

fn as_json(matrix: &[(Vec<bool>, bool)]) -> serde_json::Value {
    let rows: Vec<String> = matrix
        .iter()
        .map(|(row, failed)| format!("{} {}", cells(row, ""), if *failed { "fail" } else { "pass" }))
        .collect();
    coverage_json(&rows)
}

#[wasm_bindgen_test(unsupported = test)]
fn every_format_gives_the_counts_of_a_plain_sum() {
    for_all(24, matrices(1..150, 12), |matrix| {
        let names: Vec<String> = (1..=matrix[0].0.len()).map(|line| format!("a.c:{line}")).collect();
        let sum = |column: usize, failed| {
            matrix.iter().filter(|(row, outcome)| row[column] && *outcome == failed).count() as u32
        };
        let expected = names
            .iter()
            .enumerate()
            .map(|(column, name)| (name.clone(), [sum(column, true), sum(column, false)]))
            .collect();

        let each = |row: &dyn Fn(usize, &[bool], bool) -> String| {
            matrix
                .iter()
                .enumerate()
                .map(|(nth, (cells, failed))| row(nth, cells, *failed))
                .collect::<String>()
        };
        let word = |failed| if failed { "FAILED" } else { "PASSED" };
        let gzoltar = |between: &'static str| {
            each(&|_, row, failed| format!("{} {}\n", cells(row, between), if failed { '-' } else { '+' }))
        };
        let table = format!(
            "test,outcome,{}\n{}",
            names.join(","),
            each(&|nth, row, failed| format!("t{nth},{},{}\n", word(failed), cells(row, ",")))
        );
        let results =
            format!("test,outcome\n{}", each(&|nth, _, failed| format!("t{nth},{}\n", word(failed))));
        let tracefile = each(&|nth, row, _| {
            lcov(&format!("t{nth}"), "a.c", &(1..).zip(row.iter().map(|&ran| ran.into())).collect::<Vec<_>>())
        });
        for files in [
            vec![("run.json", as_json(&matrix).to_string())],
            vec![("matrix", gzoltar(" ")), ("spectra", names.join("\n"))],
            vec![("matrix", gzoltar("\t ")), ("spectra", names.join("\n"))],
            vec![("table.csv", table)],
            vec![("all.info", tracefile), ("results.csv", results)],
        ] {
            assert_eq!(counts_by_name(&analysis_of(&files)), expected, "{}", files[0].0);
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn json_reads_the_same_wherever_the_buffer_ends() {
    for_all(1, matrices(300..301, 30), |matrix| {
        let mut run = as_json(&matrix);
        run["tests"][0]["runtime"] = (-1.25e-7).into();
        run["ignored"] = serde_json::json!({"deep": [[-12.5e3, true, null, "é\"\\"]]});
        let (text, expected) = (run.to_string(), counts(&analysis_of(&[("run.json", run.to_string())])));
        let (start, rest) = text.split_at(text.find("\"ignored\"").unwrap());
        // The first buffer holds 16 KiB; this moves its end through the values that follow.
        for padding in (16_384 - start.len() - 1400..16_384 - start.len())
            .filter(|padding| padding % 7 < 2 || 16_384 - start.len() - padding < 90)
        {
            let padded = format!("{start}{}{rest}", " ".repeat(padding));
            assert_eq!(counts(&analysis_of(&[("run.json", padded)])), expected, "{padding}");
        }
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn the_order_of_tests_does_not_change_the_ranking() {
    let with_order =
        |matrix: Vec<_>| (Just(as_json(&matrix)), Just(Vec::from_iter(0..matrix.len())).prop_shuffle());
    for_all(32, matrices(2..20, 10).prop_flat_map(with_order), |(run, order)| {
        let mut shuffled = run.clone();
        shuffled["tests"] = order.into_iter().map(|nth| run["tests"][nth].clone()).collect();
        let entries = |run: &serde_json::Value| {
            analysis_of(&[("run.json", run.to_string())]).entries(0, usize::MAX).ok()
        };
        assert_eq!(entries(&run), entries(&shuffled));
    });
}

#[wasm_bindgen_test(unsupported = test)]
fn damage_to_any_file_never_panics_or_costs_what_was_loaded() {
    let files: Vec<_> = rankable_samples()
        .iter()
        .flat_map(|name| sample_files(name))
        .filter(|(_, content)| !content.is_empty())
        .collect();
    let damage = (
        any::<prop::sample::Index>(),
        vec((any::<prop::sample::Index>(), any::<u8>()), 0..4),
        any::<prop::sample::Index>(),
    );
    let own = r#"{"suspectra": 1, "elements": ["own.c:1"], "tests": [{"name": "own", "outcome": "failed", "covered": [0]}]}"#;
    for_all(600, damage, |(file, changes, cut)| {
        let (path, content) = file.get(&files);
        let mut content = content.to_vec();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut content) = *byte);
        content.truncate(if changes.is_empty() { cut.index(content.len()) } else { content.len() });
        let analysis = analysis_of(&[("run.json", own.as_bytes()), (path, &content)]);
        assert_eq!(counts_by_name(&analysis)["own.c:1"], [1, 0]);
        assert!(analysis.diagnostics().iter().all(|diagnostic| !diagnostic.hint.is_empty()));
    });
}
