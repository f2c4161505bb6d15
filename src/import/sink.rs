//! Where importers put what they read.

use std::ops::Range;
use std::sync::Arc;

use super::catalog::{Catalog, RawFile, RawId, Span};
use super::group::NamedGroup;
use super::limits;
use super::part::{Anonymous, Part, Record, Saved, fingerprint};
use super::recording::Recording;
use super::test_name::TestName;
use crate::Diagnostic;
use crate::spectrum::Renumbering;
use crate::spectrum::{RowBuilder, Spectrum, for_each_line};

/// Collects one file's [`Part`].
pub(crate) struct Sink<'a> {
    pub(super) part: Part,
    pub(super) catalog: &'a mut Catalog,
    listed: RowBuilder,
    run: Recording,
    noted_odd_count: bool,
    /// By how many lines the latest blocks were longer than usual.
    block_lines: usize,
}

impl<'a> Sink<'a> {
    pub(super) fn new(catalog: &'a mut Catalog) -> Self {
        catalog.open_scope();
        let (listed, run) = Default::default();
        Self { part: Part::default(), catalog, listed, run, noted_odd_count: false, block_lines: 0 }
    }

    pub(super) fn finish(mut self) -> Part {
        self.part.listed = self.listed.finish();
        // Names bring their files with them.
        let (elements, mut last) = (&self.catalog.elements, None);
        for_each_line(&self.part.listed, |id| {
            let file = elements[id].file;
            if last.replace(file) != Some(file) {
                self.part.files.insert(file);
            }
        });
        self.part
    }

    pub(super) fn file(&mut self, path: &str) -> Result<RawFile, Diagnostic> {
        self.catalog.file(path).inspect(|&file| _ = self.part.files.insert(file))
    }

    /// A file whose path starts with its package, not with a folder of the project.
    pub(super) fn package_file(&mut self, path: &str) -> Result<RawFile, Diagnostic> {
        let file = self.file(path)?;
        self.catalog.files[file as usize].is_package_path = true;
        Ok(file)
    }

    /// Lists an executable line.
    pub(super) fn line(&mut self, file: RawFile, line: u32) -> Result<RawId, Diagnostic> {
        let id = self.catalog.line(file, line)?;
        self.listed.push(id);
        Ok(id)
    }

    /// Lists an element by its name.
    pub(super) fn named(&mut self, name: &str) -> Result<RawId, Diagnostic> {
        let id = self.catalog.named(name)?;
        self.listed.push(id);
        Ok(id)
    }

    /// Lists an element whose name does not show its place.
    pub(super) fn named_at(
        &mut self,
        name: &str,
        file: RawFile,
        line: u32,
        function: Option<Arc<str>>,
    ) -> Result<RawId, Diagnostic> {
        self.catalog.named_at(name, file, line, function).inspect(|&id| self.listed.push(id))
    }

    /// Lists a line of a report on one run. Line 0 stands for generated code, and is passed over.
    pub(super) fn hit(&mut self, file: RawFile, line: u32, count: f64) -> Result<(), Diagnostic> {
        if line > 0 {
            let id = self.line(file, line)?;
            if self.ran(count) {
                self.run.hit(id, count);
            }
        }
        Ok(())
    }

    /// Notes how often a run left a line by its `way`th way out.
    pub(super) fn branch(
        &mut self,
        file: RawFile,
        line: u32,
        way: usize,
        count: f64,
    ) -> Result<(), Diagnostic> {
        if line > 0 && count > 0.0 {
            self.run.branch(self.catalog.line(file, line)?, way);
        }
        Ok(())
    }

    /// Lists each line of a block. A few bytes can name millions, so their average length is limited.
    pub(super) fn hit_block(
        &mut self,
        file: RawFile,
        mut lines: Range<u32>,
        count: f64,
    ) -> Result<(), Diagnostic> {
        self.block_lines = self.block_lines.saturating_sub(limits::USUAL_BLOCK).saturating_add(lines.len());
        limits::BLOCK.check(self.block_lines)?;
        lines.try_for_each(|line| self.hit(file, line, count))
    }

    /// Ends a report on one run, whose lines came through [`hit`](Self::hit).
    pub(super) fn end_run(&mut self) -> &mut Anonymous {
        let (covered, columns) = std::mem::take(&mut self.run).finish();
        self.part.anonymous.insert(Anonymous { covered: Arc::new(covered), columns, ..Anonymous::default() })
    }

