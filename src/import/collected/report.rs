//! Reads the coverage files that one test left, in any format.

use std::collections::BTreeMap;

use super::{Code, Covered, Function};
use crate::import::Inputs;
use crate::spectrum::{Columns, Program, Row};

pub struct Report {
    pub code: Code,
    pub covered: Covered,
    /// Why one of the files could not be read.
    pub refusal: Option<String>,
    /// They hold offsets, which only the source turns into lines.
    pub needs_source: bool,
}

impl Inputs {
    /// All the coverage here as one test's. `name` gives a path as the results have it.
    pub(crate) fn report(&self, name: impl Fn(&str) -> String) -> Report {
        let (program, ran, columns, diagnostics) = self.join_as_one_test();
        let (code, covered) = by_file(&program, &ran, &columns, name);
        let refusal =
            diagnostics.iter().find(|it| it.severity == crate::Severity::Error).map(|it| it.message.clone());
        let needs_source =
            program.elements.is_empty() && diagnostics.iter().any(|it| it.code == "source-needed");
        Report { code, covered, refusal, needs_source }
    }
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
