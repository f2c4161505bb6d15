//! Puts the code that runs inside a test runner, from `src/hooks`, where the runner can load it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Mutex;

use super::context::Context;
use super::problem::Result;
use super::{cache, shard};

/// Each file's name and text.
pub type Files = [(&'static str, &'static str)];

/// Returns their folder. Its path is part of Jest's cache keys, so it is the same in every run.
pub fn install(context: &Context, files: &Files) -> Result<PathBuf> {
    // Experiments ask for each launch, so a process checks the files once.
    static INSTALLED: Mutex<BTreeMap<&str, PathBuf>> = Mutex::new(BTreeMap::new());
    let mut installed = INSTALLED.lock().expect("no holder panics");
    let key = files.first().map_or("", |(name, _)| name);
    if let Some(folder) = installed.get(key) {
        return Ok(folder.clone());
    }
    let version = shard::digest(files.iter().map(|(_, text)| *text));
    let folder = cache::folder(context, &format!("hooks/{version}"))?;
    files.iter().try_for_each(|(name, text)| cache::install(&folder.join(name), text))?;
    installed.insert(key, folder.clone());
    Ok(folder)
}
