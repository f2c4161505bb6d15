//! How often a fault at one line makes a member wrong, and how often a relation notices.
//!
//! A member that runs the faulty line is wrong with some chance. If only some members run it, a
//! wrong one violates the group. If all do, their errors may agree, so a wrong one violates it only
//! with a second chance. Members' outcomes are summed out, and both chances are integrated out.

use libm::{exp, log};

/// The chance of a violation that the fault has no part in.
pub(super) const STRAY_VIOLATION: f64 = 1e-4;

const GRID_STEPS: u32 = 16;

/// Terms this far below the largest add nothing to a sum of likelihoods.
const NEGLIGIBLE: f64 = -20.0;

/// Violated and satisfied groups, by how many of their members run a line.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Exposure {
    /// Some but not all run it: violated, then satisfied.
    pub some: [u32; 2],
    /// All run it: violated, then satisfied.
    pub all: [u32; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Chances {
    /// That a member that runs the line is wrong.
    pub wrong: f64,
    /// That the relation notices, when all members run the line.
    pub noticed: f64,
}

/// Evenly spaced chances, each with the logarithms of the four outcomes of an [`Exposure`].
pub(super) struct Grid(Vec<(Chances, [f64; 4])>);

impl Grid {
    pub(super) fn new() -> Self {
        let steps = || (0..GRID_STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(GRID_STEPS));
        let points = steps().flat_map(|wrong| steps().map(move |noticed| Chances { wrong, noticed }));
        let with_logs = |chances: Chances| {
            // Larger groups are treated as pairs.
            let shared = chances.noticed * chances.wrong * (2.0 - chances.wrong);
            (chances, [chances.wrong, 1.0 - chances.wrong, shared, 1.0 - shared].map(log))
        };
        Self(points.map(with_logs).collect())
    }

    /// The mean chances that the verdicts imply.
    pub(super) fn explain(&self, exposure: Exposure) -> Chances {
        let [a, b, c, d] =
            [exposure.some[0], exposure.some[1], exposure.all[0], exposure.all[1]].map(f64::from);
        let at = |logs: &[f64; 4]| a * logs[0] + b * logs[1] + c * logs[2] + d * logs[3];
        let peak = self.0.iter().map(|(_, logs)| at(logs)).fold(f64::MIN, f64::max);
        let (mut total, mut sum) = (0.0, Chances::default());
        for (chances, logs) in self.0.iter().filter(|(_, logs)| at(logs) - peak > NEGLIGIBLE) {
            let weight = exp(at(logs) - peak);
            total += weight;
            sum.wrong += weight * chances.wrong;
            sum.noticed += weight * chances.noticed;
        }
        Chances { wrong: sum.wrong / total, noticed: sum.noticed / total }
    }
}
