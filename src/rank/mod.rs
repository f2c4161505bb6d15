//! From counts to a ranking.

mod flitsr;
mod formula;
mod marks;
mod ranking;
mod technique;

pub use formula::{FORMULAS, Formula, FormulaError, NamedFormula};
pub(crate) use marks::{check_marks, mark_in_effect};
pub use ranking::{Entry, Ranking};
pub(crate) use technique::Technique;
pub use technique::{REFINEMENTS, Refinement, technique_title};

use crate::Diagnostic;
use crate::choices::Settings;
use crate::model::{Belief, Measurements};
use crate::spectrum::ElementId;
pub use crate::spectrum::{Evidence, Level};

/// The share of the probability that an answer says how many lines hold.
pub(crate) const LIKELY: f64 = 0.8;

/// What `auto` measured, kept so that reasons need no second pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grounds(pub(crate) std::sync::Arc<Measurements>);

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

impl Scores {
    /// Whether a failing trial runs a line, or depends on it unseen.
    pub(crate) fn is_suspect(&self, evidence: Evidence, id: ElementId) -> bool {
        evidence.counts.ef[id as usize] > 0 || self.grounds.0.is_unseen(id)
    }
}

/// Refuses settings that no input could be ranked with.
pub(crate) fn check(settings: &Settings) -> Result<(), Diagnostic> {
    Technique::new(&settings.formula).map(|_| ())
}

/// Scores every line.
pub fn score(evidence: Evidence, settings: &Settings) -> Result<Scores, Diagnostic> {
    Ok(match Technique::new(&settings.formula)? {
        Technique::Auto => {
            let Belief { probabilities, measurements } = Belief::new(evidence, settings.show_hidden);
            Scores {
                values: probabilities,
                are_probabilities: true,
                grounds: Grounds(measurements.into()),
                ..Scores::default()
            }
        }
        Technique::Formula(formula, refinement) => Scores {
            values: formula.values(evidence.counts),
            steps: refinement.map(|refinement| (refinement.steps)(evidence, &formula)).unwrap_or_default(),
            ..Scores::default()
        },
    })
}
