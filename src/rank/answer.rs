//! The top of the ranking in words.

use serde::Serialize;

use crate::spectrum::Oracle;
use crate::words::{agree, count, number};
use crate::{Analysis, Diagnostic};

/// The answer in sentences, to be read in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    /// Such as "3 of 10 tests fail."
    pub situation: String,
    /// The line to start at.
    pub start: u32,
    /// Its name, such as "pricing.py:15".
    pub place: String,
    /// Such as "3 of 3 failing tests run it, and 1 of 7 passing ones."
    pub reason: String,
    /// Further sentences, such as on ties.
    pub remarks: Vec<String>,
}

impl Analysis {
    /// The top of the ranking in words.
    pub fn answer(&self) -> Result<Answer, Diagnostic> {
        let (ranking, evidence) = (self.ranking()?, self.evidence());
        let &start = ranking.order().first().ok_or_else(|| {
            Diagnostic::error("all-hidden", "Every line is hidden.", "Show test and third-party code.")
        })?;
        let (counts, tally) = (evidence.counts, evidence.counts.tally(start));
        let failed = counts.failed as usize;
        let (noun, verb, failing, passing) = match evidence.trials.oracle {
            Oracle::Tests => ("test", agree(failed, "fails", "fail"), "failing", "passing"),
            Oracle::Groups => {
                ("group", agree(failed, "is violated", "are violated"), "violated", "satisfied")
            }
        };
        let others = ranking.tie(start).len() - 1;
        Ok(Answer {
            situation: format!(
                "{} of {} {verb}.",
                number(failed as u64),
                count(failed + counts.passed as usize, noun)
            ),
            start,
            place: evidence.spectrum.program.short_name(start).into_owned(),
            reason: format!(
                "{} of {} {} it, and {} of {}.",
                tally.ef,
                count(failed, &format!("{failing} {noun}")),
                agree(tally.ef as usize, "runs", "run"),
                tally.ep,
                count(counts.passed as usize, &format!("{passing} one")),
            ),
            remarks: Vec::from_iter(
                (others > 0).then(|| format!("It ties with {}.", count(others, "other line"))),
            ),
        })
    }
}
