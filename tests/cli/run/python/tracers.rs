//! What each tracer writes to the journal, with a plan and as a download.

use serde_json::{Value, json};

use crate::run::project::{Project, repository};

const SHOP: &str = "\
import threading
class Cart:
    def __init__(self): self.items = []
    @property
    def size(self): raise SystemExit
    def __getattr__(self, name): raise SystemExit
def total(cart, prices):
    for price in prices:
        if price is None: return 0
        if (price < 0
                or cart.items):
            log(price)
    if prices == 'never':
        return cart.size + cart.other
def log(price):
    thread = threading.Thread(target=twice, args=[price])
    thread.start(); thread.join()
twice = lambda price: 2 * price
";

const TESTS: &str = "\
import unittest, shop
class T(unittest.TestCase):
    def test_both(self): shop.total(shop.Cart(), [-1] * 30 + [7])
    def test_none(self): shop.total(shop.Cart(), [None])
    def test_once(self): shop.total(shop.Cart(), [-1])
";

/// With coverage.py's tracer, with `sys.settrace`, and with either generation of `sys.monitoring`.
const PYTHONS: [&str; 4] = ["python", "env PYTHONPATH=../hooks:../hide python", "python3.12", "python3.14"];

fn shop() -> Project {
    Project::with(&[("shop.py", SHOP), ("test_shop.py", TESTS), ("../hide/coverage.py", "raise ImportError")])
}

fn events(journal: &str, name: &str) -> Vec<Value> {
    let events = journal.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    events.filter(|event| event["event"] == name).collect()
}

/// The `end` events of a command under a plan.
fn follow(project: &Project, command: &str, mut plan: Value) -> Vec<Value> {
    plan["journal"] = json!("../journal");
    project.write("../plan.json", plan.to_string());
    let output = project.shell(&format!(
        "rm -rf ../journal; mkdir ../journal ../hooks; cp '{}'/*.py ../hooks
        SUSPECTRA_PLAN=../plan.json PYTHONPATH=../hooks {command} >&2; cat ../journal/*",
        repository("src/hooks/python").display()
    ));
    events(&String::from_utf8(output.stdout).unwrap(), "end")
}

fn sorted(end: &Value, field: &str) -> Value {
    let mut facts = end[field]["shop.py"].as_array().unwrap().clone();
    facts.sort_by_key(|fact| (fact.as_u64().or(fact[0].as_u64()), fact[1].as_u64(), fact.to_string()));
    facts.into()
}

#[test]
fn every_tracer_finds_the_same_statements_and_branches() {
    let project = shop();
    for python in PYTHONS {
        let ends = follow(&project, &format!("{python} -m unittest"), json!({}));
        let found = |field| Value::from_iter(ends.iter().map(|end| sorted(end, field)));
        let whole = [3, 8, 9, 10, 12, 13, 16, 17, 18];
        assert_eq!(found("covered"), json!([whole, [3, 8, 9], whole]), "{python}");
        let branches = json!([
            [[8, 9], [8, 13], [9, 10], [10, 8], [10, 12], [13, 0]],
            [[8, 9], [9, 0]],
            [[8, 9], [8, 13], [9, 10], [10, 12], [13, 0]],
        ]);
        assert_eq!(found("branches"), branches, "{python}");
    }
}

#[test]
fn a_rerun_loads_no_other_test_file() {
    let project = shop();
    project.write("test_other.py", "import os; os._exit(1)");

    let unittest = |python| (format!("{python} -m unittest"), "test_shop.T.test_both");
    for (command, name) in
        [("pytest".into(), "test_shop.py::T::test_both"), unittest("python3.12"), unittest("python3.14")]
    {
        let ends = follow(&project, &command, json!({"only": [name], "detail": true}));
        assert_eq!(ends.len(), 1, "{command}");
    }
}

#[test]
fn detail_tells_what_ran_before_the_last_passing_assertion() {
    let tests = "\
import unittest, shop
class T(unittest.TestCase):
    def check(self, value): self.assertTrue(value)
    def test_helper(self):
        self.check(shop.f(1))
        self.check(shop.f(2))
        self.check(shop.f(0))
    def test_none_passed(self):
        shop.f(1)
        with self.assertRaises(OSError):
            shop.f(2)
    def test_subtests(self):
        for n in (1, 0, 2, 2):
            with self.subTest(), shop.Guard():
                assert shop.f(n)
    def test_two_of_one_value(self):
        assert shop.f(1)
        value = shop.f(2)
        assert value
        assert not value
";
    let source = "\
def f(n):
    if n == 1:
        return 1
    if n == 2:
        return 2
    return 0
class Guard:
    def __enter__(self): pass
    def __exit__(self, *error): pass
";
    let project = Project::with(&[("shop.py", source), ("test_shop.py", tests)]);
    for command in ["pytest", "python3.12 -m unittest", "python3.14 -m unittest"] {
        let ends = follow(&project, command, json!({"detail": true}));
        let checked = ends.iter().map(|end| end.get("checked").map(|_| sorted(end, "checked")));
        assert_eq!(
            json!(Vec::from_iter(checked)),
            json!([[2, 3, 4, 5], null, [2, 3, 8], [2, 3]]),
            "{command}"
        );
    }
}

#[test]
fn the_download_writes_one_new_journal_with_the_source() {
    let recipe = suspectra::import::RECIPES.iter().find(|recipe| recipe.id == "pytest").unwrap();
    let (project, hook) = (shop(), recipe.hook.unwrap().file);
    project.write(hook, std::fs::read(repository("dist/hooks").join(hook)).expect("run ./build.sh first"));
    for name in ["manage.py", "settings.py"] {
        project
            .write(name, std::fs::read(repository("tests/fixtures/conformance/django").join(name)).unwrap());
    }
    for runner in ["pytest -n 2", "python -m unittest", "python manage.py test"] {
        let command = recipe.commands.replace("pytest", runner);
        let output = project.shell(&command);
        assert!(output.status.success(), "{output:?}");
        let journal = project.read("suspectra-journal.jsonl");
        assert_eq!(events(&journal, "end").len(), 3, "{command}");
        assert!(events(&journal, "file").iter().any(|file| file["source"] == SHOP), "{command}");
    }
}
