//! A spectrum to the saved format and back. The patterns name every field, so that a new one cannot be
//! left out unnoticed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::file::damaged;
use super::rows::{self, Packer};
use super::{v1, v2};
use crate::Diagnostic;
use crate::spectrum::{
    Column, Columns, Edit, Element, Experiment, File, Function, Group, Program, Row, Shard, Spectrum, Test,
};

impl v2::Run {
    pub(crate) fn of(spectrum: &Spectrum, warnings: &[v2::Warning]) -> Result<Self, Diagnostic> {
        let Spectrum { program, tests, groups, faults, shards } = spectrum;
        let Program {
            files,
            functions: _,
            elements: _,
            test_code,
            third_party,
            change_title,
            columns,
            experiments,
        } = &**program;
        let mut rows = Packer::default();
        let group = |Group { name, relation, sources, follow_ups, verdict }: Group| v2::Group {
            name,
            relation,
            sources,
            follow_ups,
            verdict: verdict.into(),
        };
        let tried = BTreeSet::from_iter(experiments.iter().flat_map(|it| it.failing.keys()));
        let tried = Vec::from_iter(tried.into_iter().cloned());
        let shard = |Shard { index, count, suite }| v2::Shard { index, count, suite };
        Ok(Self {
            warnings: warnings.to_vec(),
            files: files.iter().map(|file| save_file(file, program)).collect(),
            sets: v2::Sets {
                test_code: rows.add(test_code)?,
                third_party: rows.add(third_party)?,
                of_version_1: None,
            },
            columns: save_columns(columns, &mut rows)?,
            change_title: change_title.clone(),
            tests: tests.iter().map(|test| save_test(test, &mut rows)).collect::<Result<_, _>>()?,
            groups: groups.iter().cloned().map(group).collect(),
            faults: faults.clone(),
            experiments: experiments.iter().map(|it| save_experiment(it.clone(), &tried)).collect(),
            tried,
            shards: shards.iter().cloned().map(shard).collect(),
            rows: rows.finish(),
        })
    }

    /// The spectrum, once every number in it is known to be in range.
    pub(crate) fn into_spectrum(self) -> Result<Spectrum, Diagnostic> {
        let Self {
            warnings: _,
            files,
            sets,
            columns,
            change_title,
            tests,
            groups,
            faults,
            experiments,
            tried,
            shards,
            rows,
        } = self;
        let mut program = Program { change_title, ..Program::default() };
        files.into_iter().try_for_each(|file| open_file(file, &mut program))?;
        let elements = program.elements.len() as u32;
        if faults.iter().flatten().any(|&element| element >= elements) {
            return Err(damaged("a known fault is at a line that it does not list"));
        }

        let experiments =
            experiments.into_iter().map(|it| open_experiment(it, &tried).filter(|it| it.element < elements));
        program.experiments = experiments
            .collect::<Option<_>>()
            .ok_or_else(|| damaged("an experiment has a line or a test that it does not list"))?;
        let mut rows = Rows(rows::unpack(&rows, elements)?.into_iter().map(Some).collect());
        program.test_code = rows.take(sets.test_code)?;
        program.third_party = rows.take(sets.third_party)?;
        program.columns = open_columns(columns, &mut rows)?;
        v1::upgrade_statements(&mut program);
        let groups = groups.into_iter().map(|group| open_group(group, tests.len()));
        let shard = |v2::Shard { index, count, suite }| Shard { index, count, suite };
        Ok(Spectrum {
            program: Arc::new(program),
            groups: groups.collect::<Result<_, _>>()?,
            tests: tests.into_iter().map(|test| open_test(test, &mut rows)).collect::<Result<_, _>>()?,
            faults,
            shards: shards.into_iter().map(shard).collect(),
        })
    }
}

fn save_columns(columns: &Columns, rows: &mut Packer) -> Result<v2::Columns, Diagnostic> {
    let mut save =
        |column: &Column| column.levels.iter().map(|level| rows.add(level)).collect::<Result<_, _>>();
    columns.iter().map(|(name, column)| Ok((name.clone(), save(column)?))).collect()
}

fn open_columns(columns: v2::Columns, rows: &mut Rows) -> Result<Columns, Diagnostic> {
    let mut open = |numbers: Vec<u32>| {
        numbers.into_iter().map(|row| rows.take(row).map(Arc::new)).collect::<Result<_, _>>()
    };
    columns.into_iter().map(|(name, numbers)| Ok((name, Column { levels: open(numbers)? }))).collect()
}

