//! How a trial ended in an experiment, and what that is against how it ends with no change.

use std::cmp::Ordering;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::spectrum::{Effect, Outcome};

/// The edit distance of two values looks at this many of the characters in which they differ.
const COMPARED: usize = 300;

#[derive(Clone, Debug, Default)]
pub(crate) struct Ending {
    /// Unknown if it crashed or hung.
    pub outcome: Outcome,
    pub message: String,
    /// Of two runs, the one that got further has the greater list.
    pub steps: Vec<u32>,
    /// The two values of the assertion that failed, as text.
    pub compared: Option<Box<[String; 2]>>,
    /// How often the condition of a flip was evaluated.
    pub turns: u32,
    pub seconds: f64,
}

impl Ending {
    pub(crate) fn against(&self, control: &Self) -> Effect {
        match (self.outcome, self.steps.cmp(&control.steps)) {
            (Outcome::Passed, _) => Effect::Passes,
            (Outcome::Unknown | Outcome::Skipped, _) | (_, Ordering::Less) => Effect::Worse,
            _ if control.is_assertion() && !self.is_assertion() && self.steps == control.steps => {
                Effect::Worse
            }
            (_, Ordering::Greater) => Effect::Further,

            _ if self.said() == control.said() => Effect::Same,
            _ if self.gap().zip(control.gap()).is_some_and(|(now, before)| now < before) => Effect::Closer,
            _ => Effect::Differs,
        }
    }

    fn is_assertion(&self) -> bool {
        let opening = self.message.lines().next().unwrap_or_default().to_lowercase();
        self.compared.is_some()
            || ["assert", "expect", "did not raise"].iter().any(|word| opening.starts_with(word))
    }

    /// Without addresses and temporary folders, which differ from one run to the next.
    fn said(&self) -> Vec<String> {
        static PASSING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"0x[0-9a-f]{6,}|suspectra-\w+[^\s'\x22]*").expect("a valid pattern")
        });
        let texts = [&self.message].into_iter().chain(self.compared.as_deref().into_iter().flatten());
        texts.map(|text| PASSING.replace_all(text, "").into()).collect()
    }

    fn gap(&self) -> Option<f64> {
        let [first, second] = self.compared.as_deref()?;
        Some(match (first.parse::<f64>(), second.parse::<f64>()) {
            (Ok(first), Ok(second)) => (first - second).abs(),
            // Anything is further from a number than another number is.
            (Ok(_), _) | (_, Ok(_)) => f64::INFINITY,
            _ => distance(first.as_bytes(), second.as_bytes()) as f64,
        })
    }
}

fn distance(first: &[u8], second: &[u8]) -> usize {
    let start = first.iter().zip(second).take_while(|(a, b)| a == b).count();
    let (first, second) = (&first[start..], &second[start..]);
    let end = first.iter().rev().zip(second.iter().rev()).take_while(|(a, b)| a == b).count();
    let [first, second] = [first, second].map(|it| &it[..it.len() - end]);
    let [head, other] = [first, second].map(|it| it[..it.len().min(COMPARED)].to_vec());
    // On macOS, inferring these types overflows in a dependency's impls.
    strsim::generic_levenshtein::<Vec<u8>, Vec<u8>, _, _>(&head, &other)
        + first.len().max(second.len()).saturating_sub(COMPARED)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn failure(step: u32, message: &str, compared: Option<[&str; 2]>) -> Ending {
        let compared = compared.map(|it| it.map(String::from).into());
        Ending {
            outcome: Outcome::Failed,
            message: message.into(),
            steps: vec![step],
            compared,
            ..Ending::default()
        }
    }

    #[test]
    fn a_failure_is_told_from_the_one_with_no_change() {
        let unequal = |step, actual| failure(step, "assert", Some([actual, "100"]));
        let text = |actual| failure(2, "assert", Some(["total: 70 euros, paid by card", actual]));
        let (control, crash) = (unequal(2, "90"), failure(2, "KeyError: <Cart at 0x7f00aa10>", None));
        for (ending, control, effect) in [
            (&unequal(3, "0"), &control, Effect::Further),
            (&unequal(1, "99"), &control, Effect::Worse),
            (&unequal(2, "105"), &control, Effect::Closer),
            (&unequal(2, "80"), &control, Effect::Differs),
            (&unequal(2, "None"), &control, Effect::Differs),
            (&control, &control, Effect::Same),
            (&crash, &control, Effect::Worse),
            (&control, &crash, Effect::Differs),
            (&text("total: 70 euros, paid by cart"), &text("total: 90 euros"), Effect::Closer),
            (&failure(2, "KeyError: <Cart at 0x7f00bb20>", None), &crash, Effect::Same),
            (&Ending::default(), &control, Effect::Worse),
        ] {
            assert_eq!(ending.against(control), effect, "{ending:?}");
        }
    }

    #[test]
    fn the_distance_is_levenshteins() {
        assert_eq!(distance(b"<p>kitten</p>", b"<p>sitting</p>"), 3);
        assert_eq!(distance(b"aaa", b"aaaa"), 1);
    }
}
