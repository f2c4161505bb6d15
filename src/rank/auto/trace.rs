//! The lines that failing tests' stack traces name.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use super::hints::Hint;
use crate::paths::normalize;
use crate::rank::Evidence;
use crate::rank::failures::sample;
use crate::spectrum::{ElementId, FileIndex, Program};

const SAMPLE: usize = 64;

/// What stands between a file and its line: `a.js:3`, Python's `"a.py", line 3` and .NET's `a.cs:line 3`.
const MARKS: [&str; 3] = [":", "\", line ", ":line "];

pub(super) fn hints(evidence: Evidence) -> Vec<(ElementId, Hint)> {
    let program = &*evidence.spectrum.program;
    let failing = sample(evidence, SAMPLE);
    let files = LazyCell::new(|| FileIndex::new(program));
    // For each line, how many traces end at it, pass through it, and pass through its function.
    let mut seen: BTreeMap<ElementId, [u32; 3]> = BTreeMap::new();
    for &id in &failing {
        let test = &evidence.spectrum.tests[id as usize];
        let Some(text) = test.trace.as_ref().or(test.message.as_ref()) else { continue };
        let is_own =
            |&line: &u32| program.hidden(line).is_none() && evidence.trials.runs(evidence.spectrum, id, line);
        let frames = places(text).filter_map(|(path, line)| {
            files.like(&normalize(path)).flat_map(|file| program.elements_at(file, line)).find(is_own)
        });
        for (line, closeness) in closeness(program, &frames.collect::<Vec<_>>()) {
            seen.entry(line).or_default()[closeness] += 1;
        }
    }
    let hint = |counts: [u32; 3]| {
        let share = |kinds: usize| f64::from(counts[..kinds].iter().sum::<u32>()) / failing.len() as f64;
        let all = [Hint::Thrown(share(1)), Hint::InTrace(share(2)), Hint::FunctionInTrace(share(3))];
        all.into_iter().max_by(|a, b| a.factor().total_cmp(&b.factor()))
    };
    seen.into_iter().filter_map(|(line, counts)| Some((line, hint(counts)?))).collect()
}

/// For one trace: 0 for its innermost frame, 1 for the others, and 2 for the rest of their functions.
fn closeness(program: &Program, frames: &[ElementId]) -> BTreeMap<ElementId, usize> {
    let mut lines: BTreeMap<ElementId, usize> = frames.iter().map(|&frame| (frame, 1)).collect();
    for frame in lines.keys().copied().collect::<Vec<_>>() {
        if let Some(function) = program.elements[frame as usize].function {
            let same = |&id: &u32| program.elements[id as usize].function == Some(function);
            program
                .file_of(frame)
                .elements
                .clone()
                .filter(same)
                .for_each(|id| _ = lines.entry(id).or_insert(2));
        }
    }
    // Python prints the innermost frame last, and the others print it first.
    let is_python = frames.first().is_some_and(|&frame| program.file_of(frame).path.ends_with(".py"));
    lines.extend(if is_python { frames.last() } else { frames.first() }.map(|&innermost| (innermost, 0)));
    lines
}

/// Each file and line in a trace, in the order printed.
fn places(trace: &str) -> impl Iterator<Item = (&str, u32)> {
    trace.match_indices([':', '"']).filter_map(|(at, _)| {
        let line = MARKS.iter().find_map(|mark| {
            trace[at..].strip_prefix(mark)?.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
        })?;
        let path = trace[..at].rsplit(|c: char| c.is_whitespace() || "(\"'[<@:".contains(c)).next()?;
        path.contains('.').then_some((path, line))
    })
}
