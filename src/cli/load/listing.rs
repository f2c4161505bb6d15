//! Finds the files below the paths that were given.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Diagnostic;
use crate::import::{self, Inputs, Origin};

pub(super) struct Listed {
    pub path: PathBuf,
    pub origin: Origin,
    pub size: u64,
}

/// Adds to `files`, and tells `inputs` what is skipped.
pub(super) fn list(path: &Path, files: &mut Vec<Listed>, inputs: &mut Inputs) -> Result<(), Diagnostic> {
    if path == Path::new("-") {
        files.push(Listed { path: path.into(), origin: Origin::Named, size: 0 });
        return Ok(());
    }
    let metadata =
        path.metadata().map_err(|error| Diagnostic::from(error).in_file(&path.to_string_lossy()))?;
    if metadata.is_dir() || import::is_source(&path.to_string_lossy()) {
        inputs.checkouts.extend(super::repository::checkout(path));
    }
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
                    inputs.skip_folder(&entry.path().to_string_lossy());
                    walk.skip_current_dir();
                }
            }
            // Links are not followed: one could lead out of the project, and into a report that is shared.
            Ok(entry) if entry.file_type().is_file() => {
                let size = entry.metadata().map_or(0, |metadata| metadata.len());
                files.push(Listed { path: entry.into_path(), origin: Origin::Found, size });
            }
            Ok(entry) if entry.path_is_symlink() => {
                inputs.skip_link(&entry.path().to_string_lossy());
            }
            Ok(_) => {}
            Err(error) => {
                let name = error.path().unwrap_or(path).to_string_lossy().into_owned();
                inputs.refuse(&name, io::Error::from(error).into());
            }
        }
    }
    Ok(())
}
