//! From counts to a ranking.

mod answer;
mod formula;
mod ranking;

use serde::{Deserialize, Serialize};

pub use answer::Answer;
pub use ranking::{Entry, Ranking};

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

/// What is ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Lines
    #[default]
    Line,
}

/// How suspicious each line is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scores {
    /// A score for each element; higher is read first.
    pub values: Vec<f64>,
}

/// Refuses settings that no input could be ranked with.
pub(crate) fn check(settings: &Settings) -> Result<(), Diagnostic> {
    formula::named(&settings.formula).map(|_| ())
}

/// Scores every line.
pub fn score(evidence: Evidence, settings: &Settings) -> Result<Scores, Diagnostic> {
    let formula = formula::named(&settings.formula)?;
    let elements = 0..evidence.counts.ef.len() as u32;
    Ok(Scores { values: elements.map(|element| formula(evidence.counts.tally(element))).collect() })
}
