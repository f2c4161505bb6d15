//! The journal that a hook writes from inside a test runner.

use std::collections::BTreeSet;
use std::io::Read;

use super::{Format, Reader};
use crate::import::collected::{Collection, CutShort, Event, TestRun};
use crate::import::read::{Lines, malformed};
use crate::import::{Head, Sink, limits};
use crate::spectrum::Outcome;
use crate::{Diagnostic, paths};

pub(in crate::import) const FORMAT: Format = Format {
    name: "Journal",
    holds: "coverage, results and source, from a hook",
    detect: |head| {
        let first = head.lines().next().unwrap_or_default();
        ["\"event\"", "\"journal\"", "\"suspectra\""].iter().all(|word| first.contains(word))
            && first.len() < 5000
    },
    reader: Reader::Text(read),
};

const VERSION: u32 = 1;

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut run, mut running) = (Collection::default(), BTreeSet::new());
    let (mut root, mut half_line) = (None::<String>, None);
    Lines::each_text(input, |line| {
        if line.trim().is_empty() {
            return Ok(());
        }
        half_line.take().map_or(Ok(()), Err)?;
        let name = |path: &str| {
            let path = paths::normalize(path);
            root.as_deref().and_then(|root| paths::below(&path, root)).map_or(path.clone(), String::from)
        };
        match serde_json::from_str(line) {
            Err(error) if error.is_eof() => {
                half_line = Some(malformed("the line before this one is cut short"))
            }
            Err(error) => return Err(malformed(format!("this is no event of a journal ({error})"))),
            Ok(Event::Journal { suspectra: VERSION, root: own, .. }) => {
                _ = root.get_or_insert(paths::normalize(&own))
            }
            Ok(Event::Journal { suspectra, .. }) => return Err(other_version(suspectra)),
            Ok(Event::Start { test }) => _ = running.insert(test),
            Ok(Event::Group { test }) => _ = running.remove(&test),
            Ok(Event::End(end)) => {
                running.remove(&end.test);
                run.add(end.into_test(&run.code, name));
            }
            Ok(Event::Broken { path, message }) => run.add(TestRun::outside_tests(name(&path), &message)),
            Ok(Event::Missing { tool, install }) => {
                let hint = format!("Install it, and record again: {}", install.join(" "));
                return Err(Diagnostic::error("missing-tool", format!("the hook found no {tool}"), hint));
            }
            Ok(Event::Unsupported { message, hint }) => {
                return Err(Diagnostic::error("unsupported-runner", message, hint));
            }
            Ok(event) => run.code.learn(event, name),
        }
        limits::TESTS.check(run.tests.len().max(running.len()))
    })?;
    for name in running {
        run.add(TestRun {
            name,
            outcome: Outcome::Failed,
            cut_short: Some(CutShort::Crash),
            ..TestRun::default()
        });
    }
    run.pour(sink)
}

fn other_version(version: u32) -> Diagnostic {
    let message =
        format!("this is version {version} of the journal, and this Suspectra reads version {VERSION}");
    Diagnostic::error(
        "newer-version",
        message,
        "Record it with this Suspectra's hook, or open it with a newer one.",
    )
}
