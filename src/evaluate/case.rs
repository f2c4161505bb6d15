//! Cases with known faults, and which files make up each.

use serde::Serialize;

use crate::hash::{HashSet, IndexMap};
use crate::paths::{ancestors, base_name, extension, natural_order, parent};
use crate::spectrum::Spectrum;
use crate::{Analysis, Severity};

/// How the names of files that hold a whole case end.
const WHOLE_CASES: [&str; 5] = ["gz", "tgz", "tar", "zip", "json"];

/// An analysis whose faults are known.
pub(crate) struct Case {
    pub name: String,
    /// The folder that it was in. Studies report each set on its own.
    pub set: String,
    pub analysis: Analysis,
}

impl Case {
    /// The case at a path, or why it cannot be judged.
    pub fn new(path: &str, analysis: Analysis) -> Result<Self, String> {
        let refused = analysis.stages().import_diagnostics().find(|it| it.severity == Severity::Error);
        if let Some(diagnostic) = refused {
            return Err(diagnostic.message.clone());
        }
        if analysis.spectrum().faults.is_empty() {
            return Err("No fault is known. Add a faults.txt that lists the faulty lines.".into());
        }
        let mut name = base_name(path);
        while let Some((stem, _)) = name.rsplit_once('.').filter(|(_, end)| WHOLE_CASES.contains(end)) {
            name = stem;
        }
        let set = Some(base_name(parent(path))).filter(|set| !set.trim_matches('.').is_empty());
        Ok(Self { name: name.into(), set: set.unwrap_or("cases").into(), analysis })
    }

    pub fn spectrum(&self) -> &Spectrum {
        self.analysis.spectrum()
    }

    /// The program that it is a version of: its name up to the last `-`.
    pub fn project(&self) -> &str {
        self.name.rsplit_once('-').map_or(&self.name, |(project, _)| project)
    }
}

/// The files of one case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CaseFiles {
    /// The path of its archive, its Coverage JSON or its folder.
    pub path: String,
    /// Its files, as positions among those that were given.
    pub files: Vec<u32>,
}

/// Sorts files, given by their paths with `/`, into cases.
///
/// A folder with a `faults.txt` is one case. Elsewhere each archive or JSON file is one, and so are the
/// other files of each folder together, notes aside: what lacks its faults is then reported, not missed.
pub fn find_cases(paths: &[String]) -> Vec<CaseFiles> {
    let lists = paths.iter().filter(|path| matches!(base_name(path), "faults.txt" | "faults.txt.gz"));
    let folders: HashSet<&str> = lists.map(|path| parent(path)).collect();
    let mut cases: IndexMap<&str, Vec<u32>> = IndexMap::default();
    for (index, path) in (0..).zip(paths) {
        let folder = ancestors(path).chain([""]).filter(|it| folders.contains(it)).max_by_key(|it| it.len());
        let name = base_name(path).to_lowercase();
        let case = match folder {
            Some(folder) => folder,
            None if name.starts_with('.') || name.starts_with("readme") || name.starts_with("licen") => {
                continue;
            }
            None if WHOLE_CASES.contains(&extension(path).as_str()) => path,
            None if extension(path) == "md" => continue,
            None => parent(path),
        };
        cases.entry(if case.is_empty() { "." } else { case }).or_default().push(index);
    }
    cases.sort_by(|a, _, b, _| natural_order(a, b));
    cases.into_iter().map(|(path, files)| CaseFiles { path: path.into(), files }).collect()
}
