//! The folder that is all an experiment may write to. It is put back as it was after each.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;
use std::{env, fs, io};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::confine;
use crate::cli::run::context::Context;

/// Where programs would keep their files, if not in HOME.
const OTHER_HOMES: [&str; 5] =
    ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_RUNTIME_DIR"];
const PROJECT: &str = "project";
/// What a runner has compiled. It stays from the run with no change.
pub const CACHE: &str = "cache";
const HOME: &str = "home";
pub const JOURNAL: &str = "journal";

/// The size and time of each file. A folder has none.
type Listing = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

pub struct Cell {
    folder: TempDir,
    /// What the folder is put back to, and how it looks then.
    pattern: TempDir,
    listing: Listing,
    /// If the system cannot confine a command: the project, of which the folder has a copy.
    copied: Option<PathBuf>,
    cpu_seconds: u64,
}

impl Cell {
    pub fn new(context: &Context, is_confined: bool, cpu_seconds: u64) -> io::Result<Self> {
        let (folder, pattern) =
            (tempfile::tempdir_in(context.scratch())?, tempfile::tempdir_in(context.scratch())?);
        [CACHE, HOME, JOURNAL].iter().try_for_each(|name| fs::create_dir(pattern.path().join(name)))?;
        let copied = (!is_confined).then(|| context.root.clone());
        if let Some(project) = &copied {
            copy(project, &pattern.path().join(PROJECT), true)?;
        }
        copy(pattern.path(), folder.path(), false)?;
        Ok(Self { listing: list(folder.path()), folder, pattern, copied, cpu_seconds })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn home(&self) -> PathBuf {
        self.path(HOME)
    }

    /// A text with the project's copy in place of the project, if there is a copy.
    pub fn translate(&self, text: &str) -> String {
        let Some(project) = &self.copied else { return text.into() };
        let whole_name = format!(r#"{}($|[/\\:;"' ])"#, regex_lite::escape(&project.to_string_lossy()));
        let in_copy = |found: &regex_lite::Captures| format!("{}{}", self.path(PROJECT).display(), &found[1]);
        regex_lite::Regex::new(&whole_name).map_or(text.into(), |it| it.replace_all(text, in_copy).into())
    }

    /// Has a command run in here.
    pub fn admit(&self, command: &mut Command) -> io::Result<()> {
        // Python looks for the user's own packages in the home folder.
        if let (None, Some(home), true) =
            (env::var_os("PYTHONUSERBASE"), env::home_dir(), cfg!(target_os = "linux"))
        {
            command.env("PYTHONUSERBASE", home.join(".local"));
        }
        OTHER_HOMES.iter().for_each(|name| _ = command.env_remove(name));
        command.envs(["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"].map(|name| (name, self.home())));
        confine::limit(command, self.cpu_seconds);
        match (&self.copied, command.get_current_dir()) {
            (None, _) => confine::confine(command, self.folder.path())?,
            (Some(project), folder) => {
                let folder = self.translate(&folder.unwrap_or(project).to_string_lossy());
                command.current_dir(folder);
            }
        }
        Ok(())
    }

    /// From now on, this part of the folder is put back as it is now.
    pub fn keep(&mut self, part: &str) -> io::Result<()> {
        copy(&self.path(part), &self.pattern.path().join(part), false)?;
        self.listing.extend(list(self.folder.path()).into_iter().filter(|(path, _)| path.starts_with(part)));
        Ok(())
    }

    pub fn keep_home(&mut self) -> io::Result<()> {
        self.keep(HOME)
    }

    pub fn restore(&mut self) -> io::Result<()> {
        let now = list(self.folder.path());
        // What a folder holds comes after it.
        for (path, state) in now.iter().rev().filter(|(path, state)| self.listing.get(*path) != Some(state)) {
            let path = self.folder.path().join(path);
            if state.is_some() { fs::remove_file(path) } else { fs::remove_dir_all(path) }?;
        }
        for (path, state) in self.listing.iter_mut().filter(|(path, state)| now.get(*path) != Some(state)) {
            let to = self.folder.path().join(path);
            copy_entry(&self.pattern.path().join(path), &to)?;
            *state = state_of(&fs::symlink_metadata(to)?);
        }
        Ok(())
    }
}

fn state_of(metadata: &fs::Metadata) -> Option<(u64, SystemTime)> {
    (!metadata.is_dir()).then(|| (metadata.len(), metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH)))
}

fn list(folder: &Path) -> Listing {
    let entries = WalkDir::new(folder).min_depth(1).into_iter().flatten();
    let state = |path: &Path| {
        Some((path.strip_prefix(folder).ok()?.into(), state_of(&path.symlink_metadata().ok()?)))
    };
    entries.filter_map(|it| state(it.path())).collect()
}

/// With `links_packages`, history is left out, and installed packages stay where they are.
fn copy(from: &Path, to: &Path, links_packages: bool) -> io::Result<()> {
    let mut entries = WalkDir::new(from).into_iter();
    while let Some(entry) = entries.next().transpose()? {
        let target = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        let is_installed = entry.file_name() == "node_modules" || entry.path().join("pyvenv.cfg").exists();
        // The temporary folder may lie inside the project.
        let is_left_out = entry.file_name() == ".git" || to.starts_with(entry.path());
        if links_packages && entry.depth() > 0 && entry.file_type().is_dir() && (is_installed || is_left_out)
        {
            entries.skip_current_dir();
            if is_installed {
                link(entry.path(), &target)?;
            }
        } else {
            copy_entry(entry.path(), &target)?;
        }
    }
    Ok(())
}

fn copy_entry(from: &Path, to: &Path) -> io::Result<()> {
    match fs::symlink_metadata(from)?.file_type() {
        kind if kind.is_dir() => fs::create_dir_all(to),
        kind if kind.is_symlink() => link(&fs::read_link(from)?, to),
        kind if kind.is_file() => fs::copy(from, to).map(drop),
        _ => fs::write(to, ""),
    }
}

fn link(target: &Path, name: &Path) -> io::Result<()> {
    #[cfg(unix)]
    return std::os::unix::fs::symlink(target, name);
    #[cfg(windows)]
    return std::os::windows::fs::symlink_dir(target, name);
}
