//! Puts inputs that were read on another thread behind those read here, as if all had been read in turn.

use super::catalog::{Catalog, RawElement, RawFile, Span};
use super::inputs::{Inputs, State};
use super::limits;
use super::translation::Translation;
use crate::Diagnostic;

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
        }
        self.scope += other.scope;
        let spans = other.spans.into_iter();
        let spans =
            spans.map(|(span, name)| self.span(Span { file: files[span.file as usize], ..span }, || name));
        let spans = spans.collect();
        let add = |element: RawElement| {
            let file = files[element.file as usize];
            self.copy(element, file)
        };
        let ids = other.elements.into_iter().map(add).collect::<Result<_, _>>()?;
        Ok(Translation::new(files, spans, ids))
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
