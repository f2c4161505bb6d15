//! Notices coverage in which each line is given only to the first test that ran it, in each process.
//!
//! coverage.py's sysmon core records that, and its files do not name the core. The sign is a test that
//! runs part of a function without its first line. True records have that only where a generator or a
//! thread outlives a test.

use crate::import::catalog::{Catalog, RawId};
use crate::import::folders::is_named_as_test;
use crate::import::part::FirstTestOnly;
use crate::spectrum::{Row, count_members, for_each_line};

pub(super) fn signs(catalog: &Catalog, rows: &[&Row], outside_tests: &Row) -> FirstTestOnly {
    let runners = count_members(rows, catalog.elements.len());
    let functions = functions(catalog, &runners, outside_tests);
    let visitors = visitors(rows, &functions, runners.len());
    let shows_sign = |(lines, visitors): &(&Vec<RawId>, u32)| {
        let entered = runners[lines[0] as usize];
        // A thread's loop has more tests than its first line, which first tests alone cannot give.
        *visitors > entered && lines.iter().all(|&id| runners[id as usize] <= entered)
    };
    FirstTestOnly {
        entered_late: functions.iter().zip(visitors).filter(shows_sign).map(|(lines, _)| lines[0]).collect(),
        functions: functions.len(),
        has_shared_lines: runners.iter().any(|&tests| tests > 1),
    }
}

/// The lines of each function that ran more than one. A `def` runs only at import, and the lines that only
/// tests run follow it. Test code is left out, since its fixtures are generators.
fn functions(catalog: &Catalog, runners: &[u32], outside_tests: &Row) -> Vec<Vec<RawId>> {
    let mut functions = Vec::new();
    for (_, file) in catalog.files.iter().filter(|(path, _)| !is_named_as_test(path)) {
        let mut lines: Vec<RawId> = file.lines.values().copied().collect();
        lines.retain(|&id| runners[id as usize] > 0 || outside_tests.contains(id));
        lines.sort_unstable_by_key(|&id| catalog.elements[id as usize].line);
        for stretch in lines.chunk_by(|_, &next| !outside_tests.contains(next)) {
            if stretch.len() > 2 && runners[stretch[0] as usize] == 0 {
                functions.push(stretch[1..].to_vec());
            }
        }
    }
    functions
}

/// For each function, how many tests run any of its lines.
fn visitors(rows: &[&Row], functions: &[Vec<RawId>], elements: usize) -> Vec<u32> {
    let mut function_of = vec![None; elements];
    for (function, lines) in (0_u32..).zip(functions) {
        lines.iter().for_each(|&id| function_of[id as usize] = Some(function));
    }
    let (mut visitors, mut latest) = (vec![0; functions.len()], vec![None; functions.len()]);
    for (test, row) in rows.iter().enumerate() {
        for_each_line(row, |id| {
            let Some(function) = function_of[id] else { return };
            visitors[function as usize] += u32::from(latest[function as usize].replace(test) != Some(test));
        });
    }
    visitors
}
