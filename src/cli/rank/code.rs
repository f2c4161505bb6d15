//! The text of ranked lines.

use crate::rank::Entry;
use crate::spectrum::Program;

/// Minified files have lines of megabytes.
const MOST_BYTES: usize = 500;

pub struct Code<'a> {
    program: &'a Program,
    /// The lines of each file that has been asked for.
    files: Vec<Option<Vec<&'a str>>>,
}

impl<'a> Code<'a> {
    pub fn new(program: &'a Program) -> Self {
        Self { program, files: vec![None; program.files.len()] }
    }

    pub fn of(&mut self, entry: &Entry) -> Option<&'a str> {
        let file = self.program.elements[entry.id as usize].file as usize;
        let source = self.program.files[file].source.as_deref()?;
        let line = self.files[file]
            .get_or_insert_with(|| source.lines().collect())
            .get(entry.line? as usize - 1)?
            .trim();
        Some(&line[..line.floor_char_boundary(MOST_BYTES)])
    }
}
