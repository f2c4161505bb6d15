//! Checking a group as a person edits it.

use crate::Diagnostic;
use crate::choices::{Choices, Entered, GroupEdit};
use crate::spectrum::Outcome;
use crate::stages::resolve_group;
use crate::views::Views;
use crate::words::quote;

impl Views<'_> {
    /// The choices with one more edit. It is refused if it would not count, or if a new group's name is taken.
    pub fn choices_with_group(&self, mut edit: GroupEdit, is_new: bool) -> Result<Choices, Diagnostic> {
        if is_new && self.find_group(&edit.name).is_some() {
            let message = format!("There is a group named {} already.", quote(&edit.name));
            return Err(Diagnostic::error("group-name-taken", message, "Choose another name."));
        }
        if !edit.removed {
            resolve_group(&edit, self.spectrum(), &|name| self.find_test(name))?;
        }
        let mut choices = self.choices().clone();
        // A chosen relation that loses its last group would leave nothing to rank, and no way back.
        let others = || self.spectrum().groups.iter().filter(|group| group.name != edit.name);
        let is_kept = |relation: &String| !edit.removed && *relation == edit.relation;
        choices
            .settings
            .relations
            .retain(|chosen| is_kept(chosen) || others().any(|group| group.relation == *chosen));
        let shown = self.spectrum().groups.iter().find(|group| group.name == edit.name);
        if shown.is_some_and(|group| group.verdict == edit.verdict) && !edit.removed {
            // What is shown may be held back or entered, and neither is the group's own verdict.
            edit.verdict = self.verdict_before_feedback(&edit.name).unwrap_or(edit.verdict);
        } else {
            let feedback = &mut choices.feedback;
            feedback.retain(|entered| !(entered.group && entered.name == edit.name));
            if feedback.start.is_some() && !edit.removed {
                feedback.add_round(vec![Entered { name: edit.name.clone(), group: true, failed: None }]);
            }
        }
        choices.groups.push(edit);
        Ok(choices)
    }

    fn verdict_before_feedback(&self, name: &str) -> Option<Outcome> {
        let edited = self.choices().groups.iter().rfind(|edit| edit.name == name).map(|edit| edit.verdict);
        edited.or_else(|| Some(self.imported().groups.iter().find(|group| group.name == name)?.verdict))
    }
}
