//! The GitHub workflows, which cannot be run here.

use std::process::Command;

use super::project::{repository, search_path};

#[test]
fn they_pass_actionlint() {
    let workflows = [
        ".github/workflows/release.yml",
        ".github/workflows/site.yml",
        "examples/github-actions/suspectra.yml",
    ];
    let mut actionlint = Command::new("actionlint");
    let output = actionlint.env("PATH", search_path()).args(workflows.map(repository)).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}
