//! Experiments in words.

use serde::Serialize;

use super::Views;
use crate::hash::HashSet;
use crate::model::failing_names;
use crate::spectrum::{ChangeKind, Edit, Effect, ElementId, Experiment, Oracle};
use crate::words::{agree, count, number};

/// Characters of code that a sentence quotes.
const QUOTED: usize = 60;

/// What stands above a diff.
pub(crate) const LEAD: &str = "A lead, not a fix: nothing fails with this change, but it may still be wrong.";

/// An experiment, for people.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Finding {
    /// The line that was changed.
    pub element: u32,
    /// Such as "With `>` in place of `>=` here, the failing test passes."
    pub sentence: String,
    /// The sentence cut where code starts and ends, so that every second part is code.
    pub parts: Vec<String>,
    /// The best that it did for a failing test.
    pub effect: Effect,
    /// Whether it made a passing test fail.
    pub breaks: bool,
    /// The change as a unified diff, if the whole suite passes with it.
    pub diff: Option<String>,
}

impl Views<'_> {
    /// A line's experiments, the most telling first.
    pub fn experiments(&self, element: ElementId) -> Vec<Finding> {
        self.findings(|it| it.element == element).collect()
    }

    /// The best experiment of a line, if it helped a failing test.
    pub(super) fn best_finding(&self, element: ElementId) -> Option<Finding> {
        self.findings(|it| it.element == element).next().filter(|it| it.effect <= Effect::Closer)
    }

    /// The change with which the whole suite passes.
    pub(super) fn lead_finding(&self) -> Option<Finding> {
        self.findings(|it| it.whole_suite).find(|it| it.diff.is_some())
    }

    pub(super) fn on_experiments(&self) -> Option<String> {
        let all = self.program().experiments();
        let failing = (!all.is_empty()).then(|| failing_names(self.evidence()))?;
        let effects =
            all.iter().filter_map(|it| Some((it.element, it.effects_on(&failing).into_iter().min()?)));
        let effects = Vec::from_iter(effects);
        let lines =
            |worst| HashSet::from_iter(effects.iter().filter(|it| it.1 <= worst).map(|it| it.0)).len();
        let goal = match self.evidence().trials.oracle {
            Oracle::Tests => "a failing test pass",
            Oracle::Groups => "a violated relation hold",
        };
        let found = match lines(Effect::Passes) {
            0 => format!("none made {goal}"),
            some => format!("changes to {} made {goal}", count(some, "line")),
        };
        let (made, tried) = (count(effects.len(), "experiment"), count(lines(Effect::Worse), "line"));
        let is_counted = self.ranking().ok()?.scores().are_probabilities && !effects.is_empty();
        is_counted.then(|| format!("The ranking counts {made} on {tried}: {found}."))
    }

    fn findings(&self, is_wanted: impl Fn(&Experiment) -> bool) -> impl Iterator<Item = Finding> {
        let wanted = Vec::from_iter(self.program().experiments().iter().filter(|it| is_wanted(it)));
        let failing = if wanted.is_empty() { HashSet::default() } else { failing_names(self.evidence()) };
        let with_effects = wanted.into_iter().map(|it| (it, it.effects_on(&failing)));
        let mut all = Vec::from_iter(with_effects.filter(|(_, effects)| !effects.is_empty()));
        all.sort_by_cached_key(|(it, effects)| {
            let [best, worst] = [effects.iter().min(), effects.iter().max()].map(|it| it.copied());
            (!it.whole_suite, best, it.turn.is_some(), worst, it.broken, it.boldness())
        });
        all.into_iter().map(|(experiment, effects)| self.finding(experiment, &effects))
    }

    fn finding(&self, experiment: &Experiment, effects: &[Effect]) -> Finding {
        let effect = effects.iter().copied().min().unwrap_or(Effect::Same);
        let mut parts = change_in_words(experiment);
        let (oracle, failed) = (self.evidence().trials.oracle, self.evidence().counts.failed as usize);
        let outcome =
            format!(", {}{}.", failures_in_words(effects, failed, oracle), others_in_words(experiment));
        parts.last_mut().into_iter().for_each(|last| last.push_str(&outcome));
        Finding {
            element: experiment.element,
            sentence: parts.join("`"),
            parts,
            effect,
            breaks: experiment.broken > 0,
            diff: experiment
                .edit
                .as_ref()
                .filter(|_| experiment.whole_suite)
                .and_then(|it| self.diff(experiment, it)),
        }
    }

    /// It has a line of context on either side, without which `git apply` refuses it.
    fn diff(&self, experiment: &Experiment, edit: &Edit) -> Option<String> {
        let file = self.program().file_of(experiment.element);
        let source = file.source.as_deref()?;
        let (old, new) = edit.lines_in(source)?;
        let (line, removed, added) = (edit.line as usize, old.lines().count(), new.lines().count());
        let context = |number: usize| Some(format!(" {}\n", source.lines().nth(number.checked_sub(1)?)?));
        let (above, below) = (context(line - 1), context(line + removed));
        let (start, around) = (line - above.iter().len(), above.iter().len() + below.iter().len());
        let marked =
            |mark: char, text: &str| String::from_iter(text.lines().map(|it| format!("{mark}{it}\n")));
        let body =
            [above.unwrap_or_default(), marked('-', old), marked('+', &new), below.unwrap_or_default()];
        let (path, ranges) =
            (&file.path, format!("-{start},{} +{start},{}", around + removed, around + added));
        Some(format!("--- a/{path}\n+++ b/{path}\n@@ {ranges} @@\n{}", body.concat()))
    }
}

