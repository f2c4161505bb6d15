//! The saved format: JSON with a version, in types of its own.
//!
//! A change that an older reader would get wrong by ignoring it needs a new version: new types, a step that
//! upgrades the one before, as in `v1.rs`, and a fixture in `tests/fixtures/saved`.

use std::io::Read;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{rows, v1, v2};
use crate::Diagnostic;
use crate::import::{Json, limits};

/// The version of the saved format that this release writes. It reads every earlier one too.
pub const VERSION: u32 = 2;

/// The value of the member `format`.
pub(super) const NAME: &str = "suspectra-analysis";

/// Converts both ways between two enums with the same variants.
macro_rules! same_variants {
    ($own:ty, $saved:ty: $($variant:ident)+) => {
        same_variants!(@from $own, $saved: $($variant)+);
        same_variants!(@from $saved, $own: $($variant)+);
    };
    (@from $from:ty, $to:ty: $($variant:ident)+) => {
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                type Source = $from;
                match value {
                    $(Source::$variant => Self::$variant),+
                }
            }
        }
    };
}

same_variants!(crate::spectrum::Outcome, v2::Outcome: Unknown Skipped Passed Failed);
same_variants!(crate::spectrum::Rerun, v2::Rerun: Flaky FailsAfterOthers Fails);
same_variants!(crate::spectrum::ChangeKind, v2::ChangeKind: Force Skip Operator Drop Constant Flip Operand Variable);
same_variants!(crate::spectrum::Effect, v2::Effect: Passes Further Closer Differs Same Worse);
same_variants!(crate::spectrum::Oracle, v2::Oracle: Tests Groups);
same_variants!(crate::spectrum::Level, v2::Level: Line Function File);
same_variants!(crate::choices::MarkKind, v2::MarkKind: Fine Near Fault);

pub(super) fn to_json(value: &impl Serialize) -> String {
    // Only a map with keys that are not text could fail, and there is none.
    serde_json::to_string(value).unwrap_or_default()
}

impl v2::State {
    /// The start of a file, which [`v2::Run::text`] completes.
    pub(crate) fn text(&self) -> String {
        let (release, mut members) = (env!("CARGO_PKG_VERSION"), to_json(self));
        members.pop();
        format!(r#"{{"format":"{NAME}","version":{VERSION},"written_by":"{release}",{},"#, &members[1..])
    }
}

impl v2::Run {
    /// The rest of a file.
    pub(crate) fn text(&self) -> String {
        let mut members = to_json(self);
        members.replace_range(..1, "\n");
        members + "\n"
    }
}

pub(super) fn damaged(problem: impl std::fmt::Display) -> Diagnostic {
    let hint = "It was cut short or changed after it was saved. Copy it again, or save it again.";
    Diagnostic::error("damaged-analysis", format!("this saved analysis is damaged: {problem}"), hint)
}

fn check_version(version: u64) -> Result<(), Diagnostic> {
    if version == 0 {
        return Err(damaged("there is no version 0"));
    }
    if version > u64::from(VERSION) {
        let message = format!(
            "this analysis was saved by a newer Suspectra, in version {version} of the format; \
             this one reads up to version {VERSION}"
        );
        let hint = "Update Suspectra. An HTML report also opens in a browser by itself.";
        return Err(Diagnostic::error("too-new", message, hint));
    }
    Ok(())
}

/// Reads an array item by item, and stops as soon as the items' `size` adds up to more than `limit`.
fn read_list<T: DeserializeOwned>(
    json: &mut Json,
    limit: limits::Limit,
    size: impl Fn(&T) -> usize,
) -> Result<Vec<T>, Diagnostic> {
    let (mut items, mut total) = (Vec::new(), 0_usize);
    json.array(|json| {
        let item = json.value()?;
        total = total.saturating_add(size(&item).max(1));
        items.push(item);
        limit.check(total)
    })?;
    Ok(items)
}

/// Reads a file of any version as the current one, and says whether an earlier release wrote its run.
pub(super) fn read(input: &mut dyn Read) -> Result<(v2::State, v2::Run, bool), Diagnostic> {
    let (mut state, mut run) = (v2::State::default(), v2::Run::default());
    let mut missing = vec!["version", "choices", "files", "sets", "tests", "rows"];
    Json::document(input, |json, key| {
        missing.retain(|required| *required != key);
        let lines = |file: &v2::File| file.blocks.iter().map(|block| block.lines.len().max(1)).sum();
        match key {
            "version" => check_version(json.value()?)?,
            "view" => state.view = json.value()?,
            "choices" => state.choices = json.value()?,
            "warnings" => run.warnings = json.value()?,
            "files" => run.files = read_list(json, limits::ELEMENTS, lines)?,
            "sets" => run.sets = json.value()?,
            "columns" => run.columns = json.value()?,
            "change_title" => run.change_title = json.value()?,
            "tests" => run.tests = read_list(json, limits::TESTS, |_| 1)?,
            "groups" => run.groups = read_list(json, limits::TESTS, |_| 1)?,
            "faults" => run.faults = read_list(json, limits::ELEMENTS, Vec::len)?,
            "experiments" => run.experiments = read_list(json, limits::ELEMENTS, |_| 1)?,
            "tried" => run.tried = read_list(json, limits::TESTS, |_| 1)?,
            "shards" => run.shards = read_list(json, limits::FILES, |_| 1)?,
            "rows" => run.rows = read_list(json, rows::STREAM, |chunk: &String| chunk.len().max(1024))?,
            _ => json.skip()?,
        }
        Ok(())
    })?;
    let is_old = v1::upgrade(&mut run);
    match missing.first() {
        Some(member) => Err(damaged(format!("it has no \"{member}\""))),
        None => Ok((state, run, is_old)),
    }
}
