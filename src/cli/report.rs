//! `suspectra report`.

use super::Failure;

#[derive(clap::Args)]
pub(super) struct ReportArgs {}

pub(super) fn run(_args: ReportArgs) -> Result<(), Failure> {
    Err(Failure::Usage(crate::Diagnostic::error("unavailable", "This command is not built yet.", "")))
}
