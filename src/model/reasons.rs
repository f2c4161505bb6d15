//! What moved a line's probability, in words.

use super::suspects::Line;
use super::weights::Supposing::{self, OneCause, SeveralCauses};
use super::{Measurements, Weights};
use crate::hash::IndexMap;
use crate::spectrum::{ElementId, Evidence, Oracle, Outcome};
use crate::words::{agree, count, number};

/// A signal that moves the log of the odds by less is not worth a sentence.
const SLIGHT: f64 = 0.2;
const MOST_SIGNALS: usize = 6;

/// A sentence, and whether it speaks for the line holding a fault.
pub(crate) type Because = (String, bool);

impl Measurements {
    /// The counts first, then the rest from the strongest down.
    pub(crate) fn reasons(&self, evidence: Evidence, id: ElementId) -> Vec<Because> {
        let (tally, weights) = (evidence.counts.tally(id), Weights::fitted());
        let failures = match evidence.trials.oracle {
            Oracle::Tests => "failing tests",
            Oracle::Groups => "violated groups",
        };
        let mut reasons = vec![(who_runs(evidence, id, "it"), tally.ef > tally.nf)];
        let unseen = self.unseen.binary_search_by_key(&id, |line| line.id).map(|at| self.unseen[at].why);
        reasons.extend(unseen.map(|why| (why.sentence().into(), true)));
        let is_changed = unseen.is_ok() && evidence.spectrum.program.changed().contains(id) && tally.ef == 0;
        reasons.extend(is_changed.then(|| (super::signals::CHANGED.into(), true)));
        let Some((suspects, at)) =
            [&self.whole, &self.hidden].into_iter().find_map(|it| Some((it, it.position(id)?)))
        else {
            return reasons;
        };
        let several = self.share_of_several(weights);
        let if_one = || (1.0 - several) * suspects.fitted_shares(OneCause)[at];
        let of_causes = self.causes.iter().filter_map(|cause| {
            let at = cause.position(id)?;
            Some((cause, at, several * cause.fitted_shares(SeveralCauses)[at] / self.causes.len() as f64))
        });
        match of_causes.max_by(|a, b| a.2.total_cmp(&b.2)).filter(|best| best.2 > if_one()) {
            Some((cause, at, _)) => {
                let some = if evidence.counts.failed as usize > super::causes::SAMPLE {
                    "Some".into()
                } else {
                    number(cause.failed.into())
                };
                let have = agree(cause.failed as usize, "a fault of its own", "a fault of their own");
                reasons.push((format!("{some} of the {failures} may have {have}."), true));
                reasons.extend(sentences(SeveralCauses, &cause.lines[at], "failures with that fault"));
            }
            None => reasons.extend(sentences(OneCause, &suspects.lines[at], failures)),
        }
        reasons
    }
}

fn sentences(supposing: Supposing, line: &Line, failures: &str) -> Vec<Because> {
    let mut sums: IndexMap<&str, f64> = IndexMap::default();
    for (signal, effect) in Weights::fitted().effects(supposing, line) {
        *sums.entry(signal.sentence).or_default() += effect;
    }
    sums.retain(|sentence, effect| !sentence.is_empty() && effect.abs() > SLIGHT);
    sums.sort_by(|_, a, _, b| b.abs().total_cmp(&a.abs()));
    // Every other line loses to the best one, which so has no signal of its own.
    let leads = (line.standing.ahead == 0).then_some(("No line is more typical of the {failures}.", SLIGHT));
    leads
        .into_iter()
        .chain(sums)
        .take(MOST_SIGNALS)
        .map(|(it, effect)| (it.replace("{failures}", failures), effect > 0.0))
        .collect()
}

/// Such as "All 3 failing tests run it, and 1 of 7 passing ones."
pub(crate) fn who_runs(evidence: Evidence, id: ElementId, it: &str) -> String {
    let (failing, passing) = match evidence.trials.oracle {
        Oracle::Tests => ("failing test", "passing one"),
        Oracle::Groups => ("violated group", "satisfied one"),
    };
    let (counts, tally) = (evidence.counts, evidence.counts.tally(id));
    let of =
        |some: u32, all: u32, noun: &str| format!("{} of {}", number(some.into()), count(all as usize, noun));
    let recorded = |outcome| {
        let lacking = evidence.trials.uncovered(evidence.spectrum).any(|trial| trial.outcome == outcome);
        if lacking { " with coverage" } else { "" }
    };
    let (failing_recorded, recorded) = (recorded(Outcome::Failed), recorded(Outcome::Passed));
    let who = match (tally.ef, tally.nf) {
        (0, _) => return format!("No {failing}{failing_recorded} runs {it}."),
        (1, 0) => format!("The {failing}"),
        (2, 0) => format!("Both {failing}s"),
        (all, 0) => format!("All {}", count(all as usize, failing)),
        (some, _) => of(some, counts.failed, failing),
    };
    let others = match tally.ep {
        0 if counts.passed == 0 => String::new(),
        0 => format!(", and no {passing}{recorded} does"),
        1 if counts.passed == 1 => format!(", and so does the {passing}{recorded}"),
        some => format!(", and {}{recorded}", of(some, counts.passed, passing)),
    };
    format!("{who}{failing_recorded} {} {it}{others}.", agree(tally.ef as usize, "runs", "run"))
}
