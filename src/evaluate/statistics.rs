//! Means, and paired comparisons with confidence intervals.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Cell;

const RESAMPLES: usize = 2000;

/// How a measure is averaged over cases.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Average {
    Arithmetic,
    /// For measures above zero that span magnitudes, where one huge case must not decide.
    Geometric,
}

impl Average {
    /// NaN when there are no values.
    pub fn of(self, values: impl IntoIterator<Item = f64>) -> f64 {
        let add = |(sum, count): (f64, f64), value| (sum + self.to_scale(value), count + 1.0);
        let (sum, count) = values.into_iter().fold((0.0, 0.0), add);
        self.back(sum / count)
    }

    fn to_scale(self, value: f64) -> f64 {
        if self == Self::Geometric { libm::log(value) } else { value }
    }

    fn back(self, value: f64) -> f64 {
        if self == Self::Geometric { libm::exp(value) } else { value }
    }
}

/// One technique against a baseline on the same cases. Lower values are better.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Comparison {
    /// The technique's average over the baseline's.
    pub ratio: f64,
    /// The 95% interval of the ratio, by a seeded percentile bootstrap over cases.
    pub interval: (f64, f64),
    pub better: u32,
    pub same: u32,
    pub worse: u32,
}

impl Comparison {
    /// Compares `(technique, baseline)` pairs, of which there must be at least one.
    pub fn new(pairs: &[(f64, f64)], average: Average) -> Self {
        let scaled: Vec<_> = pairs.iter().map(|&(a, b)| (average.to_scale(a), average.to_scale(b))).collect();
        let ratio_of = |sample: &mut dyn Iterator<Item = (f64, f64)>| {
            let (a, b) = sample.fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
            let count = pairs.len() as f64;
            if a == b { 1.0 } else { average.back(a / count) / average.back(b / count) }
        };
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut draw = || scaled[random.random_range(0..pairs.len() as u32) as usize];
        let mut ratios: Vec<f64> =
            (0..RESAMPLES).map(|_| ratio_of(&mut (0..pairs.len()).map(|_| draw()))).collect();
        ratios.sort_by(f64::total_cmp);
        let tail = RESAMPLES / 40;
        let count = |is: fn(f64, f64) -> bool| pairs.iter().filter(|p| is(p.0, p.1)).count() as u32;
        Self {
            ratio: ratio_of(&mut scaled.iter().copied()),
            interval: (ratios[tail], ratios[RESAMPLES - 1 - tail]),
            better: count(|a, b| a < b),
            same: count(|a, b| a == b),
            worse: count(|a, b| a > b),
        }
    }

    /// Whether the cases show a difference. A handful never do, whatever the bootstrap says.
    pub(crate) fn is_clear(&self) -> bool {
        self.better + self.worse >= 6 && (self.interval.1 < 1.0 || self.interval.0 > 1.0)
    }

    /// Whether the cases rule out a difference of more than half, either way.
    pub(crate) fn is_level(&self) -> bool {
        self.interval.0 > 1.0 / 1.5 && self.interval.1 < 1.5
    }

    /// The titles of [`cells`](Self::cells).
    pub const COLUMNS: [&str; 6] = ["Ratio", "95% from", "95% to", "Better", "Same", "Worse"];

    pub fn cells(&self) -> Vec<Cell> {
        let ratios = [self.ratio, self.interval.0, self.interval.1].map(|ratio| Cell::number(ratio, 2));
        let counts = [self.better, self.same, self.worse].map(|count| Cell::count(count as usize));
        ratios.into_iter().chain(counts).collect()
    }
}
