//! The places that a failure's stack trace names.

use std::borrow::Cow;

use super::{ElementId, FileIndex, Program, Test};
use crate::paths;

/// What stands between a file and its line: `a.js:3`, Python's `"a.py", line 3` and .NET's `a.cs:line 3`.
const MARKS: [&str; 3] = [":", "\", line ", ":line "];

/// Folders of other people's code, whose files often have the names of a project's own.
const LIBRARIES: [&str; 5] =
    ["node_modules/", "site-packages/", "/lib/python", "/rustc/", ".cargo/registry/"];

/// A line that was running when a test failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Frame {
    pub file: u32,
    pub line: u32,
}

impl Frame {
    /// The element on its line, or else the one that its statement starts with.
    pub(crate) fn element(self, program: &Program) -> Option<ElementId> {
        let start =
            || program.files[self.file as usize].outline.at(self.line).map(|statement| statement.first);
        let on = |line| program.elements_at(self.file, line).next();
        on(self.line).or_else(|| on(start()?))
    }
}

/// Each normalized path and line in a trace, innermost first.
pub(crate) fn places(trace: &str) -> Vec<(String, u32)> {
    let place = |(at, _): (usize, &str)| {
        let line = MARKS.iter().find_map(|mark| {
            trace[at..].strip_prefix(mark)?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        })?;
        let path = trace[..at].rsplit(|c: char| c.is_whitespace() || "(\"'[<@:".contains(c)).next()?;
        path.contains('.').then(|| (paths::normalize(&with_package(&trace[..at - path.len()], path)), line))
    };
    let mut places: Vec<_> = trace.match_indices([':', '"']).filter_map(place).collect();
    let is_python = places.iter().any(|(path, _)| path.ends_with(".py"));
    if is_python && !trace.contains(INNERMOST_FIRST) {
        places.reverse();
    }
    places
}

/// Python prints the innermost frame last, unless it says this.
pub(crate) const INNERMOST_FIRST: &str = "most recent call first";

/// In `at shop.Cart.total(Cart.java:3)`, the file is `shop/Cart.java`.
fn with_package<'a>(before: &str, file: &'a str) -> Cow<'a, str> {
    let method = before.strip_suffix('(').filter(|_| file.ends_with(".java"));
    let package = method.and_then(|it| it.rsplit([' ', '/']).next()?.rsplitn(3, '.').nth(2));
    package.map_or(file.into(), |package| format!("{}/{file}", package.replace('.', "/")).into())
}

/// Whether a trace's path, which ends like a file's, is some library's namesake of that file.
pub(crate) fn is_namesake(traced: &str, file: &str) -> bool {
    LIBRARIES.iter().any(|folder| traced.contains(folder) && !file.contains(folder))
}

impl Test {
    /// Its trace, or else its message.
    pub(crate) fn failure_text(&self) -> &str {
        self.trace.as_deref().or(self.message.as_deref()).unwrap_or_default()
    }
}

impl FileIndex<'_> {
    /// The frames of a test's trace that are in the program, innermost first.
    pub(crate) fn frames(&self, test: &Test, trace: &str) -> Vec<Frame> {
        let frame = |(path, line): (String, u32)| {
            let file_at = |file: &u32| &self.program.files[*file as usize];
            let ran = |file: &u32| {
                test.coverage
                    .as_ref()
                    .is_some_and(|row| row.range_cardinality(file_at(file).elements.clone()) > 0)
            };
            let mut files: Vec<u32> = self
                .like(&path)
                .filter(|file| ran(file) || !is_namesake(&path, &file_at(file).path))
                .collect();
            if files.iter().any(ran) {
                files.retain(ran);
            }
            // Of `a.py` and `lib/a.py`, the longer explains more of `/p/lib/a.py`.
            let shared = |file: &u32| file_at(file).path.len().min(path.len());
            let best = files.iter().map(shared).max()?;
            files.retain(|file| shared(file) == best);
            let [file] = files[..] else { return None };
            Some(Frame { file, line })
        };
        places(trace).into_iter().filter_map(frame).collect()
    }
}
