//! Folders, files and functions, by size and suspicion.

use serde::Serialize;

use super::Views;
use crate::hash::IndexMap;
use crate::spectrum::{ElementId, File};

/// A part with less than one in this many of the map's lines is too small to show what is in it.
const SMALLEST_OPENED: u32 = 60;
/// Past this many parts side by side, the least suspicious are drawn as one.
const MOST_CHILDREN: usize = 400;

/// What a part of the map is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum MapKind {
    /// A folder.
    Folder,
    /// A file.
    File,
    /// A function.
    Function,
    /// A file's lines outside any function, or parts that are too many to draw.
    Rest,
}

/// A part of the map.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MapNode {
    /// What it is.
    pub kind: MapKind,
    /// Its name within its parent.
    pub name: String,
    /// The path of the folder or file that it is, or is in.
    pub path: String,
    /// How many measured lines it holds.
    pub lines: u32,
    /// Its most suspicious line.
    pub hottest: u32,
    /// That line's heat.
    pub heat: f32,
    /// That line's rank.
    pub rank: Option<u32>,
    /// What is in it, the most suspicious first. Empty where it is too small to open.
    pub children: Vec<MapNode>,
}

/// A file, and those of its lines that the settings show. It has at least one.
struct Shown<'a> {
    file: &'a File,
    lines: Vec<ElementId>,
}

struct Mapper<'a> {
    views: &'a Views<'a>,
    total: u32,
}

impl Mapper<'_> {
    fn node(&self, kind: MapKind, name: &str, path: &str, lines: impl Iterator<Item = ElementId>) -> MapNode {
        let mut count = 0;
        let hottest = lines.inspect(|_| count += 1).min_by_key(self.views.reading_order()).unwrap_or(0);
        MapNode {
            kind,
            name: name.to_owned(),
            path: path.to_owned(),
            lines: count,
            hottest,
            heat: self.views.heat_of(hottest),
            rank: self.views.rank_of(hottest),
            children: Vec::new(),
        }
    }

    fn open(&self, mut node: MapNode, children: impl FnOnce() -> Vec<MapNode>) -> MapNode {
        if node.lines < self.total / SMALLEST_OPENED {
            return node;
        }
        let order = self.views.reading_order();
        node.children = children();
        node.children.sort_by_key(|child| order(&child.hottest));
        if node.children.len() > MOST_CHILDREN {
            let rest = node.children.split_off(MOST_CHILDREN - 1);
            node.children.push(MapNode {
                kind: MapKind::Rest,
                name: format!("{} more", crate::words::number(rest.len() as u64)),
                path: node.path.clone(),
                lines: rest.iter().map(|child| child.lines).sum(),
                children: Vec::new(),
                ..rest[0]
            });
        }
        node
    }

    /// The one file, or the deepest folder that holds all of `files`. `above` bytes of its path are known.
    fn tree(&self, files: &[&Shown], above: usize) -> MapNode {
        if let [only] = files {
            return self.file(only, &only.file.path[above..]);
        }
        let first = &files[0].file.path;
        let is_shared = |end: &usize| files.iter().all(|shown| shown.file.path.starts_with(&first[..*end]));
        let inside = first.match_indices('/').map(|(at, _)| at + 1).take_while(is_shared).last().unwrap_or(0);
        let (name, path) =
            (first[above..inside].trim_end_matches('/'), first[..inside].trim_end_matches('/'));
        let lines = files.iter().flat_map(|shown| shown.lines.iter().copied());
        self.open(self.node(MapKind::Folder, name, path, lines), || {
            let mut by_step: IndexMap<&str, Vec<&Shown>> = IndexMap::default();
            for &shown in files {
                let step = shown.file.path[inside..].split_inclusive('/').next().unwrap_or_default();
                by_step.entry(step).or_default().push(shown);
            }
            by_step.values().map(|files| self.tree(files, inside)).collect()
        })
    }

    fn file(&self, Shown { file, lines }: &Shown, name: &str) -> MapNode {
        let program = self.views.program();
        let name = if name.is_empty() { "no file" } else { name };
        self.open(self.node(MapKind::File, name, &file.path, lines.iter().copied()), || {
            let mut by_function: IndexMap<Option<u32>, Vec<ElementId>> = IndexMap::default();
            for &id in lines {
                by_function.entry(program.elements[id as usize].function).or_default().push(id);
            }
            if by_function.keys().all(Option::is_none) {
                return Vec::new();
            }
            let part = |(function, lines): (Option<u32>, Vec<ElementId>)| {
                let (kind, name) = match function {
                    Some(function) => (MapKind::Function, &*program.functions[function as usize].name),
                    None => (MapKind::Rest, "top level"),
                };
                self.node(kind, name, &file.path, lines.into_iter())
            };
            by_function.into_iter().map(part).collect()
        })
    }
}

impl Views<'_> {
    /// The map of a folder or a file; of everything if `path` names neither. `None` if no line is shown.
    pub fn map(&self, path: &str) -> Option<MapNode> {
        let (program, show_hidden) = (self.program(), self.choices().settings.show_hidden);
        let is_shown = |&id: &ElementId| show_hidden || program.hidden(id).is_none();
        let all: Vec<Shown> = (program.files.iter())
            .map(|file| Shown { file, lines: file.elements.clone().filter(is_shown).collect() })
            .filter(|shown| !shown.lines.is_empty())
            .collect();
        let is_inside = |shown: &&Shown| {
            let rest = shown.file.path.strip_prefix(path).filter(|_| !path.is_empty());
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let mut files: Vec<&Shown> = all.iter().filter(is_inside).collect();
        if files.is_empty() {
            files = all.iter().collect();
        }
        let total = files.iter().map(|shown| shown.lines.len() as u32).sum();
        (total > 0).then(|| Mapper { views: self, total }.tree(&files, 0))
    }
}
