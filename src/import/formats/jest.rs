//! The JSON results of Jest (`--json`) and Vitest (`--reporter=json`), which may embed coverage.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader, istanbul};
use crate::Diagnostic;
use crate::import::outcome::parse_outcome;
use crate::import::part::Record;
use crate::import::read::Text;
use crate::import::test_name::TestName;
use crate::import::{Head, Json, Sink, repeats};
use crate::spectrum::Outcome;

pub(super) const FORMAT: Format = Format {
    name: "Jest or Vitest JSON",
    holds: "results, and any embedded coverage",
    detect: |head| ["numTotalTests", "testResults", "coverageMap"].iter().any(|key| head.has_key(key)),
    reader: Reader::Text(read),
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Assertion {
    #[serde(default)]
    ancestor_titles: Vec<Text>,
    full_name: Option<Text>,
    #[serde(default)]
    title: Text,
    status: String,
    duration: Option<f64>,
    failure_messages: Option<Vec<Text>>,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    Json::document(input, |json, key| match key {
        "testResults" => json.array(|json| read_test_file(json, sink)),
        "coverageMap" => {
            let mut any = false;
            json.object(|json, path| istanbul::read_file(json, path, sink).map(|()| any = true))?;
            if any {
                sink.end_run();
            }
            Ok(())
        }
        _ => json.skip(),
    })?;
    repeats::number_each(&mut sink.part.records);
    Ok(())
}

fn read_test_file(json: &mut Json, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut path, mut status, mut message, mut assertions) = Default::default();
    json.object(|json, key| match key {
        "name" => json.text().map(|text| path = text),
        "status" => json.text().map(|text| status = text),
        "message" => json.value().map(|text: Option<Text>| message = text.unwrap_or_default().0),
        "assertionResults" => json.value().map(|all: Vec<Assertion>| assertions = all),
        _ => json.skip(),
    })?;
    // A file that fails to load, or in an `afterAll`, reports no failing test and must not pass for green.
    if status == "failed" && assertions.iter().all(|test| test.status != "failed") {
        sink.record(Record::result(TestName::new(&path), Outcome::Failed).with_failure("", &message))?;
    }
    assertions.into_iter().try_for_each(|test| {
        let join = |texts: Vec<Text>, between| {
            texts.into_iter().map(|text| text.0).collect::<Vec<_>>().join(between)
        };
        let name = match test.full_name {
            Some(Text(name)) => name,
            None => format!("{} {}", join(test.ancestor_titles, " "), test.title.0),
        };
        let outcome = parse_outcome(&test.status).unwrap_or_default();
        let runtime = test.duration.map(|milliseconds| milliseconds / 1e3);
        let record = Record { runtime, ..Record::result(TestName::in_file(&path, name.trim()), outcome) };
        let trace = join(test.failure_messages.unwrap_or_default(), "\n");
        sink.record(record.with_failure(trace.split("\n    at ").next().unwrap_or_default(), &trace))
    })
}
