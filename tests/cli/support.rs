//! What the command line's tests share.

use std::path::Path;
use std::process::Command;

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.stdout, self.stderr))
    }
}

pub fn command() -> Command {
    Command::new(env!("CARGO_BIN_EXE_suspectra"))
}

/// Runs `suspectra` in a folder.
pub fn suspectra_in(folder: impl AsRef<Path>, args: &[&str]) -> Output {
    let output = command().current_dir(folder).args(args).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Output { status: output.status.code().unwrap(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// Runs `suspectra` in `tests/fixtures/samples`.
pub fn suspectra(args: &[&str]) -> Output {
    suspectra_in(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/samples"), args)
}

/// A scratch folder that holds these files.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
