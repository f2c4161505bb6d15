//! A scratch copy of a small project, with the runners on its PATH.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::{Output, command};

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn tools() -> PathBuf {
    let caches = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    let tools =
        caches.unwrap_or_else(|| env::home_dir().unwrap().join(".cache")).join("suspectra/collectors");
    assert!(tools.exists(), "run tests/collectors/setup.sh first");
    tools
}

pub fn search_path() -> std::ffi::OsString {
    let own = ["python/bin", "node/node_modules/.bin", "bin"].map(|folder| tools().join(folder));
    env::join_paths(own.into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap()
}

/// The project is `project` in a scratch folder, so `../name` is a place for output.
pub struct Project(TempDir);

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.path("")).unwrap();
        fs::create_dir(project.path("../tmp")).unwrap();
        std::os::unix::fs::symlink(tools().join("node/node_modules"), project.path("../node_modules"))
            .unwrap();
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn copy(folder: &str) -> Self {
        let project = Self::with(&[]);
        files_in(&repository(folder)).iter().for_each(|(name, bytes)| project.write(name, bytes));
        project
    }

    pub fn sample(name: &str) -> Self {
        Self::copy(&format!("tests/fixtures/samples/{name}"))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("project").join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `suspectra` with the arguments of a command line.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.inside(command());
        command.args(shlex::split(line).unwrap());
        command
    }

    pub fn shell(&self, script: &str) -> std::process::Output {
        self.inside(Command::new("sh")).args(["-c", script]).env_remove("CARGO_TARGET_DIR").output().unwrap()
    }

    fn inside(&self, mut command: Command) -> Command {
        let go_cache = tools().join("go-build");
        command.current_dir(self.path("")).env("PATH", search_path());
        command.env("TMPDIR", self.path("../tmp")).env("XDG_CACHE_HOME", self.path("../cache"));
        command.env("GOCACHE", go_cache).env("GOFLAGS", "-trimpath");
        command
    }

    /// Runs `suspectra`, and checks that it leaves the project as it was and no scratch files.
    pub fn suspectra(&self, line: &str) -> Output {
        let before = files_in(&self.path(""));
        let output = self.command(line).output().unwrap();
        let after = files_in(&self.path(""));
        assert_eq!(before.keys().collect::<Vec<_>>(), after.keys().collect::<Vec<_>>());
        assert!(before == after, "a file of the project changed");
        let mut scratch = fs::read_dir(self.path("../tmp")).unwrap();
        assert!(!scratch.any(|entry| entry.unwrap().file_name().to_string_lossy().starts_with("suspectra-")));
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The whole ranking by Ochiai, for the options and command in `line`.
    pub fn rank(&self, line: &str) -> Report {
        self.report(&format!("run --format json --all --formula ochiai {line}"))
    }

    pub fn report(&self, line: &str) -> Report {
        let output = self.suspectra(line);
        assert_eq!(output.status, 0, "{}", output.stderr);
        Report(output.json())
    }
}

fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let files =
        WalkDir::new(folder).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file());
    let name = |path: &Path| path.strip_prefix(folder).unwrap().display().to_string();
    // pnpm keeps a log of every command that it runs.
    let files = files.filter(|file| !name(file.path()).starts_with("node_modules/.pnpm-task-run-state"));
    files.map(|file| (name(file.path()), fs::read(file.path()).unwrap())).collect()
}

pub struct Report(pub Value);

impl Report {
    /// Passed, failed and skipped.
    pub fn totals(&self) -> [u64; 3] {
        ["passed", "failed", "skipped"].map(|outcome| self.0["tests"][outcome].as_u64().unwrap())
    }

    fn entry(&self, element: &str) -> &Value {
        let mut entries = self.0["ranking"].as_array().unwrap().iter();
        entries
            .find(|entry| entry["element"] == element)
            .unwrap_or_else(|| panic!("no {element} in {}", self.0))
    }

    /// The failing and the passing tests that run a line.
    pub fn counts(&self, element: &str) -> [u64; 2] {
        ["ef", "ep"].map(|count| self.entry(element)[count].as_u64().unwrap())
    }

    /// Whether the ranking has a line of the file.
    pub fn lists(&self, file: &str) -> bool {
        let mut entries = self.0["ranking"].as_array().unwrap().iter();
        entries.any(|entry| entry["file"].as_str().unwrap().ends_with(file))
    }

    pub fn rank(&self, element: &str) -> u64 {
        self.entry(element)["rank"].as_u64().unwrap()
    }

    /// The message of the diagnostic with this code, or nothing.
    pub fn says(&self, code: &str) -> &str {
        let mut diagnostics = self.0["diagnostics"].as_array().unwrap().iter();
        diagnostics
            .find(|diagnostic| diagnostic["code"] == code)
            .map_or("", |d| d["message"].as_str().unwrap())
    }
}

#[track_caller]
pub fn assert_fails(output: &Output, status: i32, text: &str) {
    assert!(output.status == status && output.stderr.contains(text), "{}: {}", output.status, output.stderr);
}
