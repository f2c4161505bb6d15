//! One run of the loop on one case, and the paper's measures of it.

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::sample::Sample;
use crate::Settings;
use crate::evaluate::Ties;
use crate::feedback::{FeedbackLoop, LoopSettings, Step, Stop, draw};
use crate::spectrum::{Counts, ElementId};

/// One test in this many is in the first sample. The others stand in for the paper's generator.
pub(super) const SAMPLED: usize = 10;

/// Acc, the share of the lines that are read, under each treatment.
#[derive(Clone, Copy)]
pub(super) struct Accuracy {
    pub before: f64,
    pub feedback: f64,
    /// With as many new tests as the loop took, but drawn at random.
    pub random: f64,
    /// The refinements, on the first sample. They have no meaning for `auto` or a refined formula.
    pub tg: f64,
    pub issfl: f64,
}

pub(super) struct Run {
    pub acc: Accuracy,
    /// Whether the fault was first from the start, which the paper calls an impossible version.
    pub was_first: bool,
    pub initial_tests: u32,
    pub new_tests: u32,
    pub stop: Stop,
    /// The mean distance of FP from GFP over the lines that the loop asked for, before and after.
    pub distance: [f64; 2],
    /// Lines of the affected set whose FP is not below the fault's, before and after.
    pub misplaced: [f64; 2],
}

impl Run {
    /// Equation 6, for any Acc after a treatment.
    pub(crate) fn improvement(&self, after: f64) -> f64 {
        (self.acc.before - after) / self.acc.before
    }

    /// Equation 7.
    pub(crate) fn relative_effectiveness(&self) -> f64 {
        let of_new = (self.acc.before - self.acc.feedback) / f64::from(self.new_tests);
        of_new / ((1.0 - self.acc.before) / f64::from(self.initial_tests))
    }
}

/// Equation 4: the share of the tests that run a line that fail. Over the whole pool it stands for GFP.
pub(super) fn failed_probability(counts: &Counts, line: ElementId) -> f64 {
    let tally = counts.tally(line);
    f64::from(tally.ef) / f64::from((tally.ef + tally.ep).max(1))
}

/// A random sample that holds a failing test, and the rest of the pool in random order.
pub(super) fn first_sample<'a>(empty: &Sample<'a>, seed: u64) -> (Sample<'a>, Vec<u32>) {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut sample = empty.clone();
    sample.reveal(empty.failures().choose(&mut random).map_or(&[], std::slice::from_ref));
    let mut pool = sample.unknown();
    pool.shuffle(&mut random);
    let rest = pool.split_off((pool.len() + 1).div_ceil(SAMPLED) - 1);
    sample.reveal(&pool);
    (sample, rest)
}

/// Runs the loop from `first`, drawing on `pool` in order. Also returns the sample that it ends with.
pub(super) fn run_loop<'a>(
    first: &Sample<'a>,
    pool: &[u32],
    settings: &Settings,
    batch: u32,
    ties: Ties,
) -> Result<(Run, Sample<'a>), String> {
    let mut machine = FeedbackLoop::new(LoopSettings { batch, ..LoopSettings::default() })
        .map_err(|refusal| refusal.message)?;
    let (mut sample, mut left, mut asked) = (first.clone(), pool.to_vec(), Vec::new());
    let stop = loop {
        match machine.step(sample.evidence(), &sample.ranking(settings)?) {
            Step::Done { reason, .. } => break reason,
            Step::Wants { lines, count } => {
                let drawn = draw(sample.evidence(), &left, &lines, count);
                left.retain(|id| !drawn.contains(id));
                sample.reveal(&drawn);
                asked.extend(lines.iter().map(|line| line.element));
            }
        }
    };
    asked.sort_unstable();
    asked.dedup();
    let mut control = first.clone();
    control.reveal(&pool[..machine.added() as usize]);

    let judge = |sample: &Sample, settings| sample.ranking(settings).map(|it| sample.measures(&it, ties));
    let refined = |name: &str| {
        let settings = Settings { formula: format!("{name}:{}", settings.formula), ..settings.clone() };
        first.ranking(&settings).map_or(f64::NAN, |ranking| first.measures(&ranking, ties).exam)
    };
    let before = judge(first, settings)?;
    let run = Run {
        acc: Accuracy {
            before: before.exam,
            feedback: judge(&sample, settings)?.exam,
            random: judge(&control, settings)?.exam,
            tg: refined("tg"),
            issfl: refined("issfl"),
        },
        was_first: before.lines_read == 1.0,
        initial_tests: first.evidence().counts.failed + first.evidence().counts.passed,
        new_tests: machine.added(),
        stop,
        distance: [first, &sample].map(|sample| distance(sample, &asked)),
        misplaced: [first, &sample].map(misplaced),
    };
    Ok((run, sample))
}

fn distance(sample: &Sample, lines: &[ElementId]) -> f64 {
    let (known, whole) = (sample.evidence().counts, sample.whole().counts);
    let gaps = lines.iter().map(|&id| (failed_probability(known, id) - failed_probability(whole, id)).abs());
    gaps.sum::<f64>() / lines.len().max(1) as f64
}

/// How many lines break the paper's criterion for a suite: a GFP below the fault's, and an FP that is not.
fn misplaced(sample: &Sample) -> f64 {
    let (known, whole) = (sample.evidence().counts, sample.whole());
    let faulty = whole.spectrum.faults.concat();
    let of_fault = |counts| faulty.iter().map(|&id| failed_probability(counts, id)).fold(0.0, f64::max);
    let (fp, gfp) = (of_fault(known), of_fault(whole.counts));
    let lines = (0..known.ef.len() as u32).filter(|&id| known.ef[id as usize] > 0);
    lines
        .filter(|&id| failed_probability(whole.counts, id) < gfp && failed_probability(known, id) >= fp)
        .count() as f64
}
