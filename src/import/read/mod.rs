//! Streaming readers for the syntaxes that several formats share.

mod head;
mod json;
mod lines;
mod sheet;
mod sqlite;
mod xml;

use std::io::{Read, Seek};

pub(crate) use head::Head;
pub(crate) use json::Json;
pub(super) use json::Text;
pub(super) use lines::{Lines, parse_count, parse_u32};
pub(super) use sheet::{Cells, Sheet};
pub(super) use sqlite::{Database, Value};
pub(super) use xml::{Node, Tag, walk_xml};

use super::limits;
use crate::Diagnostic;

pub(crate) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

pub(crate) fn malformed(problem: impl Into<String>) -> Diagnostic {
    Diagnostic::error(
        "malformed",
        problem,
        "Have the tool that wrote this file write it again, or correct it there.",
    )
}

pub(crate) fn cut_short(problem: impl Into<String>) -> Diagnostic {
    let hint = "The run or the copy that made this file did not finish. Record or copy it again.";
    Diagnostic::error("cut-short", problem, hint)
}

/// The unread bytes of a stream that are in memory.
struct Window<'a> {
    input: &'a mut dyn Read,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    at_end: bool,
}

impl<'a> Window<'a> {
    /// Small files are many, so the buffer starts small; large ones read best in pieces that stay in cache.
    const FIRST: usize = 16 << 10;
    const USUAL: usize = 256 << 10;

    fn new(input: &'a mut dyn Read) -> Self {
        Self { input, buffer: Vec::new(), start: 0, end: 0, at_end: false }
    }

    fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Drops what was consumed and reads on, so that there are more unread bytes unless the stream ends.
    fn refill(&mut self) -> Result<(), Diagnostic> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        limits::PIECE.check(self.end + 1)?;
        let size = (self.buffer.len() * 4).clamp(Self::FIRST, Self::USUAL).max(self.end * 4);
        self.buffer.resize(size.min(limits::PIECE.most).max(self.buffer.len()), 0);
        while self.end < self.buffer.len() && !self.at_end {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.at_end = true,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(())
    }
}
