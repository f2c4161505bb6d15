//! `suspectra.toml`. It names commands, so nothing but `suspectra run` may read it.

use std::path::Path;

use serde::Deserialize;

use super::collectors::general::Suite;
use super::problem::{Problem, Result};
use super::template::Template;
use crate::feedback::LoopSettings;

pub const FILE_NAME: &str = "suspectra.toml";

/// What to do, from the file or from the command line.
pub struct Config {
    pub build: Vec<Template>,
    pub export: Option<Template>,
    pub timeout: Option<f64>,
    pub work: Work,
}

pub enum Work {
    Suite(Suite),
    Oracle(Subject, Template, LoopSettings),
    Relations(Subject, Vec<Relation>),
}

/// A program, and where its inputs come from.
pub struct Subject {
    pub program: Template,
    pub generator: Template,
    /// How many inputs to start with.
    pub inputs: u32,
    /// How many inputs to try in one search.
    pub attempts: u32,
    pub seed: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relation {
    pub name: String,
    pub follow_up: Template,
    pub check: Option<Template>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default, deserialize_with = "one_or_many")]
    build: Vec<Template>,
    export: Option<Template>,
    timeout: Option<f64>,
    tests: Option<Suite>,
    program: Option<Template>,
    generator: Option<Template>,
    inputs: Option<u32>,
    attempts: Option<u32>,
    seed: Option<u32>,
    oracle: Option<Template>,
    #[serde(default)]
    feedback: LoopSettings,
    #[serde(default)]
    relations: Vec<Relation>,
}

fn one_or_many<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> std::result::Result<Vec<Template>, D::Error> {
    let steps = match toml::Value::deserialize(deserializer)? {
        toml::Value::Array(steps) => steps,
        step => vec![step],
    };
    steps.into_iter().map(|step| step.try_into().map_err(serde::de::Error::custom)).collect()
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let invalid = |why: &dyn std::fmt::Display| Problem::invalid_config(path, why);
        let text = std::fs::read_to_string(path).map_err(|error| invalid(&error))?;
        Self::parse(&text).map_err(|why| invalid(&why))
    }

    pub fn parse(text: &str) -> std::result::Result<Self, String> {
        let mut file: File = toml::from_str(text).map_err(|error| error.to_string())?;
        Ok(Self {
            build: std::mem::take(&mut file.build),
            export: file.export.take(),
            timeout: file.timeout,
            work: file.work()?,
        })
    }
}

impl File {
    fn work(self) -> std::result::Result<Work, &'static str> {
        let (program, generator) = match (self.tests, self.program, self.generator) {
            (Some(suite), None, None) => return Ok(Work::Suite(suite)),
            (None, Some(program), Some(generator)) => (program, generator),
            _ => return Err("it needs either [tests], or both `program` and `generator`"),
        };
        if self.inputs.is_some_and(|inputs| !(1..=1_000_000).contains(&inputs)) {
            return Err("`inputs` must be from 1 to 1000000");
        }
        let subject = |usual_inputs| Subject {
            program,
            generator,
            inputs: self.inputs.unwrap_or(usual_inputs),
            attempts: self.attempts.unwrap_or(500),
            seed: self.seed.unwrap_or(1),
        };
        let mut names: Vec<_> = self.relations.iter().map(|relation| &relation.name).collect();
        names.sort();
        if names.windows(2).any(|pair| pair[0] == pair[1]) {
            return Err("two relations have the same name");
        }
        match (self.oracle, self.relations.is_empty()) {
            (Some(oracle), true) => Ok(Work::Oracle(subject(20), oracle, self.feedback)),
            (None, false) => Ok(Work::Relations(subject(100), self.relations)),
            _ => Err("it needs either `oracle` or [[relations]], and not both"),
        }
    }
}
