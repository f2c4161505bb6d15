//! What every collector works with: the project, a scratch folder, the limits and the results.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tempfile::TempDir;

use super::collection::Collection;
use super::problem::Result;
use super::process::{self, Ended};
use super::project;
use super::shard::{Fingerprint, Part};
use crate::Diagnostic;

const TICK: Duration = Duration::from_millis(120);

pub struct Context {
    pub root: PathBuf,
    pub timeout: Duration,
    /// As the user asked. Left open, a runner keeps its own setting.
    pub jobs: Option<usize>,
    pub shard: Option<Part>,
    /// Whether failing tests run again.
    pub reruns: bool,
    pub progress: ProgressBar,
    pub suite: Fingerprint,
    scratch: TempDir,
    source_files: OnceLock<Vec<PathBuf>>,
    collection: Mutex<Collection>,
    notes: Mutex<Vec<Diagnostic>>,
    launches: Mutex<BTreeMap<String, PathBuf>>,
}

impl Context {
    pub fn new(root: &Path, timeout: Duration, jobs: Option<usize>, shard: Option<Part>) -> Result<Self> {
        let mut scratch = tempfile::Builder::new();
        // It will hold source code and the tests' environment.
        #[cfg(unix)]
        scratch.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let scratch = scratch.prefix("suspectra-").tempdir_in(std::env::temp_dir().canonicalize()?)?;
        let progress = ProgressBar::no_length();
        progress.enable_steady_tick(TICK);
        Ok(Self {
            root: root.canonicalize()?,
            timeout,
            jobs,
            shard,
            reruns: true,
            progress,
            suite: Fingerprint::default(),
            scratch,
            source_files: OnceLock::new(),
            collection: Mutex::default(),
            notes: Mutex::default(),
            launches: Mutex::default(),
        })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub fn source_files(&self) -> &[PathBuf] {
        self.source_files.get_or_init(|| project::source_files(&self.root))
    }

    /// A folder that lasts until the run ends.
    pub fn folder(&self, name: &str) -> Result<PathBuf> {
        let folder = self.scratch().join(name);
        fs::create_dir_all(&folder)?;
        Ok(folder)
    }

    /// A folder for the output of one test, removed when it is dropped.
    pub fn test_folder(&self) -> Result<TempDir> {
        Ok(tempfile::tempdir_in(self.scratch())?)
    }

    /// A command that runs in the project and prints no colour codes.
    pub fn command(&self, words: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new(words.first().map_or(OsStr::new(""), AsRef::as_ref));
        command.args(words.iter().skip(1)).current_dir(&self.root).env("NO_COLOR", "1");
        command
    }

    /// Runs a command under the time limit for one test.
    pub fn run_timed(&self, command: &mut Command, input: &[u8]) -> Result<Ended> {
        process::run(command, input, |elapsed| elapsed > self.timeout)
    }

    pub fn collection(&self) -> MutexGuard<'_, Collection> {
        self.collection.lock().expect("no holder panics")
    }

    pub fn notes(&self) -> MutexGuard<'_, Vec<Diagnostic>> {
        self.notes.lock().expect("no holder panics")
    }

    /// For each test of a runner that has experiments, the file that says how that runner was started.
    pub fn launches(&self) -> MutexGuard<'_, BTreeMap<String, PathBuf>> {
        self.launches.lock().expect("no holder panics")
    }

    /// Shows work of unknown length.
    pub fn announce(&self, step: &'static str) {
        self.show(step, "{spinner} {msg} {elapsed}");
    }

    /// Shows a bar, which `progress.inc` advances.
    pub fn count(&self, step: &'static str, total: usize) {
        self.progress.set_length(total as u64);
        self.progress.set_position(0);
        self.show(step, "{spinner} {msg} {bar:30} {pos}/{len} {elapsed}");
    }

    /// Shows a bar that fills as the time passes.
    pub fn count_seconds(&self, step: &'static str, total: Duration) {
        let bar = move |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
            let full = (30.0 * state.elapsed().div_duration_f64(total).min(1.0)) as usize;
            _ = write!(out, "{}{}", "█".repeat(full), "░".repeat(30 - full));
        };
        self.progress.reset();
        self.show(
            step,
            &format!("{{spinner}} {{time}} {{elapsed}} of at most {}s, {{msg}}", total.as_secs_f64()),
        );
        self.progress.set_style(self.progress.style().with_key("time", bar));
        self.progress.enable_steady_tick(TICK);
    }

    fn show(&self, step: &'static str, template: &str) {
        let style = ProgressStyle::with_template(template).expect("a valid template");
        self.progress.set_style(style);
        self.progress.set_message(step);
    }

    /// The name of a file in the results.
    pub fn relative(&self, path: impl AsRef<Path>) -> String {
        project::relative(&self.root, path.as_ref())
    }
}
