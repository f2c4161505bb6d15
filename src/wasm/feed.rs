//! Takes a large matrix piece by piece, so that the browser reads on while a piece is parsed.

use wasm_bindgen::prelude::*;

use super::Session;
use super::load::origin_of;
use crate::import::{Inputs, MatrixRows, limits};

/// A file that is being read apart from its session.
#[wasm_bindgen]
pub struct Feed {
    path: String,
    /// `None` until the first piece has shown that this is a matrix.
    rows: Option<MatrixRows>,
    unfinished_row: Vec<u8>,
}

#[wasm_bindgen]
impl Feed {
    /// Starts on the file with this path.
    #[wasm_bindgen(constructor)]
    pub fn new(path: String) -> Self {
        Self { path, rows: None, unfinished_row: Vec::new() }
    }

    /// Takes the next piece. After `false`, give the file to `Session.load`, which reads every format and
    /// names the place of an error.
    pub fn push(&mut self, piece: &[u8]) -> bool {
        if self.rows.is_none() && !Inputs::is_matrix(&self.path, piece) {
            return false;
        }
        let (rows, mut start) = (self.rows.get_or_insert_default(), 0);
        for end in memchr::memchr_iter(b'\n', piece) {
            let mut row = &piece[start..end];
            if !self.unfinished_row.is_empty() {
                self.unfinished_row.extend_from_slice(row);
                row = &self.unfinished_row;
            }
            if rows.add(row).is_err() {
                return false;
            }
            self.unfinished_row.clear();
            start = end + 1;
        }
        self.unfinished_row.extend_from_slice(&piece[start..]);
        self.unfinished_row.len() <= limits::PIECE.most
    }

    /// Hands the file to a session, or gives `false` as `push` does.
    pub fn finish(&mut self, session: &mut Session) -> bool {
        let Some(rows) = self.push(b"\n").then(|| self.rows.take()).flatten() else { return false };
        session.analysis.change_inputs(|inputs| inputs.add_matrix(&self.path, origin_of(&self.path), rows));
        true
    }
}
