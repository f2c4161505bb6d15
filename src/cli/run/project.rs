//! The project's own files.

use std::path::{Path, PathBuf};

use crate::import;

/// Sharing one of these with the project, as /usr/include does with /usr/src/app, means nothing.
const PUBLIC_FOLDERS: [&str; 5] = ["/usr", "/usr/local", "/opt", "/home", "/Users"];

/// A file's path from the project, which is the same on every machine. A file that shares no folder
/// with the project keeps its full path.
pub fn relative(root: &Path, path: &Path) -> String {
    let path = root.join(path);
    let is_public =
        |folder: &Path| folder.parent().is_none() || PUBLIC_FOLDERS.map(Path::new).contains(&folder);
    let shared = (root.ancestors().enumerate())
        .filter(|&(up, folder)| !is_public(folder) || (up == 0 && folder.parent().is_some()))
        .find_map(|(up, folder)| Some((up, path.strip_prefix(folder).ok()?)));
    let name = match shared {
        Some((up, rest)) => "../".repeat(up) + &rest.to_string_lossy(),
        None => path.to_string_lossy().into_owned(),
    };
    name.replace(std::path::MAIN_SEPARATOR, "/")
}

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

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn system_headers_do_not_become_files_of_the_project() {
        let name = |path| relative(Path::new("/usr/src/app"), Path::new(path));
        assert_eq!(name("/usr/src/app/a.cc"), "a.cc");
        assert_eq!(name("/usr/src/shared/b.cc"), "../shared/b.cc");
        assert_eq!(name("/usr/include/c++/12/vector"), "/usr/include/c++/12/vector");
    }
}
