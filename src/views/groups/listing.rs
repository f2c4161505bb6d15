//! The relations and their groups, for display.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::paths::natural_order;
use crate::spectrum::{Group, Outcome, Totals};
use crate::stages::sliced_variables;
use crate::views::Page;
use crate::views::Views;

/// What there is to rank by.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupsOverview {
    /// The relations, by name.
    pub relations: Vec<Relation>,
    /// The variables that have dynamic slices.
    pub variables: Vec<String>,
    /// A name that no group has yet.
    pub free_name: String,
}

/// A relation, and how its groups fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Relation {
    /// Its name.
    pub name: String,
    /// Its groups, by verdict.
    pub groups: Totals,
    /// The violated share of its groups that have a verdict, if any has.
    pub violation_rate: Option<f64>,
}

/// Which groups to list. Every part that is given must hold.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct GroupFilter {
    /// Groups of these relations; none means all.
    pub relations: Vec<String>,
    /// Groups with this verdict.
    pub verdict: Option<Outcome>,
    /// Groups with this in their own name, their relation's or a member's, in any case.
    pub text: String,
    /// Groups with this member.
    pub test: Option<u32>,
}

/// A group in a list.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupRow {
    /// An index into the spectrum's groups.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its relation.
    pub relation: String,
    /// Failed for violated, passed for satisfied.
    pub verdict: Outcome,
}

impl GroupRow {
    pub(super) fn new(id: u32, group: &Group) -> Self {
        Self { id, name: group.name.clone(), relation: group.relation.clone(), verdict: group.verdict }
    }
}

impl Views<'_> {
    /// Each relation's violation rate, and the variables that have dynamic slices.
    pub fn groups_overview(&self) -> GroupsOverview {
        let spectrum = self.spectrum();
        let mut verdicts: BTreeMap<&str, Vec<Outcome>> = BTreeMap::new();
        for group in &spectrum.groups {
            verdicts.entry(&group.relation).or_default().push(group.verdict);
        }
        let relation = |(name, verdicts): (&str, Vec<Outcome>)| {
            let groups: Totals = verdicts.into_iter().collect();
            let checked = groups.failed + groups.passed;
            let violation_rate = (checked > 0).then(|| f64::from(groups.failed) / f64::from(checked));
            Relation { name: name.into(), groups, violation_rate }
        };
        let names = spectrum.groups.iter().chain(&self.imported().groups).map(|group| &group.name);
        let last = names.filter_map(|name| name.strip_prefix('g')?.parse::<u32>().ok()).max();
        GroupsOverview {
            relations: verdicts.into_iter().map(relation).collect(),
            variables: sliced_variables(spectrum).into_keys().map(String::from).collect(),
            free_name: format!("g{}", u64::from(last.unwrap_or(0)) + 1),
        }
    }

    /// Up to `count` of the groups that pass a filter, from position `start`. The violated come
    /// first, then the unchecked, then the satisfied.
    pub fn group_list(&self, filter: &GroupFilter, start: u32, count: u32) -> Page<GroupRow> {
        let groups = self.filtered_groups(filter);
        let window = groups.iter().skip(start as usize).take(count as usize);
        let rows = window.map(|&(id, group)| GroupRow::new(id, group)).collect();
        Page { total: groups.len() as u32, start, rows }
    }

    /// The group with this name.
    pub fn find_group(&self, name: &str) -> Option<u32> {
        self.spectrum().groups.iter().position(|group| group.name == name).map(|id| id as u32)
    }

    /// Where a group stands in that list, if it passes the filter.
    pub fn group_position(&self, filter: &GroupFilter, group: u32) -> Option<u32> {
        self.filtered_groups(filter).iter().position(|&(id, _)| id == group).map(|position| position as u32)
    }

    fn filtered_groups(&self, filter: &GroupFilter) -> Vec<(u32, &Group)> {
        let spectrum = self.spectrum();
        let text = filter.text.trim().to_lowercase();
        let has_text = |name: &str| text.is_empty() || name.to_lowercase().contains(&text);
        let named: Vec<bool> = spectrum.tests.iter().map(|test| has_text(&test.name)).collect();
        let passes = |(_, group): &(u32, &Group)| {
            (filter.relations.is_empty() || filter.relations.contains(&group.relation))
                && filter.verdict.is_none_or(|verdict| verdict == group.verdict)
                && filter.test.is_none_or(|test| group.members().any(|member| member == test))
                && (group.members().any(|m| named[m as usize])
                    || has_text(&group.name)
                    || has_text(&group.relation))
        };
        let mut groups: Vec<_> = (0..).zip(&spectrum.groups).filter(passes).collect();
        groups.sort_by_key(|(_, group)| {
            Reverse((group.verdict == Outcome::Failed, group.verdict != Outcome::Passed))
        });
        groups
    }

    /// Up to `count` names of tests that could be members, with `text` in them in any case.
    pub fn possible_members(&self, text: &str, count: u32) -> Vec<String> {
        let text = text.trim().to_lowercase();
        let recorded = self.spectrum().tests.iter().filter(|test| test.coverage.is_some());
        let matching = recorded.filter(|test| test.name.to_lowercase().contains(&text));
        let mut names: Vec<&str> = matching.map(|test| &*test.name).collect();
        names.sort_by(|a, b| natural_order(a, b));
        names.into_iter().take(count as usize).map(String::from).collect()
    }
}
