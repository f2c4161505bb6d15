//! Visual Studio's `.trx`, which `dotnet test --logger trx` writes.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::part::Record;
use crate::import::read::{Node, Tag, walk_xml};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink, limits, repeats};
use crate::spectrum::Outcome;

pub(super) const FORMAT: Format = Format {
    name: "TRX",
    holds: "results",
    detect: |head| head.xml_root() == Some("TestRun"),
    reader: Reader::Text(read),
};

#[derive(Default)]
struct Case {
    id: String,
    name: String,
    outcome: Outcome,
    /// Its message, then its trace.
    failure: [String; 2],
}

impl Case {
    fn new(tag: &Tag) -> Self {
        Self { id: tag.text("testId"), name: tag.text("testName"), outcome: outcome(tag), ..Self::default() }
    }
}

fn outcome(tag: &Tag) -> Outcome {
    match tag.text("outcome").as_str() {
        "Passed" | "PassedButRunAborted" | "Completed" | "Warning" => Outcome::Passed,
        "Failed" | "Error" | "Timeout" | "Aborted" => Outcome::Failed,
        _ => Outcome::Skipped,
    }
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut cases, mut run) = (Vec::<Case>::new(), Case { name: "the test run".into(), ..Case::default() });
    let (mut classes, mut defined) = (HashMap::default(), String::new());
    // The rows of a data-driven test are results inside its own, and count as part of it.
    let (mut depth, mut field) = (0, None);
    walk_xml(input, |node| {
        match node {
            Node::Open(tag) => match tag.name() {
                "UnitTestResult" => {
                    cases.extend((depth == 0).then(|| Case::new(&tag)));
                    depth += 1;
                }
                "UnitTest" => defined = tag.text("id"),
                "TestMethod" => _ = classes.insert(defined.clone(), tag.text("className")),
                "ResultSummary" => run.outcome = outcome(&tag),
                name => {
                    field =
                        ["Message", "StackTrace", "Text"].iter().position(|it| *it == name).map(|at| at % 2)
                }
            },
            Node::Text(text) => {
                let case = cases.last_mut().filter(|_| depth > 0).unwrap_or(&mut run);
                let kept =
                    field.map(|at| &mut case.failure[at]).filter(|it| it.len() < limits::MESSAGE_BYTES);
                kept.into_iter().for_each(|kept| kept.push_str(text));
            }
            Node::Close(name) => (depth, field) = (depth - i32::from(name == "UnitTestResult"), None),
            Node::Comment(_) => {}
        }
        limits::TESTS.check(cases.len())
    })?;
    // A test host that crashes fails the run, and no test.
    let failed_alone = run.outcome == Outcome::Failed && cases.iter().all(|it| it.outcome != Outcome::Failed);
    for Case { id, name, outcome, failure: [message, trace] } in
        cases.into_iter().chain(failed_alone.then_some(run))
    {
        let class = classes.get(&id).and_then(|class| class.split(',').next()).unwrap_or_default();
        let own = name.strip_prefix(class).and_then(|rest| rest.strip_prefix('.')).unwrap_or(&name);
        let record = Record::result(TestName::in_suite(class, own), outcome);
        sink.record(if outcome == Outcome::Failed { record.with_failure(&message, &trace) } else { record })?;
    }
    repeats::number_each(&mut sink.part.records);
    Ok(())
}
