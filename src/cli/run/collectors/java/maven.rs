//! Maven, with Surefire or Failsafe.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use walkdir::{DirEntry, WalkDir};

use super::jacoco;
use crate::cli::run::collectors::Invocation;
use crate::cli::run::context::Context;
use crate::cli::run::problem::Result;

const PROPERTIES: [&str; 7] = [
    // The modules after a failing one still run, and nothing of such a build is published.
    "-Dmaven.test.failure.ignore=true",
    "-Dmaven.install.skip=true",
    "-Dmaven.deploy.skip=true",
    // No class can be measured twice.
    "-Djacoco.skip=true",
    // A rerun of a few tests would overwrite the reports of a whole run.
    "-DdisableXmlReport=true",
    "-Dsurefire.useFile=false",
    "-Dfailsafe.useFile=false",
];

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    let agent = match jacoco::find(context)? {
        Some(agent) => agent,
        None => jacoco::fetch(context, invocation)?,
    };
    let mut words = invocation.runner.to_vec();
    words.extend(PROPERTIES.map(String::from));
    for word in invocation.arguments {
        let is_value = words.last().is_some_and(|flag| ["-P", "-pl", "-rf", "-f"].contains(&flag.as_str()));
        let publishes = !is_value && (word == "install" || word == "deploy");
        words.push(if publishes { "verify".into() } else { word.clone() });
    }
    let is_built = AtomicBool::new(false);
    let started = SystemTime::now();
    let collected = super::supervise(context, &agent, || {
        let is_built = is_built.swap(true, Ordering::Relaxed);
        words.iter().filter(|word| !is_built || *word != "clean").cloned().collect()
    });
    remove_dumps(&context.root, started);
    collected
}

/// A JVM prints that it has picked up our agent, and Surefire 2 saves such words in a new file each time.
fn remove_dumps(root: &Path, since: SystemTime) {
    let is_searched = |entry: &DirEntry| {
        ![".git", "src", "node_modules", "classes"].iter().any(|it| entry.file_name() == *it)
    };
    for entry in WalkDir::new(root).min_depth(1).into_iter().filter_entry(is_searched).flatten() {
        let is_new = || entry.metadata().is_ok_and(|facts| facts.modified().is_ok_and(|time| time >= since));
        if entry.path().extension().is_some_and(|it| it == "dumpstream") && is_new() {
            fs::remove_file(entry.path()).ok();
        }
    }
}
