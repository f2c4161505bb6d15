//! What is measured of each line that a failing test runs.

use libm::log;

use super::layout;
use super::names::Names;
use crate::parallel;
use crate::rank::Evidence;
use crate::rank::causes::Causes;
use crate::rank::clusters::{by_coverage, with_failures};
use crate::rank::failures::{Failures, strength};
use crate::spectrum::{Counts, ElementId};

/// Causes and patterns are found from this many failures. Counts are always of all.
const SAMPLE: usize = 400;

/// At either [`Causes::separation`] or [`Causes::completeness`], causes are as likely to be apart as not.
const EVEN_SEPARATION: f64 = 2.4;
const EVEN_COMPLETENESS: f64 = 1.5;

/// A few failures say too little about causes. If they run unlike code, this is the chance that they are apart.
const UNLIKE_CODE: f64 = 0.85;
const FEW_FAILURES: usize = 20;

/// A signal of the one-fault model, as a position in a row of [`Suspects::one`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum One {
    Ochiai,
    Missed,
    RunByAll,
    BetterScores,
    BetterThanBranches,
    Alike,
    Stops,
    NextUnreached,
    FilePaths,
    Paragraph,
    Crowding,
    FunctionName,
    OwnerName,
    Constructor,
}

/// What each of [`One`] measures. "log" is the logarithm of a count, plus one where that can be zero.
pub(super) const ONE: [&str; 14] = [
    "log of its Ochiai score over the best",
    "log of the failing tests that miss it",
    "every failing test runs it",
    "log of the distinct scores above its own",
    "log of the lines that outscore it and both its branches",
    "log of the lines with the same coverage",
    "a failing test stops where all passing ones go on",
    "no failing test runs the next line",
    "log of the coverage patterns that failures show in its file",
    "log of the gap before it times its share of passing tests",
    "log of the executable lines nearby",
    "words that its function shares with a failing test",
    "words that its class shares with a failing test's",
    "it is in a constructor",
];

/// The signals of the several-faults model, in the order of a row of [`Suspects::several`].
pub(super) const SEVERAL: [&str; 3] = [
    "log of its best rank for any one cause",
    "log of the suspects nearby",
    "no failing test runs the next line",
];

/// The lines that a failing test runs, with their signals.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Suspects {
    pub lines: Vec<ElementId>,
    pub(super) one: Vec<[f64; ONE.len()]>,
    pub(super) several: Vec<[f64; SEVERAL.len()]>,
    pub(super) failed: u32,
    /// See [`Causes::gain`].
    pub(super) gain: f64,
    /// The chance that the failures come from faults that have little to do with each other.
    pub(super) apart: f64,
    /// If that chance is worth the work, the suspects of each fault's failures alone.
    pub(super) parts: Vec<Suspects>,
}

/// Scores from the highest down, each with the number of lines ahead of it.
struct Standings {
    scores: Vec<f64>,
    /// One longer than `scores`.
    ahead: Vec<u32>,
}

impl Standings {
    fn new(failures: &Failures, scores: &[f64]) -> Self {
        let mut sorted: Vec<_> =
            scores.iter().zip(&failures.patterns).map(|(&score, it)| (score, it.lines)).collect();
        sorted.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let (mut scores, mut ahead) = (Vec::new(), vec![0]);
        for tie in sorted.chunk_by(|a, b| a.0 == b.0) {
            ahead.push(ahead[scores.len()] + tie.iter().map(|it| it.1).sum::<u32>());
            scores.push(tie[0].0);
        }
        Self { scores, ahead }
    }

    fn higher_scores(&self, score: f64) -> usize {
        self.scores.partition_point(|&other| other > score)
    }

    fn lines_ahead(&self, score: f64) -> f64 {
        self.ahead[self.higher_scores(score)].into()
    }

    /// The lines ahead of one of the scores, and half of those that share it.
    fn middle(&self, score: f64) -> f64 {
        let at = self.higher_scores(score);
        f64::from(self.ahead[at] + self.ahead[at + 1]) / 2.0
    }
}

impl Suspects {
    /// Measures either the hidden lines or the others.
    pub fn new(evidence: Evidence, hidden: bool) -> Self {
        let program = &evidence.spectrum.program;
        let failures_of =
            |evidence: Evidence| Failures::new(evidence, SAMPLE, |id| program.hidden(id).is_some() == hidden);
        let failures = failures_of(evidence);
        let causes = Causes::find(&failures, evidence.counts.failed, 0.0);
        let part = |own: &Vec<usize>| {
            let own: Vec<u32> = own.iter().map(|&trial| failures.trials[trial]).collect();
            let (trials, counts) = with_failures(evidence, &own);
            let evidence = Evidence { trials: &trials, counts: &counts, ..evidence };
            let failures = failures_of(evidence);
            Self::measure(evidence, &failures, &Causes::one(&failures))
        };
        let (apart, clusters) = split(&failures, &causes);
        let threads = parallel::threads_for(if clusters.is_empty() { 0 } else { 10 * failures.lines.len() });
        let (whole, parts) = parallel::join(
            threads,
            || Self::measure(evidence, &failures, &causes),
            || parallel::map(threads - 1, &clusters, &part),
        );
        Self { apart, parts, ..whole }
    }

