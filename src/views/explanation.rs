//! Why a line has its score.

use serde::Serialize;

use super::Views;
use crate::Diagnostic;
use crate::rank::{FORMULAS, Formula, Technique};

/// A line's score, worked out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The technique, such as "Ochiai" or "auto".
    pub title: String,
    /// The formula. There is none under `auto`.
    pub definition: Option<String>,
    /// The formula with the line's counts filled in.
    pub filled: Option<String>,
    /// The line's own score, at any level.
    pub score: f64,
    /// The same, if it is a probability.
    pub probability: Option<f64>,
    /// Under `auto`, the best known formula worked out for comparison, such as "Ochiai: 1 / sqrt(4) = 0.500".
    pub comparison: Option<String>,
    /// What moved the line, strongest first.
    pub reasons: Vec<Reason>,
}

/// One thing that speaks for or against a line holding the fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reason {
    /// A sentence.
    pub text: String,
    /// Whether it makes the line more suspicious.
    pub raises: bool,
}

impl Views<'_> {
    /// Why a line has its score.
    pub fn explain(&self, id: u32) -> Result<Explanation, Diagnostic> {
        let (scores, evidence) = (self.ranking()?.scores(), self.evidence());
        let &score = scores.values.get(id as usize).ok_or_else(|| {
            Diagnostic::error(
                "unknown-element",
                format!("No line has the id {id}."),
                "Use an id from the ranking.",
            )
        })?;
        let technique = Technique::new(&self.choices().settings.formula)?;
        let (formula, reasons) = match &technique {
            Technique::Auto => {
                let reasons = scores.grounds.0.reasons(evidence, id).into_iter();
                (None, reasons.map(|(text, raises)| Reason { text, raises }).collect())
            }
            Technique::Formula(formula, refinement) => {
                let raises = scores.steps.get(id as usize).is_some_and(|&step| step > 0);
                (Some(formula), Vec::from_iter(refinement.map(|it| Reason { text: it.about.into(), raises })))
            }
        };
        let tally = evidence.counts.tally(id);
        let usual = Formula::new(FORMULAS[0].name).ok().filter(|_| formula.is_none());
        Ok(Explanation {
            comparison: usual
                .map(|it| format!("{}: {} = {:.3}", it.title(), it.filled(tally), it.value(tally))),
            title: technique.title(),
            definition: formula.map(|formula| formula.definition().into()),
            filled: formula.map(|formula| formula.filled(tally)),
            score,
            probability: scores.are_probabilities.then_some(score),
            reasons,
        })
    }
}
