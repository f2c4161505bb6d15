//! The case that the violations have several causes.
//!
//! With two faults, the only lines that every violated group runs are the common ones. So take the
//! line that best fits the violations, set aside the groups that it explains, and repeat.

use libm::{lgamma, log, pow};

use super::likelihood::STRAY_VIOLATION;
use crate::rank::Evidence;
use crate::spectrum::{ElementId, Outcome, Trials};

const MOST_CAUSES: usize = 4;

/// How sharply a cause's probability gathers on the lines with the best Ochiai score.
const SHARPNESS: f64 = 12.0;

/// Each suspect line's share of the blame, if several causes explain the verdicts better than one.
pub(super) fn blame(evidence: Evidence, lines: &[ElementId]) -> Option<Vec<f64>> {
    let Evidence { spectrum, trials, counts } = evidence;
    let ep = |line: ElementId| counts.ep[line as usize];
    let strays = |violations: u32| f64::from(violations) * log(STRAY_VIOLATION);
    let price_of_a_cause = log(lines.len() as f64);

    let mut left = Trials { list: trials.with_outcome(Outcome::Failed).collect(), ..trials.clone() };
    let mut ef = counts.ef.clone();
    let mut blame = vec![0.0; lines.len()];
    let (mut likelihood, mut causes) = (0.0, 0);
    while causes < MOST_CAUSES && !left.list.is_empty() {
        let fit_so_far = |&line: &ElementId| fit(ef[line as usize], ep(line));
        let best = *lines.iter().max_by(|a, b| fit_so_far(a).total_cmp(&fit_so_far(b)))?;
        let explained = ef[best as usize];
        if explained == 0 {
            break;
        }
        // A first cause that mostly passes is more often a symptom of one fault in common code.
        if causes == 0 && (explained == counts.failed || explained < ep(best)) {
            return None;
        }
        left.list.retain(|trial| !trials.runs(spectrum, trial.id, best));
        let ef_left = left.counts(spectrum).ef;
        let fit_to_cause = |line: ElementId| fit(ef[line as usize] - ef_left[line as usize], ep(line));
        let weights: Vec<f64> =
            lines.iter().map(|&line| pow(fit_to_cause(line) / fit_to_cause(best), SHARPNESS / 2.0)).collect();
        let scale = f64::from(explained) / weights.iter().sum::<f64>();
        blame.iter_mut().zip(weights).for_each(|(blame, weight)| *blame += weight * scale);
        likelihood += any_rate(explained, ep(best)) - price_of_a_cause;
        causes += 1;
        ef = ef_left;
    }

    let alone = |&line: &ElementId| {
        let tally = counts.tally(line);
        any_rate(tally.ef, tally.ep) + strays(tally.nf) - price_of_a_cause
    };
    let one_cause = lines.iter().map(alone).fold(f64::MIN, f64::max);
    let total: f64 = blame.iter().sum();
    (causes > 1 && likelihood + strays(left.list.len() as u32) > one_cause)
        .then(|| blame.iter().map(|blame| blame / total).collect())
}

/// The square of Ochiai's score, but for a factor that all lines share.
fn fit(ef: u32, ep: u32) -> f64 {
    f64::from(ef) * f64::from(ef) / f64::from((ef + ep).max(1))
}

/// The log likelihood of these verdicts when every rate of violation is equally likely.
fn any_rate(violated: u32, satisfied: u32) -> f64 {
    let (violated, satisfied) = (f64::from(violated), f64::from(satisfied));
    lgamma(violated + 1.0) + lgamma(satisfied + 1.0) - lgamma(violated + satisfied + 2.0)
}
