//! Puts inputs that were read on another thread behind those read here, as if all had been read in turn.

use std::sync::Arc;

use super::catalog::{Catalog, RawElement, RawFile};
use super::inputs::{Inputs, State};
use super::join::Renumbering;
use super::limits;
use super::part::Part;
use crate::Diagnostic;

/// What another catalog's numbers are in this one.
struct Translation {
    files: Vec<RawFile>,
    ids: Vec<u32>,
    rows: Renumbering,
}

impl Inputs {
    pub(crate) fn absorb(&mut self, other: Self) {
        self.source_bytes += other.source_bytes;
        let translation = limits::ALL_SOURCE
            .check(self.source_bytes)
            .and(limits::FILES.check(self.files.len() + other.files.len()))
            .and_then(|()| self.catalog.absorb(other.catalog));
        for mut input in other.files {
            match (&mut input.state, &translation) {
                (State::Read(part), Ok(translation)) => translation.apply(part),
                (State::Read(_), Err(refusal)) => {
                    input.state = State::Refused(refusal.clone().in_file(&input.path))
                }
                _ => {}
            }
            self.files.push(input);
        }
    }
}

impl Catalog {
    fn absorb(&mut self, other: Self) -> Result<Translation, Diagnostic> {
        let mut files = Vec::new();
        for (path, facts) in other.files {
            let entry = self.files.entry(path);
            files.push(entry.index() as RawFile);
            let known = entry.or_default();
            known.scopes.extend(facts.scopes.iter().map(|scope| self.scope + scope));
            known.is_package_path |= facts.is_package_path;
            for (start, span) in facts.functions {
                if known.would_learn(start, span.end) {
                    known.functions.insert(start, span);
                }
            }
        }
        self.scope += other.scope;
        let add = |RawElement { file, line, name, function }| match name {
            Some(name) => self.named_at(&name, files[file as usize], line, function),
            None => self.line(files[file as usize], line),
        };
        let ids: Vec<u32> = other.elements.into_iter().map(add).collect::<Result<_, _>>()?;
        Ok(Translation { files, rows: Renumbering::new(ids.clone()), ids })
    }
}

impl Translation {
    /// The pattern names every field, so that a new one with numbers in it cannot be left out unnoticed.
    fn apply(&self, part: &mut Part) {
        #[rustfmt::skip]
        let Part {
            listed, records, anonymous, columns, embedded, functions, changed, test_code, third_party, statements,
            faults, lists_only_what_ran: _, repeats_are_retries: _, covers_all_tests: _, pointer_titles: _,
            groups: _, matrix: _, source: _, changes: _, shards: _, saved: _, first_test_only: _, notes: _,
        } = part;
        for row in [listed, changed, test_code, third_party].into_iter().chain(statements) {
            *row = self.rows.set(row);
        }
        let of_records =
            records.iter_mut().flat_map(|it| it.covered.iter_mut().chain(it.slices.values_mut()));
        let shared = of_records.chain(anonymous.iter_mut().map(|run| &mut run.covered));
        shared.for_each(|row: &mut Arc<_>| *row = self.rows.row(row));
        let ids = columns.iter_mut().chain(faults).flatten().chain(functions.iter_mut().map(|(id, _)| id));
        ids.for_each(|id| *id = self.ids[*id as usize]);
        let scripts = anonymous.iter_mut().flat_map(|run| &mut run.scripts).map(|script| &mut script.file);
        scripts
            .chain(embedded.iter_mut().map(|(file, _)| file))
            .for_each(|file| *file = self.files[*file as usize]);
    }
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::path::PathBuf;

    use super::*;
    use crate::import::{Origin, Repairs};

    fn read(paths: &[PathBuf]) -> Inputs {
        let mut inputs = Inputs::default();
        for path in paths {
            inputs.add(&path.to_string_lossy(), Origin::Found, &mut File::open(path).unwrap());
        }
        inputs
    }

    #[test]
    fn files_read_apart_join_as_those_read_in_turn_do() {
        let fixtures = PathBuf::from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures"));
        let samples = fixtures.join("samples").read_dir().unwrap().map(|entry| entry.unwrap().path());
        for folder in samples.chain([fixtures.join("saved"), fixtures.clone()]) {
            let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().flatten();
            let paths: Vec<_> =
                entries.map(|entry| entry.into_path()).filter(|path| path.is_file()).collect();
            let mut apart = Inputs::default();
            paths.chunks(2).for_each(|share| apart.absorb(read(share)));
            let [apart, whole] = [apart, read(&paths)].map(|inputs| inputs.join(&Repairs::default()));
            assert!(apart.spectrum == whole.spectrum, "{folder:?}");
            assert_eq!((apart.summary, apart.diagnostics), (whole.summary, whole.diagnostics));
        }
    }
}
