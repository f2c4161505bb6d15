//! What a ranker is shown.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Counts, Outcome, Spectrum, Trial, Trials, count_members};

/// All that a ranker may use. It never reads [`Spectrum::faults`], nor outcomes but those of the trials.
#[derive(Clone, Copy)]
pub struct Evidence<'a> {
    /// The program and the coverage.
    pub spectrum: &'a Spectrum,
    /// The tests or groups that count.
    pub trials: &'a Trials,
    /// Their counts.
    pub counts: &'a Counts,
}

impl Evidence<'_> {
    /// Up to `most` trials that ended one way, in an order that does not depend on that of the input.
    pub(crate) fn sample(self, outcome: Outcome, most: usize) -> Vec<u32> {
        let mut ids: Vec<u32> = self.trials.with_outcome(outcome).map(|trial| trial.id).collect();
        ids.sort_unstable_by_key(|&id| (self.trials.name(self.spectrum, id), id));
        if ids.len() > most {
            // Taking every nth name could miss a whole fault, since generated names often come in cycles.
            let mut random = ChaCha8Rng::seed_from_u64(0);
            ids.sort_by_cached_key(|_| random.next_u64());
            ids.truncate(most);
        }
        ids
    }

    /// The same passing trials, with these as the only failing ones.
    pub(crate) fn with_failures(self, failing: &[u32]) -> (Trials, Counts) {
        let mut trials = self.trials.clone();
        trials.list.retain(|trial| trial.outcome != Outcome::Failed);
        trials.list.extend(failing.iter().map(|&id| Trial { id, outcome: Outcome::Failed }));
        trials.list.sort_by_key(|trial| trial.id);
        let rows = Vec::from_iter(failing.iter().map(|&id| self.trials.row(self.spectrum, id)));
        let ef = count_members(&Vec::from_iter(rows.iter().map(|row| &**row)), self.counts.ef.len());
        let Counts { passed, ep, .. } = self.counts;
        (trials, Counts { failed: failing.len() as u32, ef, passed: *passed, ep: ep.clone() })
    }
}
