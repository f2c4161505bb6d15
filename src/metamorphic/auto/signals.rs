//! What the groups say about each line, as a few numbers.

use libm::{exp, log, log1p, sqrt};

use super::likelihood::{Exposure, Grid};
use crate::hash::HashMap;
use crate::metamorphic::counting::{Membership, Quorum};
use crate::rank::Evidence;
use crate::spectrum::{Counts, Element, ElementId};

/// A kind of evidence about a line. More of it is more suspicious.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signal {
    /// Few violated groups miss the line.
    Explains,
    /// Among such lines, few members run it.
    Rare,
    /// A fault there makes the verdicts likely.
    Likelihood,
    /// Just below it, members part more often in violated groups than in satisfied ones.
    SplitBelow,
    /// It is, or is close to, a rare line that every violated group runs.
    RareNearby,
    /// Lines just below it never run, as when a condition cannot hold.
    UnrunBelow,
}

impl Signal {
    pub(crate) const ALL: [Self; SIGNALS] =
        [Self::Explains, Self::Rare, Self::Likelihood, Self::SplitBelow, Self::RareNearby, Self::UnrunBelow];
}

pub(crate) const SIGNALS: usize = 6;

/// A number for each signal.
pub(crate) type Values = [f64; SIGNALS];

/// Source lines over which a neighbour's influence falls by a factor of e.
const REACH: f64 = 4.0;
const UNRUN_WINDOW: u32 = 10;

/// The signals of the lines that could hold the fault.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Signals {
    /// The lines that some violated group runs, in order.
    pub lines: Vec<ElementId>,
    pub values: Vec<Values>,
    /// Groups in which every member runs a line.
    pub(super) shared: Counts,
}

impl Signals {
    pub(crate) fn new(evidence: Evidence, show_hidden: bool) -> Self {
        let Evidence { spectrum, trials, counts } = evidence;
        let program = &spectrum.program;
        let membership = Membership::new(spectrum, trials);
        let (shared, runners) = membership.count(Quorum::All);
        let everything = 0..program.elements.len();
        let is_suspect = |&line: &ElementId| {
            counts.ef[line as usize] > 0 && (show_hidden || program.hidden(line).is_none())
        };
        let lines: Vec<ElementId> = (0..everything.end as ElementId).filter(is_suspect).collect();

        let share = |part: u32, whole: u32| f64::from(part) / f64::from(whole.max(1));
        let in_all = |line: usize| counts.ef[line] == counts.failed;
        let members = membership.slices.len() as u32;
        let rarity = |line: usize| if in_all(line) { 1.0 - share(runners[line], members) } else { 0.0 };
        let split = |line: usize| {
            share(counts.ef[line] - shared.ef[line], counts.failed)
                - share(counts.ep[line] - shared.ep[line], counts.passed)
        };
        let elements = &program.elements;
        let split_below = spread(elements, everything.clone().rev(), split);
        let rare_below = spread(elements, everything.clone().rev(), rarity);
        let rare_above = spread(elements, everything, rarity);
        let places = places_by(&lines, |line| (!in_all(line), runners[line]));
        let likelihoods = likelihoods(&lines, counts, &shared);
        let best = likelihoods.iter().copied().fold(f64::MIN, f64::max);

        let values_of = |(index, &line): (usize, &ElementId)| {
            let line = line as usize;
            let below = (line + 1..elements.len()).take(UNRUN_WINDOW as usize);
            let near = |&other: &usize| {
                distance(&elements[line], &elements[other]).is_some_and(|d| d <= UNRUN_WINDOW)
            };
            // The next function's header is no sign of anything: it runs at load time, in no test.
            let is_unrun =
                |&other: &usize| runners[other] == 0 && elements[other].function == elements[line].function;
            let unrun = below.take_while(near).filter(is_unrun).count();
            Signal::ALL.map(|signal| match signal {
                Signal::Explains => -log1p(f64::from(counts.failed - counts.ef[line])),
                Signal::Rare => -log(places[index]),
                // Groups are not independent, so a gap in likelihood is far less sure than it claims.
                Signal::Likelihood => 1.0 / sqrt(1.0 + best - likelihoods[index]),
                // A line that just the violated groups run must not lose to the lines that lead to it.
                Signal::SplitBelow if in_all(line) && counts.ep[line] == 0 => {
                    split_below[line].max(split(line))
                }
                Signal::SplitBelow => split_below[line],
                Signal::RareNearby => rarity(line).max(rare_below[line]).max(rare_above[line] / 2.0),
                Signal::UnrunBelow => log1p(unrun as f64),
            })
        };
        Self { values: lines.iter().enumerate().map(values_of).collect(), lines, shared }
    }
}

/// Source lines between two elements, if they have places in one file.
fn distance(one: &Element, other: &Element) -> Option<u32> {
    (one.file == other.file && one.line > 0 && other.line > 0).then(|| one.line.abs_diff(other.line))
}

/// For each line, the strongest value among those visited before it, faded by distance.
fn spread(
    elements: &[Element],
    order: impl Iterator<Item = usize>,
    value: impl Fn(usize) -> f64,
) -> Vec<f64> {
    let mut reached = vec![0.0; elements.len()];
    let mut previous: Option<usize> = None;
    let one_line = exp(-1.0 / REACH);
    for line in order {
        if let Some(previous) = previous.replace(line)
            && let Some(gap) = distance(&elements[line], &elements[previous])
        {
            let fade = exp(-f64::from(gap.saturating_sub(1)) / REACH);
            reached[line] = fade * value(previous).max(reached[previous] * one_line);
        }
    }
    reached
}

/// Each line's place from 1 when sorted by `key`; tied lines share their mean place.
fn places_by<K: Ord + Copy>(lines: &[ElementId], key: impl Fn(usize) -> K) -> Vec<f64> {
    let mut sorted: Vec<(K, usize)> = lines.iter().map(|&line| key(line as usize)).zip(0..).collect();
    sorted.sort_unstable();
    let (mut places, mut ahead) = (vec![0.0; lines.len()], 0);
    for tie in sorted.chunk_by(|a, b| a.0 == b.0) {
        tie.iter().for_each(|&(_, index)| places[index] = ahead as f64 + (tie.len() + 1) as f64 / 2.0);
        ahead += tie.len();
    }
    places
}

fn likelihoods(lines: &[ElementId], counts: &Counts, shared: &Counts) -> Vec<f64> {
    let grid = Grid::new();
    let mut known = HashMap::default();
    let of_line = |&line: &ElementId| {
        let (any, all) = (counts.tally(line), shared.tally(line));
        let exposure =
            Exposure { some: [any.ef - all.ef, any.ep - all.ep], all: [all.ef, all.ep], unexplained: any.nf };
        *known.entry(exposure).or_insert_with(|| grid.explain(exposure).0)
    };
    lines.iter().map(of_line).collect()
}
