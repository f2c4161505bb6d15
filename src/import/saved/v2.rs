//! Version 2 of the saved format. Files in people's hands depend on every name here, so nothing is
//! renamed, removed or given a new meaning. No type of the rest of the crate appears here.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The members that change as a person works. They come first in a file.
#[derive(Clone, Default, Serialize)]
pub(crate) struct State {
    /// The page's view. The core reads only its `title`.
    #[serde(skip_serializing_if = "is_default")]
    pub view: serde_json::Value,
    pub choices: Choices,
}

/// The members that describe the test run.
#[derive(Default, Serialize)]
pub(crate) struct Run {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Warning>,
    /// Elements are numbered from 0, through the files and their blocks in order.
    pub files: Vec<File>,
    pub sets: Sets,
    #[serde(skip_serializing_if = "is_default")]
    pub columns: Columns,
    /// What the lines of the column `changed` are.
    #[serde(skip_serializing_if = "is_default")]
    pub change_title: Option<String>,
    pub tests: Vec<Test>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<Group>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Vec<u32>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub experiments: Vec<Experiment>,
    /// The names of the tests or groups that experiments were tried on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tried: Vec<Arc<str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shards: Vec<Shard>,
    /// Sets of elements, packed as `rows.rs` describes and numbered from 0 through the chunks.
    pub rows: Vec<String>,
}

/// What the import of the original files had to say.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Warning {
    pub message: String,
    /// It tells of a failure that no test stands for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_failure: bool,
}

/// For each named column, the rows of the elements whose number is above 0, above 1, and so on.
pub(crate) type Columns = BTreeMap<Arc<str>, Vec<u32>>;

#[derive(Serialize, Deserialize)]
pub(crate) struct File {
    pub path: String,
    pub blocks: Vec<Block>,
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Arc<str>>,
    /// Its path from the root of the repository, if that is known and differs.
    #[serde(skip_serializing_if = "is_default")]
    pub repository_path: Option<String>,
}

/// Neighbouring elements of one function.
#[derive(Serialize, Deserialize)]
pub(crate) struct Block {
    #[serde(skip_serializing_if = "is_default")]
    pub function: Option<Arc<str>>,
    pub lines: Vec<u32>,
    /// One for each line, or none if they are all called `file:line`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub names: Vec<Arc<str>>,
}

/// Row numbers. No row serves twice, here or in a test.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Sets {
    pub test_code: u32,
    pub third_party: u32,
    #[serde(flatten, skip_serializing)]
    pub of_version_1: Option<super::v1::Sets>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Test {
    pub name: Arc<str>,
    pub outcome: Outcome,
    /// The row of its coverage, if that was recorded.
    #[serde(skip_serializing_if = "is_default")]
    pub row: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unfinished: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub rerun: Option<Rerun>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub columns: Columns,
    /// In version 1, the row of its dynamic slice on each variable.
    #[serde(default, skip_serializing)]
    pub slices: BTreeMap<String, u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub message: Option<Arc<str>>,
    #[serde(skip_serializing_if = "is_default")]
    pub trace: Option<Arc<str>>,
    #[serde(skip_serializing_if = "is_default")]
    pub runtime: Option<f64>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rerun {
    Flaky,
    FailsAfterOthers,
    Fails,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Group {
    pub name: String,
    pub relation: String,
    /// Positions in `tests`.
    pub sources: Vec<u32>,
    pub follow_ups: Vec<u32>,
    pub verdict: Outcome,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Experiment {
    pub element: u32,
    pub kind: ChangeKind,
    #[serde(skip_serializing_if = "is_default")]
    pub turn: Option<u32>,
    /// Its line, its column, the old text and the new.
    #[serde(skip_serializing_if = "is_default")]
    pub edit: Option<(u32, u32, String, String)>,
    /// Each trial by its position in `tried`.
    pub failing: Vec<(u32, Effect)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kept: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub broken: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whole_suite: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ChangeKind {
    Force,
    Skip,
    Operator,
    Drop,
    Constant,
    Flip,
    Operand,
    Variable,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Effect {
    Passes,
    Further,
    Closer,
    Differs,
    Same,
    Worse,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Shard {
    pub index: u32,
    pub count: u32,
    pub suite: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Outcome {
    Unknown,
    Skipped,
    Passed,
    Failed,
}

/// What a person decided. Tests, groups and lines appear by name.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Choices {
    pub formula: String,
    pub level: Level,
    #[serde(skip_serializing_if = "is_default")]
    pub oracle: Option<Oracle>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub relations: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub slice: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub problem: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub show_hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub corrected_outcomes: Vec<Correction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out_tests: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group_edits: Vec<GroupEdit>,
    /// If present, only these and the rounds count, and all other outcomes are held back.
    #[serde(skip_serializing_if = "is_default")]
    pub replay_start: Option<Vec<Entered>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounds: Vec<Vec<Entered>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub marks: Vec<Mark>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub notes: Vec<Note>,
    /// Only the browser's storage has these three. An export holds the run that they led to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ties: Vec<Tie>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out_code: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub left_out_inputs: Vec<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tie {
    pub coverage: String,
    pub test: String,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Level {
    #[default]
    Line,
    Function,
    File,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Oracle {
    Tests,
    Groups,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Correction {
    pub test: String,
    pub outcome: Outcome,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct GroupEdit {
    pub name: String,
    pub relation: String,
    pub sources: Vec<String>,
    pub follow_ups: Vec<String>,
    pub verdict: Outcome,
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: bool,
}

/// An outcome that counts from its round on.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entered {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub group: bool,
    /// If absent, the outcome is the run's own.
    #[serde(skip_serializing_if = "is_default")]
    pub failed: Option<bool>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub kind: MarkKind,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum MarkKind {
    Fine,
    Near,
    Fault,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Place {
    Line(String),
    Function { file: String, name: String },
    File(String),
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Note {
    pub element: String,
    pub text: String,
}
