//! The default ranker.

use super::{Evidence, Reason};

pub(super) fn probabilities(evidence: Evidence, _show_hidden: bool) -> Vec<f64> {
    let counts = evidence.counts;
    let strengths = counts.ef.iter().zip(&counts.ep).map(|(&ef, &ep)| super::failures::strength(ef, ep));
    let total: f64 = strengths.clone().sum();
    strengths.map(|strength| strength / total.max(f64::MIN_POSITIVE)).collect()
}

pub(super) fn reasons(_evidence: Evidence, ids: &[u32]) -> Vec<Vec<Reason>> {
    vec![Vec::new(); ids.len()]
}
