//! Projects on which a plain reading of coverage is sure and wrong, or lets something out.

use super::project::{Project, assert_fails};
use super::recipes::follow;

#[test]
fn a_shared_fixture_counts_for_the_tests_that_use_it() {
    let shop = "from contextlib import contextmanager\n\
                @contextmanager\ndef real():\n    prices = {'pear': 40}\n    yield prices\n    prices.clear()\n\
                @contextmanager\ndef till(prices):\n    state = dict(prices)\n    yield state\n    state.clear()\n\
                def sale():\n    return {'pear': 2}\n";
    let conftest = "import pytest, shop\n@pytest.fixture(scope='session')\ndef prices():\n    \
                    with shop.real() as own, shop.till(own) as state:\n        yield state\n";
    let overriding = "import pytest, shop\n@pytest.fixture(scope='module')\ndef prices():\n    return shop.sale()\n\
                      def test_sale(prices):\n    assert prices['pear'] == 2\n";
    let project = Project::with(&[
        ("shop.py", shop),
        ("conftest.py", conftest),
        ("test_a.py", "def test_any(prices):\n    assert prices\n"),
        ("test_b.py", overriding),
        ("test_c.py", "def test_pear(prices):\n    assert prices['pear'] == 4\ndef test_last():\n    pass\n"),
    ]);
    for report in [project.rank("-- pytest"), follow("python", &project)] {
        assert_eq!(
            ["shop.py:4", "shop.py:6", "shop.py:13"].map(|line| report.counts(line)),
            [[1, 1], [0, 0], [0, 1]]
        );
    }
}

#[test]
fn no_setting_or_marker_of_the_project_hides_a_line_or_a_test() {
    let project = Project::with(&[
        ("a.py", "def f(n):\n    if n:\n        return 2  # pragma: no cover\n    return 0\n"),
        ("test_a.py", "import a\ndef test_one(): assert a.f(1) == 1\ndef test_zero(): assert a.f(0) == 0\n"),
    ]);
    assert_eq!(follow("python", &project).rank("a.py:3"), 1);
    project.write("pytest.ini", "[pytest]\naddopts = --stepwise\n");
    assert_eq!(project.rank("-- pytest").totals(), [1, 1, 0]);
}

#[test]
fn a_module_that_throws_as_it_is_imported_is_where_to_start() {
    let project = Project::with(&[
        ("package.json", "{}"),
        ("limits.js", "const settings = undefined;\nexports.limit = settings.limit;\n"),
        ("limits.test.js", "require('./limits.js');\ntest('limit', () => {});\n"),
        ("other.test.js", "test('other', () => {});\n"),
        ("limits.py", "settings = None\nlimit = settings.limit\n"),
        ("test_limits.py", "import limits\n"),
    ]);
    for (command, place) in
        [("vitest --globals", "limits.js:2"), ("jest", "limits.js:2"), ("pytest", "limits.py:2")]
    {
        assert_eq!(
            project.report(&format!("run --format json -- {command}")).0["answer"]["place"],
            place,
            "{command}"
        );
    }
}

#[test]
fn a_runner_that_fails_outside_its_tests_is_not_called_green() {
    let project = Project::with(&[
        ("conftest.py", "def pytest_sessionfinish(session): session.exitstatus = 1\n"),
        ("test_a.py", "def test_a(): pass\n"),
    ]);
    assert_fails(&project.suspectra("run -- pytest"), 1, "[incomplete-results]");
}

#[test]
fn a_slow_test_does_not_pull_the_ranking_of_a_real_failure() {
    let project = Project::with(&[
        ("a.py", "import time\ndef slow():\n    time.sleep(70)\ndef bad():\n    return 1\n"),
        ("test_a.py", "import a\ndef test_slow(): a.slow()\ndef test_bad(): assert a.bad() == 2\n"),
    ]);
    let report = project.rank("-- pytest");
    assert_eq!((report.totals(), report.counts("a.py:3")), ([0, 1, 0], [0, 0]));
    assert!(report.says("test-timeout").contains("did not finish"));
}

#[test]
fn a_report_holds_the_projects_own_source_and_no_secret() {
    let tests = "import os, sys; sys.path.append('..')\nimport own, outside, linked, local\n\
                 def test_a(): assert own.f() and outside.f() and linked.f() and local.f() and os.environ['NONE']\n\
                 def test_b(): assert os.environ['API_TOKEN'] == ''\n";
    let project = Project::with(&[
        ("test_a.py", tests),
        (".gitignore", "local.py\n"),
        ("own.py", "def f():\n  return 'MINE'\n"),
    ]);
    for name in ["../outside.py", "../target.py", "local.py"] {
        project.write(name, "def f():\n  return 'SECRET'\n");
    }
    std::os::unix::fs::symlink("../target.py", project.path("linked.py")).unwrap();
    let output = project
        .command("run -o ../r.json -- pytest")
        .env("API_TOKEN", "SECRET-9")
        .env("PLAIN", "SECRET")
        .output()
        .unwrap();
    let (report, said) = (project.read("../r.json"), String::from_utf8_lossy(&output.stderr));
    assert!(report.contains("MINE") && !report.contains("SECRET"), "{report}");
    assert!(said.contains("the source of 2 files") && said.contains("no source of 3 files"), "{said}");
}

#[test]
fn sarif_gives_paths_from_the_repositorys_root() {
    let project = Project::sample("python-pytest-cov");
    project.write("../.git/HEAD", "");
    for command in ["rank . --format sarif", "run --format sarif -- pytest"] {
        assert!(
            project.suspectra(command).stdout.contains(r#""uri": "project/src/pricing.py""#),
            "{command}"
        );
    }
}
