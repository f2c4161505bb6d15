//! Reads the coverage files that one test left, through the core's importers.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::PathBuf;

use super::collection::Covered;
use super::context::Context;
use super::problem::Result;
use crate::import::collected::Report;
use crate::import::{Inputs, Origin};

/// The lines that ran, or `None` if the files hold no coverage. `locate` finds a source file from
/// the name that the coverage has for it.
pub fn read(
    context: &Context,
    reports: &[PathBuf],
    locate: impl Fn(&str) -> PathBuf,
) -> Result<Option<Covered>> {
    let mut inputs = Inputs::default();
    for (number, report) in reports.iter().enumerate().filter(|(_, report)| report.exists()) {
        let name = report.file_name().unwrap_or_default().to_string_lossy();
        inputs.add(&format!("{number}/{name}"), Origin::Found, &mut File::open(report)?);
    }
    let name = |path: &str| context.relative(locate(path));
    let mut report = inputs.report(name);
    if report.needs_source {
        add_named_sources(context, reports, &mut inputs)?;
        report = inputs.report(name);
    }
    Ok(note(context, report).unless_empty())
}

/// The lines that ran, by one report that is in memory.
pub fn read_bytes(context: &Context, report: &[u8]) -> Covered {
    let mut inputs = Inputs::default();
    inputs.add("report", Origin::Named, &mut Cursor::new(report));
    note(context, inputs.report(|path| context.relative(path)))
}

fn note(context: &Context, Report { code, covered, refusal, .. }: Report) -> Covered {
    let mut collection = context.collection();
    collection.code.add(code);
    collection.refusal = refusal.or(collection.refusal.take());
    covered
}

/// V8 records offsets, which only the source turns into lines.
fn add_named_sources(context: &Context, reports: &[PathBuf], inputs: &mut Inputs) -> Result<()> {
    let reports = reports.iter().map(fs::read).collect::<std::io::Result<Vec<_>>>()?;
    for source in context.source_files() {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        let is_url_safe = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
        if !is_url_safe || reports.iter().any(|text| memchr::memmem::find(text, name.as_bytes()).is_some()) {
            inputs.add(&source.to_string_lossy(), Origin::Found, &mut File::open(source)?);
        }
    }
    Ok(())
}
