//! What one worker makes its experiments with, and what it asks of the hooks.

use std::collections::BTreeMap;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, io};

use serde_json::{Value, json};

use super::cell::{CACHE, Cell};
use crate::cli::run::context::Context;
use crate::cli::run::problem::Result;
use crate::cli::run::process::{self, Resident};
use crate::experiment::{Change, Ending};

pub type Endings = BTreeMap<u32, Ending>;

/// Tests or groups that can run again with a change.
pub trait Subject: Sync {
    /// A trial that was not reached has no ending.
    fn run(&self, bench: &mut Bench, order: &Order, trials: &[u32]) -> Result<Endings>;

    /// Whether changes inside a function that has been loaded are much cheaper than others.
    fn forks(&self) -> bool;
}

#[derive(Default)]
pub struct Order {
    /// The file and its changed text. With none, this is a control.
    pub change: Option<Value>,
    /// The Python files whose changes the hook is to list.
    pub list: Vec<Value>,
    /// How long a trial may run, if not until the time is up.
    pub limit: Option<Duration>,
    pub may_fork: bool,
}

impl Order {
    /// Leaves it in a cell, for a command's hooks to find.
    pub fn write(&self, cell: &Cell, more: Value) -> io::Result<()> {
        let mut order =
            json!({"change": self.change, "list": self.list, "cache": cell.path(CACHE), "serve": false});
        more.as_object().into_iter().flatten().for_each(|(key, value)| order[key] = value.clone());
        fs::write(cell.path(ORDER), order.to_string())
    }
}

const ORDER: &str = "order.json";

/// What the hooks have said besides how trials ended.
#[derive(Default)]
pub struct Notes {
    /// Whether the changed text was used.
    pub is_applied: bool,
    pub changes: Option<Vec<Vec<Change>>>,
}

impl Notes {
    /// Reads them, and puts the cell back as it was.
    pub fn take_from(&mut self, cell: &mut Cell) -> io::Result<()> {
        self.is_applied |= cell.path("applied").exists();
        let listed =
            fs::read(cell.path("changes.json")).ok().and_then(|text| serde_json::from_slice(&text).ok());
        self.changes = self.changes.take().or(listed);
        cell.restore()
    }
}

pub struct Bench<'a> {
    pub context: &'a Context,
    pub cell: Cell,
    /// A runner that has loaded its tests and forks for each experiment, with a cell of its own.
    pub server: Option<(Resident, Cell)>,
    pub notes: Notes,
    pub deadline: Instant,
    /// The longest that a launch with no change has taken.
    pub launch_time: Duration,
    is_confined: bool,
}

impl<'a> Bench<'a> {
    pub fn new(context: &'a Context, is_confined: bool, deadline: Instant) -> io::Result<Self> {
        let (cell, notes) = (new_cell(context, is_confined, deadline)?, Notes::default());
        Ok(Self { context, cell, server: None, notes, deadline, launch_time: Duration::ZERO, is_confined })
    }

    pub fn new_cell(&self) -> io::Result<Cell> {
        new_cell(self.context, self.is_confined, self.deadline)
    }

    pub fn is_over(&self) -> bool {
        process::interrupted() || Instant::now() > self.deadline
    }
}

fn new_cell(context: &Context, is_confined: bool, deadline: Instant) -> io::Result<Cell> {
    Cell::new(context, is_confined, 10 + 2 * deadline.saturating_duration_since(Instant::now()).as_secs())
}

/// Has a command run in a cell, and follow the order there. `node_options` are those that it has so far.
pub fn prepare(context: &Context, cell: &Cell, command: &mut Command, node_options: &str) -> Result<()> {
    let hook = crate::cli::run::collectors::javascript::install(context)?.join("experiment.cjs");
    command
        .env("SUSPECTRA_EXPERIMENT", cell.path(ORDER))
        .env("NODE_OPTIONS", format!("--require {} {node_options}", json!(hook)))
        // Its cache goes by the times of files, and would hide the change.
        .env("BABEL_DISABLE_CACHE", "1");
    // Messages that list a set must not differ by chance.
    if std::env::var_os("PYTHONHASHSEED").is_none() {
        command.env("PYTHONHASHSEED", "0");
    }
    Ok(cell.admit(command)?)
}
