//! The ranking as `file:line: message`, which editors read.

use std::path::Path;

use super::code::Code;
use crate::Analysis;
use crate::cli::Failure;
use crate::cli::output::{self, plain};
use crate::document::leads;
use crate::spectrum::Oracle;

/// `project` is the way from the current folder to the one that the paths start at.
pub fn print(analysis: &Analysis, top: usize, project: &Path) -> Result<(), Failure> {
    let mut code = Code::new(&analysis.spectrum().program);
    let (failing, passing) = match analysis.evidence().trials.oracle {
        Oracle::Tests => ("failing", "passing"),
        Oracle::Groups => ("violated", "satisfied"),
    };
    output::print(|out| {
        for entry in leads(analysis.stages(), top) {
            let Some((file, line)) = entry.file.as_ref().zip(entry.line) else { continue };
            let (failed, passed) = (entry.ef + entry.nf, entry.ep + entry.np);
            let counts = format!("{}/{failed} {failing}, {}/{passed} {passing}", entry.ef, entry.ep);
            let code = code.of(&entry).unwrap_or_default().replace('\t', " ");
            let text =
                format!("{}:{line}: {} ({counts}) {code}", project.join(file).display(), entry.score_text());
            writeln!(out, "{}", plain(text.trim_end()))?;
        }
        Ok(())
    })
}
