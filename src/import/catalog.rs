//! Every path and element that any input mentions, stored once and numbered as first seen.
//!
//! Ten thousand coverage files name the same lines, so they share this table and keep only numbers.

use std::sync::Arc;

use super::element_name::{self, Place};
use super::limits;
use crate::Diagnostic;
use crate::hash::{HashMap, IndexMap};
use crate::paths;
use crate::spectrum::Row;

/// An index into [`Catalog::files`].
pub(crate) type RawFile = u32;
/// An index into [`Catalog::elements`].
pub(crate) type RawId = u32;

#[derive(Clone, Default)]
pub(super) struct Catalog {
    pub files: IndexMap<String, FileFacts>,
    pub elements: Vec<RawElement>,
    /// The name to show for each function that a report gave, unless it has none worth showing.
    pub spans: IndexMap<Span, Option<Arc<str>>>,
    /// Named elements that are not the first on their line.
    named: HashMap<Arc<str>, RawId>,
    /// Lines of one method come together, so its name is taken apart once.
    last_owner: Option<(String, RawFile, Option<Arc<str>>)>,
    /// How many reports there have been.
    pub scope: u32,
}

#[derive(Clone, Default)]
pub(super) struct FileFacts {
    pub lines: HashMap<u32, RawId>,
    /// The first named element on each line. A small table for each file is far faster than one of all names.
    named_lines: HashMap<u32, RawId>,

    /// The text that a report last brought for it, which the next can share.
    pub source: Option<Arc<str>>,
    /// The reports that name it. Two paths in one report are two files.
    pub scopes: Row,
    /// The path is a package's, as in Java and Go, and so is not how the project calls the file.
    pub is_package_path: bool,
}

impl FileFacts {
    /// Each line that has an element, with the first such.
    pub(super) fn all_lines(&self) -> impl Iterator<Item = (u32, RawId)> {
        self.lines.iter().chain(&self.named_lines).map(|(&line, &id)| (line, id))
    }
}

/// Where a report says that a function is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Span {
    pub file: RawFile,
    pub start: u32,
    /// With none, it lasts until the next one starts.
    pub end: Option<u32>,
    /// The fingerprint of its name as the report spells it.
    pub name: u64,
}

#[derive(Clone)]
pub(super) struct RawElement {
    pub file: RawFile,
    pub line: u32,
    pub name: Option<Arc<str>>,
    pub function: Option<Arc<str>>,
}

impl Catalog {
    /// Starts the next report.
    pub(super) fn open_scope(&mut self) {
        self.scope += 1;
        self.last_owner = None;
    }

    pub(super) fn file(&mut self, path: &str) -> Result<RawFile, Diagnostic> {
        let index = match self.files.get_index_of(path) {
            Some(index) => index,
            None => {
                limits::NAME.check(path.len())?;
                limits::FILES.check(self.files.len())?;
                let entry = self.files.entry(paths::normalize(path));
                let index = entry.index();
                entry.or_default();
                index
            }
        };
        _ = self.files[index].scopes.try_push(self.scope);
        Ok(index as RawFile)
    }

    pub(super) fn path(&self, file: RawFile) -> &str {
        self.files.get_index(file as usize).map_or("", |(path, _)| path)
    }

    pub(super) fn line(&mut self, file: RawFile, line: u32) -> Result<RawId, Diagnostic> {
        if let Some(&id) = self.files[file as usize].lines.get(&line) {
            return Ok(id);
        }
        let id = self.elements.len() as RawId;
        limits::ELEMENTS.check(id as usize + 1)?;
        self.elements.push(RawElement { file, line, name: None, function: None });
        self.files[file as usize].lines.insert(line, id);
        Ok(id)
    }

    /// An element of this or another catalog, in the given file.
    pub(super) fn copy(&mut self, element: RawElement, file: RawFile) -> Result<RawId, Diagnostic> {
        match element.name {
            Some(name) => self.named_at(&name, file, element.line, element.function),
            None => self.line(file, element.line),
        }
    }

    pub(super) fn span(&mut self, span: Span, name: impl FnOnce() -> Option<Arc<str>>) -> u32 {
        let entry = self.spans.entry(span);
        let index = entry.index() as u32;
        entry.or_insert_with(name);
        index
    }

    /// The element with this name, placed where the name says.
    pub(super) fn named(&mut self, name: &str) -> Result<RawId, Diagnostic> {
        let (file, line, function) = match element_name::locate(name) {
            Place::Line { path, line } => return self.file(path).and_then(|file| self.line(file, line)),
            Place::Column { path, line } => (self.file(path)?, line, None),
            Place::Java { owner, line } => {
                let (file, function) = self.java_owner(owner)?;
                (file, line, function)
            }
            Place::Nowhere => (self.file("")?, 0, None),
        };
        self.named_at(name, file, line, function)
    }

    pub(super) fn named_at(
        &mut self,
        name: &str,
        file: RawFile,
        line: u32,
        function: Option<Arc<str>>,
    ) -> Result<RawId, Diagnostic> {
        limits::NAME.check(name.len())?;
        let next = self.elements.len() as RawId;
        limits::ELEMENTS.check(next as usize + 1)?;
        let mut id = *self.files[file as usize].named_lines.entry(line).or_insert(next);
        if id != next && self.elements[id as usize].name.as_deref() != Some(name) {
            id = *self.named.entry(name.into()).or_insert(next);
        }
        if id == next {
            self.elements.push(RawElement { file, line, name: Some(name.into()), function });
        }
        Ok(id)
    }

    fn java_owner(&mut self, owner: &str) -> Result<(RawFile, Option<Arc<str>>), Diagnostic> {
        if let Some((_, file, method)) = self.last_owner.as_ref().filter(|(last, ..)| last == owner) {
            return Ok((*file, method.clone()));
        }
        let (path, method) = element_name::java_file_and_method(owner);
        let (file, method) = (self.file(&path)?, method.map(Arc::from));
        self.files[file as usize].is_package_path = true;
        self.last_owner = Some((owner.to_owned(), file, method.clone()));
        Ok((file, method))
    }
}
