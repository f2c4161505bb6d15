//! gcc's counters. Most of a program's object files have the same counters in test after test,
//! usually all zero, so each distinct file goes through gcov only once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use sha2::{Digest, Sha256};

use super::collection::Covered;
use super::context::Context;
use super::problem::Result;
use super::{measure, process};

/// Starts the record that holds the largest counter of the whole program, and two words more.
const SUMMARY_TAG: [u8; 4] = 0xa100_0000_u32.to_ne_bytes();
/// The summary follows a header of three or four words, and is four words long.
const SUMMARY_STARTS: [usize; 2] = [12, 16];
const SUMMARY_LENGTH: usize = 16;

pub struct Gcov {
    program: PathBuf,
    known: Mutex<HashMap<[u8; 32], Covered>>,
}

impl Gcov {
    /// Calls the program in `GCOV`, or else the one that is known to match the compiler.
    pub fn new(matching: Option<PathBuf>) -> Self {
        let program = env::var_os("GCOV").map(PathBuf::from).or(matching).unwrap_or("gcov".into());
        Self { program, known: Mutex::default() }
    }

    /// The lines that ran, by the counters that were diverted to `folder`, if there are any.
    pub fn read(&self, context: &Context, folder: &Path) -> Result<Option<Covered>> {
        let counters = counters_in(folder);
        if counters.is_empty() {
            return Ok(None);
        }
        let (mut covered, mut new) = (Covered::default(), Vec::new());
        let mut add = |more: &Covered| covered.add(more.clone());
        for file in &counters {
            let key = key(&original(folder, file), &fs::read(file)?);
            match self.known.lock().expect("no holder panics").get(&key) {
                Some(lines) => add(lines),
                None => new.push((key, file)),
            }
        }
        if new.is_empty() {
            return Ok(Some(covered));
        }
        let mut gcov = context.command(&[&self.program]);
        gcov.args(["--json-format", "--stdout", "--branch-probabilities"]).current_dir(folder);
        for (_, file) in &new {
            fetch_notes(folder, file)?;
            gcov.arg(file);
        }
        let output = folder.join("gcov.jsonl");
        process::require_into(&mut gcov, "read a test's counters with gcov", &output)?;
        let output = fs::read(output)?;
        let reports = output.split(|&byte| byte == b'\n').filter(|line| line.starts_with(b"{"));
        let reports: Vec<_> = reports.map(|report| measure::read_bytes(context, report)).collect();
        reports.iter().for_each(add);
        if reports.len() == new.len() {
            let keys = new.into_iter().map(|(key, _)| key);
            self.known.lock().expect("no holder panics").extend(keys.zip(reports));
        }
        Ok(Some(covered))
    }
}

/// Has a program write its counters under `folder`, and leave those in its build folder alone.
pub fn divert(command: &mut Command, folder: &Path) {
    command.env("GCOV_PREFIX", folder).env_remove("GCOV_PREFIX_STRIP");
}

pub fn counters_in(folder: &Path) -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    files.filter(|path| path.extension().is_some_and(|extension| extension == "gcda")).collect()
}

/// Tools that read counters want the compiler's notes beside them.
pub fn fetch_notes(folder: &Path, counters: &Path) -> Result<()> {
    fs::copy(original(folder, counters).with_extension("gcno"), counters.with_extension("gcno"))?;
    Ok(())
}

/// Where the file would be without `GCOV_PREFIX`.
fn original(folder: &Path, file: &Path) -> PathBuf {
    Path::new("/").join(file.strip_prefix(folder).unwrap_or(file))
}

/// Leaves out the summary, which changes with what ran in other object files.
pub fn key(path: &Path, counters: &[u8]) -> [u8; 32] {
    let is_summary = |&at: &usize| {
        counters.get(at..at + SUMMARY_LENGTH).is_some_and(|record| record.starts_with(&SUMMARY_TAG))
    };
    let body = SUMMARY_STARTS.into_iter().find(is_summary).map_or(0, |at| at + SUMMARY_LENGTH);
    let named = Sha256::new().chain_update(path.as_os_str().as_encoded_bytes()).chain_update([0]);
    named.chain_update(&counters[body..]).finalize().into()
}
