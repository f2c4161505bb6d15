//! `suspectra next`.

use super::Failure;

#[derive(clap::Args)]
pub(super) struct NextArgs {}

pub(super) fn run(_args: NextArgs) -> Result<(), Failure> {
    Err(Failure::Usage(crate::Diagnostic::error("unavailable", "This command is not built yet.", "")))
}

/// Flags that enter feedback, on every command that ranks.
#[derive(clap::Args, Default)]
pub(super) struct FeedbackArgs {}

impl FeedbackArgs {
    pub(super) fn apply(&self, _analysis: &mut crate::Analysis) -> Result<(), Failure> {
        Ok(())
    }
}
