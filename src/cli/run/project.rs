//! The project's own files.

use std::path::{Path, PathBuf};

use crate::import;

/// The source files that the project's `.gitignore` files do not exclude, in a fixed order.
pub fn source_files(root: &Path) -> Vec<PathBuf> {
    let mut walk = ignore::WalkBuilder::new(root);
    // Rules from outside the project differ between machines.
    walk.parents(false).git_global(false).git_exclude(false).require_git(false);
    let top = root.to_owned();
    walk.sort_by_file_name(Ord::cmp).filter_entry(move |entry| {
        let inside = entry.path().strip_prefix(&top).unwrap_or(entry.path());
        let is_environment = entry.depth() > 0 && entry.path().join("pyvenv.cfg").exists();
        !is_environment && !import::skips_folder(&inside.to_string_lossy())
    });
    let files = walk.build().flatten().filter(|entry| entry.file_type().is_some_and(|kind| kind.is_file()));
    files.map(ignore::DirEntry::into_path).filter(|path| import::is_source(&path.to_string_lossy())).collect()
}
