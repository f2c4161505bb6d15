//! Reads files and folders from disk into an analysis.

mod heap;
mod listing;
mod matrix;
mod progress;
pub(super) mod repository;

use std::fs::File;
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use self::listing::Listed;
use self::progress::Watched;
use crate::import::Inputs;
use crate::{Analysis, Diagnostic, parallel};

/// Inputs of fewer bytes are read before huge pages or threads could repay themselves.
const LARGE: u64 = 4 << 20;
/// Opening a file takes about as long as reading this many bytes.
const OPENING: u64 = 4 << 10;

/// Reads each file, folder or archive, with a progress bar on a terminal. `-` is stdin.
pub(super) fn add_paths(analysis: &mut Analysis, paths: &[PathBuf]) -> Result<(), Diagnostic> {
    analysis.change_inputs(|inputs| {
        let mut files = Vec::new();
        paths
            .iter()
            .try_for_each(|path| listing::list(path, &mut files, inputs))
            .map(|()| add_all(inputs, &files))
    })?;
    analysis.finish_folder();
    Ok(())
}

fn add_all(inputs: &mut Inputs, files: &[Listed]) {
    let bytes = files.iter().map(|file| file.size).sum();
    if bytes > LARGE {
        heap::prefer_huge_pages();
    }
    let bar = progress::bar(bytes);
    let (matrices, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| matrix::is_large_matrix(file));
    // A large matrix keeps every core busy by itself.
    let threads = if matrices.is_empty() && bytes > LARGE { parallel::threads() } else { 1 };
    let ((), read_apart) = parallel::join(
        1 + matrices.len(),
        || add_in_shares(inputs, &others, threads, &bar),
        || Vec::from_iter(matrices.iter().map(|file| matrix::read_in_slices(file, &bar))),
    );
    for (file, rows) in matrices.into_iter().zip(read_apart) {
        match rows {
            Some(rows) => inputs.add_matrix(&file.path.to_string_lossy(), file.origin, rows),
            // The ordinary reader names the place of the error.
            None => add_file(inputs, file, &bar),
        }
    }
    bar.finish_and_clear();
}

/// Gives each thread files that follow each other, and about as much to read.
fn add_in_shares(inputs: &mut Inputs, files: &[&Listed], threads: usize, bar: &ProgressBar) {
    let work = |file: &&Listed| OPENING + file.size;
    let (own_work, mut done) = (files.iter().map(work).sum::<u64>() / threads as u64, 0);
    let fits = |file: &&&Listed| {
        let has_room = done < own_work;
        done += work(file);
        has_room
    };
    let (own, later) = files.split_at(files.iter().take_while(fits).count());
    let mut rest = Inputs::default();
    parallel::join(
        if later.is_empty() { 1 } else { threads },
        || own.iter().for_each(|file| add_file(inputs, file, bar)),
        || later.first().map(|_| add_in_shares(&mut rest, later, threads - 1, bar)),
    );
    inputs.absorb(rest);
}

fn add_file(inputs: &mut Inputs, Listed { path, origin, size }: &Listed, bar: &ProgressBar) {
    let name = path.to_string_lossy();
    bar.set_message(super::output::plain(&name).into_owned());
    if path == Path::new("-") {
        return inputs.add_stream("stdin", &mut io::stdin().lock());
    }
    match File::open(path) {
        Ok(file) => {
            inputs.add(&name, *origin, &mut Watched { file: &file, bar });
            // A file of no use is left after its first bytes.
            bar.inc(size.saturating_sub((&file).stream_position().unwrap_or(*size)));
        }
        Err(error) => inputs.refuse(&name, error.into()),
    }
}
