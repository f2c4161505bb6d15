//! Groups that a person made, changed or removed.

use serde::{Deserialize, Serialize};

use crate::import::NamedGroup;
use crate::spectrum::{Group, Outcome, Spectrum, TestId};
use crate::words::quote;
use crate::{Analysis, Choices, Diagnostic};

/// A group made by hand. It replaces an imported group of the same name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupEdit {
    /// The group's name.
    pub name: String,
    /// The relation's name.
    pub relation: String,
    /// Names of the source tests.
    pub sources: Vec<String>,
    /// Names of the follow-up tests.
    pub follow_ups: Vec<String>,
    /// Failed for violated, passed for satisfied.
    pub verdict: Outcome,
    /// Leaves the group of this name out instead.
    #[serde(default)]
    pub removed: bool,
}

impl GroupEdit {
    fn resolve(
        &self,
        spectrum: &Spectrum,
        find_test: &dyn Fn(&str) -> Option<TestId>,
    ) -> Result<Group, Diagnostic> {
        let Self { name, relation, sources, follow_ups, verdict, .. } = self.clone();
        let group = NamedGroup { name, relation, sources, follow_ups, verdict }.resolve(find_test)?;
        let uncovered =
            group.members().map(|test| &spectrum.tests[test as usize]).find(|test| test.coverage.is_none());
        let Some(test) = uncovered else { return Ok(group) };
        let message =
            format!("The group {} is left out: {} has no coverage.", quote(&self.name), quote(&test.name));
        Err(Diagnostic::warning("group-member-without-coverage", message, "Add that test's coverage."))
    }
}

pub(crate) fn apply_edits(
    spectrum: &mut Spectrum,
    edits: &[GroupEdit],
    find_test: &dyn Fn(&str) -> Option<TestId>,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for edit in edits {
        let resolved = (!edit.removed).then(|| edit.resolve(spectrum, find_test));
        let group = resolved.and_then(|group| group.map_err(|problem| diagnostics.push(problem)).ok());
        let end = spectrum.groups.len();
        let replaced = spectrum.groups.iter().position(|other| other.name == edit.name);
        spectrum.groups.splice(replaced.map_or(end..end, |at| at..at + 1), group);
    }
    diagnostics
}

impl Analysis {
    /// The choices with one more edit. It is refused if it would not count, or if a new group's name is taken.
    pub fn choices_with_group(&self, edit: GroupEdit, is_new: bool) -> Result<Choices, Diagnostic> {
        if is_new && self.find_group(&edit.name).is_some() {
            let message = format!("There is a group named {} already.", quote(&edit.name));
            return Err(Diagnostic::error("group-name-taken", message, "Choose another name."));
        }
        if !edit.removed {
            edit.resolve(self.spectrum(), &|name| self.find_test(name))?;
        }
        let mut choices = self.choices().clone();
        // A chosen relation that loses its last group would leave nothing to rank, and no way back.
        let others = || self.spectrum().groups.iter().filter(|group| group.name != edit.name);
        let is_kept = |relation: &String| !edit.removed && *relation == edit.relation;
        choices
            .settings
            .relations
            .retain(|chosen| is_kept(chosen) || others().any(|group| group.relation == *chosen));
        choices.groups.push(edit);
        Ok(choices)
    }
}
