//! The least value of a smooth function.

use super::weights::dot;

/// BFGS with a backtracking line search. The objective gives its value and its slope.
pub(super) fn minimize(mut point: Vec<f64>, objective: impl Fn(&[f64]) -> (f64, Vec<f64>)) -> Vec<f64> {
    let axes = 0..point.len();
    let (mut value, mut slope) = objective(&point);
    // The first step is kept short: a long one can land on a plateau of a loss that is not convex.
    let scale = 1.0 / (1.0 + dot(&slope, &slope).sqrt());
    let unit = |i| Vec::from_iter(axes.clone().map(|j| if i == j { scale } else { 0.0 }));
    let mut inverse = Vec::from_iter(axes.clone().map(unit));
    for _ in 0..300 {
        let direction = Vec::from_iter(inverse.iter().map(|row| -dot(row, &slope)));
        let descends = (0..30).find_map(|halvings| {
            let step = Vec::from_iter(direction.iter().map(|&length| libm::ldexp(length, -halvings)));
            let moved = Vec::from_iter(axes.clone().map(|i| point[i] + step[i]));
            let next = objective(&moved);
            (next.0 < value + 1e-4 * dot(&step, &slope)).then_some((step, moved, next))
        });
        let Some((step, moved, next)) = descends else { break };
        let change = Vec::from_iter(axes.clone().map(|i| next.1[i] - slope[i]));
        (point, (value, slope)) = (moved, next);
        if dot(&slope, &slope) < 1e-4 {
            break;
        }
        let curvature = dot(&step, &change);
        if curvature > 0.0 {
            let bent = Vec::from_iter(inverse.iter().map(|row| dot(row, &change)));
            let stretch = 1.0 + dot(&change, &bent) / curvature;
            for (i, j) in axes.clone().flat_map(|i| axes.clone().map(move |j| (i, j))) {
                inverse[i][j] +=
                    (stretch * step[i] * step[j] - bent[i] * step[j] - step[i] * bent[j]) / curvature;
            }
        }
    }
    point
}
