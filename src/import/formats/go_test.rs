//! `go test -json`: one event a line. Only tests without subtests count.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::{HashSet, IndexMap};
use crate::import::part::Record;
use crate::import::read::{Lines, Text, cut_short, malformed};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink, limits};
use crate::spectrum::Outcome;

pub(super) const FORMAT: Format = Format {
    name: "go test -json",
    holds: "results",
    detect: |head| {
        head.lines().take(20).any(|line| {
            line.starts_with("{\"") && line.contains("\"Action\":") && line.contains("\"Package\":")
        })
    },
    reader: Reader::Text(read),
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Event {
    action: String,
    #[serde(default)]
    package: String,
    test: Option<String>,
    elapsed: Option<f64>,
    output: Option<Text>,
}

#[derive(Default)]
struct Progress {
    outcome: Option<Outcome>,
    runtime: Option<f64>,
    output: String,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut tests: IndexMap<(String, String), Progress> = IndexMap::default();
    let mut failed_packages = HashSet::default();
    Lines::each(input, |line| {
        // The build's own messages come between the events.
        if !line.starts_with(b"{\"") {
            return Ok(());
        }
        let event: Event = serde_json::from_slice(line).map_err(|error| {
            if error.is_eof() {
                cut_short("this event ends too early")
            } else {
                malformed("this line is no event")
            }
        })?;
        let Some(test) = event.test else {
            failed_packages.extend((event.action == "fail").then_some(event.package));
            return Ok(());
        };
        let test = tests.entry((event.package, test)).or_default();
        test.runtime = event.elapsed.or(test.runtime);
        match (event.action.as_str(), event.output) {
            ("pass" | "bench", _) => {
                *test =
                    Progress { outcome: Some(Outcome::Passed), runtime: test.runtime, ..Progress::default() }
            }
            ("fail", _) => test.outcome = Some(Outcome::Failed),
            ("skip", _) => test.outcome = Some(Outcome::Skipped),
            (_, Some(Text(text))) if test.output.len() < limits::MESSAGE_BYTES && !is_banner(&text) => {
                test.output += &text
            }
            _ => {}
        }
        limits::TESTS.check(tests.len())
    })?;
    let parents: HashSet<(&str, &str)> = tests
        .keys()
        .flat_map(|(package, name)| {
            name.match_indices('/').map(|(slash, _)| (package.as_str(), &name[..slash]))
        })
        .collect();
    for ((package, name), test) in
        tests.iter().filter(|((package, name), _)| !parents.contains(&(package, name)))
    {
        // A test that is still running when its package fails has hung or crashed.
        let unfinished = if failed_packages.contains(package) { Outcome::Failed } else { Outcome::Unknown };
        let outcome = test.outcome.unwrap_or(unfinished);
        let record =
            Record { runtime: test.runtime, ..Record::result(TestName::in_file(package, name), outcome) };
        sink.record(if outcome == Outcome::Failed { record.with_failure("", &test.output) } else { record })?;
    }
    Ok(())
}

fn is_banner(output: &str) -> bool {
    ["=== ", "--- "].iter().any(|start| output.trim_start().starts_with(start))
}