    fn measure(evidence: Evidence, failures: &Failures, causes: &Causes) -> Self {
        let (program, counts) = (&*evidence.spectrum.program, evidence.counts);
        let scores: Vec<f64> = failures.patterns.iter().map(|it| strength(it.ef, it.ep)).collect();
        let standings = Standings::new(failures, &scores);
        let of_pattern = pattern_signals(failures, &scores, &standings, counts.failed);
        let cause_ranks = cause_ranks(failures, causes);
        let file_paths = file_paths(evidence, failures);
        let small_logs: [f64; 64] = std::array::from_fn(|count| log(count as f64));
        let (mut names, mut neighbourhood) = (Names::new(evidence), layout::neighbourhoods(program));

        let signals = |&(id, pattern): &(ElementId, u32)| {
            let mut one = of_pattern[pattern as usize];
            let mut set = |signal: One, value: f64| one[signal as usize] = value;
            let (here, next) = (counts.tally(id), layout::next(program, id).map(|next| counts.tally(next)));
            let unreached = f64::from(next.is_some_and(|next| next.ef == 0));
            set(One::NextUnreached, unreached);
            let stops = next.is_some_and(|next| next.ef < here.ef && next.ep >= here.ep);
            // That the passing tests all go on says little while there are only one or two.
            let trust = if here.ep == 0 { 1.0 } else { f64::from(here.ep) / f64::from(here.ep + 2) };
            set(One::Stops, f64::from(stops) * trust);
            // A next line that fewer tests run is taken for a branch, and the other tests for its other side.
            if let Some(taken) = next.filter(|&next| next.ef <= here.ef && next.ep <= here.ep && next != here)
            {
                let sides =
                    strength(taken.ef, taken.ep).max(strength(here.ef - taken.ef, here.ep - taken.ep));
                let best = sides.max(scores[pattern as usize]);
                set(One::BetterThanBranches, log(1.0 + standings.lines_ahead(best)));
            }
            // Layout says most where coverage says least: on lines that mostly passing tests run.
            let doubt = f64::from(here.ep + 1) / f64::from(here.ef + here.ep + 5);
            set(One::Paragraph, small_logs[layout::gap_before(program, id).clamp(1, 4) as usize] * doubt);
            let around = neighbourhood(id);
            set(One::Crowding, small_logs[around.len()]);
            set(One::FilePaths, file_paths[program.elements[id as usize].file as usize]);
            let likeness = names.likeness(id);
            set(One::FunctionName, likeness.function);
            set(One::OwnerName, likeness.owner);
            set(One::Constructor, likeness.is_constructor.into());
            (one, [cause_ranks[pattern as usize], small_logs[suspects_in(counts, around)], unreached])
        };
        let (one, several) = failures.lines.iter().map(signals).unzip();
        let lines = failures.lines.iter().map(|&(id, _)| id).collect();
        Self { lines, one, several, failed: counts.failed, gain: causes.gain, apart: 0.0, parts: Vec::new() }
    }
}

/// The chance that the failures come from unrelated faults, and if it is worth the work, their clusters.
fn split(failures: &Failures, causes: &Causes) -> (f64, Vec<Vec<usize>>) {
    let odds =
        libm::pow((causes.separation() / EVEN_SEPARATION).max(causes.completeness / EVEN_COMPLETENESS), 8.0);
    let by_causes = odds / (1.0 + odds);
    if by_causes < UNLIKE_CODE && failures.runs.len() <= FEW_FAILURES {
        let clusters = by_coverage(failures);
        if clusters.len() > 1 {
            return (UNLIKE_CODE, clusters);
        }
    }
    if by_causes > 0.1 { (by_causes, causes.failures.clone()) } else { (0.0, Vec::new()) }
}

fn suspects_in(counts: &Counts, lines: std::ops::Range<ElementId>) -> usize {
    counts.ef[lines.start as usize..lines.end as usize].iter().filter(|&&ef| ef > 0).count()
}

/// The signals that depend on coverage alone, once for each pattern.
fn pattern_signals(
    failures: &Failures,
    scores: &[f64],
    standings: &Standings,
    failed: u32,
) -> Vec<[f64; ONE.len()]> {
    let rows = failures.patterns.iter().zip(scores).map(|(pattern, &score)| {
        let mut row = [0.0; ONE.len()];
        row[One::Ochiai as usize] = log(score / standings.scores[0]) / 2.0;
        row[One::Missed as usize] = log((1 + failed - pattern.ef).into());
        row[One::RunByAll as usize] = (pattern.ef == failed).into();
        row[One::BetterScores as usize] = log(1.0 + standings.higher_scores(score) as f64);
        row[One::BetterThanBranches as usize] = log(1.0 + standings.lines_ahead(score));
        row[One::Alike as usize] = log(pattern.lines.into());
        row
    });
    rows.collect()
}

/// For each pattern, the log of its best rank by Ochiai when each cause's failures are taken alone.
fn cause_ranks(failures: &Failures, causes: &Causes) -> Vec<f64> {
    let mut best = vec![f64::MAX; failures.patterns.len()];
    for own in &causes.failures {
        let counts = failures.count(own.iter().copied());
        let scores: Vec<f64> =
            counts.iter().zip(&failures.patterns).map(|(&ef, it)| strength(ef, it.ep)).collect();
        let standings = Standings::new(failures, &scores);
        best.iter_mut().zip(scores).for_each(|(best, score)| *best = best.min(standings.middle(score)));
    }
    best.into_iter().map(|rank| log(1.0 + rank)).collect()
}

/// For each file, the log of how many patterns its suspects have: how intricate the failures' work there is.
fn file_paths(evidence: Evidence, failures: &Failures) -> Vec<f64> {
    let program = &evidence.spectrum.program;
    let mut patterns = vec![0u32; program.files.len()];
    let mut last_file = vec![None; failures.patterns.len()];
    for &(id, pattern) in &failures.lines {
        let file = program.elements[id as usize].file;
        patterns[file as usize] += u32::from(last_file[pattern as usize].replace(file) != Some(file));
    }
    patterns.into_iter().map(|count| log(count.max(1).into())).collect()
}
