//! The journal that our hooks write from inside a test runner: a file of JSON lines for each
//! process, read while it grows.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::cli::run::problem::Result;
use crate::import::collected::Event;

pub struct Journal {
    folder: PathBuf,
    /// For each file, the number of its writer, and how far it has been read.
    read_up_to: BTreeMap<PathBuf, (usize, u64)>,
}

impl Journal {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), read_up_to: BTreeMap::new() }
    }

    /// How many processes or threads have written.
    pub fn writers(&self) -> usize {
        self.read_up_to.len()
    }

    /// The events written since the last call, each after its writer's number. Half a line waits for its other half.
    pub fn news(&mut self) -> Result<Vec<(usize, Event)>> {
        let mut events = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let next = self.read_up_to.len();
            let (writer, offset) = self.read_up_to.entry(entry.path()).or_insert((next, 0));
            if entry.metadata()?.len() == *offset {
                continue;
            }
            let mut file = BufReader::new(File::open(entry.path())?);
            file.seek(SeekFrom::Start(*offset))?;
            let mut line = Vec::new();
            while file.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
                *offset += line.len() as u64;
                events.push((*writer, serde_json::from_slice(&line).map_err(std::io::Error::from)?));
                line.clear();
            }
        }
        Ok(events)
    }
}
