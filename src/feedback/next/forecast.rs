//! The default strategy: forecast the ranking after each candidate, and take the one with the least to read.
//!
//! Information gain values any news about the fault. A reader gains only from news that moves the fault up,
//! so this minimises the expected logarithm of the lines read, over the fault's place and both outcomes.

use std::cmp::Ordering;

use super::{Situation, best};
use crate::hash::IndexMap;
use crate::model::Outlook;
use crate::spectrum::{Counts, ElementId, Row, for_each_line};

/// Only this many classes, the likeliest, are followed through a forecast. The others stand still.
const FOLLOWED: usize = 32;
/// In place of a class: a line that only adds to the likeness, and a line that no failure runs.
const UNFOLLOWED: u8 = FOLLOWED as u8;
const INNOCENT: u8 = u8::MAX;

/// A test that has less chance than this of running the fault comes after all that have more.
const WORTH_RUNNING: f64 = 0.01;
/// More than the logarithm of any number of lines.
const LAST: f64 = 100.0;

/// The first few suggestions are chosen as a set, from this many of the best candidates.
const AS_A_SET: usize = 10;
const SHORTLIST: usize = 200;

pub(super) fn choose(situation: &Situation, candidates: &[u32], count: usize) -> Vec<u32> {
    if situation.suspects.is_empty() {
        return Vec::new();
    }
    let best_of = |candidates: &[u32], count: usize, outlook: &Outlook| {
        let forecast = Forecast::new(situation, outlook);
        best(candidates, count, |trial| forecast.worth(&situation.row(trial)))
    };
    let mut outlook = situation.outlook();
    let mut chosen = best_of(candidates, count.max(SHORTLIST), &outlook);
    // Each later one is chosen as if those before it had passed, so that they do not all ask one question.
    for next in 1..count.min(AS_A_SET).min(chosen.len()) {
        outlook.suppose_pass(&situation.row(chosen[next - 1]));
        let shortlist = &chosen[next..chosen.len().min(SHORTLIST)];
        let winner = best_of(shortlist, 1, &outlook).pop();
        if let Some(offset) = shortlist.iter().position(|&id| Some(id) == winner) {
            chosen[next..=next + offset].rotate_right(1);
        }
    }
    chosen.truncate(count);
    chosen
}

/// Suspects with the same counts and mark, which tie in a ranking by Ochiai.
struct Class {
    tier: i8,
    ef: u32,
    ep: u32,
    members: Vec<ElementId>,
    /// The probability that the fault is one of them.
    probability: f64,
}

/// The likeliest first.
fn classes(situation: &Situation, Outlook { probabilities, counts }: &Outlook) -> Vec<Class> {
    let mut alike: IndexMap<(i8, u32, u32), Vec<ElementId>> = IndexMap::default();
    for &id in &situation.suspects {
        alike
            .entry((situation.tier(id), counts.ef[id as usize], counts.ep[id as usize]))
            .or_default()
            .push(id);
    }
    let class = |((tier, ef, ep), members): ((i8, u32, u32), Vec<ElementId>)| {
        let probability = members.iter().map(|&id| probabilities[id as usize]).sum();
        Class { tier, ef, ep, members, probability }
    };
    let mut classes: Vec<Class> = alike.into_iter().map(class).collect();
    classes.sort_by(|a, b| b.probability.total_cmp(&a.probability));
    classes
}

/// The part of a class that a candidate runs, or the part that it does not, in the ranking after one outcome.
struct Part {
    class: usize,
    is_run: bool,
    /// Lines of unfollowed classes that stand ahead of it.
    others_ahead: u32,
}

/// What a candidate runs of one class.
#[derive(Clone, Copy, Default)]
struct Share {
    lines: u32,
    probability: f64,
}

struct Forecast<'a> {
    counts: &'a Counts,
    classes: Vec<Class>,
    /// By element: its class, and its probability of being the fault.
    class_of: Vec<u8>,
    probabilities: &'a [f64],
    /// The ties of the ranking, from the top, if a candidate passes and if it fails. They are the same for
    /// all candidates, which differ only in how many lines each part has.
    ties: [Vec<Vec<Part>>; 2],
    /// How many lines a failing trial runs, on average.
    failing_size: f64,
    /// The logarithm of each position, in halves.
    logarithms: Vec<f64>,
}

