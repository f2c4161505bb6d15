//! Lines, functions and files as the units of a ranking.

use serde::{Deserialize, Serialize};

use super::{ElementId, Program};

/// What is ranked. A function or a file has the score of its best line, or the sum of its lines'
/// probabilities.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// Lines
    #[default]
    Line,
    /// Functions; a file's other lines count as one more
    Function,
    /// Files
    File,
}

impl Level {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Function => "function",
            Self::File => "file",
        }
    }

    /// A number that the lines of one unit share. `None` is a line that stands alone.
    pub(crate) fn unit(self, program: &Program, id: ElementId) -> Option<usize> {
        let element = &program.elements[id as usize];
        match (self, element.function) {
            (Self::Line, _) => None,
            (Self::Function, Some(function)) => Some(program.files.len() + function as usize),
            _ => (element.line > 0).then_some(element.file as usize),
        }
    }

    /// The name of the unit that holds a line.
    pub(crate) fn name(self, program: &Program, id: ElementId) -> String {
        self.label(program, id, &program.file_of(id).path).unwrap_or_else(|| program.name(id).into())
    }

    /// The same for a sentence, without folders.
    pub(crate) fn short_name(self, program: &Program, id: ElementId) -> String {
        let file = program.short_path(id);
        self.label(program, id, file).unwrap_or_else(|| program.short_name(id).into())
    }

    fn label(self, program: &Program, id: ElementId, file: &str) -> Option<String> {
        self.unit(program, id)?;
        Some(match (self, program.function_of(id)) {
            (Self::Function, Some(function)) => format!("{file}:{}", function.name),
            (Self::Function, None) => format!("{file} (no function)"),
            _ => file.into(),
        })
    }
}
