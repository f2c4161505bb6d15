//! Where a path lies in its git repository.

use std::fs;
use std::path::Path;

use crate::import::Checkout;
use crate::paths;

/// Outside a repository, the current folder stands for its root, or else the path itself.
pub(in crate::cli) fn checkout(given: &Path) -> Option<Checkout> {
    let whole = given.canonicalize().ok()?;
    let here = std::env::current_dir().and_then(fs::canonicalize).ok().filter(|here| whole.starts_with(here));
    let repository = whole.ancestors().find(|folder| folder.join(".git").exists());
    let root = repository.or(here.as_deref()).or_else(|| whole.ancestors().find(|it| it.is_dir()))?;
    let from_root = |path: &Path| Some(paths::normalize(&path.strip_prefix(root).ok()?.to_string_lossy()));
    let above = whole.ancestors().skip(1).map(|folder| (folder, folder.join(".gitignore")));
    let rules = above.chain([(root, root.join(".git/info/exclude"))]);
    let mut rules_above: Vec<_> =
        rules.filter_map(|(folder, file)| from_root(folder).zip(fs::read_to_string(file).ok())).collect();
    rules_above.reverse();
    Some(Checkout {
        given: paths::normalize(&given.to_string_lossy()),
        from_root: from_root(&whole)?,
        rules_above,
    })
}
