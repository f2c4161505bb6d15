//! The journal that our hooks write from inside a test runner: a file of JSON lines for each
//! process, read while it grows.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::cli::run::collection::{CutShort, Function};
use crate::cli::run::problem::Result;
use crate::spectrum::Outcome;

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    /// Every test that the command selects, in all shards.
    Suite {
        tests: Vec<String>,
    },
    /// Tests that this run is going to reach.
    Planned {
        tests: Vec<String>,
    },
    /// A source file's executable lines, written before the first test that runs it.
    File {
        path: String,
        lines: Vec<u32>,
        #[serde(default)]
        functions: Vec<Function>,
    },
    /// Lines that ran while modules were loaded, outside any test.
    Loaded {
        covered: BTreeMap<String, Vec<u32>>,
    },
    /// Jest starts to load a test file.
    Enter {
        path: String,
    },
    /// Jest is through with a test file.
    Leave {
        path: String,
    },
    Start {
        test: String,
    },
    /// The test waits for a shared fixture. Another `Start` follows.
    SetUp {
        test: String,
    },
    End(End),
    /// A test file that failed outside its tests.
    Broken {
        path: String,
        message: String,
    },
    Missing {
        tool: String,
        install: Vec<String>,
    },
    Unsupported {
        message: String,
        hint: String,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Deserialize)]
pub struct End {
    pub test: String,
    pub outcome: Outcome,
    pub cut_short: Option<CutShort>,
    pub message: Option<String>,
    pub trace: Option<String>,
    pub runtime: Option<f64>,
    pub covered: BTreeMap<String, Vec<u32>>,
    /// Those of the lines that ran more than once, where the hook counts.
    pub repeated: Option<BTreeMap<String, Vec<u32>>>,
}

pub struct Journal {
    folder: PathBuf,
    read_up_to: BTreeMap<PathBuf, u64>,
}

impl Journal {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), read_up_to: BTreeMap::new() }
    }

    /// How many processes or threads have written.
    pub fn writers(&self) -> usize {
        self.read_up_to.len()
    }

    /// The events written since the last call. Half a line waits for its other half.
    pub fn news(&mut self) -> Result<Vec<Event>> {
        let mut events = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let offset = self.read_up_to.entry(entry.path()).or_default();
            if entry.metadata()?.len() == *offset {
                continue;
            }
            let mut file = BufReader::new(File::open(entry.path())?);
            file.seek(SeekFrom::Start(*offset))?;
            let mut line = Vec::new();
            while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                *offset += line.len() as u64;
                events.push(serde_json::from_slice(&line).map_err(std::io::Error::from)?);
                line.clear();
            }
        }
        Ok(events)
    }
}
