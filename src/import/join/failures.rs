//! Corrects a failing test's coverage by its stack trace.
//!
//! Many tools count a block of lines at its start or its end, or work one count out from others. All of that
//! assumes that no line throws. The trace says which did.

use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::spectrum::trace::Frame;
use crate::spectrum::{File, FileIndex, Outcome, Program, Row, Test, column};
use crate::syntax::{Kind, Language, Outline, Statement};

/// What JavaScript's engine says when it throws.
const ENGINE_ERRORS: [&str; 5] = [
    "Cannot read propert",
    "Cannot set propert",
    " is not a function",
    " is not iterable",
    " is not defined",
];

/// The `members` of groups stay as they are, since ranking by groups must not learn their outcomes.
pub(super) fn correct(tests: &mut [Test], program: &Program, members: &Row) {
    let files = LazyCell::new(|| FileIndex::new(program));
    let has_trace = |test: &Test| test.outcome == Outcome::Failed && !test.failure_text().is_empty();
    for (_, test) in (0..).zip(tests).filter(|(id, test)| has_trace(test) && !members.contains(*id)) {
        let trace = test.failure_text();
        let frames = files.frames(test, trace);
        let has_coverage = test.coverage.as_ref().is_some_and(|row| !row.is_empty());
        let (mut ran, mut never_ran) = (Row::new(), Row::new());
        for frame in &frames {
            let file = &program.files[frame.file as usize];
            // These are traced line by line, and miss nothing.
            if has_coverage && matches!(Language::of(&file.path), Language::Python | Language::Ruby) {
                continue;
            }
            ran.extend(frame.element(program));
            ran.extend(
                lines_before(file, frame.line)
                    .into_iter()
                    .flat_map(|line| program.elements_at(frame.file, line)),
            );
        }
        if let Some(fatal) = fatal_part(trace).filter(|_| test.columns.get(column::HITS).is_some()) {
            let frames = files.frames(test, fatal);
            for (depth, frame) in frames.iter().enumerate() {
                let Some(lines) = lines_after(test, program, *frame, depth) else { continue };
                let [from, to] =
                    [lines.start(), lines.end()].map(|&line| program.elements_at(frame.file, line));
                never_ran.insert_range(from.start..to.end.max(from.start));
            }
        }
        let known = test.coverage.as_deref().cloned().unwrap_or_default();
        let corrected = (&known - &never_ran) | &ran;
        if corrected != known {
            test.coverage = Some(Arc::new(corrected));
            test.columns.rows_mut().for_each(|row| *row = Arc::new(&**row - (&never_ran - &ran)));
        }
    }
}

/// The part of a trace that tells of an error that ended the test where it was thrown. An error that
/// JavaScript code makes has the trace of the place where it was made, so only the engine's own will do.
fn fatal_part(trace: &str) -> Option<&str> {
    let panic = trace.rfind(" panicked at ").or_else(|| trace.find("panic: "));
    Some(&trace[panic.or_else(|| trace.contains("Error").then_some(0))?..])
}

fn siblings<'a>(
    outline: &'a Outline,
    statement: &'a Statement,
    lines: RangeInclusive<u32>,
) -> impl DoubleEndedIterator<Item = &'a Statement> {
    outline.within(lines).iter().filter(move |other| other.parent == statement.parent)
}

fn starts_case(statement: &Statement, source: &str) -> bool {
    let text = statement.text(source);
    ["case ", "default:"].iter().any(|start| text.starts_with(start))
}

/// The lines of its function that must run before a line can.
fn lines_before(file: &File, line: u32) -> Vec<u32> {
    let (outline, source) = (&*file.outline, file.source.as_deref().unwrap_or_default());
    let Some(mut inner) = outline.at(line).filter(|it| outline.function_around(it).is_some()) else {
        return Vec::new();
    };
    let mut lines = vec![inner.first];
    for outer in outline.around(inner) {
        let is_choice = ["match", "switch", "when"].iter().any(|word| outer.text(source).contains(word));
        let earlier = siblings(outline, inner, outer.last + 1..=inner.first - 1).rev();
        let straight =
            earlier.take_while(|it| !is_choice && !starts_case(it, source) && !starts_case(inner, source));
        let is_certain = |it: &&Statement| {
            !matches!(it.kind, Kind::Frame | Kind::Handler | Kind::Function | Kind::Type)
                && !it.text(source).trim_start_matches(['}', ' ']).starts_with("else")
        };
        lines.extend(straight.filter(is_certain).map(|it| it.first).chain([outer.first]));
        if outer.kind == Kind::Function {
            break;
        }
        inner = outer;
    }
    lines
}

/// The lines that cannot have run, given that the frame at this depth never went on.
fn lines_after(test: &Test, program: &Program, frame: Frame, depth: usize) -> Option<RangeInclusive<u32>> {
    let file = &program.files[frame.file as usize];
    let (outline, source) = (&*file.outline, file.source.as_deref()?);
    let statement = outline.at(frame.line)?;
    let ran_once = |it: &Statement| {
        let elements = program.elements_at(frame.file, it.first);
        !elements.is_empty() && test.columns.set(column::HITS).range_cardinality(elements) == 0
    };
    let is_simple = statement.end == statement.last;
    let rest_of_block = || {
        let block = outline.around(statement).next()?;
        let later = siblings(outline, statement, statement.last + 1..=block.end)
            .take_while(|it| !starts_case(it, source));
        (is_simple && ran_once(statement)).then_some(statement.last + 1..=later.last()?.end)
    };
    match outline.language {
        Language::Go => rest_of_block(),
        Language::JavaScript => {
            let is_thrown_here = statement.kind == Kind::Raise
                || ENGINE_ERRORS.iter().any(|it| test.failure_text().contains(it));
            rest_of_block().filter(|_| depth == 0 && is_thrown_here && !statement.text(source).contains("=>"))
        }
        // A line's count may be of the times that it ended, so only a function's own count can be trusted.
        Language::Rust => {
            let function = outline.function_around(statement).filter(|it| ran_once(it))?;
            let inside = std::iter::once(statement)
                .chain(outline.around(statement).take_while(|it| it.kind != Kind::Function));
            let mut end = statement.last;
            for outer in inside {
                let text = outer.text(source);
                if outer.kind != Kind::Condition && outer.end > outer.last && text.contains('|') {
                    // A closure can be called from further down.
                    return None;
                }
                end = if outer.kind == Kind::Loop || text.ends_with("loop {") { outer.end } else { end };
            }
            Some(end + 1..=function.end)
        }
        _ => None,
    }
}
