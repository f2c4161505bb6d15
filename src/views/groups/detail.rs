//! One group with its members side by side.

use serde::{Deserialize, Serialize};

use super::GroupRow;
use crate::model::wrong_members;
use crate::spectrum::{Oracle, Row, TestId};
use crate::views::Views;
use crate::views::{LineView, Page};

/// Which lines of a group's mice to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum RanBy {
    /// Lines that any member ran.
    #[default]
    Any,
    /// Lines that some members ran and others did not.
    Some,
    /// Lines that every member ran.
    All,
}

/// A group's members, and a window of the lines that they ran.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupDetail {
    /// The group.
    pub group: GroupRow,
    /// Its sources, then its follow-ups.
    pub members: Vec<Member>,
    /// How many lines every member ran.
    pub shared: u32,
    /// How many lines some members ran and others did not.
    pub differing: u32,
    /// The lines that were asked for, in source order.
    pub lines: Page<GroupLine>,
}

/// A test in a group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Member {
    /// The test.
    pub test: u32,
    /// Its name.
    pub name: String,
    /// Whether it is a source, or else a follow-up.
    pub is_source: bool,
    /// How many lines it ran.
    pub lines: u32,
    /// How many of those no other member ran.
    pub own_lines: u32,
    /// Under `auto`, the chance that its output is wrong.
    pub wrong: Option<f64>,
}

/// A line of a group's mice.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupLine {
    /// The line.
    pub line: LineView,
    /// Whether each member ran it.
    pub ran: Vec<bool>,
}

impl Views<'_> {
    /// The chance that a test's output is wrong, when `auto` ranks by groups and it is in one with a verdict.
    pub fn chance_of_wrong_output(&self, test: TestId) -> Option<f64> {
        let evidence = self.evidence();
        let scores = self
            .scores()
            .ok()
            .filter(|it| it.are_probabilities && evidence.trials.oracle == Oracle::Groups)?;
        *self.cache.wrong.get_or_init(|| wrong_members(evidence, &scores.values)).get(test as usize)?
    }

    /// A group, and up to `count` of its lines from position `start`.
    pub fn group_detail(&self, id: u32, filter: RanBy, start: u32, count: u32) -> Option<GroupDetail> {
        let spectrum = self.spectrum();
        let program = &spectrum.program;
        let group = spectrum.groups.get(id as usize)?;
        let shown_slice = |test: TestId| {
            let slice =
                self.evidence().trials.slice_of(&spectrum.tests[test as usize]).cloned().unwrap_or_default();
            if self.choices().settings.show_hidden {
                slice
            } else {
                slice - &program.test_code - &program.third_party
            }
        };
        let slices: Vec<Row> = group.members().map(shown_slice).collect();
        let (mut any, mut several, mut shared) = (Row::new(), Row::new(), slices.first()?.clone());
        for slice in &slices {
            several |= &any & slice;
            any |= slice;
            shared &= slice;
        }
        let differing = &any - &shared;

        let member = |(index, (test, slice)): (usize, (TestId, &Row))| Member {
            test,
            name: spectrum.tests[test as usize].name.to_string(),
            is_source: index < group.sources.len(),
            lines: slice.len() as u32,
            own_lines: slice.difference_len(&several) as u32,
            wrong: self.chance_of_wrong_output(test),
        };
        let row = |line: LineView| GroupLine {
            ran: slices.iter().map(|slice| slice.contains(line.place.element)).collect(),
            line,
        };
        let lines = match filter {
            RanBy::Any => &any,
            RanBy::Some => &differing,
            RanBy::All => &shared,
        };
        let window =
            lines.iter().skip(start as usize).take(count as usize).filter_map(|id| self.line_view(id));
        Some(GroupDetail {
            group: GroupRow::new(id, group),
            members: group.members().zip(&slices).enumerate().map(member).collect(),
            shared: shared.len() as u32,
            differing: differing.len() as u32,
            lines: Page { total: lines.len() as u32, start, rows: window.map(row).collect() },
        })
    }
}
