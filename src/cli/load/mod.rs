//! Reads files and folders from disk into an analysis.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use walkdir::WalkDir;

use crate::import::{self, Inputs, MatrixRows, Origin};
use crate::{Analysis, Diagnostic, parallel};

/// Work that ends sooner than this shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(400);

struct Listed {
    path: PathBuf,
    origin: Origin,
    size: u64,
}

/// Reads each file, folder or archive, with a progress bar on a terminal. `-` is stdin.
pub(super) fn add_paths(analysis: &mut Analysis, paths: &[PathBuf]) -> Result<(), Diagnostic> {
    let mut files = Vec::new();
    for path in paths {
        list(path, &mut files, analysis)?;
    }
    let style =
        ProgressStyle::with_template("Reading {bar:30} {decimal_bytes}/{decimal_total_bytes} {wide_msg}");
    let bar = ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let total = files.iter().map(|file| file.size).sum();
    bar.set_length(total);
    if total > LEAST_SLICE {
        super::heap::prefer_huge_pages();
    }
    let (matrices, others): (Vec<_>, Vec<_>) = files.iter().partition(|file| is_large_matrix(file));
    let ((), read_apart) = parallel::join(
        1 + matrices.len(),
        || others.iter().for_each(|file| add_file(analysis, file, &bar)),
        || matrices.iter().map(|file| read_in_slices(file, &bar)).collect(),
    );
    for (file, rows) in matrices.into_iter().zip::<Vec<_>>(read_apart) {
        match rows {
            Some(rows) => analysis
                .change_inputs(|inputs| inputs.add_matrix(&file.path.to_string_lossy(), file.origin, rows)),
            // The ordinary reader names the place of the error.
            None => add_file(analysis, file, &bar),
        }
    }
    analysis.finish_folder();
    bar.finish_and_clear();
    Ok(())
}

/// Reads a diff, which is empty when nothing has changed.
pub(super) fn add_diff(analysis: &mut Analysis, path: &Path) -> Result<(), Diagnostic> {
    let name = path.to_string_lossy();
    let mut add = || {
        let mut diff: Box<dyn BufRead> = if name == "-" {
            Box::new(io::stdin().lock())
        } else {
            Box::new(BufReader::new(File::open(path)?))
        };
        if !diff.fill_buf()?.is_empty() {
            analysis.change_inputs(|inputs| {
                inputs.add_stream(if name == "-" { "stdin" } else { &name }, &mut diff)
            });
        }
        Ok(())
    };
    add().map_err(|error: io::Error| Diagnostic::from(error).in_file(&name))
}

fn add_file(analysis: &mut Analysis, Listed { path, origin, size }: &Listed, bar: &ProgressBar) {
    let name = path.to_string_lossy();
    bar.set_message(super::output::plain(&name).into_owned());
    if path == Path::new("-") {
        return analysis.change_inputs(|inputs| inputs.add_stream("stdin", &mut io::stdin().lock()));
    }
    match File::open(path) {
        Ok(file) => {
            analysis.add(&name, *origin, Watched { file: &file, bar });
            // A file of no use is left after its first bytes.
            bar.inc(size.saturating_sub((&file).stream_position().unwrap_or(*size)));
        }
        Err(error) => analysis.change_inputs(|inputs| inputs.refuse(&name, error.into())),
    }
}

fn list(path: &Path, files: &mut Vec<Listed>, analysis: &mut Analysis) -> Result<(), Diagnostic> {
    if path == Path::new("-") {
        files.push(Listed { path: path.into(), origin: Origin::Named, size: 0 });
        return Ok(());
    }
    let metadata =
        path.metadata().map_err(|error| Diagnostic::from(error).in_file(&path.to_string_lossy()))?;
    if !metadata.is_dir() {
        files.push(Listed { path: path.into(), origin: Origin::Named, size: metadata.len() });
        return Ok(());
    }
    let mut walk = WalkDir::new(path).min_depth(1).sort_by_file_name().into_iter();
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {
                let inside = entry.path().strip_prefix(path).unwrap_or(entry.path());
                if import::skips_folder(&inside.to_string_lossy()) {
                    analysis.change_inputs(|inputs| inputs.skip_folder(&entry.path().to_string_lossy()));
                    walk.skip_current_dir();
                }
            }
            // Links are not followed: one could lead out of the project, and into a report that is shared.
            Ok(entry) if entry.file_type().is_file() => {
                let size = entry.metadata().map_or(0, |metadata| metadata.len());
                files.push(Listed { path: entry.into_path(), origin: Origin::Found, size });
            }
            Ok(entry) if entry.path_is_symlink() => {
                analysis.change_inputs(|inputs| inputs.skip_link(&entry.path().to_string_lossy()));
            }
            Ok(_) => {}
            Err(error) => {
                let name = error.path().unwrap_or(path).to_string_lossy().into_owned();
                analysis.change_inputs(|inputs| inputs.refuse(&name, io::Error::from(error).into()));
            }
        }
    }
    Ok(())
}

const LEAST_SLICE: u64 = 8 << 20;

fn is_large_matrix(Listed { path, size, .. }: &Listed) -> bool {
    let starts_as_one = |file| {
        BufReader::new(file).fill_buf().is_ok_and(|start| Inputs::is_matrix(&path.to_string_lossy(), start))
    };
    *size >= 2 * LEAST_SLICE && File::open(path).is_ok_and(starts_as_one)
}

/// Reads a matrix in slices, a thread for each, unless anything is wrong with it.
fn read_in_slices(&Listed { ref path, size, .. }: &Listed, bar: &ProgressBar) -> Option<MatrixRows> {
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

/// A file that moves the progress bar as it is read.
struct Watched<'a> {
    file: &'a File,
    bar: &'a ProgressBar,
}

impl Read for Watched<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        self.bar.inc(length as u64);
        if self.bar.is_hidden() && self.bar.elapsed() > QUIET_TIME {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        Ok(length)
    }
}

impl Seek for Watched<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
