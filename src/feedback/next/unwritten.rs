//! Describing the test that is missing.

use serde::Serialize;

use super::Situation;
use crate::spectrum::{ElementId, Oracle, Outcome, Program, Row};
use crate::syntax::{Kind, Statement};
use crate::words::count;

/// Only this many of the tied lines, the best ranked, are searched for a pair to separate.
const SEARCHED: usize = 100;

/// A test that does not exist yet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct TestToWrite {
    /// The advice in words.
    pub text: String,
    /// The line that it should run.
    pub runs: String,
    /// The line that it should stay clear of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub avoids: Option<String>,
}

/// The test that would split the lines that tie at the top, or probe a sole leader, unless a candidate does.
pub(super) fn test_to_write(situation: &Situation, tied: &[ElementId]) -> Option<TestToWrite> {
    let (&top, program) = (tied.first()?, &*situation.evidence.spectrum.program);
    let set: Row = tied.iter().copied().collect();
    let helps = |id: u32| {
        let run = situation.row(id).intersection_len(&set);
        run > 0 && (run < set.len() || set.len() == 1)
    };
    if situation.evidence.trials.with_outcome(Outcome::Unknown).any(|trial| helps(trial.id)) {
        return None;
    }
    let noun = if situation.evidence.trials.oracle == Oracle::Groups { "group" } else { "test" };
    let (name, size) = (|id| program.short_name(id), count(tied.len(), "line"));
    let (text, runs, avoids) = match separable_pair(program, &tied[..tied.len().min(SEARCHED)]) {
        Some((runs, avoids)) => {
            let (inside, outside) = (name(runs), name(avoids));
            let text =
                format!("A {noun} that runs {inside} but not {outside} would split this tie of {size}.");
            (text, runs, Some(avoids))
        }
        None if tied.len() == 1 => {
            let text =
                format!("Another {noun} that runs {} would confirm it or count against it.", name(top));
            (text, top, None)
        }
        None => {
            let text = format!(
                "The {size} at the top have no branch between them, so a new {noun} is unlikely to split them. \
                 Read them, or confirm them with another {noun} that runs {}.",
                name(top)
            );
            (text, top, None)
        }
    };
    let full_name = |id| program.name(id).into_owned();
    Some(TestToWrite { text, runs: full_name(runs), avoids: avoids.map(full_name) })
}

/// Two of the lines, such that a test can probably run the first without the second. The best line comes first.
fn separable_pair(program: &Program, lines: &[ElementId]) -> Option<(ElementId, ElementId)> {
    let prospect = |earlier: ElementId, later: ElementId| {
        let (a, b) = (&program.elements[earlier as usize], &program.elements[later as usize]);
        let file = program.file_of(earlier);
        if (a.file, a.function) != (b.file, b.function) {
            return Some(2);
        }
        match file.source.as_deref().filter(|_| a.line > 0) {
            Some(_) => {
                let decides = |it: &Statement| {
                    matches!(it.kind, Kind::Condition | Kind::Loop | Kind::Handler | Kind::Frame)
                        && it.end > it.last
                        || it.kind == Kind::Condition
                };
                file.outline.within(a.line..=b.line.saturating_sub(1)).iter().any(decides).then_some(3)
            }
            // With no source, a line of other coverage in between is the only sign of a branch.
            None => Some(if later > earlier + 1 { 3 } else { 1 }),
        }
    };
    let mut in_order = lines.to_vec();
    in_order.sort_unstable();
    let pairs = in_order.windows(2).filter_map(|pair| Some((prospect(pair[0], pair[1])?, pair[0], pair[1])));
    let nearest_the_best = |&(prospect, earlier, later): &(i32, ElementId, ElementId)| {
        (-prospect, earlier.abs_diff(lines[0]).min(later.abs_diff(lines[0])))
    };
    pairs.min_by_key(nearest_the_best).map(|(_, earlier, later)| (earlier, later))
}
