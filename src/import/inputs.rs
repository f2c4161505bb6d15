//! The files that were given, each as it was read.

use std::io::{Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::catalog::Catalog;
use super::checkout::Checkout;
use super::container::{self, Content, Meter};
use super::formats::{self, Format, Reader};
use super::part::{Part, Saved};
use super::read::{Head, ReadSeek};
use super::sink::Sink;
use super::{folders, limits};
use crate::Diagnostic;
use crate::paths;
use crate::spectrum::Spectrum;

/// How a file came to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A person chose this very file, so they are told if it is of no use.
    Named,
    /// It was in a folder or an archive, among files that have nothing to do with tests.
    Found,
}

#[derive(Default)]
pub(crate) struct Inputs {
    pub(super) catalog: Catalog,
    pub(super) files: Vec<Input>,
    pub(crate) checkouts: Vec<Checkout>,
    /// How many of `files` have been searched for saved choices.
    searched: usize,
    pub(super) source_bytes: usize,
}

/// The kinds of data that were read, before the join has tied or refused any.
#[derive(Clone, Copy)]
pub(crate) struct Holdings {
    pub coverage: bool,
    pub outcomes: bool,
    pub groups: bool,
    pub changes: bool,
    /// All the coverage is that of saved analyses.
    pub saved: bool,
}

pub(super) struct Input {
    pub path: String,
    pub origin: Origin,
    pub format: Option<&'static Format>,
    pub state: State,
}

pub(super) enum State {
    Read(Box<Part>),
    Skipped(&'static str),
    Refused(Diagnostic),
}

impl Inputs {
    pub(crate) fn add(&mut self, path: &str, origin: Origin, content: &mut dyn ReadSeek) {
        self.add_content(path, origin, Content::Seekable(content));
    }

    #[cfg(feature = "cli")]
    pub(crate) fn add_stream(&mut self, path: &str, content: &mut dyn Read) {
        self.add_content(path, Origin::Named, Content::Stream(content));
    }

    fn add_content(&mut self, path: &str, origin: Origin, content: Content) {
        let (path, before) = (paths::normalize(path), self.files.len());
        if let Err(refusal) = container::open(self, &path, origin, content, &Meter::default()) {
            // Half an archive would give a ranking that looks whole.
            self.files.truncate(before);
            self.push(&path, origin, None, State::Refused(refusal.in_file(&path)));
        }
    }

    /// Records a file that could not be opened.
    #[cfg(feature = "cli")]
    pub(crate) fn refuse(&mut self, path: &str, refusal: Diagnostic) {
        self.push(&paths::normalize(path), Origin::Found, None, State::Refused(refusal.in_file(path)));
    }

    /// Records a symbolic link that was not followed.
    #[cfg(feature = "cli")]
    pub(crate) fn skip_link(&mut self, path: &str) {
        let state = State::Skipped("a symbolic link; give it by itself to follow it");
        self.push(&paths::normalize(path), Origin::Found, None, state);
    }

    /// Records a folder that was not entered.
    pub(crate) fn skip_folder(&mut self, path: &str) {
        let path = format!("{}/", paths::normalize(path));
        if self.files.last().is_none_or(|last| last.path != path) {
            self.push(
                &path,
                Origin::Found,
                None,
                State::Skipped("dependencies, history, build output or fixtures"),
            );
        }
    }

    /// Records a file as skipped if its name shows that it is of no use.
    pub(super) fn skips_file(&mut self, path: &str, origin: Origin) -> bool {
        let skipped = origin == Origin::Found && folders::skips_file(path);
        if skipped {
            self.push(path, origin, None, State::Skipped(formats::NOT_OURS));
        }
        skipped
    }

    fn push(&mut self, path: &str, origin: Origin, format: Option<&'static Format>, state: State) {
        self.files.push(Input { path: path.to_owned(), origin, format, state });
    }

    /// Reads one file that is no archive and starts with `start`. `content` holds the rest.
    pub(super) fn read_file(
        &mut self,
        path: &str,
        origin: Origin,
        start: &[u8],
        mut content: Content,
    ) -> Result<(), Diagnostic> {
        limits::FILES.check(self.files.len() + 1)?;
        let head = Head::new(path, start);
        let format = formats::detect(&head);
        let mut sink = Sink::new(&mut self.catalog);
        let result = match format.map(|format| format.reader) {
            None => Err(formats::unknown(&head)),
            Some(Reader::Text(read)) => {
                let mut decoder = DecodeReaderBytesBuilder::new();
                decoder.utf8_passthru(true).strip_bom(true);
                read(&head, &mut decoder.build(Cursor::new(start).chain(&mut content)), &mut sink)
            }
            Some(Reader::Seeking(read)) => content.with_seek(start, |file| read(file, &mut sink)),
        };
        let result = result.map(|()| sink.finish()).and_then(|part| self.admit(part, path));
        let state = match result {
            Ok(part) => State::Read(Box::new(part)),
            Err(refusal) if refusal.code == formats::UNKNOWN && origin == Origin::Found => {
                self.push(path, origin, None, State::Skipped(formats::NOT_OURS));
                return Ok(());
            }
            Err(refusal) => State::Refused(refusal.in_file(path)),
        };
        self.push(path, origin, format, state);
        Ok(())
    }

