//! A small change that was made to one line, and how the tests ended with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::ElementId;
use crate::hash::HashSet;

/// One change to the code, with which failing tests or violated groups ran again.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Experiment {
    /// The index of the element that was changed.
    pub element: ElementId,
    /// The sort of change.
    pub kind: ChangeKind,
    /// For a `flip`, which evaluation of the condition was reversed, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub turn: Option<u32>,
    /// The change as text. It is absent where the source is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub edit: Option<Edit>,
    /// How each failing test or violated group that was tried ended, by its name.
    pub failing: BTreeMap<Arc<str>, Effect>,
    /// How many passing tests or satisfied groups were tried, and stayed so.
    #[serde(default)]
    pub kept: u32,
    /// How many were tried, and did not.
    #[serde(default)]
    pub broken: u32,
    /// Whether every test ran with the change, and none failed.
    #[serde(default)]
    pub whole_suite: bool,
}

/// Text that was put in place of other text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Edit {
    /// The line on which `from` starts, from 1.
    pub line: u32,
    /// How many bytes of that line come before it.
    pub column: u32,
    /// What the source has.
    pub from: String,
    /// What the experiment had.
    pub to: String,
}

/// What an experiment did to its line. A line's changes are tried in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ChangeKind {
    /// Made a condition always true, or always false.
    Force,
    /// Left the statement out.
    Skip,
    /// Changed an operator, or called a function's sibling, such as `max` for `min`.
    Operator,
    /// Left out an operand or a call.
    Drop,
    /// Changed a constant.
    Constant,
    /// Reversed a condition once.
    Flip,
    /// Changed an operand in some other way.
    Operand,
    /// Read another variable.
    Variable,
}

/// How a failing test ended with a change, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It passed; of a group, the relation held.
    Passes,
    /// It failed later.
    Further,
    /// The values that it compared were more alike.
    Closer,
    /// It failed at the same point in another way.
    Differs,
    /// It failed exactly as before.
    Same,
    /// It failed earlier, crashed or hung.
    Worse,
}

impl Experiment {
    pub(crate) fn effects_on(&self, failing: &HashSet<&str>) -> Vec<Effect> {
        self.failing
            .iter()
            .filter(|(name, _)| failing.contains(&***name))
            .map(|(_, effect)| *effect)
            .collect()
    }

    /// Of changes that do equally well, the one that changes least is likeliest to be right.
    pub(crate) fn boldness(&self) -> (bool, usize) {
        (self.kind.is_blunt(), self.edit.as_ref().map_or(0, |edit| edit.from.len()))
    }
}

impl ChangeKind {
    /// Such a change makes tests pass by keeping code from running, wherever in that code the fault is.
    pub(crate) fn is_blunt(self) -> bool {
        matches!(self, Self::Force | Self::Skip)
    }
}

impl Edit {
    /// The whole lines that it touches, before and after. None if the source does not have `from` there.
    pub(crate) fn lines_in<'a>(&self, source: &'a str) -> Option<(&'a str, String)> {
        let before = source.split_inclusive('\n').take((self.line as usize).checked_sub(1)?);
        let from_line = &source[before.map(str::len).sum()..];
        let (head, rest) = from_line.split_at_checked(self.column as usize)?;
        let tail = rest.strip_prefix(&self.from)?.lines().next().unwrap_or_default();
        Some((&from_line[..head.len() + self.from.len() + tail.len()], [head, &self.to, tail].concat()))
    }
}
