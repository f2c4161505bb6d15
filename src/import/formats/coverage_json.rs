//! The Coverage JSON, Suspectra's own input. Its published schema is generated from these types.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Format, Reader, UNKNOWN};
use crate::Diagnostic;
use crate::import::outcome::require_outcome;
use crate::import::part::Record;
use crate::import::read::{Text, malformed};
use crate::import::recording::Recording;
use crate::import::test_name::TestName;
use crate::import::{Head, Json, NamedGroup, Sink};
use crate::spectrum::Renumbering;
use crate::spectrum::{Experiment, Outcome, Row, RowBuilder, Shard, column};
use crate::words::{count, quote};

pub(super) const FORMAT: Format = Format {
    name: "Coverage JSON",
    holds: "coverage, results, groups and source",
    detect,
    reader: Reader::Text(read),
};

const VERSION: u32 = 1;

/// A test run in Suspectra's own input format, which any script can write.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CoverageJson {
    /// The format's version: 1.
    #[cfg_attr(feature = "schema", schemars(range(min = 1, max = 1)))]
    pub suspectra: u32,
    /// The executable lines, usually as `file:line`. All indexes point into this list.
    pub elements: Vec<String>,
    /// The tests.
    pub tests: Vec<CoverageTest>,
    /// Metamorphic groups.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<CoverageGroup>,
    /// Source text by path.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub sources: BTreeMap<String, String>,
    /// Where the functions are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub functions: Vec<CoverageFunction>,
    /// Indexes of elements that changed recently.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<u32>,
    /// Indexes of elements that ran while modules were loaded, outside any test.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub loaded: Vec<u32>,
    /// Small changes to single lines, with which the failing tests ran again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub experiments: Vec<Experiment>,
    /// Known faults, for evaluation only: a list of indexes for each fault.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faults: Vec<Vec<u32>>,
    /// Which part this is of a run that was collected on several machines.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
}

/// A test in a [`CoverageJson`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CoverageTest {
    /// Its name.
    pub name: String,
    /// `passed`, `failed`, `skipped`, or `unfinished` if a time limit stopped it. A test
    /// without one is unknown, and counts nowhere.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// Indexes of the elements that it ran. Leave it out if that was not recorded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub covered: Option<Vec<u32>>,
    /// How often it ran each of `covered`, in the same order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub counts: Vec<u32>,
    /// The branches that it took: each as the index of an element, and which way out of it, from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<[u32; 2]>,
    /// Why it failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    /// The failure's stack trace.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<String>,
    /// Seconds that it took.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<f64>,
    /// Dynamic slices: for a variable, indexes of the elements that its last value depends on.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub slices: BTreeMap<String, Vec<u32>>,
}

/// A metamorphic group in a [`CoverageJson`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CoverageGroup {
    /// Its name.
    pub name: String,
    /// The relation's name.
    #[serde(default)]
    pub relation: String,
    /// Names of the source tests.
    #[serde(default)]
    pub sources: Vec<String>,
    /// Names of the follow-up tests.
    #[serde(default)]
    pub follow_ups: Vec<String>,
    /// `violated` or `satisfied`. Leave it out if the relation was not checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub verdict: Option<String>,
}

/// A function in a [`CoverageJson`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct CoverageFunction {
    /// Its name.
    pub name: String,
    /// The path of its file.
    pub file: String,
    /// Its first line.
    pub start: u32,
    /// Its last line.
    pub end: u32,
}

/// With sorted keys, the version comes long after the start.
fn detect(head: &Head) -> bool {
    let keys = [
        "suspectra",
        "elements",
        "tests",
        "groups",
        "sources",
        "functions",
        "changed",
        "loaded",
        "experiments",
        "faults",
        "shard",
    ];
    head.first_key().is_some_and(|key| keys.contains(&key))
        || head.has_key("suspectra") && head.has_key("elements")
}

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut versioned, mut ids) = (false, Vec::new());
    let result = Json::document(input, |json, key| match key {
        "suspectra" => check_version(json.value()?).map(|()| versioned = true),
        "elements" => json.array(|json| sink.named(&json.text()?).map(|id| ids.push(id))),
        "tests" => json.array(|json| sink.record(record(json.value()?)?)),
        "groups" => json.array(|json| sink.group(group(json.value()?)?)),
        "sources" => json.object(|json, path| {
            let (file, Text(text)) = (sink.file(path)?, json.value()?);
            sink.source(file, text.into());
            Ok(())
        }),
        "functions" => json.array(|json| {
            let CoverageFunction { name, file, start, end } = json.value()?;
            sink.file(&file).map(|file| sink.function(file, &name, start, Some(end)))
        }),
        column::CHANGED | column::LOADED => {
            json.value().map(|lines| sink.part.columns.add_set(key, row(lines)))
        }
        "experiments" => json.array(|json| {
            sink.part.experiments.push(json.value()?);
            crate::import::limits::ELEMENTS.check(sink.part.experiments.len())
        }),
        "faults" => json.value().map(|faults| sink.part.faults = faults),
        "shard" => json.value::<Option<Shard>>().map(|shard| sink.part.shards.extend(shard)),
        _ => json.skip(),
    });
    match result {
        // Other programs' JSON starts with these keys too.
        Err(error) if !versioned && !head.has_key("suspectra") && ids.is_empty() => {
            Err(super::foreign(error))
        }
        Ok(()) if !versioned => Err(Diagnostic::error(
            UNKNOWN,
            "this JSON has no version",
            "If it is Coverage JSON, add \"suspectra\": 1.",
        )),
        result => result.and_then(|()| resolve_indexes(sink, ids)),
    }
}

