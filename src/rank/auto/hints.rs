//! Evidence that no corpus at hand can weigh, each kind with a stated factor. What is missing changes nothing.

use super::{statement, trace};
use crate::rank::Evidence;
use crate::spectrum::{ElementId, Oracle, Program, Row};

/// An edit often breaks the lines around it, as when a check is removed.
const NEAR_CHANGE: u32 = 3;

/// A number is the share of the failing tests whose traces show the hint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Hint {
    Changed,
    NearChange,
    Thrown(f64),
    InTrace(f64),
    FunctionInTrace(f64),
    Computes,
    Logs,
    Declares,
    DoesNothing,
}

impl Hint {
    /// What the hint multiplies a line's odds by.
    pub fn factor(self) -> f64 {
        let partly = |factor: f64, share: f64| 1.0 + (factor - 1.0) * share;
        match self {
            Self::Changed => 20.0,
            Self::NearChange => 3.0,
            Self::Thrown(share) => partly(5.0, share),
            Self::InTrace(share) => partly(3.0, share),
            Self::FunctionInTrace(share) => partly(2.0, share),
            Self::Computes => 1.5,
            Self::Logs => 0.5,
            Self::Declares => 0.3,
            Self::DoesNothing => 0.05,
        }
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Changed => "It changed recently.",
            Self::NearChange => "It is next to a recent change.",
            Self::Thrown(_) => "A failure's stack trace ends here.",
            Self::InTrace(_) => "It is in a failure's stack trace.",
            Self::FunctionInTrace(_) => "Its function is in a failure's stack trace.",
            Self::Computes => "It tests a condition or computes a value.",
            Self::Logs => "It only writes to a log.",
            Self::Declares => "It only declares or imports something.",
            Self::DoesNothing => "It is only a brace, a keyword or a comment.",
        }
    }
}

/// The hints on lines that a failing trial runs, in the order of the lines.
pub(super) fn find(evidence: Evidence) -> Vec<(ElementId, Hint)> {
    let program = &evidence.spectrum.program;
    let mut hints = changes(program);
    hints.extend(statement::hints(evidence));
    // A member's trace would give away its outcome, which ranking by groups must not see.
    if evidence.trials.oracle == Oracle::Tests {
        hints.extend(trace::hints(evidence));
    }
    hints.retain(|&(id, _)| evidence.counts.ef[id as usize] > 0);
    hints.sort_by_key(|&(id, _)| id);
    hints
}

fn changes(program: &Program) -> Vec<(ElementId, Hint)> {
    let (mut near, mut around) = (Row::new(), super::layout::neighbourhoods(program));
    for id in program.columns.set("changed") {
        let line = program.elements[id as usize].line;
        let is_near = |&other: &u32| program.elements[other as usize].line.abs_diff(line) <= NEAR_CHANGE;
        near.extend(around(id).filter(is_near));
    }
    near.iter()
        .map(|id| {
            (id, if program.columns.set("changed").contains(id) { Hint::Changed } else { Hint::NearChange })
        })
        .collect()
}
