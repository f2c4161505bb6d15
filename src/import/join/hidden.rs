//! Tells test code and third-party code from the code under test.

use std::ops::RangeInclusive;

use super::roster::Roster;
use crate::hash::HashSet;
use crate::import::paths;
use crate::spectrum::{Program, Row};

const THIRD_PARTY_FOLDERS: &[&str] = &[
    "node_modules",
    "site-packages",
    "dist-packages",
    "third_party",
    "thirdparty",
    "_deps",
    ".venv",
    ".cargo",
    ".rustup",
];
const SYSTEM_FOLDERS: &[&str] = &[
    "/usr/include/",
    "/usr/lib/",
    "/usr/local/include/",
    "/usr/local/go/",
    "/rustc/",
    "/Applications/Xcode",
];
const TEST_FOLDERS: &[&str] = &["test", "tests", "__tests__", "__mocks__"];
const TEST_ENDINGS: &[&str] = &["_test", "_tests", "_unittest", ".test", ".spec"];

pub(in crate::import) fn is_named_as_test(path: &str) -> bool {
    let stem = paths::stem(path);
    stem.starts_with("test_")
        || ["conftest", "tests"].contains(&stem)
        || TEST_ENDINGS.iter().any(|ending| stem.ends_with(ending))
}

/// Marks the program's elements, but for the `settled` ones of a saved analysis.
pub(super) fn mark(program: &mut Program, roster: &Roster, settled: &Row) {
    let is_system = |path: &str| SYSTEM_FOLDERS.iter().any(|folder| path.starts_with(folder));
    let has_folder =
        |path: &str, names: &[&str]| paths::parent(path).split('/').any(|folder| names.contains(&folder));
    // Folders above the project, such as /home/test, say nothing about its files.
    let all_paths = program.files.iter().map(|file| file.path.as_str());
    let own = all_paths.filter(|path| {
        paths::is_absolute(path) && !is_system(path) && !has_folder(path, &[".cargo", ".rustup"])
    });
    let root = paths::common_folder(own);
    let mut suites: Vec<&str> =
        roster.live().flat_map(|(_, entry)| &entry.names).map(|name| name.suite()).collect();
    suites.dedup();
    let classes: HashSet<String> =
        suites.iter().map(|suite| suite.split('$').next().unwrap_or(suite).replace('.', "/")).collect();

    let (mut test_code, mut third_party) = (Row::new(), Row::new());
    for (index, file) in (0..).zip(&program.files) {
        let path = paths::below(&file.path, root).unwrap_or(&file.path);
        // `TTest.java` may well be statistics, so a class is a test only if the results say so.
        let is_test_class = paths::suffixes(paths::without_extension(path))
            .any(|class| classes.contains(class) && class.contains("Test"));

        // Programs have modules called vendor and spec too, so only those at the top count.
        let is_spec = path.starts_with("spec/") || path.ends_with("_spec.rb");
        if is_system(&file.path) || has_folder(path, THIRD_PARTY_FOLDERS) || path.starts_with("vendor/") {
            third_party.insert_range(file.elements.clone());
        } else if has_folder(path, TEST_FOLDERS) || is_spec || is_named_as_test(path) || is_test_class {
            test_code.insert_range(file.elements.clone());
        } else if let Some(source) = file.source.as_deref().filter(|_| path.ends_with(".rs")) {
            for lines in rust_test_modules(source) {
                test_code.insert_range(
                    program.elements_at(index, *lines.start()).start
                        ..program.elements_at(index, *lines.end()).end,
                );
            }
        }
    }
    program.test_code |= test_code - settled;
    program.third_party |= third_party - settled;
    // If nothing is left, the guess was wrong: an installed package is tested in site-packages, say.
    let all = program.elements.len() as u64;
    if program.test_code.union_len(&program.third_party) == all {
        program.third_party.clear();
    }
    if program.test_code.len() == all {
        program.test_code.clear();
    }
}

/// The lines of each `#[cfg(test)]` module, up to the brace at its own indent.
fn rust_test_modules(source: &str) -> Vec<RangeInclusive<u32>> {
    let (mut modules, mut lines) = (Vec::new(), (1..).zip(source.lines()).peekable());
    while let Some((start, attribute)) = lines.find(|(_, line)| line.trim() == "#[cfg(test)]") {
        let close = format!("{}}}", &attribute[..attribute.len() - attribute.trim_start().len()]);
        if lines.peek().is_some_and(|(_, line)| line.contains("mod ") && line.trim_end().ends_with('{')) {
            modules.extend(lines.find(|(_, line)| line.trim_end() == close).map(|(end, _)| start..=end));
        }
    }
    modules
}
