//! The events of a journal, which `docs/journal.md` describes.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Code, Covered, CutShort, Function, TRACE_LIMIT, TestRun};
use crate::spectrum::{Outcome, Row, column};
use crate::words::shorten;

type ByFile<T> = BTreeMap<String, Vec<T>>;

/// Only `suspectra run` reads the events that steer it.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Journal {
        suspectra: u32,
        #[serde(default)]
        root: String,
        launch: Option<String>,
    },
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
        source: Option<String>,
    },
    /// Lines that ran while modules were loaded, outside any test.
    Loaded {
        covered: ByFile<u32>,
    },
    /// The runner starts to load a test file.
    Enter {
        path: String,
    },
    /// It is through with a test file.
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
    /// The test turns out to hold others, and counts only if it starts again.
    Group {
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

#[cfg_attr(not(feature = "cli"), allow(dead_code))]
#[derive(Deserialize)]
pub struct End {
    pub test: String,
    pub outcome: Outcome,
    pub cut_short: Option<CutShort>,
    pub message: Option<String>,
    pub trace: Option<String>,
    pub runtime: Option<f64>,
    pub covered: Option<ByFile<u32>>,
    /// Those of the lines that ran more than once, where the hook counts.
    pub repeated: Option<ByFile<u32>>,
    #[serde(default)]
    pub branches: ByFile<[u32; 2]>,
    #[serde(default)]
    pub ways: ByFile<[u32; 2]>,
    pub checked: Option<ByFile<u32>>,
    /// The last three are of a failure in an experiment.
    #[serde(default)]
    pub steps: Vec<u32>,
    pub compared: Option<Box<[String; 2]>>,
    #[serde(default)]
    pub turns: u32,
}

impl Code {
    /// Takes in a `file` or a `loaded` event. `name` gives a path as the results have it.
    pub fn learn(&mut self, event: Event, name: impl Fn(&str) -> String) {
        match event {
            Event::File { path, lines, functions, source } => {
                let path = name(&path);
                self.lines
                    .entry(path.clone())
                    .or_default()
                    .extend(lines.into_iter().filter(|&line| line > 0));
                self.functions.entry(path.clone()).or_default().extend(functions);
                self.sources.extend(source.map(|source| (path, source)));
            }
            Event::Loaded { covered } => {
                covered
                    .into_iter()
                    .for_each(|(path, lines)| self.loaded.entry(name(&path)).or_default().extend(lines));
            }
            _ => {}
        }
    }
}

impl End {
    pub fn into_test(self, code: &Code, name: impl Fn(&str) -> String) -> TestRun {
        let covered = |by_file: ByFile<u32>| {
            let mut covered = Covered::default();
            for (path, lines) in by_file {
                let file = name(&path);
                if let Some(repeated) = &self.repeated {
                    let lines = Row::from_iter(repeated.get(&path).into_iter().flatten());
                    covered.columns.entry(file.clone()).or_default().add(column::HITS, lines);
                }
                let mut ways: [Row; column::BRANCHES.len()] = Default::default();
                if let Some((branches, all)) = self.branches.get(&path).zip(code.lines.get(&file)) {
                    branches.iter().for_each(|&[from, to]| _ = ways[way(all, from, to)].insert(from));
                }
                for &[line, way] in self.ways.get(&path).into_iter().flatten() {
                    ways[way as usize % column::BRANCHES.len()].insert(line);
                }
                for (name, lines) in
                    column::BRANCHES.into_iter().zip(ways).filter(|(_, lines)| !lines.is_empty())
                {
                    covered.columns.entry(file.clone()).or_default().add(name, lines);
                }
                if let Some(checked) = &self.checked {
                    let unchecked =
                        Row::from_iter(&lines) - Row::from_iter(checked.get(&path).into_iter().flatten());
                    covered.columns.entry(file.clone()).or_default().add(column::UNCHECKED, unchecked);
                }
                covered.lines.entry(file).or_default().extend(lines);
            }
            covered
        };
        let shortened = |text: String| shorten(&text, TRACE_LIMIT);
        TestRun {
            covered: self.covered.map(covered),
            name: self.test,
            outcome: self.outcome,
            cut_short: self.cut_short,
            message: self.message.map(shortened),
            trace: self.trace.map(shortened),
            runtime: self.runtime,
            rerun: None,
        }
    }
}

/// Ways are numbered by where they lead, so that shards agree: to the next line, further down, back up, or out.
fn way(lines: &Row, from: u32, to: u32) -> usize {
    match to {
        0 => 3,
        _ if to <= from => 2,
        _ => (lines.range_cardinality(from + 1..to) > 0).into(),
    }
}
