//! A person's marks as observations.

use super::weights::normalize;

/// The share of its probability that code keeps when it is marked fine: readers overlook faults.
const OVERLOOKED: f64 = 0.001;
/// The probability that code marked near, and code marked as the fault, holds at least.
const TRUST: [(Verdict, f64); 2] = [(Verdict::Near, 0.8), (Verdict::Fault, 0.99)];

/// What a mark says of a line. Its number is the line's tier, which is 0 for unmarked code.
#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Fine = -1,
    Near = 1,
    Fault = 2,
}

/// Makes probabilities agree with each line's tier. With no tiers, they stay as they are.
pub(crate) fn observe(probabilities: &mut [f64], tiers: &[i8]) {
    if tiers.is_empty() {
        return;
    }
    let fine = probabilities.iter_mut().zip(tiers).filter(|(_, tier)| **tier == Verdict::Fine as i8);
    fine.for_each(|(probability, _)| *probability *= OVERLOOKED);
    normalize(probabilities);
    for (verdict, least) in TRUST {
        let marked = probabilities.iter().zip(tiers).filter(|(_, tier)| **tier == verdict as i8);
        let (size, held) = marked.fold((0.0, 0.0), |(size, held), (it, _)| (size + 1.0, held + it));
        if size == 0.0 || held >= least {
            continue;
        }
        for (probability, &tier) in probabilities.iter_mut().zip(tiers) {
            *probability = match tier == verdict as i8 {
                true if held > 0.0 => least * (*probability / held),
                true => least / size,
                false => *probability * (1.0 - least) / (1.0 - held),
            };
        }
    }
}
