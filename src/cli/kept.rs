//! Each project's last run, kept in the per-user cache so that other commands need no PATH.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use indicatif::HumanDuration;

use super::run::shard::digest;
use super::{Failure, output, report};
use crate::document::ExportFormat;
use crate::import::Origin;
use crate::words::{agree, some_of};
use crate::{Analysis, Diagnostic};

/// Past either, the files that were written longest ago go.
const MOST_FILES: usize = 40;
const MOST_BYTES: u64 = 500 << 20;

pub fn cache() -> Option<PathBuf> {
    let chosen = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("suspectra"))
}

fn path(project: &Path, extension: &str) -> Option<PathBuf> {
    Some(cache()?.join("runs").join(digest([&*project.to_string_lossy()])).with_extension(extension))
}

/// Writes a file for its owner alone, whole or not at all.
pub fn write(project: &Path, extension: &str, text: &str) -> io::Result<PathBuf> {
    let path = path(project, extension).ok_or_else(|| io::Error::other("there is no home folder"))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.persist(&path)?;
    let files = fs::read_dir(folder)?.flatten().filter_map(|it| Some((it.metadata().ok()?, it.path())));
    let mut files = Vec::from_iter(files.map(|(facts, path)| (facts.modified().ok(), facts.len(), path)));
    files.sort_by(|a, b| b.cmp(a));
    let mut bytes = 0;
    for (position, (_, size, old)) in files.into_iter().enumerate() {
        bytes += size;
        if old != path && (position >= MOST_FILES || bytes > MOST_BYTES) {
            _ = fs::remove_file(old);
        }
    }
    Ok(path)
}

/// It is kept as it would be shared, so that no later export can say more than one made now.
pub fn keep(project: &Path, analysis: &Analysis) {
    let text = analysis.export(ExportFormat::Json, &report::options_for(ExportFormat::Json));
    let written = text
        .map_err(|it| it.message)
        .and_then(|text| write(project, "json", &text).map_err(|it| it.to_string()));
    if let Err(why) = written {
        let hint = "Commands with no PATH still take the run before it. Save this one with -o.";
        output::tell(&[Diagnostic::warning(
            "run-not-kept",
            format!("This run could not be kept ({why})."),
            hint,
        )]);
    }
}

/// Adds the last run of the project that holds the current folder, and returns the way to that project.
pub fn open(analysis: &mut Analysis) -> Result<PathBuf, Failure> {
    let here = env::current_dir().and_then(fs::canonicalize).map_err(Diagnostic::from)?;
    let kept = here
        .ancestors()
        .enumerate()
        .find_map(|(up, folder)| Some((up, fs::File::open(path(folder, "json")?).ok()?)));
    let (up, file) = kept.ok_or_else(|| {
        let hint = "Run the tests first, or give the files that they wrote:\n  suspectra run -- pytest\n  suspectra rank coverage.json junit.xml src";
        Failure::Usage(Diagnostic::error("no-last-run", "There is no PATH, and this project has no last run.", hint))
    })?;
    let ended = file.metadata().and_then(|it| it.modified()).map_err(Diagnostic::from)?;
    analysis.add("the last run", Origin::Named, file);
    let project = PathBuf::from("../".repeat(up));
    output::say(&format!(
        "This is the last run, from {} ago.",
        HumanDuration(ended.elapsed().unwrap_or_default())
    ));
    if let Some(warning) = edited_since(ended, &project, analysis) {
        output::tell(&[warning]);
    }
    Ok(project)
}

fn edited_since(time: SystemTime, project: &Path, analysis: &Analysis) -> Option<Diagnostic> {
    let is_newer =
        |path: &&str| project.join(path).metadata().and_then(|it| it.modified()).is_ok_and(|it| it > time);
    let edited =
        Vec::from_iter(analysis.spectrum().program.files.iter().map(|file| &*file.path).filter(is_newer));
    let message = format!(
        "{} {} changed since, so lines may have moved.",
        some_of(&edited),
        agree(edited.len(), "has", "have")
    );
    (!edited.is_empty()).then(|| Diagnostic::warning("edited-since-run", message, "Run the tests again."))
}
