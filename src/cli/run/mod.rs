//! `suspectra run`.

use super::Failure;

#[derive(clap::Args)]
pub(super) struct RunArgs {}

pub(super) fn run(_args: RunArgs) -> Result<(), Failure> {
    Err(Failure::Usage(crate::Diagnostic::error("unavailable", "This command is not built yet.", "")))
}
