//! Says where each file's source lies in the repository, and whether it is the project's own.

use super::files::JoinedFile;
use super::pieces::Pieces;
use crate::hash::HashMap;
use crate::import::catalog::RawFile;
use crate::import::checkout::{Checkout, IgnoreRules};
use crate::import::formats::journal;
use crate::import::{Inputs, Origin};
use crate::paths;

pub(super) struct Ownership {
    /// The longest paths first.
    checkouts: Vec<Checkout>,
    rules: IgnoreRules,
    /// A hook puts in the source of all that ran. Each such file, with its path beside the journal.
    from_hooks: HashMap<RawFile, String>,
}

impl Ownership {
    pub(super) fn new(inputs: &Inputs, pieces: &Pieces) -> Self {
        let mut checkouts = inputs.checkouts.clone();
        checkouts.sort_by_key(|checkout| std::cmp::Reverse(checkout.given.len()));
        let mut rules = IgnoreRules::default();
        for checkout in &checkouts {
            let mut above = IgnoreRules::default();
            checkout.rules_above.iter().for_each(|(folder, text)| above.add(folder, text));
            // Whoever gives an ignored folder means what is in it.
            if !above.ignores(&checkout.from_root, true) {
                checkout.rules_above.iter().for_each(|(folder, text)| rules.add(folder, text));
            }
        }
        // Where nobody says, the root is the folder that holds all the inputs.
        let given = paths::common_folder(inputs.files.iter().map(|input| input.path.as_str())).into();
        checkouts.push(Checkout { given, ..Checkout::default() });
        let journals = pieces.used().filter(|piece| piece.format.name == journal::FORMAT.name);
        let from_hooks = journals.flat_map(|piece| {
            let beside = |raw| paths::resolve(paths::parent(piece.path), inputs.catalog.path(raw));
            piece.part.embedded.iter().map(move |&(raw, _)| (raw, beside(raw)))
        });
        let mut this = Self { checkouts, rules, from_hooks: from_hooks.collect() };
        for piece in pieces.used() {
            if let Some((text, path)) =
                piece.part.ignore_rules.as_deref().and_then(|text| Some((text, this.locate(piece.path)?)))
            {
                this.rules.add(paths::parent(&path), text);
            }
        }
        this
    }

    fn locate(&self, input: &str) -> Option<String> {
        self.checkouts.iter().find_map(|checkout| checkout.locate(input))
    }

    /// A file's path from the root, and whether its source must stay out of exports.
    pub(super) fn of(&self, file: &JoinedFile, pieces: &Pieces) -> (Option<String>, bool) {
        let piece = file.source_piece.map(|at| &pieces.list[at]);
        let (input, origin) = match (piece, file.members.iter().find_map(|raw| self.from_hooks.get(raw))) {
            (Some(piece), _) => (piece.path, piece.origin),
            (None, Some(_)) if paths::is_absolute(&file.path) || file.path.starts_with("../") => {
                return (None, true);
            }
            (None, Some(path)) => (path.as_str(), Origin::Found),
            (None, None) => return (None, false),
        };
        let path = self.locate(input);
        let is_outside = path.as_deref().is_some_and(|path| path.starts_with("../"));
        let is_foreign = is_outside || path.as_deref().is_some_and(|path| self.rules.ignores(path, false));
        (path.filter(|_| !is_outside && piece.is_some()), is_foreign && origin == Origin::Found)
    }
}
