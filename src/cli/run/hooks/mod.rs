//! The code that runs inside pytest, Jest and Vitest.

use std::path::PathBuf;

use super::context::Context;
use super::problem::Result;
use super::{cache, shard};

const FILES: [(&str, &str); 8] = [
    ("suspectra_pytest.py", include_str!("suspectra_pytest.py")),
    ("suspectra_tracer.py", include_str!("suspectra_tracer.py")),
    ("recorder.cjs", include_str!("recorder.cjs")),
    ("watchdog.cjs", include_str!("watchdog.cjs")),
    ("jest.cjs", include_str!("jest.cjs")),
    ("vitest-reporter.mjs", include_str!("vitest-reporter.mjs")),
    ("vitest-runner.mjs", include_str!("vitest-runner.mjs")),
    ("v8-lines.cjs", include_str!("v8-lines.cjs")),
];

/// Returns their folder. Its path is part of Jest's cache keys, so it is the same in every run.
pub fn install(context: &Context) -> Result<PathBuf> {
    let folder = cache::folder(context, &format!("hooks/{}", shard::digest(FILES.map(|(_, text)| text))))?;
    FILES.iter().try_for_each(|(name, text)| cache::install(&folder.join(name), text))?;
    Ok(folder)
}