    fn admit(&mut self, mut part: Part, path: &str) -> Result<Part, Diagnostic> {
        let source_bytes = self.source_bytes + part.source.as_ref().map_or(0, |text| text.len());
        limits::ALL_SOURCE.check(source_bytes)?;
        self.source_bytes = source_bytes;
        part.notes = part.notes.into_iter().map(|note| note.in_file(path)).collect();
        Ok(part)
    }

    /// Adds a saved analysis that is in memory.
    pub(crate) fn add_saved(&mut self, spectrum: Spectrum, saved: Saved) {
        self.add_typed("analysis.json", &super::saved::FORMAT, |sink| sink.saved(spectrum, saved));
    }

    /// Moves in the tests and groups that have been collected.
    #[cfg(feature = "cli")]
    pub(crate) fn add_collected(&mut self, collection: &mut super::collected::Collection) {
        self.add_typed("run", &formats::journal::FORMAT, |sink| collection.pour(sink));
    }

    /// Adds experiments on the lines of a program that was joined from these inputs.
    #[cfg(feature = "cli")]
    pub(crate) fn add_experiments(
        &mut self,
        program: &crate::spectrum::Program,
        experiments: Vec<crate::spectrum::Experiment>,
    ) {
        self.add_typed("experiments", &formats::journal::FORMAT, |sink| {
            for experiment in experiments {
                let file = sink.file(&program.file_of(experiment.element).path)?;
                let element = sink.catalog.line(file, program.elements[experiment.element as usize].line)?;
                sink.part.experiments.push(crate::spectrum::Experiment { element, ..experiment });
            }
            Ok(())
        });
    }

    /// Adds the lines of a diff, and what to call them.
    #[cfg(feature = "cli")]
    pub(crate) fn add_change(&mut self, title: &str, diff: &[u8]) {
        self.add_stream("the diff", &mut &*diff);
        if let Some(Input { state: State::Read(part), .. }) = self.files.last_mut() {
            part.change_title = Some(title.into());
        }
    }

    fn add_typed(
        &mut self,
        path: &str,
        format: &'static Format,
        fill: impl FnOnce(&mut Sink) -> Result<(), Diagnostic>,
    ) {
        let mut sink = Sink::new(&mut self.catalog);
        let state = fill(&mut sink).map_or_else(State::Refused, |()| State::Read(Box::new(sink.finish())));
        self.push(path, Origin::Named, Some(format), state);
    }

    fn parts(&self) -> impl Iterator<Item = &Part> {
        self.files.iter().filter_map(Input::part)
    }

    pub(crate) fn holdings(&self) -> Holdings {
        let any = |has: fn(&Part) -> bool| self.parts().any(has);
        Holdings {
            coverage: any(Part::has_coverage),
            outcomes: any(|part| {
                part.matrix.is_some() || part.records.iter().any(|it| it.outcome.is_decided())
            }),
            groups: any(|part| !part.groups.is_empty()),
            changes: any(|part| !part.changes.is_empty()),
            saved: any(|part| part.saved.is_some()) && !any(Part::has_fresh_coverage),
        }
    }

    /// Of all groups, whether or not their members are here.
    pub(crate) fn group_names(&self) -> impl Iterator<Item = &str> {
        self.parts().flat_map(|part| &part.groups).map(|group| &*group.name)
    }

    /// The choices of the saved analyses that came since the last call, but not of one that merely lay
    /// beside fresh coverage.
    pub(crate) fn take_saved(&mut self) -> Vec<Saved> {
        let fresh = &self.files[std::mem::replace(&mut self.searched, self.files.len())..];
        let is_alone = || !self.parts().any(Part::has_fresh_coverage);
        let saved = |input: &Input| {
            input.part()?.saved.clone().filter(|_| input.origin == Origin::Named || is_alone())
        };
        fresh.iter().filter_map(saved).collect()
    }
}

impl Input {
    fn part(&self) -> Option<&Part> {
        match &self.state {
            State::Read(part) => Some(part),
            _ => None,
        }
    }
}

/// Large matrices, which the command line and the page read in faster ways of their own.
#[cfg(any(feature = "cli", target_arch = "wasm32"))]
impl Inputs {
    /// Whether a file that starts with these bytes would be read as a matrix.
    pub(crate) fn is_matrix(path: &str, start: &[u8]) -> bool {
        let head = Head::new(path, &start[..start.len().min(Head::LENGTH)]);
        formats::detect(&head).is_some_and(|format| format.name == formats::gzoltar::matrix::FORMAT.name)
    }

    pub(crate) fn add_matrix(&mut self, path: &str, origin: Origin, rows: super::MatrixRows) {
        let part = Box::new(Part { matrix: Some(rows.matrix), ..Part::default() });
        self.push(
            &paths::normalize(path),
            origin,
            Some(&formats::gzoltar::matrix::FORMAT),
            State::Read(part),
        );
    }
}
