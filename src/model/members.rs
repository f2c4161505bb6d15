//! Which members probably gave a wrong output.
//!
//! For each likely faulty line, belief propagation spreads the verdicts over the tests that groups
//! share. The results are averaged by the lines' probabilities.

use libm::log;

use super::relations::{Exposure, Grid, STRAY_VIOLATION};
use super::weights::logistic;
use crate::hash::IndexMap;
use crate::spectrum::{ElementId, Evidence, Membership, Tally};

const HYPOTHESES: usize = 8;

/// Lines with less than this share of the likeliest one's probability hardly move the average.
const WORTH_A_PASS: f64 = 0.05;

const MOST_ROUNDS: usize = 6;

/// Messages that move by less than this in a round have settled.
const SETTLED: f64 = 0.02;

/// The chance that a member is wrong though it does not run the line, as another fault would make it.
const WRONG_ELSEWHERE: f64 = 1e-3;

/// The chance that a relation notices a wrong member whose partners did not run the line.
const NOTICED_ALONE: f64 = 0.95;

/// For each test in a group with a verdict, the chance that its output is wrong.
pub(crate) fn wrong_members(evidence: Evidence, probability: &[f64]) -> Vec<Option<f64>> {
    let membership = Membership::new(evidence.spectrum, evidence.trials);
    let hypotheses = likeliest_lines(evidence, probability);
    let total: f64 = hypotheses.iter().map(|(_, weight)| weight).sum();
    let mut wrong = vec![None; evidence.spectrum.tests.len()];
    let grid = Grid::new();
    for (line, weight) in hypotheses {
        for (&test, chance) in membership.tests.iter().zip(given_fault(&membership, line, &grid)) {
            *wrong[test as usize].get_or_insert(0.0) += chance * weight / total;
        }
    }
    wrong
}

/// One line stands for all with the same counts, and carries their probability.
fn likeliest_lines(evidence: Evidence, probability: &[f64]) -> Vec<(ElementId, f64)> {
    let mut alike: IndexMap<Tally, (ElementId, f64)> = IndexMap::default();
    for (line, &chance) in (0..).zip(probability).filter(|&(line, _)| evidence.counts.ef[line as usize] > 0) {
        let (likeliest, total) = alike.entry(evidence.counts.tally(line)).or_insert((line, 0.0));
        *total += chance;
        if chance > probability[*likeliest as usize] {
            *likeliest = line;
        }
    }
    let mut lines: Vec<_> = alike.into_values().collect();
    lines.sort_by(|a, b| b.1.total_cmp(&a.1));
    lines.truncate(HYPOTHESES);
    let likeliest = lines.first().map_or(0.0, |&(_, total)| total);
    lines.retain(|&(_, total)| total >= likeliest * WORTH_A_PASS);
    lines
}

fn given_fault(membership: &Membership, line: ElementId, grid: &Grid) -> Vec<f64> {
    let runs: Vec<bool> = membership.slices.iter().map(|slice| slice.contains(line)).collect();
    let all_run = |members: &[u32]| members.iter().all(|&member| runs[member as usize]);
    let mut exposure = Exposure::default();
    for (violated, members) in membership.groups() {
        if members.iter().any(|&member| runs[member as usize]) {
            let verdicts = if all_run(members) { &mut exposure.all } else { &mut exposure.some };
            verdicts[usize::from(!violated)] += 1;
        }
    }
    let chances = grid.explain(exposure);
    let priors = runs.iter().map(|&runs| if runs { chances.wrong } else { WRONG_ELSEWHERE });

    // Beliefs and messages are log odds of being wrong.
    let mut beliefs: Vec<f64> = priors.map(|prior| log(prior / (1.0 - prior))).collect();
    let mut messages = vec![0.0; membership.groups().map(|(_, members)| members.len()).sum()];
    let mut right = Vec::new();
    for _ in 0..MOST_ROUNDS {
        let mut largest_step: f64 = 0.0;
        let mut unvisited = messages.as_mut_slice();
        for (violated, members) in membership.groups() {
            let sent = unvisited.split_off_mut(..members.len()).unwrap_or_default();
            let noticed = if all_run(members) { chances.noticed } else { NOTICED_ALONE };
            let verdict = |violation: f64| if violated { violation } else { 1.0 - violation };
            right.clear();
            right.extend(members.iter().zip(&*sent).map(|(&m, sent)| logistic(sent - beliefs[m as usize])));
            let all_right: f64 = right.iter().product();
            for ((&member, sent), right) in members.iter().zip(sent).zip(&right) {
                let others_right = all_right / right;
                let if_right =
                    others_right * verdict(STRAY_VIOLATION) + (1.0 - others_right) * verdict(noticed);
                let step = log(verdict(noticed) / if_right) - *sent;
                largest_step = largest_step.max(step.abs());
                *sent += step;
                beliefs[member as usize] += step;
            }
        }
        if largest_step < SETTLED {
            break;
        }
    }
    beliefs.into_iter().map(logistic).collect()
}
