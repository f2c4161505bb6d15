//! SimpleCov's `.resultset.json`, with a run for each command name, and its `coverage.json`, with one run.

use std::io::Read;

use serde::Deserialize;
use serde_json::Value;

use super::{Format, Reader, not_per_test};
use crate::Diagnostic;
use crate::import::part::Record;
use crate::import::recipes::RSPEC;
use crate::import::test_name::TestName;
use crate::import::{Head, Json, Sink};

pub(super) const FORMAT: Format = Format {
    name: "SimpleCov JSON",
    holds: "coverage by command name, or of one run",
    detect: |head| head.has_key("coverage") && (head.has_key("simplecov_version") || starts_with_ruby(head)),
    reader: Reader::Text(read),
};

/// Command names that SimpleCov guesses, each for a whole suite.
const SUITES: &[&str] = &[
    "RSpec",
    "Minitest",
    "MiniTest",
    "Unit Tests",
    "Functional Tests",
    "Integration Tests",
    "Cucumber Features",
];

/// `{"RSpec": {"coverage": {"/app/a.rb": …`
fn starts_with_ruby(head: &Head) -> bool {
    let first = head.text().split_once("\"coverage\"").and_then(|(_, rest)| rest.split('"').nth(1));
    first.is_some_and(|path| [".rb", ".rake", ".erb"].iter().any(|ending| path.ends_with(ending)))
        && head.text().split_once("\"coverage\"").is_some_and(|(before, _)| before.matches('{').count() == 2)
}

/// Each line's count, or something else where there is no code. Before version 0.18 the list stood alone.
#[derive(Deserialize)]
#[serde(untagged)]
enum File {
    Alone(Vec<Value>),
    Named { lines: Vec<Value> },
}

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    if head.has_key("simplecov_version") {
        Json::document(input, |json, key| read_member(json, key, sink))?;
        sink.end_run();
        return Ok(());
    }
    let mut runs = Vec::new();
    Json::document(input, |json, command| {
        json.object(|json, key| read_member(json, key, sink))?;
        let run = sink.end_run();
        run.label = Some(TestName::new(command));
        runs.push(run.clone());
        Ok(())
    })?;
    if runs.len() < 2 {
        return Ok(());
    }
    sink.part.anonymous = None;
    for run in runs {
        let name = run.label.unwrap_or_default();
        if !name.shown.starts_with('(') && !SUITES.contains(&&*name.shown) {
            sink.record(Record {
                name,
                covered: Some(run.covered),
                columns: run.columns,
                ..Record::default()
            })?;
        }
    }
    if sink.part.records.is_empty() {
        return Err(not_per_test("each run in it is of a whole suite", &RSPEC));
    }
    Ok(())
}

fn read_member(json: &mut Json, key: &str, sink: &mut Sink) -> Result<(), Diagnostic> {
    if key != "coverage" {
        return json.skip();
    }
    json.object(|json, path| {
        let (file, File::Alone(lines) | File::Named { lines }) = (sink.file(path)?, json.value()?);
        let mut counts = (1..).zip(lines).filter_map(|(line, count)| Some((line, count.as_f64()?)));
        counts.try_for_each(|(line, count)| sink.hit(file, line, count))
    })
}
