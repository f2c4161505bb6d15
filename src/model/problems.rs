//! The failures, sorted into separate problems.

use std::cmp::Reverse;

use super::Weights;
use super::causes::{self, Causes};
use crate::spectrum::{Evidence, Failures, Outcome};

/// The causes are shown as problems from this chance of several faults on.
const LIKELY: f64 = 0.5;

/// The failing trials of each problem, largest first, or none if the failures look like one problem.
pub(crate) fn problems(evidence: Evidence) -> Vec<Vec<u32>> {
    if evidence.counts.failed < 2 {
        return Vec::new();
    }
    let failures = causes::failures(evidence);
    of_causes(evidence, &failures, &Causes::find(&failures, evidence))
}

pub(super) fn of_causes(evidence: Evidence, failures: &Failures, causes: &Causes) -> Vec<Vec<u32>> {
    if causes.failures.is_empty() || Weights::fitted().chance_of_several(&causes.signs) < LIKELY {
        return Vec::new();
    }
    let mut problems = assign_all(evidence, failures, &causes.failures);
    let first_name =
        |problem: &[u32]| problem.iter().map(|&id| evidence.trials.name(evidence.spectrum, id)).min();
    problems.sort_by_cached_key(|problem| (Reverse(problem.len()), first_name(problem)));
    problems
}

/// Every failing trial that runs any line, by id, in the cluster that one of its lines is most typical of.
fn assign_all(evidence: Evidence, failures: &Failures, clusters: &[Vec<usize>]) -> Vec<Vec<u32>> {
    let mut assigned: Vec<Vec<u32>> =
        clusters.iter().map(|it| it.iter().map(|&trial| failures.trials[trial]).collect()).collect();
    let sampled = failures.trials.len() as f64 / f64::from(evidence.counts.failed);
    let mut pull = vec![Vec::new(); failures.patterns.len()];
    for (nth, cluster) in clusters.iter().enumerate() {
        let counts = failures.count(cluster.iter().copied());
        for ((pull, pattern), count) in pull.iter_mut().zip(&failures.patterns).zip(counts) {
            let (members, all) = (f64::from(count), sampled * f64::from(pattern.ef + pattern.ep));
            pull.extend(
                (count > 0).then(|| (nth, members / cluster.len() as f64 * members / all.max(members))),
            );
        }
    }
    let mut pattern_of = vec![None; evidence.counts.ef.len()];
    failures.lines.iter().for_each(|&(id, pattern)| pattern_of[id as usize] = Some(pattern));
    for trial in evidence.trials.with_outcome(Outcome::Failed).filter(|it| !failures.trials.contains(&it.id))
    {
        let mut links = vec![0.0f64; clusters.len()];
        let row = evidence.trials.row(evidence.spectrum, trial.id);
        for pattern in row.iter().filter_map(|id| pattern_of[id as usize]) {
            pull[pattern as usize]
                .iter()
                .for_each(|&(cluster, weight)| links[cluster] = weight.max(links[cluster]));
        }
        let nearest = links.iter().zip(&mut assigned).max_by(|a, b| a.0.total_cmp(b.0));
        if let Some((_, cluster)) = nearest.filter(|nearest| *nearest.0 > 0.0) {
            cluster.push(trial.id);
        }
    }
    assigned.iter_mut().for_each(|cluster| cluster.sort_unstable());
    assigned
}
