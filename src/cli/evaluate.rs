//! `suspectra evaluate`.

use super::Failure;

#[derive(clap::Args)]
pub(super) struct EvaluateArgs {}

pub(super) fn run(_args: EvaluateArgs) -> Result<(), Failure> {
    Err(Failure::Usage(crate::Diagnostic::error("unavailable", "This command is not built yet.", "")))
}