impl<'a> Forecast<'a> {
    fn new(situation: &Situation, outlook: &'a Outlook) -> Self {
        let (Outlook { probabilities, counts }, mut classes) = (outlook, classes(situation, outlook));
        let others = classes.split_off(classes.len().min(FOLLOWED));
        let mut class_of =
            Vec::from_iter(counts.ef.iter().map(|&ef| if ef > 0 { UNFOLLOWED } else { INNOCENT }));
        for (index, class) in (0..).zip(&classes) {
            class.members.iter().for_each(|&id| class_of[id as usize] = index);
        }
        let halves = 0..=2 * situation.suspects.len() + 1;
        Self {
            counts,
            ties: [false, true].map(|fails| ties_after(&classes, &others, fails)),
            classes,
            class_of,
            probabilities,
            failing_size: counts.ef.iter().map(|&ef| f64::from(ef)).sum::<f64>() / f64::from(counts.failed),
            logarithms: halves.map(|half| libm::log(half.max(2) as f64 / 2.0)).collect(),
        }
    }

    /// Minus the expected logarithm of the lines read once this trial's outcome is known.
    fn worth(&self, row: &Row) -> Option<f64> {
        let (shares, likeness) = self.shares(row);
        let shares = &shares[..self.classes.len()];
        if shares.iter().all(|share| share.lines == 0) {
            return None;
        }
        let boost = Outlook::boost(likeness);
        let mut expected = 0.0;
        for (fails, ties) in [false, true].into_iter().zip(&self.ties) {
            let mut ahead = 0;
            for tie in ties {
                // The tie's size, and the chance of both this outcome and a fault in the tie.
                let (mut lines, mut chance) = (0, 0.0);
                for part in tie {
                    let (class, share) = (&self.classes[part.class], shares[part.class]);
                    if part.is_run {
                        let odds = boost * Outlook::odds_of_failing(class.ef, class.ep);
                        lines += share.lines;
                        chance += share.probability * if fails { odds } else { 1.0 } / (1.0 + odds);
                    } else {
                        lines += class.members.len() as u32 - share.lines;
                        chance += if fails { 0.0 } else { class.probability - share.probability };
                    }
                }
                expected +=
                    chance * self.logarithms[(2 * (ahead + tie[0].others_ahead) + lines + 1) as usize];
                ahead += lines;
            }
        }
        let reach: f64 = shares.iter().map(|share| share.probability).sum();
        let runs_all =
            shares.iter().zip(&self.classes).all(|(run, all)| run.lines as usize == all.members.len());
        Some(-expected - if reach < WORTH_RUNNING || runs_all { LAST } else { 0.0 })
    }

    /// What a row runs of each class, and its Jaccard likeness to the average failing trial.
    fn shares(&self, row: &Row) -> ([Share; FOLLOWED + 1], f64) {
        let mut shares = [Share::default(); FOLLOWED + 1];
        let mut shared = 0u64;
        let (class_of, probabilities, ef) = (&*self.class_of, self.probabilities, &*self.counts.ef);
        for_each_line(row, |id| {
            if let Some(share) = shares.get_mut(usize::from(class_of[id])) {
                share.lines += 1;
                share.probability += probabilities[id];
                shared += u64::from(ef[id]);
            }
        });
        let shared = shared as f64 / f64::from(self.counts.failed);
        (shares, shared / (row.len() as f64 + self.failing_size - shared))
    }
}

fn ties_after(followed: &[Class], others: &[Class], fails: bool) -> Vec<Vec<Part>> {
    // This orders as Ochiai does, and equal scores come out exactly equal.
    let standing = |class: &Class, is_run: bool| {
        let ef = f64::from(class.ef + u32::from(is_run && fails));
        (class.tier, ef * ef / f64::from(class.ef + class.ep + u32::from(is_run)))
    };
    let mut parts: Vec<_> = (0..followed.len()).flat_map(|class| [(class, true), (class, false)]).collect();
    let of_part = |&(class, is_run): &(usize, bool)| standing(&followed[class], is_run);
    parts.sort_by(|a, b| of_part(b).partial_cmp(&of_part(a)).unwrap_or(Ordering::Equal));
    let tie = |tied: &[(usize, bool)]| {
        let ahead = others.iter().filter(|other| standing(other, false) > of_part(&tied[0]));
        let others_ahead = ahead.map(|other| other.members.len() as u32).sum();
        tied.iter().map(|&(class, is_run)| Part { class, is_run, others_ahead }).collect()
    };
    parts.chunk_by(|a, b| of_part(a) == of_part(b)).map(tie).collect()
}
