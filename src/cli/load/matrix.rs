//! Reads a large matrix on several threads.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::thread;

use indicatif::ProgressBar;

use super::listing::Listed;
use super::progress::Watched;
use crate::import::{Inputs, MatrixRows};
use crate::parallel;

const LEAST_SLICE: u64 = 8 << 20;

pub(super) fn is_large_matrix(Listed { path, size, .. }: &Listed) -> bool {
    let starts_as_one = |file| {
        BufReader::new(file).fill_buf().is_ok_and(|start| Inputs::is_matrix(&path.to_string_lossy(), start))
    };
    *size >= 2 * LEAST_SLICE && File::open(path).is_ok_and(starts_as_one)
}

/// Reads a matrix in slices, a thread for each, unless anything is wrong with it.
pub(super) fn read_in_slices(
    &Listed { ref path, size, .. }: &Listed,
    bar: &ProgressBar,
) -> Option<MatrixRows> {
    let slices = (size / LEAST_SLICE).min(thread::available_parallelism().ok()?.get() as u64);
    let mut file = BufReader::new(File::open(path).ok()?);
    let mut bounds = vec![0];
    for slice in 1..slices {
        let near = file.seek(SeekFrom::Start(size / slices * slice)).ok()?;
        bounds.push(near + file.skip_until(b'\n').ok()? as u64);
    }
    bounds.push(size);
    let read = |ends: &&[u64]| {
        let (mut file, mut rows) = (Watched { file: &File::open(path).ok()?, bar }, MatrixRows::default());
        file.seek(SeekFrom::Start(ends[0])).ok()?;
        rows.read(&mut file.take(ends[1].checked_sub(ends[0])?)).ok().map(|()| rows)
    };
    let mut rows = MatrixRows::default();
    for slice in parallel::map(slices as usize, &Vec::from_iter(bounds.windows(2)), &read) {
        rows.append(slice?).ok()?;
    }
    Some(rows)
}
