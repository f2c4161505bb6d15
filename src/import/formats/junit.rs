//! JUnit XML, as pytest, Jest, Vitest, node:test, nextest, Surefire, Gradle and PHPUnit write it.

use std::io::Read;

use super::{Format, Reader, UNNAMED_FAILURE};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::outcome::{parse_outcome, require_outcome};
use crate::import::part::Record;
use crate::import::read::{Node, Tag, walk_xml};
use crate::import::test_name::TestName;
use crate::import::{Head, NamedGroup, Sink, limits, repeats};
use crate::spectrum::Outcome;
use crate::words::count;

pub(super) const FORMAT: Format = Format {
    name: "JUnit XML",
    holds: "results, and groups as properties",
    detect: |head| matches!(head.xml_root(), Some("testsuites" | "testsuite")),
    reader: Reader::Text(read),
};

/// The suite in which each name was first seen.
type Homes = HashMap<std::sync::Arc<str>, String>;

struct Case {
    record: Record,
    message: String,
    trace: String,
    in_failure: bool,
    /// It broke, as opposed to failing an assertion.
    errored: bool,
    /// It is expected to fail.
    is_todo: bool,
    /// The `suspectra.*` properties, without that prefix.
    properties: HashMap<String, String>,
}

/// An open `<testsuite>`, or the `<testsuites>` around them.
struct Suite {
    name: String,
    /// The positions of its first record and its first group.
    start: (usize, usize),
    /// How many tests it says that it has, and how many of them fail.
    tests: Option<u32>,
    failing: Option<u32>,
}

#[derive(Default)]
struct Report {
    suites: Vec<Suite>,
    homes: Homes,
    open: Option<Case>,
    /// The open case is a suite's own failure, which ends with its tag.
    is_of_suite: bool,
    /// A repeated test case is the same test again, as pytest writes reruns and errors in teardown.
    repeats_are_one_test: bool,
    /// The most failures that any of its totals tell of, where its test cases show none.
    unnamed_failures: u32,
}

fn failures(records: &[Record]) -> usize {
    records.iter().filter(|record| record.outcome == Outcome::Failed).count()
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut report = Report::default();
    walk_xml(input, |node| report.visit(node, sink))?;
    if !report.repeats_are_one_test {
        repeats::number_each(&mut sink.part.records);
    }
    if report.unnamed_failures > 0 && failures(&sink.part.records) == 0 {
        let counted = count(report.unnamed_failures as usize, "failure");
        sink.part.notes.push(Diagnostic::warning(
UNNAMED_FAILURE,
format!("its totals count {counted}, but it shows no failing test"),
"A test failed after its subtests had passed, or outside any test. Give the results as TAP or JSON.",
));
    }
    Ok(())
}

