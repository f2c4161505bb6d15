//! Fits the weights of a linear score to cases with known faults.

/// One case: a row of signals for each line, and each fault as the positions of its rows.
pub(crate) struct Example<const N: usize> {
    pub rows: Vec<[f64; N]>,
    pub faults: Vec<Vec<usize>>,
}

/// What the weights should make small.
#[derive(Clone, Copy)]
pub(crate) enum Loss {
    /// Minus the log of the probability that a softmax gives the faulty lines.
    Likelihood,
    /// The log of the lines read, smoothed. Unlike likelihood, it gives up on hopeless cases.
    FirstFault,
    /// The clean lines ahead of each fault, smoothed and averaged over the faults.
    EveryFault,
}

pub(crate) fn dot<const N: usize>(a: &[f64; N], b: &[f64; N]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The log of the sum of the exponentials.
pub(crate) fn log_sum(scores: impl Iterator<Item = f64> + Clone) -> f64 {
    let top = scores.clone().fold(f64::MIN, f64::max);
    top + libm::log(scores.map(|score| libm::exp(score - top)).sum())
}

/// Turns scores into probabilities that add up to 1.
pub(crate) fn softmax(scores: &[f64]) -> Vec<f64> {
    let total = log_sum(scores.iter().copied());
    scores.iter().map(|score| libm::exp(score - total)).collect()
}

fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}

/// One term of a loss. Given the soft maximum of some faulty lines' scores, it adds its slopes in the lines'
/// own scores, and returns its value and its slope in that maximum.
type Term<'a> = &'a dyn Fn(f64, &mut [f64]) -> (f64, f64);

impl Loss {
    /// The loss of one case, and its slope in each line's score.
    fn of(self, scores: &[f64], faults: &[Vec<usize>]) -> (f64, Vec<f64>) {
        let mut faulty: Vec<usize> = faults.concat();
        faulty.sort_unstable();
        faulty.dedup();
        let clean = || (0..scores.len()).filter(|line| faulty.binary_search(line).is_err());
        let mut slopes = vec![0.0; scores.len()];

        let mut against = |lines: &[usize], sharpness: f64, loss: Term| {
            let total = log_sum(lines.iter().map(|&line| sharpness * scores[line]));
            let (value, slope) = loss(total / sharpness, &mut slopes);
            lines
                .iter()
                .for_each(|&line| slopes[line] += slope * libm::exp(sharpness * scores[line] - total));
            value
        };
        let value = match self {
            Self::Likelihood => against(&faulty, 1.0, &|best, slopes| {
                slopes.copy_from_slice(&softmax(scores));
                (log_sum(scores.iter().copied()) - best, -1.0)
            }),
            Self::FirstFault => against(&faulty, 2.0, &|best, slopes| {
                let mut read = 1.0;
                for line in clean() {
                    let ahead = sigmoid(scores[line] - best);
                    read += ahead;
                    slopes[line] = ahead * (1.0 - ahead);
                }
                slopes.iter_mut().for_each(|slope| *slope /= read);
                (libm::log(read), -slopes.iter().sum::<f64>())
            }),
            Self::EveryFault => {
                let share = 1.0 / faults.len() as f64;
                let wasted = |best: f64, slopes: &mut [f64]| {
                    clean().fold((0.0, 0.0), |(value, slope), line| {
                        let ahead = share * sigmoid(scores[line] - best);
                        slopes[line] += ahead;
                        (value + share * log_sum([0.0, scores[line] - best].into_iter()), slope - ahead)
                    })
                };
                let present = faults.iter().filter(|fault| !fault.is_empty());
                present.map(|fault| against(fault, 2.0, &wasted)).sum()
            }
        };
        (value, slopes)
    }
}

/// The weights with the least total loss. `ridge` pulls them towards zero.
pub(crate) fn fit<const N: usize>(examples: &[&Example<N>], loss: Loss, ridge: f64) -> [f64; N] {
    minimize(|weights| {
        let mut total = ridge * dot(weights, weights) / 2.0;
        let mut gradient = weights.map(|weight| ridge * weight);
        for example in examples.iter().filter(|it| it.faults.iter().any(|fault| !fault.is_empty())) {
            let scores: Vec<f64> = example.rows.iter().map(|row| dot(row, weights)).collect();
            let (value, slopes) = loss.of(&scores, &example.faults);
            total += value;
            for (row, slope) in example.rows.iter().zip(slopes) {
                gradient.iter_mut().zip(row).for_each(|(sum, signal)| *sum += slope * signal);
            }
        }
        (total, gradient)
    })
}

/// BFGS from zero, with a backtracking line search.
fn minimize<const N: usize>(objective: impl Fn(&[f64; N]) -> (f64, [f64; N])) -> [f64; N] {
    use std::array::from_fn;
    let mut point = [0.0; N];
    let (mut value, mut gradient) = objective(&point);
    // The first step is kept short: a long one can land on a plateau of a loss that is not convex.
    let scale = 1.0 / (1.0 + dot(&gradient, &gradient).sqrt());
    let mut inverse: [[f64; N]; N] = from_fn(|i| from_fn(|j| if i == j { scale } else { 0.0 }));
    for _ in 0..200 {
        let direction = inverse.map(|row| -dot(&row, &gradient));
        let descends = (0..30).find_map(|halvings| {
            let step = direction.map(|length| libm::ldexp(length, -halvings));
            let next = objective(&from_fn(|i| point[i] + step[i]));
            (next.0 < value + 1e-4 * dot(&step, &gradient)).then_some((step, next))
        });
        let Some((step, next)) = descends else { break };
        let change: [f64; N] = from_fn(|i| next.1[i] - gradient[i]);
        (point, (value, gradient)) = (from_fn(|i| point[i] + step[i]), next);
        if dot(&gradient, &gradient) < 1e-4 {
            break;
        }
        let curvature = dot(&step, &change);
        if curvature > 0.0 {
            let bent = inverse.map(|row| dot(&row, &change));
            let stretch = 1.0 + dot(&change, &bent) / curvature;
            let update =
                |i: usize, j: usize| stretch * step[i] * step[j] - bent[i] * step[j] - step[i] * bent[j];
            inverse = from_fn(|i| from_fn(|j| inverse[i][j] + update(i, j) / curvature));
        }
    }
    point
}
