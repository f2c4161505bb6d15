//! Hands the source that ran to the core, with what the core needs to tell the project's own from the rest.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::collection::Lines;
use super::context::Context;
use crate::cli::load::repository;
use crate::import::{Checkout, Origin};
use crate::{Analysis, paths};

pub fn add(context: &Context, lines: &Lines, analysis: &mut Analysis) {
    let checkout =
        repository::checkout(&context.root).map(|checkout| Checkout { given: String::new(), ..checkout });
    analysis.change_inputs(|inputs| inputs.checkouts = Vec::from_iter(checkout));
    // Files that coverage does not name can hold a constant, or fail as they are imported.
    let mut files: BTreeSet<PathBuf> = context.source_files().iter().cloned().collect();
    // A link goes by its target's path, which may be outside the project.
    files.extend(lines.keys().filter_map(|path| context.root.join(path).canonicalize().ok()));
    let names: Vec<String> =
        files.iter().map(|file| context.relative(file)).filter(|name| !paths::is_absolute(name)).collect();
    let folders = names
        .iter()
        .flat_map(|name| paths::ancestors(paths::parent(name)))
        .filter(|it| paths::base_name(it) != "..");
    let rules: BTreeSet<String> =
        folders.chain([""]).map(|folder| paths::resolve(folder, ".gitignore")).collect();
    for name in names.iter().chain(&rules) {
        if let Ok(file) = File::open(context.root.join(Path::new(name))) {
            analysis.add(name, Origin::Found, file);
        }
    }
}
