//! A person's verdicts on code, and how they move the ranking.

use serde::{Deserialize, Serialize};

use super::target::lines_of;
use super::{Feedback, MarkTarget};
use crate::model::{Verdict, observe};
use crate::rank::{Evidence, Scores};
use crate::spectrum::{ElementId, Program, Spectrum};
use crate::words::some_of;
use crate::{Analysis, Diagnostic};

/// How many lines to either side "near" reaches.
const REACH: u32 = 5;

/// What a person said about a piece of code.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Mark {
    /// The code.
    pub place: MarkTarget,
    /// The verdict.
    pub kind: MarkKind,
}

/// A verdict on code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MarkKind {
    /// It is not at fault, and goes to the bottom.
    Fine,
    /// The fault is here or close by. Lines there that a failing test runs go ahead of unmarked ones.
    Near,
    /// It holds the fault, and goes to the top.
    Fault,
}

impl MarkKind {
    /// Its place in [`Scores::tiers`], where unmarked code has 0.
    fn tier(self) -> i8 {
        match self {
            Self::Fine => Verdict::Fine as i8,
            Self::Near => Verdict::Near as i8,
            Self::Fault => Verdict::Fault as i8,
        }
    }
}

impl Feedback {
    /// Marks a place, in place of any earlier mark on it. `None` only takes that mark away.
    pub fn mark(&mut self, place: MarkTarget, kind: Option<MarkKind>) {
        self.marks.retain(|mark| mark.place != place);
        self.marks.extend(kind.map(|kind| Mark { place, kind }));
    }
}

/// A piece of code that can be marked, and its mark.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Markable {
    /// The code.
    pub place: MarkTarget,
    /// How it is written.
    pub label: String,
    /// Its own mark, if it has one.
    pub kind: Option<MarkKind>,
}

impl Analysis {
    /// Every marked piece of code, oldest mark first.
    pub fn marks(&self) -> Vec<Markable> {
        let marks = self.choices().feedback.marks.iter();
        marks
            .map(|Mark { place, kind }| Markable {
                place: place.clone(),
                label: place.label(),
                kind: Some(*kind),
            })
            .collect()
    }

    /// A line, its function and its file, each with its mark.
    pub fn marks_around(&self, id: ElementId) -> Vec<Markable> {
        let (program, marks) = (&self.spectrum().program, &self.choices().feedback.marks);
        if id as usize >= program.elements.len() {
            return Vec::new();
        }
        let markable = |place: MarkTarget| {
            let kind = marks.iter().find(|mark| mark.place == place).map(|mark| mark.kind);
            Markable { label: place.label(), place, kind }
        };
        MarkTarget::around(program, id).into_iter().map(markable).collect()
    }

    /// The kind of mark that decides where a line stands, be it its own or one on the code around it.
    pub fn mark_in_effect(&self, id: ElementId) -> Option<MarkKind> {
        let tier = *self.ranking().ok()?.scores().tiers.get(id as usize)?;
        [MarkKind::Fine, MarkKind::Near, MarkKind::Fault].into_iter().find(|kind| kind.tier() == tier)
    }
}

/// Each mark with its lines, wider marks first so that narrower ones overrule them.
fn located<'a>(program: &Program, feedback: &'a Feedback) -> Vec<(&'a Mark, Vec<ElementId>)> {
    let mut marks: Vec<&Mark> = feedback.marks.iter().collect();
    marks.sort_by_key(|mark| &mark.place);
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
        close.for_each(|id| tiers[id as usize] = MarkKind::Near.tier());
    }
    for (mark, lines) in &marks {
        // In a blamed function or file, code that no failing test runs is still innocent.
        let only_suspects = mark.kind != MarkKind::Fine && lines.iter().any(|&id| is_suspect(id));
        let marked = lines.iter().filter(|&&id| !only_suspects || is_suspect(id));
        marked.for_each(|&id| tiers[id as usize] = mark.kind.tier());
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

pub(crate) fn apply_marks(evidence: Evidence, scores: Scores, feedback: &Feedback) -> Scores {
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
