//! Tells test code and third-party code from the code under test.

use super::roster::Roster;
use crate::hash::HashSet;
use crate::import::folders::is_named_as_test;
use crate::paths;
use crate::spectrum::{File, Program, Row};
use crate::syntax::{Kind, Language, Statement};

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

    let modules: HashSet<&str> = classes.iter().flat_map(|class| class.split('/')).collect();
    let names_modules = program
        .files
        .iter()
        .any(|file| is_named_as_test(&file.path) && modules.contains(paths::stem(&file.path)))
        || modules.iter().any(|module| module.starts_with("test_"));
    // `t_test.py` may be statistics, and `django/test` is a library.
    let holds_tests = |file: &File| match file.source.as_deref() {
        _ if Language::of(&file.path) != Language::Python || paths::stem(&file.path) == "conftest" => true,
        Some(source) => {
            modules.contains(paths::stem(&file.path))
                || file.outline.statements.iter().any(|it| is_python_test(it, source))
        }
        None => !names_modules || modules.contains(paths::stem(&file.path)),
    };
    let with_tests = program.files.iter().filter(|file| is_named_as_test(&file.path) && holds_tests(file));
    let test_folders: HashSet<&str> =
        with_tests.flat_map(|file| paths::ancestors(paths::parent(&file.path))).collect();
    let is_library = |file: &File, path: &str| {
        let folder = paths::ancestors(paths::parent(&file.path))
            .find(|it| TEST_FOLDERS.contains(&paths::base_name(it)));
        let is_in_package = !TEST_FOLDERS.iter().any(|top| paths::below(path, top).is_some());
        Language::of(path) == Language::Python
            && is_in_package
            && names_modules
            && folder.is_some_and(|folder| {
                !test_folders.contains(folder)
                    && !classes.iter().any(|class| {
                        class.contains(
                            paths::suffixes(folder).find(|it| it.matches('/').count() <= 1).unwrap_or(folder),
                        )
                    })
            })
    };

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
        } else if has_folder(path, TEST_FOLDERS) && !is_library(file, path)
            || is_spec
            || is_named_as_test(path) && holds_tests(file)
            || is_test_class
        {
            test_code.insert_range(file.elements.clone());
        } else if let Some(source) = file.source.as_deref().filter(|_| path.ends_with(".rs")) {
            let is_for_tests = |it: &Statement| {
                let attribute = it.text(source).split(']').next().unwrap_or_default();
                attribute == "#[cfg(test)"
                    || attribute.starts_with("#[")
                        && attribute.split('(').next().is_some_and(|it| it.ends_with("test"))
            };
            let items =
                file.outline.statements.iter().filter(|it| matches!(it.kind, Kind::Function | Kind::Type));
            for lines in items
                .filter(|it| is_for_tests(it) || file.outline.decorators(it, source).any(is_for_tests))
                .map(Statement::span)
            {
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

fn is_python_test(statement: &Statement, source: &str) -> bool {
    match (statement.kind, statement.name(source)) {
        (Kind::Function, Some(name)) => name.starts_with("test"),
        (Kind::Type, _) => statement.text(source).contains("Test"),
        (Kind::Declaration, _) => {
            ["pytest", "unittest"].iter().any(|name| statement.text(source).contains(name))
        }
        _ => false,
    }
}
