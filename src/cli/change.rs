//! What changed lately, from a diff or from the user's own git.

use std::ffi::OsStr;
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use super::Failure;
use crate::import::{is_named_as_test, is_source};
use crate::words::quote;
use crate::{Analysis, Diagnostic};

/// Where a branch may have started, most telling first. Pull requests on GitHub and GitLab name their own.
const BASES: [&str; 5] = ["origin/HEAD", "origin/main", "origin/master", "main", "master"];
const BASE_VARIABLES: [&str; 2] = ["GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"];

pub struct Change {
    title: String,
    diff: Vec<u8>,
}

impl Change {
    /// A file or stdin, or else the changes since a revision.
    pub fn named(name: &Path, project: &Path) -> Result<Self, Failure> {
        let text = name.to_string_lossy();
        if text == "-" || name.metadata().is_ok_and(|it| !it.is_dir()) {
            let mut diff = Vec::new();
            let read = if text == "-" {
                io::stdin().read_to_end(&mut diff)
            } else {
                fs::File::open(name).and_then(|mut it| it.read_to_end(&mut diff))
            };
            read.map_err(|error| Diagnostic::from(error).in_file(&text))?;
            return Ok(Self { title: "the given changes".into(), diff });
        }
        let title = if text.contains("..") {
            format!("the changes of {text}")
        } else {
            format!("the changes since {text}")
        };
        since(project, &text, title).ok_or_else(|| {
            let message = format!("{} is no file, and no revision that git knows here.", quote(&text));
            let hint =
                "Give a branch, a tag or a commit, such as main or HEAD~3, or a file that holds a diff.";
            Failure::Input(Diagnostic::error("unknown-revision", message, hint))
        })
    }

    /// The uncommitted changes, or else those of the branch. None outside a git checkout.
    pub fn recent(project: &Path) -> Option<Self> {
        let uncommitted = since(project, "HEAD", "your uncommitted changes".into())?;
        if uncommitted.touches(|path| !is_named_as_test(path)) {
            return Some(uncommitted);
        }
        let of_branch = base(project).and_then(|(name, commit)| {
            since(project, &commit, format!("this branch's changes since {name}"))
        });
        of_branch.into_iter().chain([uncommitted]).find(|change| change.touches(|_| true))
    }

    fn touches(&self, wanted: impl Fn(&str) -> bool) -> bool {
        let text = String::from_utf8_lossy(&self.diff);
        let mut paths = text.lines().filter_map(|line| line.strip_prefix("+++ "));
        paths.any(|path| {
            Some(path.trim().trim_matches('"')).is_some_and(|path| is_source(path) && wanted(path))
        })
    }

    pub fn add_to(&self, analysis: &mut Analysis) {
        if !self.diff.is_empty() {
            analysis.change_inputs(|inputs| inputs.add_change(&self.title, &self.diff));
        }
    }
}

fn git(project: &Path, arguments: &[impl AsRef<OsStr>]) -> Option<Vec<u8>> {
    let mut command = Command::new("git");
    // Even a look at the status would otherwise write the index.
    command.args(arguments).current_dir(project).env("GIT_OPTIONAL_LOCKS", "0").stdin(Stdio::null());
    command.output().ok().filter(|output| output.status.success()).map(|output| output.stdout)
}

fn git_line(project: &Path, arguments: &[&str]) -> Option<String> {
    git(project, arguments).map(|output| String::from_utf8_lossy(&output).trim().to_owned())
}

/// The files as they are now against a revision, new ones included.
fn since(project: &Path, revision: &str, title: String) -> Option<Change> {
    let plain = "-c diff.autoRefreshIndex=false diff --no-ext-diff --no-textconv --no-color --src-prefix=a/ --dst-prefix=b/ \
                 --relative --find-renames --ignore-cr-at-eol --ignore-blank-lines --unified=0 --end-of-options";
    let mut diff = git(project, &Vec::from_iter(plain.split(' ').chain([revision, "--"])))?;
    let untracked = git_line(project, &["ls-files", "--others", "--exclude-standard", "-z"])
        .filter(|_| !revision.contains(".."));
    let is_own = |path: &&str| {
        is_source(path) && !path.contains('\n') && !crate::import::skips_folder(crate::paths::parent(path))
    };
    for path in untracked.iter().flat_map(|paths| paths.split('\0')).filter(is_own) {
        let text = fs::read_to_string(project.join(path)).unwrap_or_default();
        diff.extend(format!("--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{} @@\n", text.lines().count()).bytes());
        text.lines().for_each(|line| diff.extend(format!("+{line}\n").bytes()));
    }
    Some(Change { title, diff })
}

/// The branch that this one left most lately, and the commit at which it did.
fn base(project: &Path) -> Option<(String, String)> {
    let asked =
        BASE_VARIABLES.iter().filter_map(|name| env::var(name).ok()).map(|name| format!("origin/{name}"));
    let fork = |name: String| {
        let commit = git_line(project, &["merge-base", "HEAD", &name])?;
        let distance: u32 =
            git_line(project, &["rev-list", "--count", &format!("{commit}..HEAD")])?.parse().ok()?;
        Some((distance, name, commit))
    };
    let own = git_line(project, &["branch", "--show-current"])?;
    let others = asked.chain(BASES.map(String::from)).filter(|name| *name != own);
    let (_, name, commit) = others.filter_map(fork).min_by_key(|fork| fork.0)?;
    Some((git_line(project, &["rev-parse", "--abbrev-ref", &name]).unwrap_or(name), commit))
}
