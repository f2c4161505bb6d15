//! JUnit XML, as pytest, Jest, Vitest, node:test, nextest, Surefire, Gradle and PHPUnit write it.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::outcome::{parse_outcome, require_outcome};
use crate::import::part::Record;
use crate::import::read::{Node, Tag, walk_xml};
use crate::import::test_name::TestName;
use crate::import::{Head, NamedGroup, Sink, limits};
use crate::spectrum::Outcome;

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
    /// The `suspectra.*` properties, without that prefix.
    properties: HashMap<String, String>,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut suites, mut open): (Vec<String>, Option<Case>) = (Vec::new(), None);
    let mut homes: Homes = HashMap::default();
    sink.part.repeats_are_retries = true;
    walk_xml(input, |node| {
        match (node, &mut open) {
            (Node::Open(tag), None) if tag.name() == "testsuite" => suites.push(tag.text("name")),
            (Node::Close("testsuite"), None) => _ = suites.pop(),
            (Node::Open(tag), None) if tag.name() == "testcase" => {
                open = Some(Case::new(&tag, &suites, &mut homes))
            }
            (Node::Open(tag), Some(case)) => case.enter(&tag),
            (Node::Text(text), Some(case)) if case.in_failure && case.trace.len() < limits::MESSAGE_BYTES => {
                case.trace.push_str(text);
            }
            (Node::Close("failure" | "error"), Some(case)) => {
                case.in_failure = false;
                case.trace.push('\n');
            }
            (Node::Close("testcase"), _) => return open.take().map_or(Ok(()), |case| case.finish(sink)),
            _ => {}
        }
        Ok(())
    })
}

fn name_of(tag: &Tag, suites: &[String]) -> TestName {
    let (class, name) = (tag.text("classname"), tag.text("name"));
    match (class.trim(), name.trim()) {
        // jest-junit repeats the name as the class.
        (class, name) if class == name => TestName::new(name),
        // node:test has no classes, and nests its suites.
        ("test", name) => TestName::in_suite(&suites.join(" > "), name),
        // Vitest gives the test's file.
        (file, name) if file.contains('/') => TestName::in_file(file, name),
        (class, name) => TestName::in_suite(class, name),
    }
}

impl Case {
    fn new(tag: &Tag, suites: &[String], homes: &mut Homes) -> Self {
        let mut name = name_of(tag, suites);
        // A repeat within a suite is a retry. With no class, the same name in another suite is another test.
        let suite = suites.last().map_or("", String::as_str);
        if name.suite().is_empty()
            && homes.entry(name.key.clone()).or_insert_with(|| suite.to_owned()) != suite
        {
            name = TestName::in_suite(suite, name.name());
        }
        let outcome = match tag.get("status").as_deref() {
            Some("notrun") => Outcome::Skipped,
            status => {
                status.and_then(parse_outcome).filter(|&o| o != Outcome::Unknown).unwrap_or(Outcome::Passed)
            }
        };
        let runtime =
            tag.get("time").and_then(|time| time.parse().ok()).filter(|time: &f64| time.is_finite());
        let (message, trace, properties) = Default::default();
        let record = Record { runtime, ..Record::result(name, outcome) };
        Self { record, message, trace, in_failure: false, errored: false, properties }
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
