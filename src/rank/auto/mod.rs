//! The default ranker: a probability for each line, and the reasons for it.
//!
//! [`Suspects`] measures a few signals of each line that a failing test runs, and the fitted [`Model`] turns
//! them into probabilities. Each [`Hint`](hints::Hint) that the input offers then multiplies those by a
//! stated factor. `docs/ranking.md` lists the signals and the factors.

mod hints;
mod layout;
mod model;
mod names;
mod reasons;
mod signals;
mod statement;
mod trace;

use std::sync::Arc;

use hints::Hint;
pub(crate) use model::{Judged, Model};
pub(super) use reasons::{reasons, who_runs};
pub(crate) use signals::Suspects;
pub(crate) use statement::statements;

use super::{Evidence, Scores};
use crate::metamorphic::{self, Inference};
use crate::spectrum::{ElementId, Oracle};

/// The probability that test code and third-party code share when they are shown. They are scored apart,
/// so that showing them does not reorder the rest.
const HIDDEN_SHARE: f64 = 0.05;

/// What `auto` found on its way, kept so that reasons need no second pass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grounds(Arc<Found>);

#[derive(Debug, Default, PartialEq)]
struct Found {
    judged: Vec<Judged>,
    inference: Option<Inference>,
    /// In order of their lines.
    hints: Vec<(ElementId, Hint)>,
}

pub(super) fn score(evidence: Evidence, show_hidden: bool) -> Scores {
    let (mut values, mut found) = match evidence.trials.oracle {
        Oracle::Tests => of_tests(evidence, show_hidden),
        Oracle::Groups => of_groups(evidence, show_hidden),
    };
    found.hints = hints::find(evidence);
    found.hints.iter().for_each(|(id, hint)| values[*id as usize] *= hint.factor());
    let total: f64 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total.max(f64::MIN_POSITIVE));
    Scores { values, are_probabilities: true, grounds: Grounds(Arc::new(found)), ..Scores::default() }
}

fn of_tests(evidence: Evidence, show_hidden: bool) -> (Vec<f64>, Found) {
    let program = &evidence.spectrum.program;
    let has_hidden = !program.test_code.is_empty() || !program.third_party.is_empty();
    let judge = |hidden: bool| Model::fitted().judge(Suspects::new(evidence, hidden));
    let mut judged = vec![judge(false)];
    judged.extend((show_hidden && has_hidden).then(|| judge(true)));
    let mut values = vec![0.0; program.elements.len()];
    for (judged, share) in judged.iter().zip([1.0 - HIDDEN_SHARE, HIDDEN_SHARE]) {
        for (&id, probability) in judged.suspects.lines.iter().zip(&judged.probabilities) {
            values[id as usize] = share * probability;
        }
    }
    (values, Found { judged, ..Found::default() })
}

fn of_groups(evidence: Evidence, show_hidden: bool) -> (Vec<f64>, Found) {
    let inference = metamorphic::infer(evidence, show_hidden);
    (inference.probability.clone(), Found { inference: Some(inference), ..Found::default() })
}
