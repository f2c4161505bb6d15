//! Separate problems as a view: each cluster of failures with the top of its own ranking.

use serde::Serialize;

use super::Views;
use crate::rank::{Entry, Evidence, Ranking, score};
use crate::{Diagnostic, parallel};

/// Failing tests, or violated groups, that seem to share a fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Problem {
    /// Their names. Any of them selects the problem in [`Settings::problem`](crate::Settings::problem).
    pub failures: Vec<String>,
    /// Whether the settings select it.
    pub selected: bool,
    /// The top of the ranking from these failures and all that passed.
    pub ranking: Vec<Entry>,
}

impl Views<'_> {
    /// The separate problems, largest first, each with `top` entries. None if there seems to be one.
    pub fn problems(&self, top: usize) -> Result<Vec<Problem>, Diagnostic> {
        let (spectrum, choices) = (self.spectrum(), self.choices());
        let problem = |&(nth, cluster): &(usize, &Vec<u32>)| {
            let (trials, counts) = self.evidence().with_failures(cluster);
            let evidence = Evidence { spectrum, trials: &trials, counts: &counts };
            let ranking = Ranking::marked(evidence, score(evidence, &choices.settings)?, choices);
            Ok(Problem {
                failures: cluster.iter().map(|&id| trials.name(spectrum, id).into()).collect(),
                selected: self.selected_problem() == Some(nth),
                ranking: ranking
                    .order()
                    .iter()
                    .filter(|&&id| ranking.scores().is_suspect(evidence, id))
                    .take(top)
                    .map(|&id| ranking.entry(evidence, id))
                    .collect(),
            })
        };
        let clusters = Vec::from_iter(self.clusters().iter().enumerate());
        let threads = parallel::threads_for(spectrum.program.elements.len());
        parallel::map(threads, &clusters, &problem).into_iter().collect()
    }

    /// A warning if the settings name a problem that is not there, so that all failures count.
    #[cfg(feature = "cli")]
    pub(crate) fn unknown_problem(&self) -> Option<Diagnostic> {
        let name =
            self.choices().settings.problem.as_deref().filter(|_| self.selected_problem().is_none())?;
        let message = format!(
            "No separate problem has the failure {}, so all failures count.",
            crate::words::quote(name)
        );
        Some(Diagnostic::warning("unknown-problem", message, "Rank without --problem to see the problems."))
    }
}