fn save_file(file: &File, program: &Program) -> v2::File {
    let File { path, source, elements, repository_path, outline: _, is_private: _ } = file;
    let kind = |Element { file: _, line: _, function, name }: &Element| (*function, name.is_some());
    let block = |elements: &[Element]| v2::Block {
        function: elements[0].function.map(|function| {
            let Function { name, file: _ } = &program.functions[function as usize];
            name.clone()
        }),
        lines: elements.iter().map(|element| element.line).collect(),
        names: elements.iter().filter_map(|element| element.name.clone()).collect(),
    };
    let elements = &program.elements[elements.start as usize..elements.end as usize];
    let blocks = elements.chunk_by(|a, b| kind(a) == kind(b)).map(block).collect();
    v2::File { path: path.clone(), blocks, source: source.clone(), repository_path: repository_path.clone() }
}

fn open_file(file: v2::File, program: &mut Program) -> Result<(), Diagnostic> {
    let v2::File { path, blocks, source, repository_path } = file;
    let (file, first) = (program.files.len() as u32, program.elements.len() as u32);
    for v2::Block { function, lines, names } in blocks {
        if names.len() != lines.len() && (!names.is_empty() || lines.contains(&0)) {
            return Err(damaged("its lines and their names do not match"));
        }
        let function = function.map(|name| {
            program.functions.push(Function { name, file });
            program.functions.len() as u32 - 1
        });
        let mut names = names.into_iter();
        let element = |line| Element { file, line, function, name: names.next() };
        program.elements.extend(lines.into_iter().map(element));
    }
    let elements = first..program.elements.len() as u32;
    program.files.push(File { path, source, elements, repository_path, ..File::default() });
    Ok(())
}

fn save_test(test: &Test, rows: &mut Packer) -> Result<v2::Test, Diagnostic> {
    let Test { name, outcome, coverage, message, trace, runtime, unfinished, rerun, columns } = test.clone();
    let rerun = rerun.map(Into::into);
    let row = coverage.map(|row| rows.add(&row)).transpose()?;
    let (columns, slices) = (save_columns(&columns, rows)?, Default::default());
    Ok(v2::Test {
        name,
        outcome: outcome.into(),
        row,
        unfinished,
        rerun,
        columns,
        slices,
        message,
        trace,
        runtime,
    })
}

fn open_test(test: v2::Test, rows: &mut Rows) -> Result<Test, Diagnostic> {
    let v2::Test { name, outcome, row, unfinished, rerun, columns, slices: _, message, trace, runtime } =
        test;
    let rerun = rerun.map(Into::into);
    let coverage = row.map(|row| rows.take(row)).transpose()?.map(Arc::new);
    let columns = open_columns(columns, rows)?;
    Ok(Test { name, outcome: outcome.into(), coverage, message, trace, runtime, unfinished, rerun, columns })
}

fn save_experiment(experiment: Experiment, tried: &[Arc<str>]) -> v2::Experiment {
    let Experiment { element, kind, turn, edit, failing, kept, broken, whole_suite } = experiment;
    let edit = edit.map(|Edit { line, column, from, to }| (line, column, from, to));
    let failing = failing
        .into_iter()
        .map(|(name, effect)| (tried.partition_point(|it| *it < name) as u32, effect.into()))
        .collect();
    v2::Experiment { element, kind: kind.into(), turn, edit, failing, kept, broken, whole_suite }
}

fn open_experiment(experiment: v2::Experiment, tried: &[Arc<str>]) -> Option<Experiment> {
    let v2::Experiment { element, kind, turn, edit, failing, kept, broken, whole_suite } = experiment;
    let edit = edit.map(|(line, column, from, to)| Edit { line, column, from, to });
    let failing = failing
        .into_iter()
        .map(|(at, effect)| Some((tried.get(at as usize)?.clone(), effect.into())))
        .collect::<Option<_>>()?;
    Some(Experiment { element, kind: kind.into(), turn, edit, failing, kept, broken, whole_suite })
}

fn open_group(group: v2::Group, tests: usize) -> Result<Group, Diagnostic> {
    let v2::Group { name, relation, sources, follow_ups, verdict } = group;
    let group = Group { name, relation, sources, follow_ups, verdict: verdict.into() };
    if group.members().any(|test| test as usize >= tests) {
        return Err(damaged("a group has a member that is no test"));
    }
    Ok(group)
}

/// Rows that serve once each, so that their measured cost is the whole cost.
struct Rows(Vec<Option<Row>>);

impl Rows {
    fn take(&mut self, number: u32) -> Result<Row, Diagnostic> {
        let row = self.0.get_mut(number as usize).and_then(Option::take);
        row.ok_or_else(|| damaged(format!("row {number} of its coverage is missing or used twice")))
    }
}
