//! `go test -json`: one event a line. A test with subtests counts only if it fails and they do not.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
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
            line.starts_with("{\"")
                && line.contains("\"Action\":")
                && ["\"Package\":", "\"ImportPath\":"].iter().any(|key| line.contains(key))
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
    /// The package of an event of the build.
    #[serde(default)]
    import_path: String,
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
        // The package itself is kept as the parent of its tests, with no name.
        let built = event.import_path.split(' ').next().filter(|path| !path.is_empty());
        let package = built.map_or(event.package, |path| path.trim_end_matches("_test").into());
        let test = tests.entry((package, event.test.unwrap_or_default())).or_default();
        test.runtime = event.elapsed.or(test.runtime);
        // With -count, a test ends several times, and one failure is enough.
        match (event.action.as_str(), event.output) {
            ("run", _) if test.outcome != Some(Outcome::Failed) => *test = Progress::default(),
            ("pass" | "bench", _) if test.outcome != Some(Outcome::Failed) => {
                (test.outcome, test.output) = (Some(Outcome::Passed), String::new())
            }
            ("fail" | "build-fail", _) => test.outcome = Some(Outcome::Failed),
            ("skip", _) => test.outcome = test.outcome.max(Some(Outcome::Skipped)),
            (_, Some(Text(text))) if test.output.len() < limits::MESSAGE_BYTES && !is_banner(&text) => {
                test.output += &text
            }
            _ => {}
        }
        limits::TESTS.check(tests.len())
    })?;
    records(&tests).try_for_each(|record| sink.record(record))
}

fn records(tests: &IndexMap<(String, String), Progress>) -> impl Iterator<Item = Record> {
    let outcome = |package: &String, test: &Progress| {
        // A test that is still running when its package fails has hung or crashed.
        let whole = || tests.get(&(package.clone(), String::new()))?.outcome;
        test.outcome.or_else(|| whole().filter(|&it| it == Outcome::Failed)).unwrap_or_default()
    };
    // For each test with subtests, whether one of them fails.
    let mut parents: HashMap<(&str, &str), bool> = HashMap::default();
    for ((package, name), test) in tests.iter().filter(|((_, name), _)| !name.is_empty()) {
        for end in name.match_indices('/').map(|(slash, _)| slash).chain([0]) {
            *parents.entry((package, &name[..end])).or_default() |= outcome(package, test) == Outcome::Failed;
        }
    }
    tests.iter().filter_map(move |((package, name), test)| {
        let outcome = outcome(package, test);
        let below = parents.get(&(package, name)).copied().or(name.is_empty().then_some(false));
        if below.is_some_and(|subtest_fails| subtest_fails || outcome != Outcome::Failed) {
            return None;
        }
        let own =
            if name.is_empty() { TestName::in_file("", package) } else { TestName::in_file(package, name) };
        let record = Record { runtime: test.runtime, ..Record::result(own, outcome) };
        // A panic in a subtest is printed under its top-level test.
        let top = name.split_once('/').and_then(|(top, _)| tests.get(&(package.clone(), top.to_owned())));
        let panic = top.map(|top| top.output.as_str()).filter(|output| output.contains("panic: "));
        let output = || [&test.output, panic.unwrap_or_default()].concat();
        Some(if outcome == Outcome::Failed { record.with_failure("", &output()) } else { record })
    })
}

fn is_banner(output: &str) -> bool {
    ["=== ", "--- "].iter().any(|start| output.trim_start().starts_with(start))
}