fn quoted(code: &str) -> String {
    let code = Vec::from_iter(code.split_whitespace()).join(" ");
    code.char_indices().nth(QUOTED).map_or(code.clone(), |(end, _)| format!("{}…", &code[..end]))
}

fn change_in_words(experiment: &Experiment) -> Vec<String> {
    let turn = || format!("reversed on evaluation {}", number(experiment.turn.unwrap_or(1).into()));
    let Some(Edit { from, to, .. }) = &experiment.edit else {
        return vec![match experiment.kind {
            ChangeKind::Force => "With a condition here forced".into(),
            ChangeKind::Flip => format!("With a condition here {}", turn()),
            ChangeKind::Skip => "Without this statement".into(),

            ChangeKind::Operator => "With another operator here".into(),
            ChangeKind::Drop => "With a part of this line left out".into(),
            ChangeKind::Constant => "With another constant here".into(),
            ChangeKind::Operand | ChangeKind::Variable => "With another operand here".into(),
        }];
    };
    let (from, to) = (quoted(from), quoted(to));
    match experiment.kind {
        ChangeKind::Force => vec!["With ".into(), from, format!(" always {} here", to.to_lowercase())],
        ChangeKind::Flip => vec!["With ".into(), from, format!(" {} here", turn())],
        ChangeKind::Skip => vec!["Without ".into(), from, " here".into()],
        _ => vec!["With ".into(), to, " in place of ".into(), from, " here".into()],
    }
}

/// Such as "all 3 failing tests pass".
fn failures_in_words(effects: &[Effect], failed: usize, oracle: Oracle) -> String {
    let best = effects.iter().copied().min().unwrap_or(Effect::Same);
    let (some, tried) = (effects.iter().filter(|&&it| it == best).count(), effects.len());
    let (noun, passes, fails) = match oracle {
        Oracle::Tests => ("failing test", agree(some, "passes", "pass"), agree(some, "fails", "fail")),
        Oracle::Groups => {
            ("violated group", agree(some, "holds", "hold"), agree(some, "is violated", "are violated"))
        }
    };
    let verb = match best {
        Effect::Passes => passes.into(),
        Effect::Further => format!("{} further", agree(some, "gets", "get")),
        Effect::Closer => format!("{} closer to what is expected", agree(some, "comes", "come")),
        Effect::Differs => format!("{fails} in another way"),
        Effect::Same => format!("{fails} as before"),
        Effect::Worse => format!("{} worse", agree(some, "does", "do")),
    };
    let which =
        if tried < failed { format!(" that {} tried", agree(tried, "was", "were")) } else { String::new() };
    match (some, tried) {
        (1, 1) => format!("the {noun}{which} {verb}"),
        (2, 2) => format!("both {noun}s{which} {verb}"),
        _ if some == tried => format!("all {}{which} {verb}", count(tried, noun)),
        _ => format!("{} of the {}{which} {verb}", number(some as u64), count(tried, noun)),
    }
}

fn others_in_words(&Experiment { kept, broken, whole_suite, .. }: &Experiment) -> String {
    let tried = u64::from(kept) + u64::from(broken);
    let which = if whole_suite { "" } else { " that were tried" };
    match (broken, tried) {
        (_, 0) => String::new(),
        (0, 1) if whole_suite => ", and the other does not break".into(),
        (0, 1) => ", and the other that was tried does not break".into(),
        (_, 1) => ", but the other that was tried breaks".into(),
        (0, _) => format!(", and none of the {} others{which} breaks", number(tried)),
        _ => {
            let verb = agree(broken as usize, "breaks", "break");
            format!(", but {} of the {} others{which} {verb}", number(broken.into()), number(tried))
        }
    }
}