    /// Whether a count is above zero.
    pub(super) fn ran(&mut self, count: f64) -> bool {
        if (count < 0.0 || count >= i64::MAX as f64) && !std::mem::replace(&mut self.noted_odd_count, true) {
            self.part.notes.push(Diagnostic::note(
                "odd-count",
                "it has a negative or wrapped count; a line counts as run only where its count is above zero",
                "Threads that race on counters cause this. With gcc, build with -fprofile-update=atomic.",
            ));
        }
        count > 0.0
    }

    /// Notes where a function is. With no `end`, it lasts until the next one starts.
    pub(super) fn function(&mut self, file: RawFile, name: &str, start: u32, end: Option<u32>) {
        let shown = || {
            let name = format!("{:#}", rustc_demangle::demangle(name));
            // A function with no name is better shown as part of the one around it.
            (!name.contains("{closure") && !name.starts_with("(anonymous")).then(|| name.into())
        };
        if !name.is_empty() && name.len() <= limits::NAME.most {
            self.part
                .spans
                .insert(self.catalog.span(Span { file, start, end, name: fingerprint(name) }, shown));
        }
    }

    pub(super) fn source(&mut self, file: RawFile, text: Arc<str>) {
        let last = &mut self.catalog.files[file as usize].source;
        last.take_if(|last| *last != text);
        self.part.embedded.push((file, last.get_or_insert(text).clone()));
    }

    pub(super) fn record(&mut self, record: Record) -> Result<(), Diagnostic> {
        limits::TESTS.check(self.part.records.len() + 1)?;
        limits::NAME.check(record.name.key.len())?;
        self.part.records.push(record);
        Ok(())
    }

    pub(super) fn group(&mut self, group: NamedGroup) -> Result<(), Diagnostic> {
        limits::TESTS.check(self.part.groups.len() + 1)?;
        self.part.groups.push(group);
        Ok(())
    }

    /// Takes in a saved analysis. Every index in `spectrum` must be in range.
    pub(crate) fn saved(&mut self, spectrum: Spectrum, mut saved: Saved) -> Result<(), Diagnostic> {
        let program = &spectrum.program;
        let files = program.files.iter().map(|file| self.file(&file.path)).collect::<Result<Vec<_>, _>>()?;
        for (&raw, text) in
            files.iter().zip(&program.files).filter_map(|(raw, f)| Some((raw, f.source.clone()?)))
        {
            self.source(raw, text);
        }
        let found = files
            .iter()
            .zip(&program.files)
            .filter_map(|(&raw, it)| Some((raw, it.repository_path.clone()?)));
        self.part.repository_paths = found.collect();
        let mut ids = Vec::with_capacity(program.elements.len());
        for element in &program.elements {
            let file = files[element.file as usize];
            let id = match &element.name {
                Some(name) => self.catalog.named_at(name, file, element.line, None)?,
                None => self.catalog.line(file, element.line)?,
            };
            let function = element.function.map(|function| program.functions[function as usize].name.clone());
            self.part.functions.extend(function.map(|function| (id, function)));
            self.listed.push(id);
            ids.push(id);
        }
        let renumbering = Renumbering::new(ids);
        self.part.change_title = program.change_title.clone();
        self.part.columns = program.columns.clone();
        self.part.columns.rows_mut().for_each(|row| *row = renumbering.row(row));
        self.part.experiments = renumbering.experiments(&program.experiments);
        self.part.test_code = renumbering.set(&program.test_code);
        self.part.third_party = renumbering.set(&program.third_party);

        self.part.faults = spectrum.faults.iter().map(|fault| renumbering.list(fault)).collect();
        let names = |tests: &[u32]| {
            tests.iter().map(|&test| spectrum.tests[test as usize].name.to_string()).collect()
        };
        for group in &spectrum.groups {
            let (name, relation) = (group.name.clone(), group.relation.clone());
            let (sources, follow_ups) = (names(&group.sources), names(&group.follow_ups));
            self.group(NamedGroup { name, relation, sources, follow_ups, verdict: group.verdict })?;
        }
        for mut test in spectrum.tests {
            test.columns.rows_mut().for_each(|row| *row = renumbering.row(row));
            self.record(Record {
                covered: test.coverage.map(|row| renumbering.row(&row)),
                columns: test.columns,
                unfinished: test.unfinished,
                rerun: test.rerun,
                message: test.message,
                trace: test.trace,
                runtime: test.runtime,
                ..Record::result(TestName::new(&test.name), test.outcome)
            })?;
        }
        self.part.shards = spectrum.shards;
        self.part.notes = std::mem::take(&mut saved.notes);
        self.part.saved = Some(saved);
        Ok(())
    }
}
