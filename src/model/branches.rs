//! How typical of the failures the ways out of a line are.
//!
//! A wrong condition is run by many passing tests. It is the way that it sends the failing ones that stands out.

use super::standings::strength;
use super::suspects::Line;
use crate::spectrum::{Evidence, Oracle, Outcome, column, count_members};
use crate::syntax::Kind;

/// How many suspects back the condition that leads to a line is looked for.
const REACH: usize = 40;

/// For each line that seems to branch, the strength of its best way out, as the counts of later lines show it.
pub(super) fn inferred(Evidence { spectrum, counts, .. }: Evidence, lines: &[Line]) -> Vec<Option<f64>> {
    let of = |id: u32| (counts.ef[id as usize], counts.ep[id as usize]);
    let is_part =
        |part: (u32, u32), whole: (u32, u32)| part.0 <= whole.0 && part.1 <= whole.1 && part != whole;
    let decides = |line: &Line| matches!(line.code.kind, Some(Kind::Condition | Kind::Loop));
    let to_next = |line: &Line| {
        let (here, next) = (of(line.id), of(spectrum.program.next(line.id)?));
        (is_part(next, here) && (decides(line) || line.code.kind.is_none()))
            .then(|| strength(next.0, next.1).max(strength(here.0 - next.0, here.1 - next.1)))
    };
    let mut ways: Vec<Option<f64>> = lines.iter().map(to_next).collect();
    for (at, line) in lines.iter().enumerate().filter(|(_, line)| line.code.kind.is_some()) {
        let own = of(line.id);
        let before = (at.saturating_sub(REACH)..at).rev().filter(|&it| lines[it].function == line.function);
        let mut unlike = before.take_while(|&it| of(lines[it].id) != own);
        if let Some(guard) = unlike.find(|&it| decides(&lines[it]) && is_part(own, of(lines[it].id))) {
            ways[guard] = Some(ways[guard].unwrap_or(0.0).max(strength(own.0, own.1)));
        }
    }
    ways
}

/// For each line, the strength of its best way out among those that the coverage tool recorded.
pub(super) fn recorded(Evidence { spectrum, trials, .. }: Evidence, lines: &[Line]) -> Vec<f64> {
    let mut best = vec![0.0; lines.len()];
    for name in column::BRANCHES.into_iter().filter(|_| trials.oracle == Oracle::Tests) {
        let rows = |outcome| {
            let columns = trials.with_outcome(outcome).map(|it| &spectrum.tests[it.id as usize].columns);
            Vec::from_iter(columns.map(|columns| columns.set(name)).filter(|row| !row.is_empty()))
        };
        let failing = rows(Outcome::Failed);
        if failing.is_empty() {
            continue;
        }
        let [ef, ep] =
            [failing, rows(Outcome::Passed)].map(|it| count_members(&it, spectrum.program.elements.len()));
        for (best, line) in best.iter_mut().zip(lines) {
            *best = strength(ef[line.id as usize], ep[line.id as usize]).max(*best);
        }
    }
    best
}
