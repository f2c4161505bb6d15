//! Commands that start the runner themselves.

use super::with_tests;

const TESTS: &str = "\
import os
from pkg.sign import sign
def test_a(): assert sign(0) == 1
def test_b(): assert sign(-1) == -1 and os.environ.get('TOX_ENV_NAME') == 'good'
";

#[test]
fn each_environment_of_tox_counts_although_it_sets_the_path() {
    let project = with_tests(TESTS);
    let settings = "\
[tox]
env_list = bad, good
work_dir = {tox_root}/../tox
no_package = true
[testenv]
set_env =
  PYTHONPATH = {tox_root}
  VIRTUALENV_NO_SEED = 1
allowlist_externals = coverage
# Where CI is set, tox would ask pip, which these environments lack.
list_dependencies_command = python -c pass
commands =
  coverage run -m pytest -p no:cacheprovider
  coverage html
";
    project.write("tox.ini", settings);
    let report = project.rank("-- tox");
    assert_eq!((report.totals(), report.counts("pkg/sign.py:5")), ([3, 1, 0], [1, 1]));
    assert_eq!(report.0["failures"][0]["test"], "test_sign.py::test_b [bad]");
    assert_eq!(report.0["diagnostics"], serde_json::json!([]));
}

#[test]
fn a_path_in_the_command_and_its_sitecustomize_still_apply() {
    let project = with_tests(TESTS);
    project.write("own/sitecustomize.py", "import os\nos.environ['TOX_ENV_NAME'] = 'good'");
    project.write("test_more.py", "def test_c(): assert 0");
    assert_eq!(project.rank("-- env PYTHONPATH=own pytest").totals(), [2, 1, 0]);
}
