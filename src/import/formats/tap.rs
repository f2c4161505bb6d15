//! The Test Anything Protocol, versions 12 to 14, with subtests.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::part::Record;
use crate::import::read::{Lines, cut_short};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink, limits};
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
    /// Its suites, innermost first. TAP names a suite after the suite's tests.
    suites: Vec<String>,
    name: String,
    outcome: Outcome,
    details: String,
}

fn point(line: &str, indent: usize, position: usize) -> Option<Point> {
    let (mut outcome, rest) = split_point(line)?;
    let mut text = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = rest[..rest.len() - text.len()].parse().unwrap_or(position);
    for (at, _) in text.match_indices('#').filter(|(at, _)| !text[..*at].ends_with('\\')) {
        let directive = text[at + 1..].trim_start().get(..4).unwrap_or_default().to_ascii_lowercase();
        if ["skip", "todo", "time"].contains(&directive.as_str()) {
            outcome = if directive == "time" { outcome } else { Outcome::Skipped };
            text = &text[..at];
            break;
        }
    }
    let name = match text.trim().strip_prefix("- ").unwrap_or(text.trim()) {
        "" | "-" => format!("test {number}"),
        name => name.replace("\\#", "#").replace("\\\\", "\\"),
    };
    Some(Point { indent, suites: Vec::new(), name, outcome, details: String::new() })
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut points, mut planned, mut top_level, mut bailed) = (Vec::<Point>::new(), 0_usize, 0, false);
    // The indent of the YAML block that is open, and whether details belong to the last point.
    let (mut yaml, mut after_leaf) = (None, false);
    let lines = Lines::each_text(input, |line| {
        let text = line.trim();
        let indent = line.len() - line.trim_start().len();
        let detail = match (yaml, text) {
            (Some(open), "...") if open == indent => {
                yaml = None;
                None
            }
            (Some(open), _) => line.get(open..),
            (None, "---") => {
                yaml = Some(indent);
                None
            }
            (None, _) => text.strip_prefix('#').filter(|comment| !comment.starts_with(" Subtest")),
        };
        if let Some(detail) = detail {
            let last = points.last_mut().filter(|last| after_leaf && last.outcome == Outcome::Failed);
            if let Some(last) = last.filter(|last| last.details.len() < limits::MESSAGE_BYTES) {
                last.details.extend([detail, "\n"]);
            }
        } else if let Some(point) = point(text, indent, top_level + 1).filter(|_| yaml.is_none()) {
            top_level += usize::from(indent == 0);
            let children =
                points.iter().rposition(|child| child.indent <= indent).map_or(0, |before| before + 1);
            after_leaf = children == points.len();
            for child in &mut points[children..] {
                child.indent = indent;
                child.suites.push(point.name.clone());
                limits::NESTING.check(child.suites.len())?;
            }
            if after_leaf {
                points.push(point);
            }
            limits::TESTS.check(points.len())?;
        } else if indent == 0 {
            planned = planned.saturating_add(plan(text).unwrap_or(0));
            bailed |= text.starts_with("Bail out!");
            after_leaf &= plan(text).is_none();
        }
        Ok(())
    })?;
    if top_level < planned && !bailed {
        let problem = format!("the plan is for {}, and only {top_level} reported", count(planned, "test"));
        let warning = Diagnostic { severity: crate::Severity::Warning, ..cut_short(problem) };
        sink.part.notes.push(warning.at_line(lines));
    }
    points.into_iter().try_for_each(|Point { mut suites, name, outcome, details, .. }| {
        suites.reverse();
        let record = Record::result(TestName::in_suite(&suites.join(" > "), &name), outcome);
        sink.record(record.with_failure(&message_in(&details), &details))
    })
}

/// The value of `message` or `error` in a YAML block, be it on the key's line or indented below.
fn message_in(details: &str) -> String {
    let mut lines =
        details.lines().skip_while(|line| !line.starts_with("message:") && !line.starts_with("error:"));
    let inline = lines.next().and_then(|line| line.split_once(':')).map_or("", |(_, value)| value.trim());
    if !inline.starts_with(['|', '>']) {
        return inline.trim_matches(['\'', '"']).to_owned();
    }
    let block = lines.take_while(|line| line.is_empty() || line.starts_with(' '));
    block.map(str::trim).collect::<Vec<_>>().join("\n")
}
