//! What one input file gave. Its rows hold the catalog's ids.

use std::sync::Arc;

use super::catalog::{RawFile, RawId};
use super::group::NamedGroup;
use super::limits;
use super::test_name::TestName;
use crate::Diagnostic;
use crate::choices::Choices;
use crate::spectrum::{Columns, Experiment, Outcome, Rerun, Row, Shard};

#[derive(Clone, Default)]
pub(super) struct Part {
    /// The lines that it lists as executable.
    pub listed: Row,
    /// The catalog's files and function spans that it names.
    pub files: Row,
    pub spans: Row,
    /// It lists every statement of its files, so another listing of a path is of other code.
    pub lists_every_statement: bool,
    /// It lists whatever ran, executable statement or not, so any other listing of a file is better.
    pub lists_only_what_ran: bool,
    /// What it says about tests by name.
    pub records: Vec<Record>,
    /// Its column titles, such as `name` and `status`, would suit a project's own data as well.
    pub may_be_other_data: bool,
    /// It covers a whole run, so a test that it does not name ran no measured line.
    pub covers_all_tests: bool,
    /// Coverage that does not say whose it is.
    pub anonymous: Option<Anonymous>,
    /// Titles of the columns behind each record's `pointers`.
    pub pointer_titles: Vec<String>,
    pub groups: Vec<NamedGroup>,
    /// A matrix's rows, in terms of its own columns.
    pub matrix: Option<Matrix>,
    /// Names for a matrix's columns.
    pub column_names: Option<Vec<RawId>>,
    /// The text of a source file.
    pub source: Option<Arc<str>>,
    /// Source that came inside a report.
    pub embedded: Vec<(RawFile, Arc<str>)>,
    /// The function of each element, from a saved analysis.
    pub functions: Vec<(RawId, Arc<str>)>,
    /// The hunks of a diff, by path.
    pub changes: Vec<(String, Vec<Hunk>)>,
    pub change_title: Option<String>,
    /// The text of a `.gitignore`.
    pub ignore_rules: Option<String>,
    /// Where a saved analysis found each file's source in the repository.
    pub repository_paths: Vec<(RawFile, String)>,
    /// Evidence about the program.
    pub columns: Columns,
    pub experiments: Vec<Experiment>,
    pub test_code: Row,
    pub third_party: Row,

    pub faults: Vec<Vec<RawId>>,
    pub shards: Vec<Shard>,
    /// It is a saved analysis.
    pub saved: Option<Saved>,
    /// Signs that coverage.py gave each line to one test only.
    pub first_test_only: Option<FirstTestOnly>,
    pub notes: Vec<Diagnostic>,
}

/// The decisions that a saved analysis carries.
#[derive(Clone, Default)]
pub(crate) struct Saved {
    pub choices: Choices,
    /// The page's view, which the core only keeps.
    pub view: Option<String>,
    /// What the import of the original run had to say.
    pub notes: Vec<Diagnostic>,
}

#[derive(Clone)]
pub(super) struct FirstTestOnly {
    /// A line of each function that some test ran only a later part of.
    pub entered_late: Vec<RawId>,
    /// How many functions were looked at.
    pub functions: usize,
    /// Whether any line has two tests.
    pub has_shared_lines: bool,
}

#[derive(Clone, Default)]
pub(super) struct Hunk {
    /// Its first line in the new file, and the [`fingerprint`] of each of its lines there.
    pub start: u32,
    pub lines: Vec<u64>,
    pub changed: Vec<u32>,
}

/// Equal for lines that differ only in the white space around them.
pub(super) fn fingerprint(line: &str) -> u64 {
    std::hash::BuildHasher::hash_one(&foldhash::quality::FixedState::default(), line.trim())
}

/// A test's result, its coverage, or both.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub name: TestName,
    pub outcome: Outcome,
    pub covered: Option<Arc<Row>>,
    pub columns: Columns,
    pub unfinished: bool,
    pub rerun: Option<Rerun>,
    /// The name that it had before a number told it from another test of that name.
    pub namesake: Option<TestName>,
    pub message: Option<Arc<str>>,
    pub trace: Option<Arc<str>>,
    pub runtime: Option<f64>,
    /// Cells that may name its coverage file.
    pub pointers: Vec<String>,
}

impl Record {
    pub(super) fn result(name: TestName, outcome: Outcome) -> Self {
        Self { name, outcome, ..Self::default() }
    }

    pub(super) fn coverage(name: TestName, covered: Row) -> Self {
        Self { name, covered: Some(Arc::new(covered)), ..Self::default() }
    }

    /// Keeps a failure's text, without colour codes. With no message, the trace's first line serves.
    pub(super) fn with_failure(mut self, message: &str, trace: &str) -> Self {
        self.trace = tidy(trace);
        self.message = tidy(message).or_else(|| self.trace.as_deref()?.lines().next().map(Arc::from));
        self
    }
}

fn tidy(text: &str) -> Option<Arc<str>> {
    let text = without_colours(&text[..text.floor_char_boundary(limits::MESSAGE_BYTES)]);
    Some(text.trim()).filter(|text| !text.is_empty()).map(Arc::from)
}

pub(crate) fn without_colours(text: &str) -> std::borrow::Cow<'_, str> {
    // pytest spells the escape character out, and some reporters replace it.
    static COLOUR: std::sync::LazyLock<Option<regex_lite::Regex>> =
        std::sync::LazyLock::new(|| regex_lite::Regex::new(r"(?:\x1b|#x1B|\x{FFFD})\[[0-9;]*[mK]").ok());
    let coloured = text.contains(['\x1b', '\u{FFFD}']) || text.contains("#x1B");
    coloured.then(|| COLOUR.as_ref()).flatten().map_or(text.into(), |colour| colour.replace_all(text, ""))
}

#[derive(Clone, Default)]
pub(super) struct Anonymous {
    pub covered: Arc<Row>,
    pub columns: Columns,
    /// V8's ranges, which become lines once the source is there.
    pub scripts: Vec<Script>,
    /// A label that may be the test's name.
    pub label: Option<TestName>,
    /// One run writes several such files, so their folder stands for the test.
    pub shares_folder: bool,
}

#[derive(Clone)]
pub(super) struct Script {
    pub file: RawFile,
    pub ranges: Vec<ScriptRange>,
    /// Its length in UTF-16 units, if it was loaded during the run.
    pub length: Option<u32>,
}

/// A stretch of a script in UTF-16 units, and how often it ran.
#[derive(Clone, Copy)]
pub(super) struct ScriptRange {
    pub start: u32,
    pub end: u32,
    pub count: f64,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Matrix {
    pub width: usize,
    pub rows: Vec<(Arc<Row>, Outcome)>,
}

impl Part {
    pub(super) fn has_fresh_coverage(&self) -> bool {
        self.saved.is_none() && self.has_coverage()
    }

    pub(super) fn has_coverage(&self) -> bool {
        self.anonymous.is_some() || self.matrix.is_some() || self.records.iter().any(|r| r.covered.is_some())
    }
}
