//! Reads the coverage files that one test left, through the core's importers.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::PathBuf;

use super::collection::{Code, Covered, Function};
use super::context::Context;
use super::problem::Result;
use crate::Analysis;
use crate::import::{InputStatus, Origin};
use crate::spectrum::{Columns, Program, Row};

/// Says that everything in the folder `test` is one test's.
const RESULTS: &[u8] = b"test,outcome,coverage\ntest,passed,test\n";

/// The lines that ran, or `None` if the files hold no coverage. `locate` finds a source file from
/// the name that the coverage has for it.
pub fn read(
    context: &Context,
    reports: &[PathBuf],
    locate: impl Fn(&str) -> PathBuf,
) -> Result<Option<Covered>> {
    let mut analysis = Analysis::new();
    analysis.add_bytes("results.csv", RESULTS);
    for (number, report) in reports.iter().enumerate().filter(|(_, report)| report.exists()) {
        let name = report.file_name().unwrap_or_default().to_string_lossy();
        analysis.add(&format!("test/{number}/{name}"), Origin::Found, File::open(report)?);
    }
    let is_empty = analysis.stages().imported().program.elements.is_empty();
    if is_empty && analysis.diagnostics().iter().any(|diagnostic| diagnostic.code == "source-needed") {
        add_named_sources(context, reports, &mut analysis)?;
    }
    let covered = lines_that_ran(context, &analysis, locate);
    let mut inputs = analysis.import_summary().inputs.iter();
    if let Some(refused) = inputs.find(|input| input.status == InputStatus::Refused) {
        context.collection().refusal = Some(refused.detail.clone());
    }
    Ok(covered.unless_empty())
}

/// The lines that ran, by one report that is in memory.
pub fn read_bytes(context: &Context, report: &[u8]) -> Covered {
    let mut analysis = Analysis::new();
    analysis.add_bytes("results.csv", RESULTS);
    analysis.add_bytes("test/report", report);
    lines_that_ran(context, &analysis, |path| path.into())
}

fn lines_that_ran(context: &Context, analysis: &Analysis, locate: impl Fn(&str) -> PathBuf) -> Covered {
    let spectrum = analysis.stages().imported();
    let (mut ran, mut columns) = (Row::new(), Columns::default());
    for test in &spectrum.tests {
        test.coverage.iter().for_each(|row| ran |= &**row);
        columns.merge(test.columns.clone());
    }
    let (code, covered) = by_file(&spectrum.program, &ran, &columns, |path| context.relative(locate(path)));
    context.collection().code.add(code);
    covered
}

/// V8 records offsets, which only the source turns into lines.
fn add_named_sources(context: &Context, reports: &[PathBuf], analysis: &mut Analysis) -> Result<()> {
    let reports = reports.iter().map(fs::read).collect::<std::io::Result<Vec<_>>>()?;
    for source in context.source_files() {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        let is_url_safe = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte));
        if !is_url_safe || reports.iter().any(|text| memchr::memmem::find(text, name.as_bytes()).is_some()) {
            analysis.add(&source.to_string_lossy(), Origin::Found, File::open(source)?);
        }
    }
    Ok(())
}

fn by_file(
    program: &Program,
    ran: &Row,
    columns: &Columns,
    name: impl Fn(&str) -> String,
) -> (Code, Covered) {
    let (mut code, mut covered) = (Code::default(), Covered::default());
    for file in program.files.iter().filter(|file| !file.path.is_empty()) {
        let path = name(&file.path);
        let line = |id: u32| program.elements[id as usize].line;
        let mut functions = BTreeMap::new();
        for id in file.elements.clone() {
            let Some(function) = program.function_of(id) else { continue };
            let new = || Function { start: line(id), end: 0, name: function.name.to_string() };
            functions.entry(&function.name).or_insert_with(new).end = line(id);
        }
        let own = |row: &Row| Row::from_iter(row.range(file.elements.clone()).map(line));
        if ran.range_cardinality(file.elements.clone()) > 0 {
            let mut columns = columns.clone();
            columns.rows_mut().for_each(|row| *row = own(row).into());
            covered.add(Covered {
                lines: [(path.clone(), own(ran))].into(),
                columns: [(path.clone(), columns)].into(),
            });
        }
        code.functions.entry(path.clone()).or_default().extend(functions.into_values());
        code.lines.entry(path).or_default().extend(file.elements.clone().map(line));
    }
    (code, covered)
}
