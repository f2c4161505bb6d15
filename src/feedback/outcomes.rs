//! Entering an outcome by its name.

use crate::Diagnostic;
use crate::choices::Entered;
use crate::spectrum::Oracle;
use crate::stages::Stages;
use crate::words::quote;

/// Enters one outcome as a round of its own. Of a group, `failed` means violated.
pub(crate) fn enter_outcome(stages: &mut Stages, name: &str, failed: bool) -> Result<(), Diagnostic> {
    let entered = find_entered(stages, name, Some(failed))?;
    stages.choose(|choices| choices.feedback.add_round(vec![entered]))
}

/// The test or group with this name. If both exist, the kind that is being ranked.
pub(crate) fn find_entered(stages: &Stages, name: &str, failed: Option<bool>) -> Result<Entered, Diagnostic> {
    let spectrum = stages.spectrum();
    let is_group = spectrum.groups.iter().any(|group| group.name == name);
    let by_tests = stages.choices().settings.oracle == Some(Oracle::Tests);
    match stages.find_test(name) {
        Some(id) if by_tests || !is_group => {
            Ok(Entered { name: spectrum.tests[id as usize].name.to_string(), group: false, failed })
        }
        _ if is_group => Ok(Entered { name: name.into(), group: true, failed }),
        _ => Err(Diagnostic::error(
            "unknown-test",
            format!("There is no test or group named {}.", quote(name)),
            "Use the name that the suggestion gives.",
        )),
    }
}
