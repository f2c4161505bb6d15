//! How cargo or go would start a test binary. Both can start it through another program: we name
//! ourselves, note the arguments, folder and environment, and start it later, once for each test.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use serde::{Deserialize, Serialize};

use crate::cli::run::context::Context;
use crate::cli::run::problem::Result;

const FOLDER: &str = "launches";

#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    environment: Vec<(OsString, OsString)>,
}

impl Launch {
    /// The command that records a launch, when given the binary and its arguments.
    pub fn recorder(context: &Context) -> Result<[String; 5]> {
        let program = env::current_exe()?.display().to_string();
        let folder = context.folder(FOLDER)?.display().to_string();
        Ok([program, "run".into(), "--record-launch".into(), folder, "--".into()])
    }

    pub fn record(folder: &Path, program: &str, arguments: &[String]) -> Result<()> {
        let launch = Self {
            program: std::path::absolute(program)?,
            arguments: arguments.to_vec(),
            folder: env::current_dir()?,
            environment: env::vars_os().collect(),
        };
        let (_, path) = tempfile::NamedTempFile::new_in(folder)?.keep().map_err(io::Error::from)?;
        fs::write(path, serde_json::to_vec(&launch).map_err(io::Error::from)?)?;
        // nextest needs the answer, and a listing runs no test.
        if arguments.starts_with(&["--list", "--format", "terse"].map(String::from)) {
            std::process::exit(launch.command().args(arguments).status()?.code().unwrap_or(1));
        }
        Ok(())
    }

    pub fn recorded(context: &Context) -> Result<Vec<Self>> {
        let read = |entry: io::Result<fs::DirEntry>| -> io::Result<Self> {
            Ok(serde_json::from_slice(&fs::read(entry?.path())?)?)
        };
        Ok(fs::read_dir(context.folder(FOLDER)?)?.map(read).collect::<io::Result<_>>()?)
    }

    /// The binary in its folder and environment, with no arguments yet.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.current_dir(&self.folder).env_clear().envs(self.environment.iter().cloned());
        command
    }
}
