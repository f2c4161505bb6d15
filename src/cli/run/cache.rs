//! The per-user cache, for what has to keep its path from one run to the next.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::context::Context;
use super::problem::Result;

/// A folder in the cache, or in the scratch folder for a user who has no home to write to.
pub fn folder(context: &Context, name: &str) -> Result<PathBuf> {
    match crate::cli::kept::cache().map(|cache| cache.join(name)) {
        Some(folder) if fs::create_dir_all(&folder).is_ok() => Ok(folder.canonicalize()?),
        _ => context.folder(name),
    }
}

/// Writes a file that may be run. Another run may be using it, so it is replaced whole or not at all.
pub fn install(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    if fs::read(path).is_ok_and(|present| present == content.as_ref()) {
        return Ok(());
    }
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?.into_temp_path();
    fs::write(&draft, content)?;
    #[cfg(unix)]
    fs::set_permissions(&draft, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(draft.persist(path).map_err(io::Error::from)?)
}
