//! The feedback loop of Lei and others (2012), as a state machine that asks for tests.

use serde::{Deserialize, Serialize};

use super::Entered;
use crate::Diagnostic;
use crate::hash::HashSet;
use crate::rank::{Evidence, Ranking};
use crate::spectrum::ElementId;
use crate::stages::Stages;

/// When the loop stops, and how much it asks for at a time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct LoopSettings {
    /// New tests in each round.
    pub batch: u32,
    /// The share of the ranking, from the top, that must repeat in order.
    pub share: f64,
    /// The most new tests in all.
    pub budget: u32,
}

impl Default for LoopSettings {
    fn default() -> Self {
        Self { batch: 3, share: 0.2, budget: 300 }
    }
}

impl LoopSettings {
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        if self.batch > 0 && self.share > 0.0 && self.share <= 1.0 {
            return Ok(());
        }
        Err(Diagnostic::error(
            "bad-loop-settings",
            format!("The loop cannot run with a batch of {} and a share of {}.", self.batch, self.share),
            "The batch is at least 1. The share is above 0 and at most 1, such as 0.2 for the top 20%.",
        ))
    }

    /// The part of a ranking that must repeat: at least its first entry.
    pub(super) fn top<'a>(&self, ranking: &'a Ranking) -> &'a [ElementId] {
        // Without the margin, 0.2 of 15 entries would round up to 4.
        let size = (self.share * ranking.len() as f64 - 1e-9).ceil() as usize;
        &ranking.order()[..size.max(1).min(ranking.len())]
    }
}

/// What the loop needs next.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Step {
    /// Add up to `count` tests or groups that run any of `lines`, then advance again.
    Wants {
        /// The most suspicious lines, which tie.
        lines: Vec<WantedLine>,
        /// How many tests to add.
        count: u32,
    },
    /// The loop has ended.
    Done {
        /// Why.
        reason: Stop,
        /// The same in words.
        message: String,
    },
}

/// A line that new tests should run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WantedLine {
    /// Its id, until the inputs change.
    pub element: u32,
    /// The input's own name for it, or else `file:line`.
    pub name: String,
    /// Its file; empty if it has no location.
    pub file: String,
    /// Its line; 0 if it has no location.
    pub line: u32,
}

/// Why the loop ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// The top of the ranking repeated.
    Settled,
    /// The budget of new tests is spent.
    Budget,
    /// No test was added when the loop asked for some.
    NoTests,
    /// Nothing fails, so there is no ranking to start from.
    NoFailure,
}

impl From<Stop> for Step {
    fn from(reason: Stop) -> Self {
        let message = match reason {
            Stop::Settled => "The ranking has settled: its top is the same as in the round before.",
            Stop::Budget => "The budget of new tests is spent, and the ranking has not settled.",
            Stop::NoTests => "No further test was found that runs the most suspicious line.",
            Stop::NoFailure => "Nothing fails, so there is no ranking to sharpen.",
        };
        Self::Done { reason, message: message.into() }
    }
}

/// Ranks, asks for tests that run the most suspicious line, and stops when the top of the ranking repeats.
///
/// It makes and runs no test itself, so a stored pool, a generator or a person can drive it.
///
/// ```
/// use suspectra::feedback::{FeedbackLoop, LoopSettings, Step, Stop};
///
/// let mut analysis = suspectra::Analysis::new();
/// analysis.add_bytes("run.json", br#"{"suspectra": 1, "elements": ["a.c:1", "a.c:2"], "tests": [
///     {"name": "t1", "outcome": "failed", "covered": [0, 1]}, {"name": "t2", "covered": [1]}]}"#);
/// let mut machine = FeedbackLoop::new(LoopSettings::default())?;
/// assert!(matches!(analysis.advance(&mut machine)?, Step::Wants { count: 3, .. }));
/// analysis.enter_outcome("t2", false)?;
/// assert!(matches!(analysis.advance(&mut machine)?, Step::Done { reason: Stop::Settled, .. }));
/// # Ok::<(), suspectra::Diagnostic>(())
/// ```
#[derive(Clone, Debug)]
pub struct FeedbackLoop {
    settings: LoopSettings,
    previous: Option<Seen>,
    added: u32,
    /// Tests whose outcome has been seen, to tell which ones a round added.
    known: HashSet<String>,
}

#[derive(Clone, Debug)]
struct Seen {
    decided: u32,
    /// Ids compare only between programs with the same lines.
    elements: usize,
    top: Vec<ElementId>,
}

impl FeedbackLoop {
    /// A loop that has seen no ranking yet.
    pub fn new(settings: LoopSettings) -> Result<Self, Diagnostic> {
        settings.check()?;
        Ok(Self { settings, previous: None, added: 0, known: HashSet::default() })
    }

    /// How many tests have been added since the first ranking.
    pub fn added(&self) -> u32 {
        self.added
    }

    /// Looks at the latest ranking.
    pub(crate) fn step(&mut self, Evidence { spectrum, counts, .. }: Evidence, ranking: &Ranking) -> Step {
        let (decided, elements) = (counts.failed + counts.passed, counts.ef.len());
        let top = self.settings.top(ranking);
        if let Some(previous) = self.previous.replace(Seen { decided, elements, top: top.to_vec() }) {
            if decided <= previous.decided {
                return Stop::NoTests.into();
            }
            self.added += decided - previous.decided;
            if previous.elements == elements && previous.top == top {
                return Stop::Settled.into();
            }
        }
        let count = self.settings.batch.min(self.settings.budget.saturating_sub(self.added));
        let Some(&first) = top.first() else { return Stop::NoTests.into() };
        if count == 0 {
            return Stop::Budget.into();
        }
        let program = &spectrum.program;
        let wanted = |&element: &ElementId| WantedLine {
            element,
            name: program.name(element).into(),
            file: program.file_of(element).path.clone(),
            line: program.elements[element as usize].line,
        };
        Step::Wants { lines: ranking.order()[ranking.tie(first)].iter().map(wanted).collect(), count }
    }
}

/// Whether all that stands in the way of a ranking is that nothing has failed yet.
pub(super) fn is_lack_of_failure(obstacle: &Diagnostic) -> bool {
    matches!(obstacle.code, "no-outcomes" | "no-failing-test" | "no-violated-group")
}

/// Takes the loop one step. Outcomes that are new since its last step become a round of the timeline.
pub(crate) fn advance(stages: &mut Stages, machine: &mut FeedbackLoop) -> Result<Step, Diagnostic> {
    let round = newly_decided(stages, &mut machine.known);
    if machine.previous.is_some() && !round.is_empty() {
        stages.choose(|choices| choices.feedback.add_round(round))?;
    }
    match stages.ranking() {
        Ok(ranking) => Ok(machine.step(stages.evidence(), ranking)),
        Err(obstacle) if is_lack_of_failure(&obstacle) => Ok(Stop::NoFailure.into()),
        Err(obstacle) => Err(obstacle),
    }
}

/// Adds the decided trials to `known`, and returns the new ones that no round holds yet.
fn newly_decided(stages: &Stages, known: &mut HashSet<String>) -> Vec<Entered> {
    let evidence = stages.evidence();
    known.extend(stages.choices().feedback.entered().map(|entered| entered.name.clone()));
    let decided = evidence.trials.list.iter().filter(|trial| trial.outcome.is_decided());
    let mut new: Vec<Entered> = decided.map(|trial| Entered::stored(evidence, trial.id)).collect();
    new.retain(|entered| known.insert(entered.name.clone()));
    new
}
