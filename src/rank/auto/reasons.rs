//! What moved a line's probability, in words.

use super::signals::One;
use super::{Grounds, Judged, Model, Suspects};
use crate::rank::{Evidence, Reason};
use crate::spectrum::{ElementId, Oracle, Outcome};
use crate::words::{agree, count, number};

/// A signal that moves the log of the odds by less is not worth a sentence.
const SLIGHT: f64 = 0.1;

/// A reason with the change in the log of the odds that it stands for.
type Weighed = (f64, String);

/// The counts first, then the rest from the strongest down.
pub(in crate::rank) fn reasons(evidence: Evidence, Grounds(found): &Grounds, id: ElementId) -> Vec<Reason> {
    let tally = evidence.counts.tally(id);
    let mut reasons = match &found.inference {
        Some(inference) => inference.reasons(evidence.counts, id),
        None => vec![Reason { text: who_runs(evidence, id, "it"), raises: tally.ef > tally.nf }],
    };
    let hints = &found.hints[found.hints.partition_point(|&(line, _)| line < id)..];
    let own = hints.iter().take_while(|&&(line, _)| line == id);
    let mut weighed: Vec<Weighed> =
        own.map(|(_, hint)| (libm::log(hint.factor()), hint.text().into())).collect();
    for judged in &found.judged {
        weighed.extend(
            judged.suspects.lines.binary_search(&id).map(|at| of_signals(judged, at)).unwrap_or_default(),
        );
    }
    weighed.sort_by(|a, b| b.0.abs().total_cmp(&a.0.abs()));
    reasons.extend(weighed.into_iter().map(|(effect, text)| Reason { text, raises: effect > 0.0 }));
    reasons
}

/// Such as "All 3 failing tests run it, and 1 of 7 passing ones."
pub(in crate::rank) fn who_runs(evidence: Evidence, id: ElementId, it: &str) -> String {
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

fn of_signals(Judged { suspects, lifts, mean, .. }: &Judged, at: usize) -> Vec<Weighed> {
    let model = Model::fitted();
    let from_log = |value: f64| libm::exp(value).round() as usize;
    let leads = |part: &Suspects| {
        let at = part.lines.binary_search(&suspects.lines[at]);
        at.is_ok_and(|at| part.one[at][One::BetterThanBranches as usize] == 0.0)
    };
    let leads_a_cause = suspects.gain > 0.0 && lifts[at] > 0.0 && from_log(suspects.several[at][0]) <= 10;
    if leads_a_cause || suspects.apart > 0.5 && suspects.parts.iter().any(leads) {
        let text = "It is among the best lines to explain some of the failures, which may have a fault of their own.";
        return vec![(lifts[at].max(1.0), text.into())];
    }
    let row = &suspects.one[at];
    let value = |signal: One| row[signal as usize];
    let effect =
        |signal: One| model.worth() * model.one[signal as usize] * (value(signal) - mean[signal as usize]);

    let mut weighed = Vec::new();
    let mut say = |signal: One, raises: bool, applies: bool, text: &str| {
        if applies && effect(signal) * if raises { 1.0 } else { -1.0 } > SLIGHT {
            weighed.push((effect(signal), text.to_owned()));
        }
    };
    let is_best = value(One::BetterScores) == 0.0;
    let has_best_branch = !is_best && value(One::BetterThanBranches) == 0.0;
    say(One::BetterScores, true, is_best, "No line is more typical of the failing tests.");
    say(
        One::BetterThanBranches,
        true,
        has_best_branch,
        "It decides a branch that is as typical of the failing tests as any line.",
    );
    let ahead = from_log(value(One::BetterThanBranches)) - 1;
    let text =
        format!("{} {} more typical of the failing tests.", count(ahead, "line"), agree(ahead, "is", "are"));
    say(One::BetterThanBranches, false, ahead > 0, &text);
    let alike = from_log(value(One::Alike)) - 1;
    say(One::Alike, true, alike == 0, "No other line has the same coverage.");
    let text = format!(
        "It shares the suspicion with {} run by the same failing tests and as many passing ones.",
        count(alike, "line")
    );
    say(One::Alike, false, alike > 0, &text);
    say(One::Stops, true, true, "A failing test stops or turns away here, before the next line.");
    say(One::FunctionName, true, true, "A failing test's name has words of its function's name.");
    say(One::OwnerName, true, true, "A failing test is named after its class or file.");
    say(One::Constructor, false, true, "It is in a constructor, where faults are rarer.");
    say(One::Paragraph, true, true, "It starts a block or a paragraph of code, as faults often do.");
    say(One::FilePaths, false, true, "The failing tests do little in its file.");
    weighed
}
