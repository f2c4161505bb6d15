//! Outcomes that arrive after the files, and a person's verdicts on code.

use serde::{Deserialize, Serialize};

use super::{MarkTarget, extend_distinct};
use crate::hash::HashSet;
use crate::spectrum::{Evidence, Oracle, Outcome};

/// What was added to an analysis after its files: outcomes, round by round, and marks on code.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Feedback {
    /// In a replay, what is known at first. The inputs' other outcomes are held back until a round names them.
    pub start: Option<Vec<Entered>>,
    /// The outcomes that each round added.
    pub rounds: Vec<Vec<Entered>>,
    /// Marks on code, oldest first. Of several on one place the first counts, and the rest are other opinions.
    pub marks: Vec<Mark>,
}

impl Feedback {
    /// Whether only marks differ, so that counts and scores still hold.
    pub(crate) fn same_outcomes(&self, other: &Self) -> bool {
        (&self.start, &self.rounds) == (&other.start, &other.rounds)
    }

    /// Adds somebody else's feedback, but for outcomes that were entered here too.
    pub(crate) fn merge(&mut self, mut other: Self) {
        let own: HashSet<_> = self.entered().map(|entered| (&entered.name, entered.group)).collect();
        other.retain(|entered| !own.contains(&(&entered.name, entered.group)));
        self.start = self.start.take().or(other.start);
        self.rounds.append(&mut other.rounds);
        extend_distinct(&mut self.marks, other.marks);
    }

    /// Keeps some of the rounds' outcomes.
    pub(crate) fn retain(&mut self, is_kept: impl Fn(&Entered) -> bool) {
        self.rounds.iter_mut().for_each(|round| round.retain(&is_kept));
        self.rounds.retain(|round| !round.is_empty());
    }

    /// Lets every outcome count again. What a person entered is not in the inputs, so it stays.
    pub(crate) fn end_replay(&mut self) {
        if self.start.take().is_some() {
            self.retain(|entered| entered.failed.is_some());
        }
    }

    /// Adds a round, which replaces what earlier rounds said about the same tests.
    pub(crate) fn add_round(&mut self, round: Vec<Entered>) {
        let again: HashSet<_> = round.iter().map(|entered| (&entered.name, entered.group)).collect();
        self.retain(|entered| !again.contains(&(&entered.name, entered.group)));
        self.rounds.extend((!round.is_empty()).then_some(round));
    }

    pub(crate) fn entered(&self) -> impl Iterator<Item = &Entered> {
        self.start.iter().chain(&self.rounds).flatten()
    }

    /// Marks a place, in place of any earlier mark on it. `None` only takes that mark away.
    pub fn mark(&mut self, place: MarkTarget, kind: Option<MarkKind>) {
        self.marks.retain(|mark| mark.place != place);
        self.marks.extend(kind.map(|kind| Mark { place, kind }));
    }
}

/// The outcome of one test or group, as a round added it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Entered {
    /// The test's or group's name.
    pub name: String,
    /// Whether it is a metamorphic group.
    pub group: bool,
    /// Whether it failed or was violated. `None` stands for the outcome that the inputs hold.
    pub failed: Option<bool>,
}

impl Entered {
    /// A trial with the outcome that the inputs hold.
    pub(crate) fn stored(Evidence { spectrum, trials, .. }: Evidence, id: u32) -> Self {
        Self { name: trials.name(spectrum, id).into(), group: trials.oracle == Oracle::Groups, failed: None }
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.failed.map(|failed| if failed { Outcome::Failed } else { Outcome::Passed })
    }
}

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
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Fine => "fine",
            Self::Near => "near",
            Self::Fault => "fault",
        }
    }

    pub(crate) fn sentence(self) -> &'static str {
        match self {
            Self::Fine => "Marked as fine.",
            Self::Near => "Marked as near the fault.",
            Self::Fault => "Marked as the fault.",
        }
    }
}
