//! What pytest's plug-in measures: child processes, installed copies and imports.

use super::{SIGN, with_tests};
use crate::run::project::{Project, assert_fails};

#[test]
fn child_processes_count_for_the_test_that_starts_them() {
    let project = with_tests(
        r#"
import multiprocessing, subprocess, sys, pytest
def test_program():
    assert subprocess.check_output([sys.executable, "-m", "pkg.sign", "-5"]) == b"1\n"
@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_worker(method):
    from pkg.sign import sign
    worker = multiprocessing.get_context(method).Process(target=sign, args=[5])
    worker.start()
    worker.join()
def test_own_script(tmp_path):
    (tmp_path / "made.py").write_text("print(1)")
    subprocess.check_call([sys.executable, tmp_path / "made.py"])
"#,
    );
    for command in ["-- pytest", "-- pytest -n 2"] {
        let report = project.rank(command);
        let counts = [3, 4, 5, 6, 8].map(|line| report.counts(&format!("pkg/sign.py:{line}")));
        assert_eq!(counts, [[0, 0], [1, 3], [1, 0], [0, 3], [1, 0]], "{command}");
        assert!(!report.lists("made.py"));
    }
}

#[test]
fn a_pool_that_is_terminated_keeps_its_lines() {
    let tests = "import multiprocessing\nfrom pkg.sign import sign\ndef test_a():\n    \
                 with multiprocessing.Pool(2) as pool: assert pool.map(sign, [-1, 0]) == [-1, 0]";
    let report = with_tests(tests).rank("-- pytest");
    assert_eq!((report.counts("pkg/sign.py:5"), report.counts("pkg/sign.py:6")), ([1, 0], [1, 0]));
}

#[test]
fn an_import_inside_a_test_counts_for_none() {
    let report =
        with_tests("def test_a():\n    from pkg.sign import sign\n    assert sign(0) == 0").rank("-- pytest");
    assert_eq!((report.counts("pkg/sign.py:2"), report.counts("pkg/sign.py:6")), ([0, 0], [1, 0]));
}

#[test]
fn neither_a_plug_in_of_coverage_nor_a_test_can_stop_the_measuring() {
    let project = with_tests(
        "import sys\nfrom pkg.sign import sign\ndef test_a(): sys.settrace(None)\ndef test_b(): assert sign(0) == 0",
    );
    project.write(".coveragerc", "[run]\nplugins = not_installed");
    assert_eq!(project.rank("-- python -m pytest").counts("pkg/sign.py:6"), [1, 0]);
}

#[test]
fn an_installed_copy_is_ranked_as_the_source_of_the_project() {
    let project = Project::with(&[
        ("src/sign.py", SIGN),
        ("test_sign.py", "from sign import sign\ndef test_a(): assert sign(0) == 0"),
    ]);
    let installed = project.shell(
        r#"python -m venv --without-pip ../env && cd ../env/lib/python*/site-packages &&
        python -c 'import site; print(site.getsitepackages()[0])' > runners.pth &&
        cp "$OLDPWD/src/sign.py" . && mkdir sign-1.dist-info && echo sign.py,, > sign-1.dist-info/RECORD &&
        echo "{\"url\": \"file://$OLDPWD\", \"dir_info\": {}}" > sign-1.dist-info/direct_url.json"#,
    );
    assert!(installed.status.success(), "{installed:?}");
    assert_eq!(project.rank("-- ../env/bin/python -m pytest").counts("src/sign.py:6"), [1, 0]);
}

#[test]
fn tests_that_switch_contexts_keep_their_lines() {
    let report = Project::copy("examples/pytest-metamorphic").rank("-- pytest");
    assert_eq!(report.counts("routes.py:25"), [7, 19]);
}

#[test]
fn settings_that_measure_nothing_are_pointed_out() {
    let project = with_tests("def test_a(): assert 0");
    assert_fails(&project.suspectra("run -- pytest --cov=misspelt"), 1, "coverage settings");
}

#[test]
fn a_slow_shared_fixture_does_not_time_its_tests_out() {
    let project = with_tests(
        "import time, pytest
@pytest.fixture(scope='session')
def database(): time.sleep(4.2)
def test_a(database): pass
def test_b(): assert 0",
    );
    assert_eq!(project.rank("--timeout 4 -- pytest").totals(), [1, 1, 0]);
}

#[test]
fn the_coverage_settings_say_what_is_measured() {
    let project = with_tests("import other, pkg.sign\ndef test_a(): assert other.f() == pkg.sign.sign(0)");
    project.write("other.py", "def f():\n    return 0\n");
    for (file, settings) in [
        ("pyproject.toml", "[tool.coverage.run]\nsource = ['pkg']"),
        ("tox.ini", "[coverage:run]\nomit =\n  */oth*.py"),
        (".coveragerc", "[run]\ninclude = ${UNSET-pkg}/*"),
    ] {
        project.write(file, settings);
        let report = project.rank("-- pytest");
        assert_eq!((report.counts("pkg/sign.py:6"), report.lists("other.py")), ([1, 0], false), "{file}");
    }
}

#[test]
fn a_pytest_that_a_test_runs_is_part_of_that_test() {
    let project = with_tests(
        r#"
import os, subprocess, sys, pytest
def test_here(): assert pytest.main(["inner.py", "-p", "no:cacheprovider"]) == 0
def test_apart(): subprocess.check_call(["pytest", "inner.py", "-p", "no:cacheprovider"], env={**os.environ, "PYTHONPATH": "."})
"#,
    );
    project.write("inner.py", "from pkg.sign import sign\ndef test_inner(): assert sign(0) == 0");
    let report = project.rank("-- pytest");
    assert_eq!((report.totals(), report.counts("pkg/sign.py:6")), ([0, 2, 0], [2, 0]));
}

#[test]
fn a_file_that_ends_pytest_does_not_hide_the_others() {
    let project = with_tests("from pkg.sign import sign\ndef test_a(): assert sign(0) == 0");
    project.write("test_fatal.py", "import os\nos._exit(1)");
    let report = project.rank("-- pytest");
    assert_eq!(report.counts("pkg/sign.py:6"), [1, 0]);
    assert!(report.says("broken-test-file").starts_with("test_fatal.py"));
}

#[test]
fn a_pytest_that_is_too_old_is_named() {
    let project = Project::with(&[("pytest.py", "import _pytest"), ("_pytest.py", "__version__ = '5.4.3'")]);
    assert_fails(&project.suspectra("run -- python -m pytest"), 1, "pytest 5.4.3 is too old");
}
