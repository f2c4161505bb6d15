//! The Test Anything Protocol, versions 12 to 14, with subtests.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::part::Record;
use crate::import::read::{Lines, cut_short};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink, limits, repeats};
use crate::spectrum::Outcome;
use crate::words::count;

pub(super) const FORMAT: Format =
    Format { name: "TAP", holds: "results", detect, reader: Reader::Text(read) };

fn detect(head: &Head) -> bool {
    let numbered = |line: &str| {
        split_point(line).is_some_and(|(_, rest)| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let first = head.lines().find(|line| !line.starts_with(['#', '>'])).unwrap_or_default();
    first.starts_with("TAP version") || plan(first).is_some() || numbered(first)
}

fn plan(line: &str) -> Option<usize> {
    line.strip_prefix("1..")?.split([' ', '#']).next()?.parse().ok()
}

fn split_point(line: &str) -> Option<(Outcome, &str)> {
    let passed = line.strip_prefix("ok").map(|rest| (Outcome::Passed, rest));
    let (outcome, rest) = passed.or_else(|| Some((Outcome::Failed, line.strip_prefix("not ok")?)))?;
    (rest.is_empty() || rest.starts_with(' ')).then(|| (outcome, rest.trim_start()))
}

struct Point {
    indent: usize,
    /// Its suites, innermost first.
    suites: Vec<String>,
    name: String,
    outcome: Outcome,
    details: String,
}

fn point(line: &str, indent: usize, position: usize) -> Option<Point> {
    let (mut outcome, rest) = split_point(line)?;
    let text = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let mut end = text.len();
    let number = rest[..rest.len() - text.len()].parse().unwrap_or(position);
    for (at, _) in text.match_indices('#').filter(|(at, _)| !text[..*at].ends_with('\\')) {
        let directive = text[at + 1..].trim_start().to_ascii_lowercase();
        let is_skip = directive.starts_with("skip") || directive.starts_with("todo");
        if is_skip || directive.starts_with("time=") {
            outcome = if is_skip { Outcome::Skipped } else { outcome };
            end = end.min(at);
        }
    }
    let text = &text[..end];
    let name = match text.trim().strip_prefix("- ").unwrap_or(text.trim()) {
        "" | "-" => format!("test {number}"),
        name => name.replace("\\#", "#").replace("\\\\", "\\"),
    };
    Some(Point { indent, suites: Vec::new(), name, outcome, details: String::new() })
}

#[derive(Default)]
struct Stream {
    points: Vec<Point>,
    /// Tests that were named before their subtests, which follow in braces.
    open: Vec<Point>,
    /// A test that was named after its subtests and has no part in the results, so its details are dropped.
    is_last_dropped: bool,
    /// The indent of the YAML block that is open.
    yaml: Option<usize>,
    planned: usize,
    top_level: usize,
    bailed: bool,
}

impl Stream {
    fn line(&mut self, line: &str) -> Result<(), Diagnostic> {
        let (text, indent) = (line.trim(), line.len() - line.trim_start().len());
        match (self.yaml, text) {
            (Some(open), "...") if open == indent => self.yaml = None,
            (Some(open), _) => self.detail(line.get(open..).unwrap_or_default()),
            (None, "---") => self.yaml = Some(indent),
            (None, "}") => return self.open.pop().map_or(Ok(()), |parent| self.add(parent)),
            _ if text.starts_with("# Subtest") => {}
            _ if text.starts_with('#') => self.detail(&text[1..]),
            _ if text.starts_with("Bail out!") => {
                let name = "Bail out!".into();
                self.points.push(Point {
                    indent: 0,
                    suites: Vec::new(),
                    name,
                    outcome: Outcome::Failed,
                    details: text.into(),
                });
                (self.bailed, self.is_last_dropped) = (true, false);
            }
            _ => {
                let head = text.strip_suffix(" {");
                match point(head.unwrap_or(text), indent, self.top_level + 1) {
                    Some(point) if head.is_some() => self.open.push(point),
                    Some(point) => return self.add(point),
                    None if indent == 0 => {
                        self.planned = self.planned.saturating_add(plan(text).unwrap_or(0));
                        self.is_last_dropped |= plan(text).is_some();
                    }
                    None => {}
                }
            }
        }
        limits::NESTING.check(self.open.len())
    }

    fn detail(&mut self, detail: &str) {
        // node:test says where the test is before its trace, where that would pass for the innermost frame.
        let is_wanted = !self.is_last_dropped && !detail.starts_with("location: ");
        let last = self.points.last_mut().filter(|last| is_wanted && last.outcome == Outcome::Failed);
        if let Some(last) = last.filter(|last| last.details.len() < limits::MESSAGE_BYTES) {
            last.details.extend([detail, "\n"]);
        }
    }

    /// A test with subtests counts only if it fails and they do not.
    fn add(&mut self, point: Point) -> Result<(), Diagnostic> {
        self.top_level += usize::from(point.indent == 0);
        let first =
            self.points.iter().rposition(|it| it.indent <= point.indent).map_or(0, |before| before + 1);
        let subtests = &mut self.points[first..];
        let fails_alone =
            point.outcome == Outcome::Failed && subtests.iter().all(|it| it.outcome != Outcome::Failed);
        self.is_last_dropped = !subtests.is_empty() && !fails_alone;
        for subtest in subtests {
            subtest.indent = point.indent;
            subtest.suites.push(point.name.clone());
            limits::NESTING.check(subtest.suites.len())?;
            if point.outcome == Outcome::Skipped {
                subtest.outcome = Outcome::Skipped;
            }
        }
        self.points.extend((!self.is_last_dropped).then_some(point));
        limits::TESTS.check(self.points.len())
    }
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut stream = Stream::default();
    let lines = Lines::each_text(input, |line| stream.line(line))?;
    // A title can end in a brace that opens nothing.
    while let Some(parent) = stream.open.pop() {
        stream.add(parent)?;
    }
    if stream.top_level < stream.planned && !stream.bailed {
        let problem = format!(
            "the plan is for {}, and only {} reported",
            count(stream.planned, "test"),
            stream.top_level
        );
        let warning = Diagnostic { severity: crate::Severity::Warning, ..cut_short(problem) };
        sink.part.notes.push(warning.at_line(lines));
    }
    for Point { mut suites, name, outcome, details, .. } in stream.points {
        suites.reverse();
        let record = Record::result(TestName::in_suite(&suites.join(" > "), &name), outcome);
        sink.record(record.with_failure(&message_in(&details), &details))?;
    }
    repeats::number_each(&mut sink.part.records);
    Ok(())
}

/// The value of `message` or `error` in a YAML block, be it on the key's line or indented below.
fn message_in(details: &str) -> String {
    let is_key = |line: &str| line.trim_start().starts_with("message:") || line.starts_with("error: ");
    let mut lines = details.lines().skip_while(|line| !is_key(line));
    let inline = lines.next().and_then(|line| line.split_once(':')).map_or("", |(_, value)| value.trim());
    if !inline.starts_with(['|', '>']) {
        return inline.trim_matches(['\'', '"']).to_owned();
    }
    let block = lines.take_while(|line| line.is_empty() || line.starts_with(' '));
    block.map(str::trim).collect::<Vec<_>>().join("\n")
}
