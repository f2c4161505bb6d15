//! Clusters of failing trials that look like separate problems.
//!
//! Where separate causes explain the outcomes far better than one, each is a problem. Otherwise, as with too
//! few tests to tell, failures are clustered by what they run, after Hybiscus (An and others).

use std::cmp::Reverse;

use super::Evidence;
use super::causes::Causes;
use super::failures::{Failures, strength};
use crate::Settings;
use crate::spectrum::{Counts, Outcome, Spectrum, Trials};

/// This many failures are clustered, and each of the others joins the nearest cluster.
const SAMPLE: usize = 100;
const MOST_CLUSTERS: usize = 12;

/// From this [`Causes::separation`] on, the causes are the problems.
const SEPARATE: f64 = 0.6;

/// With many failures, each way in which one fault shows would otherwise earn a cause of its own.
const PRICE_PER_FAILURE: f64 = 0.2;

/// The clusters, largest first, or none if the failures look like one problem. If the settings name a
/// problem, the failures of the others are taken out of the trials and the counts.
pub(crate) fn split_problems(
    spectrum: &Spectrum,
    trials: &mut Trials,
    counts: &mut Counts,
    settings: &Settings,
) -> Vec<Vec<u32>> {
    let clusters = clusters(Evidence { spectrum, trials, counts });
    let is_named = |&id: &u32| Some(trials.name(spectrum, id)) == settings.problem.as_deref();
    if let Some(chosen) = clusters.iter().find(|cluster| cluster.iter().any(is_named)) {
        (*trials, *counts) = with_failures(Evidence { spectrum, trials, counts }, chosen);
    }
    clusters
}

/// The same passing trials, with these as the only failing ones.
pub(super) fn with_failures(evidence: Evidence, failing: &[u32]) -> (Trials, Counts) {
    let mut trials = evidence.trials.clone();
    trials.list.retain(|trial| trial.outcome != Outcome::Failed);
    let mut counts = Counts { failed: 0, ef: vec![0; evidence.counts.ef.len()], ..evidence.counts.clone() };
    for &id in failing {
        trials.list.push(crate::spectrum::Trial { id, outcome: Outcome::Failed });
        counts.add(&trials.row(evidence.spectrum, id), Outcome::Failed);
    }
    trials.list.sort_by_key(|trial| trial.id);
    (trials, counts)
}

fn clusters(evidence: Evidence) -> Vec<Vec<u32>> {
    if evidence.counts.failed < 2 {
        return Vec::new();
    }
    let program = &evidence.spectrum.program;
    let failures = Failures::new(evidence, SAMPLE, |id| program.hidden(id).is_none());
    let causes = Causes::find(&failures, evidence.counts.failed, PRICE_PER_FAILURE);
    let clusters = if causes.separation() >= SEPARATE { causes.failures } else { by_coverage(&failures) };
    if clusters.len() < 2 {
        return Vec::new();
    }
    let mut clusters = assign_all(evidence, &failures, &clusters);
    let first_name =
        |cluster: &[u32]| cluster.iter().map(|&id| evidence.trials.name(evidence.spectrum, id)).min();
    clusters.sort_by_cached_key(|cluster| (Reverse(cluster.len()), first_name(cluster)));
    clusters
}

/// The sampled failures, by position, in clusters that run unlike code.
pub(super) fn by_coverage(failures: &Failures) -> Vec<Vec<usize>> {
    let with_lines = (0..failures.runs.len()).filter(|&trial| !failures.runs[trial].is_empty());
    merge_same_suspect(failures, cut(distances(failures), with_lines.map(|trial| vec![trial]).collect()))
}

/// Two failures are close when they share lines that few other trials run.
fn distances(failures: &Failures) -> Vec<Vec<f64>> {
    let mut weights = vec![0.0; failures.patterns.len()];
    let mut links: Vec<Vec<f64>> = Vec::new();
    for (trial, run) in failures.runs.iter().enumerate() {
        weights.fill(0.0);
        for &index in run {
            let pattern = &failures.patterns[index as usize];
            weights[index as usize] = f64::from(pattern.lines) / f64::from(pattern.ef + pattern.ep);
        }
        let link = |other: &Vec<u32>| other.iter().map(|&pattern| weights[pattern as usize]).sum();
        links.push(failures.runs[..=trial].iter().map(link).collect());
    }
    let distance = |a: usize, b: usize| {
        let link = links[a.max(b)][a.min(b)];
        1.0 - (link / links[a][a] + link / links[b][b]) / 2.0
    };
    (0..links.len()).map(|a| (0..links.len()).map(|b| distance(a, b)).collect()).collect()
}

/// Merges by average linkage, and returns the clusters as they stood before the largest jump.
fn cut(mut distance: Vec<Vec<f64>>, mut clusters: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let (mut best, mut largest_jump, mut previous) = (Vec::new(), -1.0, 0.0);
    loop {
        // A cluster's distances are kept under its first member.
        let pairs = (0..clusters.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let nearest = pairs
            .map(|(a, b)| (distance[clusters[a][0]][clusters[b][0]], a, b))
            .min_by(|x, y| x.0.total_cmp(&y.0));
        let height = nearest.map_or(1.0, |nearest| nearest.0);
        if clusters.len() <= MOST_CLUSTERS && height - previous >= largest_jump {
            (best, largest_jump) = (clusters.clone(), height - previous);
        }
        previous = height;
        let Some((_, a, b)) = nearest else { return best };
        let absorbed = clusters.remove(b);
        let (kept, share) =
            (clusters[a][0], absorbed.len() as f64 / (absorbed.len() + clusters[a].len()) as f64);
        for other in clusters.iter().map(|cluster| cluster[0]) {
            let mean = (1.0 - share) * distance[kept][other] + share * distance[absorbed[0]][other];
            (distance[kept][other], distance[other][kept]) = (mean, mean);
        }
        clusters[a].extend(absorbed);
    }
}

/// Tests can take unlike paths to one fault. Two clusters are one problem if a single line is nearly as
/// suspicious for both together as their own best lines are for each.
fn merge_same_suspect(failures: &Failures, mut clusters: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    const NEARLY: f64 = 0.75;
    let mut counts: Vec<Vec<u32>> = clusters.iter().map(|it| failures.count(it.iter().copied())).collect();
    let best = |ef: &mut dyn Iterator<Item = u32>| {
        ef.zip(&failures.patterns).map(|(ef, pattern)| strength(ef, pattern.ep)).fold(0.0, f64::max)
    };
    for b in (1..clusters.len()).rev() {
        let own = |cluster: usize| best(&mut counts[cluster].iter().copied());
        let shared = |a: usize| {
            let both = counts[a].iter().zip(&counts[b]);
            best(&mut both.map(|(&x, &y)| if x.min(y) > 0 { x + y } else { 0 }))
        };
        if let Some(a) = (0..b).find(|&a| shared(a) >= NEARLY * (own(a) + own(b))) {
            let (absorbed, absorbed_counts) = (clusters.remove(b), counts.remove(b));
            clusters[a].extend(absorbed);
            counts[a].iter_mut().zip(absorbed_counts).for_each(|(count, more)| *count += more);
        }
    }
    clusters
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
