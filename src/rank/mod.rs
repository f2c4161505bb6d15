//! From counts to a ranking.

mod answer;
pub(crate) mod auto;
mod causes;
mod clusters;
mod explanation;
mod failures;
pub(crate) mod fit;
mod flitsr;
mod formula;
mod level;
mod problems;
mod ranking;
mod technique;

pub use answer::Answer;
pub(crate) use answer::LIKELY;
pub use auto::Grounds;
pub(crate) use clusters::split_problems;
pub use explanation::{Explanation, Reason};
pub use formula::{FORMULAS, Formula, FormulaError, NamedFormula};
pub use level::Level;
pub use problems::Problem;
pub use ranking::{Entry, Ranking};
use technique::Technique;
pub use technique::{REFINEMENTS, Refinement, technique_title};

use crate::spectrum::{Counts, Spectrum, Trials};
use crate::{Diagnostic, Settings};

/// All that a ranker may use. It never reads [`Spectrum::faults`], nor outcomes but those of the trials.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    /// The program and the coverage.
    pub spectrum: &'a Spectrum,
    /// The tests or groups that count.
    pub trials: &'a Trials,
    /// Their counts.
    pub counts: &'a Counts,
}

/// How suspicious each line is. Lines sort by tier, then step, then value; [`Ranking`] does that.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    /// A score for each element; higher is read first.
    pub values: Vec<f64>,
    /// Where a person's marks put each element. Empty if there are none.
    pub tiers: Vec<i8>,
    /// Where a [`Refinement`] puts each element. Empty if there is none.
    pub steps: Vec<u32>,
    /// Whether the values are probabilities, which add up to 1.
    pub are_probabilities: bool,
    /// What the reasons under `auto` are drawn from.
    pub grounds: Grounds,
}

/// Refuses settings that no input could be ranked with.
pub(crate) fn check(settings: &Settings) -> Result<(), Diagnostic> {
    Technique::new(&settings.formula).map(|_| ())
}

/// Scores every line.
pub fn score(evidence: Evidence, settings: &Settings) -> Result<Scores, Diagnostic> {
    Ok(match Technique::new(&settings.formula)? {
        Technique::Auto => auto::score(evidence, settings.show_hidden),
        Technique::Formula(formula, refinement) => Scores {
            values: formula.values(evidence.counts),
            steps: refinement.map(|refinement| (refinement.steps)(evidence, &formula)).unwrap_or_default(),
            ..Scores::default()
        },
    })
}
