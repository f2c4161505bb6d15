//! How a person's verdicts on code move the ranking.

use super::Scores;
use crate::Diagnostic;
use crate::choices::{Feedback, Mark, MarkKind, lines_of};
use crate::model::{Verdict, observe};
use crate::spectrum::{ElementId, Evidence, Program, Spectrum};
use crate::words::some_of;

/// How many lines to either side "near" reaches.
const REACH: u32 = 5;

/// A mark's place in [`Scores::tiers`], where unmarked code has 0.
fn tier(kind: MarkKind) -> i8 {
    match kind {
        MarkKind::Fine => Verdict::Fine as i8,
        MarkKind::Near => Verdict::Near as i8,
        MarkKind::Fault => Verdict::Fault as i8,
    }
}

/// The kind of mark that decides where a line stands, be it its own or one on the code around it.
pub(crate) fn mark_in_effect(scores: &Scores, id: ElementId) -> Option<MarkKind> {
    let own = *scores.tiers.get(id as usize)?;
    [MarkKind::Fine, MarkKind::Near, MarkKind::Fault].into_iter().find(|kind| tier(*kind) == own)
}

/// Each mark with its lines, wider marks first so that narrower ones overrule them.
fn located<'a>(program: &Program, feedback: &'a Feedback) -> Vec<(&'a Mark, Vec<ElementId>)> {
    let mut marks: Vec<&Mark> = feedback.marks.iter().collect();
    marks.sort_by_key(|mark| &mark.place);
    marks.dedup_by_key(|mark| &mark.place);
    let lines = lines_of(program, &Vec::from_iter(marks.iter().map(|mark| &mark.place)));
    marks.into_iter().zip(lines).collect()
}

/// Each line's tier, or nothing if there are no marks.
fn tiers(Evidence { spectrum, counts, .. }: Evidence, feedback: &Feedback) -> Vec<i8> {
    if feedback.marks.is_empty() {
        return Vec::new();
    }
    let program = &spectrum.program;
    let marks = located(program, feedback);
    let mut tiers = vec![0; program.elements.len()];
    let is_suspect = |id: ElementId| counts.ef[id as usize] > 0;
    for (_, lines) in marks.iter().filter(|(mark, _)| mark.kind == MarkKind::Near) {
        let close = neighbours(program, lines).filter(|&id| is_suspect(id));
        close.for_each(|id| tiers[id as usize] = tier(MarkKind::Near));
    }
    for (mark, lines) in &marks {
        // In a blamed function or file, code that no failing test runs is still innocent.
        let only_suspects = mark.kind != MarkKind::Fine && lines.iter().any(|&id| is_suspect(id));
        let marked = lines.iter().filter(|&&id| !only_suspects || is_suspect(id));
        marked.for_each(|&id| tiers[id as usize] = tier(mark.kind));
    }
    tiers
}

/// The lines within reach of these, which are in one file. A single line reaches only into its own function.
fn neighbours(program: &Program, lines: &[ElementId]) -> impl Iterator<Item = ElementId> {
    let element = |id: ElementId| &program.elements[id as usize];
    let is_single = lines.len() == 1;
    let ends = lines.first().zip(lines.last()).filter(|(first, _)| element(**first).line > 0);
    ends.into_iter().flat_map(move |(&first, &last)| {
        let (first, last) = (element(first), element(last));
        let from = program.elements_at(first.file, first.line.saturating_sub(REACH)).start;
        let to = program.elements_at(first.file, last.line.saturating_add(REACH)).end;
        (from..to).filter(move |&id| !is_single || element(id).function == first.function)
    })
}

pub(super) fn apply_marks(evidence: Evidence, scores: Scores, feedback: &Feedback) -> Scores {
    let mut marked = Scores { tiers: tiers(evidence, feedback), ..scores };
    if marked.are_probabilities {
        observe(&mut marked.values, &marked.tiers);
    }
    marked
}

pub(crate) fn check_marks(spectrum: &Spectrum, feedback: &Feedback) -> Vec<Diagnostic> {
    let marks = located(&spectrum.program, feedback);
    let lost = marks.iter().filter(|(_, lines)| lines.is_empty());
    let labels: Vec<String> = lost.map(|(mark, _)| mark.place.label()).collect();
    Vec::from_iter((!labels.is_empty()).then(|| {
        Diagnostic::warning(
            "unknown-place",
            format!("The input has no code at {}, so a mark there changes nothing.", some_of(&labels)),
            "The mark is kept, and applies again if that code is added.",
        )
    }))
}
