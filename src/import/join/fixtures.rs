//! Shares out what pytest's shared fixtures ran.
//!
//! pytest-cov gives such a fixture's set-up to the first test that needs it, and its teardown to the last
//! test in its scope. The set-up belongs to every test that uses the fixture, and the teardown to none.

use std::sync::Arc;

use crate::hash::HashSet;
use crate::paths;
use crate::spectrum::{Program, Row, Test, column};
use crate::syntax::{Language, Statement, tokens};

/// unittest's and pytest's own set-up for a whole class or module.
const SET_UP_FUNCTIONS: [&str; 4] = ["setUpClass", "setUpModule", "setup_class", "setup_module"];

/// A function of the tests: a test, or a fixture.
struct Definition<'a> {
    name: &'a str,
    path: &'a str,
    body: Row,
    /// The words of its head and its decorators, which name the fixtures that it asks for.
    asks_for: HashSet<&'a str>,
    is_shared: bool,
    /// For one that is used unasked, the lines of the class, module or folder that it serves.
    serves: Option<Row>,
}

pub(super) fn share(tests: &mut [Test], program: &Program) {
    let phases: Vec<[Row; 2]> = tests
        .iter_mut()
        .map(|test| {
            [column::SET_UP, column::TEAR_DOWN].map(|name| {
                let lines = test.columns.set(name).clone();
                test.columns.remove(name);
                lines
            })
        })
        .collect();
    if phases.iter().flatten().all(Row::is_empty) {
        return;
    }
    let definitions = definitions(program);
    let shared: Vec<&Definition> = definitions.iter().filter(|it| it.is_shared).collect();
    // What ran in a phase together with a fixture's body, and in that phase of no test without it.
    let lines_of = |fixture: &Definition, phase: usize| {
        let (with, without): (Vec<&Row>, Vec<&Row>) =
            phases.iter().map(|it| &it[phase]).partition(|it| !it.is_disjoint(&fixture.body));
        let together = with.into_iter().cloned().reduce(|all, lines| all & lines).unwrap_or_default();
        without.into_iter().fold(together, |own, lines| own - lines)
    };
    let lines: Vec<[Row; 2]> =
        shared.iter().map(|fixture| [lines_of(fixture, 0), lines_of(fixture, 1)]).collect();
    for (test, [_, tear_down]) in tests.iter_mut().zip(&phases).filter(|_| !shared.is_empty()) {
        let Some(row) = &mut test.coverage else { continue };
        let mut own = lines.iter().fold((**row).clone(), |own, [_, torn_down]| own - (torn_down & tear_down));
        let mut users: Vec<&Definition> =
            definitions.iter().filter(|it| !it.is_shared && !it.body.is_disjoint(&own)).collect();
        let test_path = test.name.split("::").next().unwrap_or_default();
        let mut used: Vec<usize> = (0..shared.len())
            .filter(|&at| shared[at].serves.as_ref().is_some_and(|it| !it.is_disjoint(&own)))
            .collect();
        users.extend(used.iter().map(|&at| shared[at]));
        while let Some(user) = users.pop() {
            let asked = (0..shared.len())
                .filter(|&at| user.asks_for.contains(shared[at].name) && !std::ptr::eq(user, shared[at]));
            let is_overridden = |at: &usize| {
                let rivals =
                    definitions.iter().filter(|it| it.name == shared[*at].name && !std::ptr::eq(*it, user));
                rivals.map(|it| nearness(it, test_path)).max() > Some(nearness(shared[*at], test_path))
            };
            for at in asked.filter(|at| nearness(shared[*at], test_path).is_some() && !is_overridden(at)) {
                if !used.contains(&at) {
                    used.push(at);
                    users.push(shared[at]);
                }
            }
        }
        used.into_iter().for_each(|at| own |= &lines[at][0]);
        *row = Arc::new(own);
    }
}

/// How near a fixture is defined to a test file that can see it. The nearest overrides the others.
fn nearness(fixture: &Definition, test_path: &str) -> Option<usize> {
    if paths::ends_with(fixture.path, test_path) {
        return Some(usize::MAX);
    }
    let folder = paths::parent(fixture.path);
    let is_above = paths::ancestors(paths::parent(test_path)).any(|own| paths::ends_with(folder, own))
        || !folder.contains('/');
    (paths::stem(fixture.path) == "conftest" && is_above).then_some(folder.len())
}

fn definitions(program: &Program) -> Vec<Definition<'_>> {
    let mut definitions = Vec::new();
    for (index, file) in
        (0..).zip(&program.files).filter(|(_, file)| program.test_code.contains(file.elements.start))
    {
        let Some(source) = file.source.as_deref().filter(|_| file.outline.language == Language::Python)
        else {
            continue;
        };
        let inside = |it: &Statement| {
            Row::from_iter(program.elements_at(index, it.last).end..program.elements_at(index, it.end).end)
        };
        for function in file.outline.functions() {
            let heads = file
                .outline
                .decorators(function, source)
                .chain([function])
                .flat_map(|it| tokens(it.text(source), Language::Python));
            let name = function.name(source).unwrap_or_default();
            let words = heads.map(|token| token.text.trim_matches(['"', '\'']));
            let asks_for: HashSet<&str> = words.filter(|word| !std::ptr::eq(*word, name)).collect();
            let is_set_up = SET_UP_FUNCTIONS.contains(&name);
            let has = |word: &str| asks_for.contains(word);
            let is_shared =
                is_set_up || has("fixture") && ["session", "package", "module", "class"].into_iter().any(has);
            let served = || match file.outline.around(function).next() {
                Some(class) => inside(class),
                None if paths::stem(&file.path) != "conftest" => file.elements.clone().collect(),
                None => {
                    let below = program
                        .files
                        .iter()
                        .filter(|it| paths::below(&it.path, paths::parent(&file.path)).is_some());
                    below.flat_map(|it| it.elements.clone()).collect::<Row>() & &program.test_code
                }
            };
            let serves = (is_shared && (is_set_up || has("autouse"))).then(served);
            definitions.push(Definition {
                name,
                path: &file.path,
                body: inside(function),
                asks_for,
                is_shared,
                serves,
            });
        }
    }
    definitions
}
