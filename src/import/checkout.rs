//! Where inputs lie in their repository, and which of them git ignores.

use gix_glob::pattern::{Case, Mode};
use gix_glob::{Pattern, wildmatch};

use crate::hash::HashMap;
use crate::paths;

/// Where a file or folder that was given lies. Only a caller with a disk can know.
#[derive(Clone, Default)]
pub(crate) struct Checkout {
    /// Its normalized path, as the inputs' paths start.
    pub given: String,
    /// Its path from the root of the repository.
    pub from_root: String,
    /// The `.gitignore` of each folder above it, by that folder's path from the root.
    pub rules_above: Vec<(String, String)>,
}

impl Checkout {
    /// An input's path from the root. It starts with `..` if the input is outside the repository.
    pub(super) fn locate(&self, input: &str) -> Option<String> {
        let rest = if input == self.given { "" } else { paths::below(input, &self.given)? };
        (!paths::is_absolute(rest)).then(|| paths::resolve(&self.from_root, rest))
    }
}

/// The patterns of `.gitignore` files, by their folders.
#[derive(Default)]
pub(super) struct IgnoreRules(HashMap<String, Vec<Pattern>>);

impl IgnoreRules {
    pub(super) fn add(&mut self, folder: &str, text: &str) {
        let lines = text.lines().filter(|line| !line.starts_with('#'));
        let patterns = lines.filter_map(|line| gix_glob::parse(line.trim_end()));
        self.0.entry(folder.into()).or_default().extend(patterns);
    }

    /// Whether git ignores a path, or a folder above it.
    pub(super) fn ignores(&self, path: &str, is_folder: bool) -> bool {
        paths::ancestors(path).any(|own| self.excludes(own, is_folder || own != path))
    }

    /// The last pattern that matches, in the nearest file that has one, decides.
    fn excludes(&self, path: &str, is_folder: bool) -> bool {
        let deciding = paths::ancestors(paths::parent(path)).chain([""]).find_map(|folder| {
            let inside = paths::below(path, folder)?;
            let name_at = inside.rfind('/').map(|slash| slash + 1);
            let mode = wildmatch::Mode::NO_MATCH_SLASH_LITERAL;
            let matches = |pattern: &&Pattern| {
                pattern.matches_repo_relative_path(
                    inside.into(),
                    name_at,
                    Some(is_folder),
                    Case::Sensitive,
                    mode,
                )
            };
            self.0.get(folder)?.iter().rfind(matches)
        });
        deciding.is_some_and(|pattern| !pattern.mode.contains(Mode::NEGATIVE))
    }
}