impl Report {
    fn visit(&mut self, node: Node, sink: &mut Sink) -> Result<(), Diagnostic> {
        match (node, &mut self.open) {
            (Node::Open(tag), None) => self.enter(&tag, sink),
            (Node::Close("testsuite" | "testsuites"), None) => self.end_suite(sink),
            // node:test has its totals in comments.
            (Node::Comment(text), None) => {
                let failures = text.trim().strip_prefix("fail ").and_then(|number| number.parse().ok());
                self.unnamed_failures = self.unnamed_failures.max(failures.unwrap_or(0));
            }
            (Node::Open(tag), Some(case)) => case.enter(&tag),
            (Node::Text(text), Some(case)) if case.in_failure && case.trace.len() < limits::MESSAGE_BYTES => {
                case.trace.push_str(text);
            }
            (Node::Close("failure" | "error"), Some(case)) if !self.is_of_suite => {
                case.in_failure = false;
                case.trace.push('\n');
            }
            (Node::Close("testcase" | "failure" | "error"), _) => {
                return self.open.take().map_or(Ok(()), |case| case.finish(sink));
            }
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, tag: &Tag, sink: &Sink) {
        self.is_of_suite = matches!(tag.name(), "failure" | "error");
        match tag.name() {
            "testsuite" | "testsuites" => {
                self.repeats_are_one_test |= matches!(tag.text("name").as_str(), "pytest" | "pytest tests");
                let errors = tag.number("errors").unwrap_or(0);
                self.suites.push(Suite {
                    name: if tag.name() == "testsuite" { tag.text("name") } else { String::new() },
                    start: (sink.part.records.len(), sink.part.groups.len()),
                    tests: tag.number("tests").ok(),
                    failing: tag.number("failures").ok().map(|failures| failures.saturating_add(errors)),
                });
            }
            "testcase" => self.open = Some(Case::new(tag, &self.suites, &mut self.homes)),
            "failure" | "error" => {
                let suite =
                    self.suites.last().map(|suite| suite.name.as_str()).filter(|name| !name.is_empty());
                let name =
                    TestName::in_file("", &format!("{} (outside its tests)", suite.unwrap_or("The run")));
                self.open.insert(Case::of(Record::result(name, Outcome::Failed))).enter(tag);
            }
            _ => {}
        }
    }

    /// Only a suite's totals can show that a failure was an attempt that a later one made good.
    fn end_suite(&mut self, sink: &mut Sink) {
        let Some(Suite { start, tests, failing, .. }) = self.suites.pop() else { return };
        let mut records = sink.part.records.split_off(start.0);
        let shown = failures(&records);
        self.repeats_are_one_test |= tests.is_some_and(|tests| tests > 0 && (tests as usize) < records.len());
        match failing {
            Some(said) if (said as usize) < shown => repeats::keep_last_attempts(&mut records),
            // A failing todo and a violated group are in the totals too.
            Some(said)
                if start.1 == sink.part.groups.len()
                    && records.iter().all(|it| it.outcome == Outcome::Passed) =>
            {
                self.unnamed_failures = self.unnamed_failures.max(said);
            }
            _ => {}
        }
        sink.part.records.append(&mut records);
    }
}

fn name_of(tag: &Tag, suites: &[Suite]) -> TestName {
    let (class, name) = (tag.text("classname"), tag.text("name"));
    match (class.trim(), name.trim()) {
        // jest-junit repeats the name as the class.
        (class, name) if class == name => TestName::new(name),
        // node:test has no classes, and nests its suites.
        ("test", name) => {
            let names = suites.iter().map(|suite| suite.name.as_str()).filter(|name| !name.is_empty());
            TestName::in_suite(&Vec::from_iter(names).join(" > "), name)
        }
        // Vitest gives the test's file.
        (file, name) if file.contains('/') => TestName::in_file(file, name),
        (class, name) => TestName::in_suite(class, name),
    }
}

impl Case {
    fn new(tag: &Tag, suites: &[Suite], homes: &mut Homes) -> Self {
        let mut name = name_of(tag, suites);
        // With no class, the same name in another suite is another test.
        let suite = suites.last().map_or("", |suite| &suite.name);
        if name.suite().is_empty()
            && homes.entry(name.key.clone()).or_insert_with(|| suite.to_owned()) != suite
        {
            name = TestName::in_suite(suite, name.name());
        }
        let outcome = match (tag.get("status").as_deref(), tag.get("result").as_deref()) {
            (Some("notrun"), _) | (_, Some("suppressed")) => Outcome::Skipped,
            (status, result) => {
                let said = status.into_iter().chain(result).filter_map(parse_outcome);
                said.rev().find(|&outcome| outcome != Outcome::Unknown).unwrap_or(Outcome::Passed)
            }
        };
        let runtime =
            tag.get("time").and_then(|time| time.parse().ok()).filter(|time: &f64| time.is_finite());
        Self::of(Record { runtime, ..Record::result(name, outcome) })
    }

    fn of(record: Record) -> Self {
        let (message, trace, properties) = Default::default();
        Self { record, message, trace, in_failure: false, errored: false, is_todo: false, properties }
    }

    /// `flakyFailure` and `rerunFailure` tell of other attempts, and decide nothing.
    fn enter(&mut self, tag: &Tag) {
        match tag.name() {
            "failure" | "error" => {
                (self.record.outcome, self.in_failure) = (Outcome::Failed, true);
                self.errored |= tag.name() == "error";
                if self.message.is_empty() {
                    self.message = tag.text("message");
                }
            }
            "skipped" if tag.text("type") == "todo" => self.is_todo = true,
            "skipped" if self.record.outcome != Outcome::Failed => self.record.outcome = Outcome::Skipped,
            "property" => {
                if let Some(key) = tag.text("name").strip_prefix("suspectra.") {
                    self.properties.insert(key.to_owned(), tag.text("value"));
                }
            }
            _ => {}
        }
    }

    fn finish(self, sink: &mut Sink) -> Result<(), Diagnostic> {
        if self.is_todo {
            return sink.record(Record { outcome: Outcome::Skipped, ..self.record });
        }
        let property = |key: &str| self.properties.get(key).map_or("", String::as_str);
        if self.properties.is_empty() {
            return sink.record(self.record.with_failure(&self.message, &self.trace));
        }
        let own_name = &self.record.name.shown.to_string();
        let mut group = NamedGroup {
            name: self.properties.get("group").unwrap_or(own_name).clone(),
            relation: property("relation").to_owned(),
            sources: NamedGroup::split_members(property("sources")),
            follow_ups: NamedGroup::split_members(property("follow_ups")),
            verdict: require_outcome(property("verdict"))?,
        };
        match property("role").replace('-', "_").as_str() {
            "source" => group.sources.push(own_name.clone()),
            "follow_up" => group.follow_ups.push(own_name.clone()),
            // With no role, the test case is the group's check and not a test.
            _ => {
                if !self.properties.contains_key("verdict") && !self.errored {
                    group.verdict = self.record.outcome;
                }
                return sink.group(group);
            }
        }
        sink.group(group)?;
        sink.record(self.record.with_failure(&self.message, &self.trace))
    }
}
