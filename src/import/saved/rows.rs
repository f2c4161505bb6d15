//! Sets of elements, packed small.
//!
//! A row is its number of runs and then, for each run of consecutive elements, the gap before it and its
//! length less one. All are LEB128. Whole rows are gathered in chunks, each of which is zlib in base64.

use std::ops::Range;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::file::damaged;
use super::link::{deflate, inflate};
use crate::Diagnostic;
use crate::import::limits::Limit;
use crate::spectrum::{Row, row_from_runs, runs};

const CHUNK_BYTES: usize = 1 << 20;
/// A chunk ends with the row that fills it, and the largest row takes 10 MB.
const CHUNK: Limit = Limit { most: 16 << 20, what: "bytes in one chunk of saved coverage" };
pub(super) const STREAM: Limit = Limit { most: 1 << 30, what: "bytes of saved coverage" };
const CELLS: Limit = Limit { most: 4_000_000_000, what: "covered lines, summed over all tests" };
const MEMORY: Limit = Limit { most: 2 << 30, what: "bytes of coverage in memory" };

/// What rows cost once unpacked. Writing checks it too, so that whatever is saved opens again.
#[derive(Default)]
struct Cost {
    stream: usize,
    cells: usize,
    memory: usize,
}

impl Cost {
    fn add(&mut self, runs: &[Range<u32>], bytes: usize) -> Result<(), Diagnostic> {
        // A roaring bitmap has a container for every 65,536 ids that it touches, of at most 8 KB.
        const CONTAINER_OVERHEAD: usize = 64;
        let cells: usize = runs.iter().map(Range::len).sum();
        let end = runs.last().map_or(0, |run| run.end as usize);
        let memory = (2 * cells).min(end / 8) + CONTAINER_OVERHEAD * (1 + cells.min(end >> 16));
        self.stream = self.stream.saturating_add(bytes);
        self.cells = self.cells.saturating_add(cells);
        self.memory = self.memory.saturating_add(memory);
        STREAM.check(self.stream).and(CELLS.check(self.cells)).and(MEMORY.check(self.memory))
    }
}

/// Packs rows, and numbers them as they come.
#[derive(Default)]
pub(super) struct Packer {
    chunks: Vec<String>,
    pending: Vec<u8>,
    runs: Vec<Range<u32>>,
    count: u32,
    cost: Cost,
}

impl Packer {
    pub(super) fn add(&mut self, row: &Row) -> Result<u32, Diagnostic> {
        self.runs.clear();
        runs(row).for_each(|run| add_run(&mut self.runs, run));
        let (before, mut end) = (self.pending.len(), 0);
        put(&mut self.pending, self.runs.len() as u32);
        for run in &self.runs {
            put(&mut self.pending, run.start - end);
            put(&mut self.pending, run.end - run.start - 1);
            end = run.end;
        }
        self.cost.add(&self.runs, self.pending.len() - before)?;
        if self.pending.len() >= CHUNK_BYTES {
            self.flush();
        }
        self.count += 1;
        Ok(self.count - 1)
    }

    fn flush(&mut self) {
        if !self.pending.is_empty() {
            // Gaps are close to random, so searching harder for repeats gains nothing.
            self.chunks.push(STANDARD.encode(deflate(&self.pending, 2)));
            self.pending.clear();
        }
    }

    pub(super) fn finish(mut self) -> Vec<String> {
        self.flush();
        self.chunks
    }
}

/// Appends a run, as part of the one before if there is no gap.
fn add_run(runs: &mut Vec<Range<u32>>, run: Range<u32>) {
    match runs.last_mut() {
        Some(last) if last.end == run.start => last.end = run.end,
        _ => runs.push(run),
    }
}

fn put(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

fn take(bytes: &mut &[u8]) -> Option<u32> {
    let mut number = 0_u64;
    for shift in [0, 7, 14, 21, 28] {
        let byte = *bytes.split_off_first()?;
        number |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return number.try_into().ok();
        }
    }
    None
}

fn take_runs(bytes: &mut &[u8], elements: u32, runs: &mut Vec<Range<u32>>) -> Option<()> {
    runs.clear();
    let mut end = 0_u32;
    for _ in 0..take(bytes)? {
        let start = end.checked_add(take(bytes)?)?;
        end = start.checked_add(take(bytes)?).filter(|&last| last < elements)? + 1;
        add_run(runs, start..end);
    }
    Some(())
}

/// Visits each row's runs, with the bytes that they took.
fn scan(
    chunks: &[String],
    elements: u32,
    mut visit: impl FnMut(&[Range<u32>], usize) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let mut runs = Vec::new();
    for chunk in chunks {
        let unpacked = STANDARD.decode(chunk).ok().and_then(|packed| inflate(&packed, CHUNK.most));
        let unpacked = unpacked.ok_or_else(|| damaged("its coverage does not unpack"))?;
        CHUNK.check(unpacked.len())?;
        let mut bytes = unpacked.as_slice();
        while !bytes.is_empty() {
            let before = bytes.len();
            take_runs(&mut bytes, elements, &mut runs)
                .ok_or_else(|| damaged("its coverage names lines that it does not list"))?;
            visit(&runs, before - bytes.len())?;
        }
    }
    Ok(())
}

pub(super) fn unpack(chunks: &[String], elements: u32) -> Result<Vec<Row>, Diagnostic> {
    // A few bytes can stand for millions of lines, so all is measured before anything is built.
    let mut cost = Cost::default();
    scan(chunks, elements, |runs, bytes| cost.add(runs, bytes))?;
    let mut rows = Vec::new();
    scan(chunks, elements, |runs, _| {
        rows.push(row_from_runs(runs));
        Ok(())
    })?;
    Ok(rows)
}
