//! How edited groups change the spectrum.

use crate::Diagnostic;
use crate::choices::GroupEdit;
use crate::import::NamedGroup;
use crate::spectrum::{Group, Spectrum, TestId};
use crate::words::quote;

pub(crate) fn resolve_group(
    edit: &GroupEdit,
    spectrum: &Spectrum,
    find_test: &dyn Fn(&str) -> Option<TestId>,
) -> Result<Group, Diagnostic> {
    let GroupEdit { name, relation, sources, follow_ups, verdict, .. } = edit.clone();
    let group = NamedGroup { name, relation, sources, follow_ups, verdict }.resolve(find_test)?;
    let uncovered =
        group.members().map(|test| &spectrum.tests[test as usize]).find(|test| test.coverage.is_none());
    let Some(test) = uncovered else { return Ok(group) };
    let message =
        format!("The group {} is left out: {} has no coverage.", quote(&edit.name), quote(&test.name));
    Err(Diagnostic::warning("group-member-without-coverage", message, "Add that test's coverage."))
}

pub(super) fn apply_edits(
    spectrum: &mut Spectrum,
    edits: &[GroupEdit],
    find_test: &dyn Fn(&str) -> Option<TestId>,
) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for edit in edits {
        let resolved = (!edit.removed).then(|| resolve_group(edit, spectrum, find_test));
        let group = resolved.and_then(|group| group.map_err(|problem| diagnostics.push(problem)).ok());
        let end = spectrum.groups.len();
        let replaced = spectrum.groups.iter().position(|other| other.name == edit.name);
        spectrum.groups.splice(replaced.map_or(end..end, |at| at..at + 1), group);
    }
    diagnostics
}
