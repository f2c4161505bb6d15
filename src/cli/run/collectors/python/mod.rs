//! Python's test runners.

mod pytest;

use super::Runner;
use super::recognise::program;
use crate::cli::run::hooks::Files;

pub const RUNNERS: &[Runner] = &[Runner {
    name: "pytest",
    starts: |words| program(words, &["pytest", "pytest-3", "py.test"]),
    collect: pytest::collect,
}];

const HOOKS: &Files = &[
    ("suspectra_pytest.py", include_str!("../../../../hooks/python/suspectra_pytest.py")),
    ("suspectra_tracer.py", include_str!("../../../../hooks/python/suspectra_tracer.py")),
];
