//! Puts the code that runs inside a test runner, from `src/hooks`, where the runner can load it.

use std::path::PathBuf;

use super::context::Context;
use super::problem::Result;
use super::{cache, shard};

/// Each file's name and text.
pub type Files = [(&'static str, &'static str)];

/// Returns their folder. Its path is part of Jest's cache keys, so it is the same in every run.
pub fn install(context: &Context, files: &Files) -> Result<PathBuf> {
    let version = shard::digest(files.iter().map(|(_, text)| *text));
    let folder = cache::folder(context, &format!("hooks/{version}"))?;
    files.iter().try_for_each(|(name, text)| cache::install(&folder.join(name), text))?;
    Ok(folder)
}
