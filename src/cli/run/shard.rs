//! Splitting a suite over machines, and telling whether shards come from the same suite.

use std::str::FromStr;
use std::sync::Mutex;

use serde::Serialize;
use sha2::{Digest, Sha256};

use super::context::Context;
use super::problem::Result;
use crate::spectrum::Shard;

/// Part K of N, counted from 1.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Part(pub u32, pub u32);

impl FromStr for Part {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let parse = |(index, count): (&str, &str)| Some((index.parse().ok()?, count.parse().ok()?));
        match text.split_once('/').and_then(parse) {
            Some((index, count)) if (1..=count).contains(&index) => Ok(Self(index, count)),
            _ => Err("expected K/N with K from 1 to N, such as 2/4"),
        }
    }
}

impl Part {
    /// Deals items out in turn, so that slow neighbours land in different parts.
    pub fn select<T>(self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        items.into_iter().skip(self.0 as usize - 1).step_by(self.1 as usize).collect()
    }
}

/// What must agree between the shards of one run.
#[derive(Default)]
pub struct Fingerprint {
    tests: Mutex<String>,
}

impl Fingerprint {
    /// Records the whole suite's tests, where the collector knows them.
    pub fn list<'a>(&self, names: impl IntoIterator<Item = &'a str>) {
        *self.tests.lock().expect("no holder panics") = digest(names);
    }

    /// The shard's mark, with a hash of the tests and of the project's source.
    pub fn mark(&self, Part(index, count): Part, context: &Context) -> Result<Shard> {
        let mut parts = vec![self.tests.lock().expect("no holder panics").clone()];
        for file in context.source_files() {
            let (name, text) = (context.relative(file), std::fs::read(file)?);
            // Line ends differ between checkouts.
            parts.push(digest([name.as_str()].into_iter().chain(String::from_utf8_lossy(&text).lines())));
        }
        Ok(Shard { index, count, suite: digest(parts.iter().map(String::as_str)) })
    }
}

/// A short hash that is the same on every machine and in every release.
pub fn digest<'a>(parts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hasher = Sha256::new();
    for part in parts {
        hasher.update(part);
        hasher.update([0]);
    }
    hasher.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
