//! The code under test: files, functions and elements.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use serde::Serialize;

use super::{Columns, Experiment, FileIndex, Row, column};
use crate::paths;
use crate::syntax::{Outline, Statement};

/// Where functions are not known, a longer gap between executable lines is taken to part two.
const LONGEST_GAP: u32 = 5;

/// An index into [`Program::elements`].
pub type ElementId = u32;

/// The code that coverage refers to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    /// The files, in order of their paths.
    pub files: Vec<File>,
    /// The functions that hold elements, in source order.
    pub functions: Vec<Function>,
    /// Every executable line, in source order: by file, then by line.
    pub elements: Vec<Element>,
    /// Elements that belong to the tests themselves.
    pub test_code: Row,
    /// Elements of dependencies.
    pub third_party: Row,
    /// What the changed lines are, such as "your uncommitted changes".
    pub(crate) change_title: Option<String>,
    pub(crate) columns: Columns,
    pub(crate) experiments: Vec<Experiment>,
}

/// A source file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct File {
    /// Its path, with `/`. It is empty for the one file that holds elements with no location.
    pub path: String,
    /// Its text, if that was given.
    pub source: Option<Arc<str>>,
    /// Its elements.
    pub elements: Range<ElementId>,
    /// The statements of its source.
    pub(crate) outline: Arc<Outline>,
    /// Where its source was found, from the root of the repository.
    pub(crate) repository_path: Option<String>,
    /// Its source is ignored by git or outside the project, and so is never exported.
    pub(crate) is_private: bool,
}

/// A function or method.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    /// Its name as the input gives it, such as `Cart.total` or `Cart#total(int)`.
    pub name: Arc<str>,
    /// An index into [`Program::files`].
    pub file: u32,
}

/// The unit that is ranked: an executable line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Element {
    /// An index into [`Program::files`].
    pub file: u32,
    /// Its line, from 1; 0 if it has no location. Named elements may share a line.
    pub line: u32,
    /// An index into [`Program::functions`].
    pub function: Option<u32>,
    /// The input's own name for it, where that is not `file:line`.
    pub name: Option<Arc<str>>,
}

/// Why an element is left out of the ranking by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Hidden {
    /// It belongs to the tests.
    TestCode,
    /// It belongs to a dependency.
    ThirdParty,
}

impl Program {
    /// The input's own name for an element, or else `file:line`.
    pub fn name(&self, id: ElementId) -> Cow<'_, str> {
        let element = &self.elements[id as usize];
        match &element.name {
            Some(name) => Cow::Borrowed(name),
            None => Cow::Owned(format!("{}:{}", self.file_of(id).path, element.line)),
        }
    }

    /// A name for sentences, such as `pricing.py:15`.
    pub fn short_name(&self, id: ElementId) -> Cow<'_, str> {
        match self.elements[id as usize].line {
            0 => self.name(id),
            line => format!("{}:{line}", self.short_path(id)).into(),
        }
    }

    /// The name of an element's file, with as many folders as tell it from other files.
    pub(crate) fn short_path(&self, id: ElementId) -> &str {
        let path = &self.file_of(id).path;
        let name = paths::base_name(path);
        let namesakes = Vec::from_iter(
            self.files.iter().filter(|it| paths::ends_with(&it.path, name) && it.path != *path),
        );
        let is_distinct =
            |ending: &&str| namesakes.iter().all(|other| !paths::ends_with(&other.path, ending));
        paths::suffixes(path).filter(is_distinct).last().unwrap_or(path)
    }

    /// The file that holds an element.
    pub fn file_of(&self, id: ElementId) -> &File {
        &self.files[self.elements[id as usize].file as usize]
    }

    /// The function that holds an element.
    pub fn function_of(&self, id: ElementId) -> Option<&Function> {
        self.elements[id as usize].function.map(|function| &self.functions[function as usize])
    }

    /// The statement that an element is part of, and the source of its file.
    pub(crate) fn statement(&self, id: ElementId) -> Option<(&Statement, &str)> {
        let file = self.file_of(id);
        file.outline.at(self.elements[id as usize].line).zip(file.source.as_deref())
    }

    /// The next executable line of the same function.
    pub(crate) fn next(&self, id: ElementId) -> Option<ElementId> {
        let (here, next) = (&self.elements[id as usize], self.elements.get(id as usize + 1)?);
        let together = here.line > 0
            && (here.file, here.function) == (next.file, next.function)
            && (here.function.is_some() || next.line - here.line <= LONGEST_GAP);
        together.then_some(id + 1)
    }

    /// The elements that a ranking lists.
    pub(crate) fn shown(&self, show_hidden: bool) -> Row {
        let mut shown = Row::new();
        shown.insert_range(0..self.elements.len() as u32);
        if show_hidden { shown } else { shown - &self.test_code - &self.third_party }
    }

    /// The elements on one line of a file: none or one, unless the input names several.
    pub(crate) fn elements_at(&self, file: u32, line: u32) -> Range<ElementId> {
        let range = &self.files[file as usize].elements;
        let elements = &self.elements[range.start as usize..range.end as usize];
        let before = elements.partition_point(|element| element.line < line);
        let through = elements.partition_point(|element| element.line <= line);
        range.start + before as u32..range.start + through as u32
    }

    /// The file with this path, or else the only one whose path ends like it or the reverse.
    pub fn find_file(&self, path: &str) -> Option<u32> {
        FileIndex::new(self).find(path)
    }

    /// The element with this name, or at this `file:line`.
    pub fn find(&self, name: &str) -> Option<ElementId> {
        let named = self.elements.iter().position(|element| element.name.as_deref() == Some(name));
        named.map(|id| id as ElementId).or_else(|| {
            let (path, line) = name.rsplit_once(':')?;
            self.elements_at(self.find_file(path)?, line.parse().ok()?).next()
        })
    }

    /// The elements that changed recently.
    pub fn changed(&self) -> &Row {
        self.columns.set(column::CHANGED)
    }

    /// The changes that were tried, in source order.
    pub fn experiments(&self) -> &[Experiment] {
        &self.experiments
    }

    /// Why an element is hidden by default, if it is.
    pub fn hidden(&self, id: ElementId) -> Option<Hidden> {
        if self.third_party.contains(id) {
            Some(Hidden::ThirdParty)
        } else {
            self.test_code.contains(id).then_some(Hidden::TestCode)
        }
    }
}
