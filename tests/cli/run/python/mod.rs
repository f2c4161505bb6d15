//! The hooks for Python.

mod launchers;
mod pytest;
mod tracers;
mod unittest;

use super::project::Project;

const SIGN: &str = "\
import sys
LIMIT = 0
def sign(value):
    if value < LIMIT:
        return -1
    return 1
if __name__ == '__main__':
    print(sign(int(sys.argv[1])))
";

fn with_tests(tests: &str) -> Project {
    Project::with(&[("pkg/__init__.py", ""), ("pkg/sign.py", SIGN), ("test_sign.py", tests)])
}
