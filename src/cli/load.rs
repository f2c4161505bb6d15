//! Reads files and folders from disk into an analysis.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use walkdir::WalkDir;

use crate::import::{self, Inputs, MatrixRows, Origin};
use crate::{Analysis, Diagnostic};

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
    bar.set_length(files.iter().map(|file| file.size).sum());
    let mut done = 0;
    for Listed { path, origin, size } in files {
        let name = path.to_string_lossy();
        bar.set_message(super::output::plain(&name).into_owned());
        if path == Path::new("-") {
            analysis.change_inputs(|inputs| inputs.add_stream("stdin", &mut io::stdin().lock()));
            continue;
        }
        match File::open(&path) {
            Ok(_) if let Some(rows) = read_large_matrix(&path, size, &bar) => {
                analysis.change_inputs(|inputs| inputs.add_matrix(&name, origin, rows))
            }
            Ok(file) => analysis.add(&name, origin, Watched { file, bar: &bar }),
            Err(error) => analysis.change_inputs(|inputs| inputs.refuse(&name, error.into())),
        }
        done += size;
        bar.set_position(done);
    }
    analysis.finish_folder();
    bar.finish_and_clear();
    Ok(())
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
            Ok(_) => {}
            Err(error) => {
                let name = error.path().unwrap_or(path).to_string_lossy().into_owned();
                analysis.change_inputs(|inputs| inputs.refuse(&name, io::Error::from(error).into()));
            }
        }
    }
    Ok(())
}

/// Reads a large matrix in slices, a thread for each. Any other file, or a bad matrix, gives nothing, and
/// is then read the ordinary way, which names the place of an error.
fn read_large_matrix(path: &Path, size: u64, bar: &ProgressBar) -> Option<MatrixRows> {
    const LEAST_SLICE: u64 = 8 << 20;
    let slices = Some(size / LEAST_SLICE)
        .filter(|&slices| slices > 1)?
        .min(thread::available_parallelism().ok()?.get() as u64);
    let mut file = BufReader::new(File::open(path).ok()?);
    if !Inputs::is_matrix(&path.to_string_lossy(), file.fill_buf().ok()?) {
        return None;
    }
    let mut bounds = vec![0];
    for slice in 1..slices {
        let near = file.seek(SeekFrom::Start(size / slices * slice)).ok()?;
        bounds.push(near + file.skip_until(b'\n').ok()? as u64);
    }
    bounds.push(size);
    let read = |start: u64, end: u64| {
        let (mut file, mut rows) = (Watched { file: File::open(path).ok()?, bar }, MatrixRows::default());
        file.seek(SeekFrom::Start(start)).ok()?;
        rows.read(&mut file.take(end.checked_sub(start)?)).ok().map(|()| rows)
    };
    thread::scope(|scope| {
        let later: Vec<_> =
            bounds[1..].windows(2).map(|ends| scope.spawn(|| read(ends[0], ends[1]))).collect();
        let mut rows = read(0, bounds[1])?;
        for slice in later {
            rows.append(slice.join().ok()??).ok()?;
        }
        Some(rows)
    })
}

/// A file that moves the progress bar as it is read.
struct Watched<'a> {
    file: File,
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
