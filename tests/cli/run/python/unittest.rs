//! unittest and Django.

use super::with_tests;
use crate::run::project::Project;

#[test]
fn each_way_for_a_test_to_end_is_counted() {
    let project = with_tests(
        r#"
import unittest
from pkg.sign import sign
class Plain(unittest.TestCase):
    def test_subtests(self):
        for value in (-1, 0, 1):
            with self.subTest(value=value):
                if value > 0: self.skipTest("later")
                self.assertEqual(sign(value), value)
    def test_suite_inside(self):
        self.assertFalse(unittest.TestSuite([Plain("test_lucky")]).run(unittest.TestResult()).wasSuccessful())
    @unittest.expectedFailure
    def test_known(self): self.fail()
    @unittest.expectedFailure
    def test_lucky(self): pass
class NoSetUp(unittest.TestCase):
    @classmethod
    def setUpClass(cls): raise OSError(sign(-1))
    def test_a(self): pass
    def test_b(self): pass
class NotHere(NoSetUp):
    @classmethod
    def setUpClass(cls): raise unittest.SkipTest
if __name__ == "__main__":
    unittest.main()
"#,
    );
    for command in ["-- python3.14 -m unittest discover", "-- python test_sign.py"] {
        let report = project.rank(command);
        assert_eq!((report.totals(), report.counts("pkg/sign.py:5")), ([1, 4, 3], [3, 0]), "{command}");
        assert!(report.0["failures"].to_string().contains("1 != 0 (value=0)"), "{}", report.0["failures"]);
    }
}

#[test]
fn a_module_is_set_up_for_its_tests_and_torn_down_for_none() {
    let project = Project::with(&[
        ("a.py", "def up():\n  pass\ndef down():\n  pass\nclass A:\n  def __repr__(self):\n    return 'a'\n"),
        ("test_broken.py", "import nowhere"),
        (
            "test_a.py",
            "import a, unittest\nsetUpModule, tearDownModule = a.up, a.down\n\
             class T(unittest.TestCase):\n  def test_a(self): self.assertEqual([a.A()], [])\n\
             class U(unittest.TestCase):\n  def test_b(self): pass\n",
        ),
        ("test_b.py", "from test_a import U"),
    ]);
    let report = project.rank("-- python -m unittest");
    assert_eq!(["a.py:2", "a.py:4", "a.py:7"].map(|line| report.counts(line)), [[1, 2], [0, 0], [0, 0]]);
    assert!(report.says("broken-test-file").starts_with("test_broken.py"));
}

#[test]
fn the_workers_of_django_may_fail_and_die() {
    let project = Project::copy("tests/fixtures/conformance/django");
    project.write("test_steps.py", project.read("test_steps.py").replace("test_hangs", "hangs"));
    let report = project.rank("-- python manage.py test --parallel 2");
    assert_eq!((report.totals(), report.counts("steps.py:5")), ([2, 3, 1], [0, 2]));
}
