//! `matrix.txt`: a row for each test, with `0` or `1` for each element and then `+` or `-`.

use std::io::Read;
use std::sync::Arc;

use wide::{i16x8, u8x16};

use crate::Diagnostic;
use crate::import::formats::{Format, Reader, foreign};
use crate::import::part::Matrix;
use crate::import::read::{Lines, cut_short, malformed};
use crate::import::{Head, Sink, limits};
use crate::spectrum::{Outcome, row_from_bits};
use crate::words::{count, quote};

pub(crate) const FORMAT: Format =
    Format { name: "GZoltar matrix", holds: "coverage and results", detect, reader: Reader::Text(read) };

fn detect(head: &Head) -> bool {
    let cells: Vec<&str> = head.lines().next().unwrap_or_default().split_ascii_whitespace().take(8).collect();
    match cells.split_last() {
        Some((&("0" | "1" | "+" | "-"), before)) => {
            !before.is_empty() && before.iter().all(|c| matches!(*c, "0" | "1"))
        }
        _ => false,
    }
}

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut rows = MatrixRows::default();
    let read = rows.read(input);
    // Any file of zeros and ones starts as a matrix does.
    let is_surely_matrix = !rows.matrix.rows.is_empty() || head.stem().contains("matrix");
    read.map_err(|error| if is_surely_matrix { error } else { foreign(error) })?;
    sink.part.matrix = Some(rows.matrix);
    Ok(())
}

/// The rows read so far. They need nothing from other files, so a large matrix can be read apart from
/// its analysis: in slices on several threads, or as a browser delivers it.
#[derive(Default)]
pub(crate) struct MatrixRows {
    pub(in crate::import) matrix: Matrix,
    words: Vec<u64>,
}

impl MatrixRows {
    /// Reads whole rows.
    pub(crate) fn read(&mut self, input: &mut dyn Read) -> Result<(), Diagnostic> {
        Lines::each(input, |line| self.add(line)).map(|_| ())
    }

    pub(crate) fn add(&mut self, line: &[u8]) -> Result<(), Diagnostic> {
        let Some((sign, cells)) = line.trim_ascii().split_last() else { return Ok(()) };
        let outcome = match sign {
            b'+' => Outcome::Passed,
            b'-' => Outcome::Failed,
            _ => return Err(cut_short("this row does not end in + or -")),
        };
        let width = match pack_regular(cells, &mut self.words) {
            Some(width) => width,
            None => pack_any(cells, &mut self.words)?,
        };
        self.make_room(width, 1)?;
        self.matrix.rows.push((Arc::new(row_from_bits(&self.words)), outcome));
        Ok(())
    }

    /// Adds the rows of the next slice.
    #[cfg(feature = "cli")]
    pub(crate) fn append(&mut self, mut next: Self) -> Result<(), Diagnostic> {
        if !next.matrix.rows.is_empty() {
            self.make_room(next.matrix.width, next.matrix.rows.len())?;
            self.matrix.rows.append(&mut next.matrix.rows);
        }
        Ok(())
    }

    fn make_room(&mut self, width: usize, rows: usize) -> Result<(), Diagnostic> {
        let matrix = &mut self.matrix;
        if matrix.rows.is_empty() {
            limits::ELEMENTS.check(width)?;
            matrix.width = width;
        } else if width != matrix.width {
            return Err(malformed(format!(
                "this row has {}, and the first has {}",
                count(width, "cell"),
                matrix.width
            )));
        }
        limits::TESTS.check(matrix.rows.len() + rows)
    }
}

/// Packs cells that are each a digit and one space into bits, 64 at a time. Matrices run to gigabytes,
/// and this is where their time goes.
fn pack_regular(cells: &[u8], words: &mut Vec<u64>) -> Option<usize> {
    let zero_cell = i16x8::splat(i16::from_le_bytes(*b"0 "));
    let mut seen = i16x8::ZERO;
    let mut pack = |text: &[u8; 128]| {
        let sixteens = bytemuck::cast::<_, [[i16x8; 2]; 4]>(*text);
        sixteens.into_iter().rev().fold(0, |word, [low, high]| {
            let (low, high) = (low ^ zero_cell, high ^ zero_cell);
            seen |= low | high;
            word << 16 | u64::from(u8x16::narrow_i16x8(low << 7, high << 7).to_bitmask())
        })
    };
    let (whole, rest) = cells.as_chunks::<128>();
    let mut padded = bytemuck::cast::<_, [u8; 128]>([zero_cell; 8]);
    padded[..rest.len()].copy_from_slice(rest);
    words.clear();
    words.extend(whole.iter().map(&mut pack));
    words.push(pack(&padded));
    let only_digits = seen.to_array().iter().all(|bits| bits & !1 == 0);
    (only_digits && cells.len().is_multiple_of(2)).then_some(cells.len() / 2)
}

/// Packs cells with any white space between them, or says which one is wrong.
fn pack_any(cells: &[u8], words: &mut Vec<u64>) -> Result<usize, Diagnostic> {
    words.clear();
    let mut width = 0_usize;
    for cell in cells.split(u8::is_ascii_whitespace).filter(|cell| !cell.is_empty()) {
        let [digit @ (b'0' | b'1')] = cell else {
            let text = quote(&String::from_utf8_lossy(cell));
            return Err(malformed(format!("cell {} is {text}, not 0 or 1", width + 1)));
        };
        words.resize(width / 64 + 1, 0);
        words[width / 64] |= u64::from(digit & 1) << (width % 64);
        width += 1;
    }
    Ok(width)
}
