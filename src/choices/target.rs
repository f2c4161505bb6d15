//! Lines, functions and files by name, so that a mark outlives a change of inputs.

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

use crate::Diagnostic;
use crate::hash::HashMap;
use crate::spectrum::{ElementId, FileIndex, Function, Program};
use crate::words::{quote, some_of};

/// A piece of code. Wider kinds sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "level", rename_all = "lowercase")]
pub enum MarkTarget {
    /// A whole file.
    File {
        /// Its path.
        file: String,
    },
    /// A function.
    Function {
        /// The path of its file.
        file: String,
        /// Its name.
        name: String,
    },
    /// One line.
    Line {
        /// The input's own name for it, or else `file:line`.
        element: String,
    },
}

impl MarkTarget {
    /// Reads `file:line`, an element's own name, a path, `file:function` or a function's name.
    pub fn parse(program: &Program, text: &str) -> Result<Self, Diagnostic> {
        if let Some(id) = program.find(text) {
            return Ok(Self::line(program, id));
        }
        if let Some(file) = program.find_file(text).filter(|_| !text.is_empty()) {
            return Ok(Self::File { file: program.files[file as usize].path.clone() });
        }
        let in_file = text.split_once(':').and_then(|(path, name)| Some((program.find_file(path)?, name)));
        let name = in_file.map_or(text, |(_, name)| name);
        let functions = |matches: fn(&str, &str) -> bool| -> Vec<Self> {
            let in_scope =
                program.functions.iter().filter(|f| in_file.is_none_or(|(file, _)| f.file == file));
            in_scope.filter(|f| matches(&f.name, name)).map(|f| Self::function(program, f)).collect()
        };
        let mut found = functions(|full, name| full == name);
        if found.is_empty() {
            found = functions(|full, name| bare_name(full) == name);
        }
        found.dedup();
        match found.len() {
            1 => Ok(found.remove(0)),
            0 => Err(Diagnostic::error(
                "unknown-place",
                format!("{} is no measured line, function or file.", quote(text)),
                "Write FILE:LINE, FILE:FUNCTION or FILE, as the ranking does. The line must be executable.",
            )),
            _ => Err(Diagnostic::error(
                "ambiguous-place",
                format!("Several functions are named {}.", quote(text)),
                format!("Choose one of {}.", some_of(&Vec::from_iter(found.iter().map(Self::label)))),
            )),
        }
    }

    fn line(program: &Program, id: ElementId) -> Self {
        Self::Line { element: program.name(id).into() }
    }

    fn function(program: &Program, function: &Function) -> Self {
        let file = program.files[function.file as usize].path.clone();
        Self::Function { file, name: function.name.to_string() }
    }

    /// A line, then the function and the file that hold it, as far as they are known.
    pub(crate) fn around(program: &Program, id: ElementId) -> Vec<Self> {
        let function = program.function_of(id).map(|function| Self::function(program, function));
        let path = &program.file_of(id).path;
        let file = (!path.is_empty()).then(|| Self::File { file: path.clone() });
        [Self::line(program, id)].into_iter().chain(function).chain(file).collect()
    }

    /// How it is written, in the form that [`parse`](Self::parse) reads.
    pub fn label(&self) -> String {
        match self {
            Self::File { file: name } | Self::Line { element: name } => name.clone(),
            Self::Function { file, name } => format!("{file}:{name}"),
        }
    }
}

/// `total` of `Cart.total`, `Cart::total` or `Cart#total(int)`.
fn bare_name(function: &str) -> &str {
    let before_arguments = function.split('(').next().unwrap_or(function);
    before_arguments.rsplit(['.', '#', ':']).next().unwrap_or(function)
}

/// The lines of each place, in source order; none if the program lacks it.
pub(crate) fn lines_of(program: &Program, places: &[&MarkTarget]) -> Vec<Vec<ElementId>> {
    let mut named: HashMap<&str, Option<ElementId>> = HashMap::default();
    for place in places {
        if let MarkTarget::Line { element } = place {
            named.insert(element, None);
        }
    }
    if !named.is_empty() {
        // One pass finds them all, however many marks there are.
        for (id, element) in (0..).zip(&program.elements) {
            if let Some(found) = element.name.as_deref().and_then(|name| named.get_mut(name)) {
                *found = Some(id);
            }
        }
    }
    let files = LazyCell::new(|| FileIndex::new(program));
    let of_file = |path: &str| Some(program.files[files.find(path)? as usize].elements.clone());
    let at_line = |text: &str| {
        let (path, line) = text.rsplit_once(':')?;
        Some(program.elements_at(files.find(path)?, line.parse().ok()?))
    };
    let lines = |place: &MarkTarget| match place {
        MarkTarget::File { file } => of_file(file).into_iter().flatten().collect(),
        MarkTarget::Function { file, name } => {
            let is_inside = |&id: &ElementId| program.function_of(id).is_some_and(|f| *f.name == **name);
            of_file(file).into_iter().flatten().filter(is_inside).collect()
        }
        MarkTarget::Line { element } => match named[element.as_str()] {
            Some(id) => vec![id],
            None => at_line(element).into_iter().flatten().collect(),
        },
    };
    places.iter().map(|place| lines(place)).collect()
}
