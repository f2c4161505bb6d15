//! Why a line is suspected, in words.

use super::{Inference, Signal};
use crate::rank::Reason;
use crate::spectrum::{Counts, ElementId};
use crate::words::{count, number};

/// A signal between 0 and 1 is worth a sentence from here on.
const STRONG: f64 = 0.4;

impl Inference {
    /// Sentences about a line, the plainest evidence first.
    pub(crate) fn reasons(&self, counts: &Counts, line: ElementId) -> Vec<Reason> {
        let tally = counts.tally(line);
        let Ok(index) = self.signals.lines.binary_search(&line) else {
            return Vec::from_iter(
                (tally.ef == 0).then(|| Reason { text: "No violated group runs it.".into(), raises: false }),
            );
        };
        let violated = count(counts.failed as usize, "violated group");
        let is_one_cause =
            self.blame.as_ref().is_some_and(|blame| blame[index] > self.probability[line as usize]);
        let mut reasons = vec![match tally.nf {
            0 => "Every violated group runs it, so a fault here would explain them all.".to_owned(),
            _ if is_one_cause => {
                format!("There may be several faults. This line would explain {} of {violated}.", tally.ef)
            }
            missed => {
                format!("A fault here would leave {} of {violated} unexplained.", number(missed.into()))
            }
        }];

        let shared = self.signals.shared.tally(line);
        let (split_violated, split_satisfied) = (tally.ef - shared.ef, tally.ep - shared.ep);
        if split_violated > split_satisfied {
            let split = count((split_violated + split_satisfied) as usize, "group");
            reasons.push(format!(
                "Only some members run it in {split}, {} of them violated.",
                number(split_violated.into())
            ));
        }

        let values = self.signals.values[index];
        let sentence = |(signal, value): (Signal, f64)| match signal {
            Signal::Rare if value == 0.0 && tally.nf == 0 => {
                Some("Of the lines that every violated group runs, this is the rarest.")
            }
            Signal::Likelihood if value == 1.0 => Some("No other line predicts the verdicts better."),
            Signal::SplitBelow if value >= STRONG && tally.ep > 0 => {
                Some("Just below it, the members of violated groups part ways.")
            }
            Signal::RareNearby if value >= STRONG && values[Signal::Rare as usize] < 0.0 => {
                Some("It is in or near rarely run code that every violated group runs.")
            }
            Signal::UnrunBelow if value > 0.0 => Some("No member reaches some code just below it."),
            _ => None,
        };
        reasons.extend(Signal::ALL.into_iter().zip(values).filter_map(sentence).map(String::from));
        let lowers = |index: usize| index == 0 && tally.nf > 0 && !is_one_cause;
        reasons.into_iter().enumerate().map(|(index, text)| Reason { text, raises: !lowers(index) }).collect()
    }
}