fn check_version(version: u32) -> Result<(), Diagnostic> {
    match version {
        VERSION => Ok(()),
        0 => Err(malformed("there is no version 0 of the Coverage JSON")),
        _ => Err(Diagnostic::error(
            "newer-version",
            format!(
                "this is version {version} of the Coverage JSON, and this Suspectra reads version {VERSION}"
            ),
            "Open it with a newer Suspectra.",
        )),
    }
}

fn row(indexes: Vec<u32>) -> Row {
    let mut builder = RowBuilder::default();
    // One that is out of range stays so, and is reported once the elements are known.
    indexes.into_iter().for_each(|index| builder.push(index.min(u32::MAX - 1)));
    builder.finish()
}

fn record(test: CoverageTest) -> Result<Record, Diagnostic> {
    let unfinished = test.outcome.as_deref() == Some("unfinished");
    let outcome =
        if unfinished { Outcome::Failed } else { require_outcome(&test.outcome.unwrap_or_default())? };
    let mut run = Recording::default();
    for (&index, &count) in test.covered.iter().flatten().zip(&test.counts) {
        run.hit(index.min(u32::MAX - 1), count.into());
    }
    test.branches.iter().for_each(|&[index, way]| run.branch(index.min(u32::MAX - 1), way as usize));
    let (_, mut columns) = run.finish();
    if test.counts.is_empty() {
        columns.remove(column::HITS);
    }
    for (variable, slice) in test.slices {
        columns.add([column::SLICE, &variable].concat(), row(slice));
    }
    let record = Record {
        covered: test.covered.map(row).map(Arc::new),
        columns,
        unfinished,
        runtime: test.runtime,
        ..Record::result(TestName::new(&test.name), outcome)
    };
    Ok(record.with_failure(&test.message.unwrap_or_default(), &test.trace.unwrap_or_default()))
}

fn group(group: CoverageGroup) -> Result<NamedGroup, Diagnostic> {
    let CoverageGroup { name, relation, sources, follow_ups, verdict } = group;
    Ok(NamedGroup {
        name,
        relation,
        sources,
        follow_ups,
        verdict: require_outcome(&verdict.unwrap_or_default())?,
    })
}

/// Turns indexes into `elements`, which may come last in the file, into the catalog's ids.
fn resolve_indexes(sink: &mut Sink, ids: Vec<u32>) -> Result<(), Diagnostic> {
    let length = ids.len();
    let check = |highest: Option<u32>, owner: &dyn Fn() -> String| match highest {
        Some(index) if index as usize >= length => Err(Diagnostic::error(
            "bad-index",
            format!("{} has the index {index}, but `elements` holds {}", owner(), count(length, "name")),
            "Indexes point into `elements` and start at 0; they are not line numbers.",
        )),
        _ => Ok(()),
    };
    let (renumbering, part) = (Renumbering::new(ids), &mut sink.part);
    for record in &mut part.records {
        for row in record.covered.iter_mut().chain(record.columns.rows_mut()) {
            check(Row::max(row), &|| format!("the test {}", quote(&record.name.shown)))?;
            *row = renumbering.row(row);
        }
    }
    for row in part.columns.rows_mut() {
        check(Row::max(row), &|| "`changed` or `loaded`".into())?;
        *row = renumbering.row(row);
    }
    check(part.experiments.iter().map(|it| it.element).max(), &|| "an experiment".into())?;
    part.experiments = renumbering.experiments(&part.experiments);
    check(part.faults.iter().flatten().copied().max(), &|| "`faults`".into())?;

    part.faults = part.faults.iter().map(|fault| renumbering.list(fault)).collect();
    Ok(())
}
