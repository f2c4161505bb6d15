//! Finds a program's files by paths from elsewhere, such as a trace, a diff or another run.

use super::Program;
use crate::hash::HashMap;
use crate::paths::{base_name, ends_with, normalize};

pub(crate) struct FileIndex<'a> {
    pub(super) program: &'a Program,
    by_path: HashMap<&'a str, u32>,
    /// By their names, and by their names with their folders': thousands can be called `mod.rs`.
    by_ending: HashMap<&'a str, Vec<u32>>,
}

/// The last two components of a path.
fn ending(path: &str) -> &str {
    path.rmatch_indices('/').nth(1).map_or(path, |(slash, _)| &path[slash + 1..])
}

impl<'a> FileIndex<'a> {
    pub(crate) fn new(program: &'a Program) -> Self {
        let paths = || program.files.iter().map(|file| file.path.as_str()).zip(0..);
        let mut by_ending: HashMap<&str, Vec<u32>> = HashMap::default();
        for (path, file) in paths() {
            let endings = [base_name(path)].into_iter().chain(path.contains('/').then(|| ending(path)));
            endings.for_each(|ending| by_ending.entry(ending).or_default().push(file));
        }
        Self { program, by_path: paths().collect(), by_ending }
    }

    /// The files whose paths end like this normalized one, or the reverse.
    pub(crate) fn like(&self, path: &str) -> impl Iterator<Item = u32> {
        let at_top = self.by_path.get(base_name(path)).filter(|_| path.contains('/'));
        self.by_ending.get(ending(path)).into_iter().flatten().chain(at_top).copied().filter(move |&file| {
            let own = &self.program.files[file as usize].path;
            ends_with(own, path) || ends_with(path, own)
        })
    }

    /// The file with this path, or else the only one like it.
    pub(crate) fn find(&self, path: &str) -> Option<u32> {
        let path = normalize(path);
        let mut like = self.like(&path);
        self.by_path.get(&*path).copied().or_else(|| like.next().filter(|_| like.next().is_none()))
    }
}
