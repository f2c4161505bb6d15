//! Which line of one run is which line of another, across edits and machines.

use imara_diff::{Algorithm, Diff, InternedInput, Interner};

use super::{ElementId, File, FileIndex, Program};
use crate::hash::HashMap;
use crate::paths;

/// In a longer rewritten stretch, no line is taken for an edit of another.
const LONGEST_EDIT: usize = 200;

/// For each file and line of an old program, the same in a new one.
pub(crate) struct Counterparts {
    pub files: Vec<Option<u32>>,
    pub lines: Vec<Option<ElementId>>,
}

/// What stays the same of a line when others are inserted above it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Token<'a> {
    Code(&'a str),
    /// Without source: its function, and its distance from the line before.
    Shape(Option<&'a str>, u32),
    Name(Option<&'a str>),
}

impl Counterparts {
    pub(crate) fn new(old: &Program, new: &Program) -> Self {
        let (files, mut lines) = (match_files(old, new), vec![None; old.elements.len()]);
        for (old_file, found) in old.files.iter().zip(&files) {
            let Some(new_file) = found.map(|index| &new.files[index as usize]) else { continue };
            for (id, at) in old_file.elements.clone().zip(match_lines((old, old_file), (new, new_file))) {
                lines[id as usize] = at.map(|at| new_file.elements.start + at as u32);
            }
        }
        Self { files, lines }
    }
}

/// Each item's value, unless another item has the same key.
fn unique<K: Eq + std::hash::Hash, V>(items: impl Iterator<Item = (K, V)>) -> HashMap<K, Option<V>> {
    let mut values = HashMap::default();
    items.for_each(|(key, value)| _ = values.entry(key).and_modify(|it| *it = None).or_insert(Some(value)));
    values
}

/// Paths from two machines differ at their start, so the longest ending that one file has on each side decides.
fn match_files(old: &Program, new: &Program) -> Vec<Option<u32>> {
    fn endings(program: &Program) -> HashMap<&str, Option<u32>> {
        let files = program.files.iter().zip(0..);
        unique(files.flat_map(|(file, index)| paths::suffixes(&file.path).map(move |it| (it, index))))
    }
    let (index, in_old, in_new) = (FileIndex::new(new), endings(old), endings(new));
    let by_ending = |path| {
        let shared = paths::suffixes(path).find(|ending| in_new.contains_key(ending))?;
        in_old[shared].and(in_new[shared])
    };
    old.files.iter().map(|file| index.find(&file.path).or_else(|| by_ending(&file.path))).collect()
}

type Side<'a> = (&'a Program, &'a File);

fn function((program, _): Side<'_>, id: ElementId) -> Option<&str> {
    program.function_of(id).map(|function| &*function.name)
}

fn tokens(side: Side<'_>, by_code: bool, by_function: bool) -> Vec<Token<'_>> {
    let (program, file) = side;
    let code = Vec::from_iter(file.source.as_deref().filter(|_| by_code).unwrap_or_default().lines());
    let mut previous = 0;
    let token = |id: ElementId| {
        let element = &program.elements[id as usize];
        let gap = element.line - std::mem::replace(&mut previous, element.line);
        match element.line.checked_sub(1).map(|above| code.get(above as usize)) {
            None => Token::Name(element.name.as_deref()),
            Some(None) => Token::Shape(function(side, id).filter(|_| by_function), gap),
            Some(Some(text)) => Token::Code(text.trim()),
        }
    };
    file.elements.clone().map(token).collect()
}

/// For each line of the old file, the position of its counterpart in the new one.
fn match_lines(old: Side, new: Side) -> Vec<Option<usize>> {
    let by_code = old.1.source.is_some() && new.1.source.is_some();
    let has_functions = |side: Side| side.1.elements.clone().any(|id| function(side, id).is_some());
    let by_function = has_functions(old) && has_functions(new);
    if let Some(found) = (!by_code).then(|| by_number(old, new, by_function)).flatten() {
        return found;
    }
    let (before, after) = (tokens(old, by_code, by_function), tokens(new, by_code, by_function));
    let mut input =
        InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(before.len()) };
    input.update_before(before.iter().copied());
    input.update_after(after.iter().copied());
    let diff = Diff::compute(Algorithm::Histogram, &input);
    let mut kept = (0..after.len()).filter(|&at| !diff.is_added(at as u32));
    let mut found =
        Vec::from_iter((0..before.len() as u32).map(|at| (!diff.is_removed(at)).then(|| kept.next())?));

    let added = (0..after.len()).filter(|&at| diff.is_added(at as u32));
    let mut moved = unique(added.map(|at| (after[at], at)));
    let mut is_taken = vec![false; after.len()];
    for (token, found) in before.iter().zip(&mut found).filter(|(_, found)| found.is_none()) {
        *found = moved.remove(token).flatten().filter(|_| !matches!(token, Token::Shape(..)));
        found.iter().for_each(|&at| is_taken[at] = true);
    }
    for hunk in diff.hunks().filter(|hunk| hunk.before.len().max(hunk.after.len()) <= LONGEST_EDIT) {
        let gone = Vec::from_iter(hunk.before.map(|at| at as usize).filter(|&at| found[at].is_none()));
        let come = Vec::from_iter(hunk.after.map(|at| at as usize).filter(|&at| !is_taken[at]));
        let edits = match_edits(
            &Vec::from_iter(gone.iter().map(|&at| before[at])),
            &Vec::from_iter(come.iter().map(|&at| after[at])),
        );
        gone.iter().zip(edits).for_each(|(&at, edit)| found[at] = edit.map(|nth| come[nth]));
    }
    found
}

/// For each line of a stretch that was rewritten, the position of the one that it became.
fn match_edits(gone: &[Token], come: &[Token]) -> Vec<Option<usize>> {
    let (mut edits, mut end) = (vec![None; gone.len()], come.len());
    for (&token, edit) in gone.iter().zip(&mut edits).rev() {
        let best = (0..end).map(|at| (likeness(token, come[at]), at)).max();
        *edit = best.filter(|&(likeness, _)| likeness >= 50).map(|(_, at)| at);
        end = edit.unwrap_or(end);
    }
    let is_in_step =
        gone.len() == come.len() && (0..).zip(&edits).all(|(at, edit)| edit.is_none_or(|it| it == at));
    let is_located = !matches!(gone.first(), Some(Token::Name(_)));
    if is_in_step && is_located { (0..gone.len()).map(Some).collect() } else { edits }
}

/// With no text to go by, lines keep their numbers if one listing holds all of the other.
fn by_number(old: Side, new: Side, by_function: bool) -> Option<Vec<Option<usize>>> {
    fn places(side: Side<'_>, by_function: bool) -> impl Iterator<Item = (u32, Option<&str>, Option<&str>)> {
        side.1.elements.clone().map(move |id| {
            let element = &side.0.elements[id as usize];
            (element.line, element.name.as_deref(), function(side, id).filter(|_| by_function))
        })
    }
    let positions: HashMap<_, usize> = places(new, by_function).zip(0..).collect();
    let found = Vec::from_iter(places(old, by_function).map(|place| positions.get(&place).copied()));
    (found.iter().flatten().count() == found.len().min(positions.len())).then_some(found)
}

/// In percent: how much of the shorter line the two have in common at their starts and their ends.
fn likeness(one: Token, other: Token) -> usize {
    match (one, other) {
        (Token::Code(one), Token::Code(other)) => {
            let start = one.bytes().zip(other.bytes()).take_while(|(a, b)| a == b).count();
            let end = one.bytes().rev().zip(other.bytes().rev()).take_while(|(a, b)| a == b).count();
            (100 * (start + end) / one.len().min(other.len()).max(1)).min(100)
        }
        (Token::Shape(one, _), Token::Shape(other, _)) => 100 * usize::from(one == other),
        _ => 0,
    }
}
