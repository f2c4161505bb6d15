//! Which row and column of the matrix each line and trial is drawn in.

use std::hash::Hash;
use std::num::Wrapping;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{LineOrder, MatrixOptions, TestOrder};
use crate::hash::HashMap;
use crate::rank::Evidence;
use crate::spectrum::{Trial, runs};
use crate::views::Views;
use crate::views::suite::by_outcome;

/// Sums of random keys, equal for identical rows and for identical columns. Comparing 300,000 lines
/// outright would need the whole matrix transposed; two that differ collide once in 2⁶⁴.
pub(in crate::views) struct Fingerprints {
    lines: Vec<u64>,
    trials: Vec<u64>,
}

/// The place just before a line.
struct Edge {
    /// The sum of the keys of all earlier lines.
    keys: Wrapping<u64>,
    /// By how much this line's fingerprint differs from that of the line before.
    step: Wrapping<u64>,
}

impl Fingerprints {
    fn new(Evidence { spectrum, trials, .. }: Evidence) -> Self {
        let mut random = ChaCha8Rng::seed_from_u64(0);
        // Coverage comes in runs of lines, and a run touches only its two ends.
        let mut edges: Vec<Edge> = (0..=spectrum.program.elements.len())
            .map(|_| Edge { keys: Wrapping(random.next_u64()), step: Wrapping(0) })
            .collect();
        let of_trial = |trial: &Trial| {
            let (key, row) = (Wrapping(random.next_u64()), trials.row(spectrum, trial.id));
            let mut sum = Wrapping(0);
            for run in runs(&row) {
                let (start, end) = (run.start as usize, run.end as usize);
                edges[start].step += key;
                edges[end].step -= key;
                sum += edges[end].keys - edges[start].keys;
            }
            sum.0
        };
        let trials = trials.list.iter().map(of_trial).collect();
        let running_sum = |sum: &mut Wrapping<u64>, edge: &Edge| {
            *sum += edge.step;
            Some(sum.0)
        };
        Self { lines: edges.iter().scan(Wrapping(0), running_sum).collect(), trials }
    }
}

/// One direction of the matrix.
pub(super) struct Axis {
    /// For each row or column, the first item in it and how many there are.
    pub(super) bands: Vec<(u32, u32)>,
    /// For each item, its row or column.
    pub(super) band_of: Vec<Option<u32>>,
}

impl Axis {
    /// Gives each of `shown` a band, in order. With `likeness`, items that are alike share one.
    fn new<Key: Hash + Eq>(shown: &[u32], all: usize, likeness: Option<impl Fn(u32) -> Key>) -> Self {
        let mut axis = Self { bands: Vec::new(), band_of: vec![None; all] };
        let mut band_by_key = HashMap::default();
        for &item in shown {
            let next = axis.bands.len() as u32;
            let band = likeness.as_ref().map_or(next, |key| *band_by_key.entry(key(item)).or_insert(next));
            if band == next {
                axis.bands.push((item, 0));
            }
            axis.bands[band as usize].1 += 1;
            axis.band_of[item as usize] = Some(band);
        }
        axis
    }

    pub(super) fn items(&self) -> u32 {
        self.bands.iter().map(|(_, folded)| folded).sum()
    }

    pub(super) fn window(&self, first: u32, count: u32) -> &[(u32, u32)] {
        let rest = self.bands.get(first as usize..).unwrap_or_default();
        &rest[..rest.len().min(count as usize)]
    }
}

pub(in crate::views) struct Layout {
    /// Its items are elements.
    pub(super) rows: Axis,
    /// Its items are positions in the list of trials.
    pub(super) columns: Axis,
}

impl Layout {
    pub(super) fn new(views: &Views, options: MatrixOptions) -> Self {
        let evidence @ Evidence { spectrum, trials, .. } = views.evidence();
        let (program, show_hidden) = (&spectrum.program, views.choices().settings.show_hidden);
        let trial = |index: u32| trials.list[index as usize];

        let all_lines = 0..program.elements.len() as u32;
        let mut lines: Vec<u32> =
            all_lines.filter(|&id| show_hidden || program.hidden(id).is_none()).collect();
        if options.lines == LineOrder::Suspicion {
            lines.sort_by_cached_key(views.reading_order());
        }
        let mut columns: Vec<u32> = (0..trials.list.len() as u32).collect();
        match options.tests {
            TestOrder::Outcome => columns.sort_by_key(|&index| by_outcome(trial(index).outcome)),
            TestOrder::Name => columns.sort_by_key(|&index| trials.name(spectrum, trial(index).id)),
            TestOrder::Size => {
                columns.sort_by_cached_key(|&index| trials.row(spectrum, trial(index).id).len())
            }
        }

        let prints =
            options.fold.then(|| views.cache.fingerprints.get_or_init(|| Fingerprints::new(evidence)));
        let like_line = prints.map(|prints| |id: u32| prints.lines[id as usize]);
        let like_trial =
            prints.map(|prints| |index: u32| (prints.trials[index as usize], trial(index).outcome));
        Self {
            rows: Axis::new(&lines, program.elements.len(), like_line),
            columns: Axis::new(&columns, trials.list.len(), like_trial),
        }
    }
}
