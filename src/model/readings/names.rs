//! What the names of tests, functions and classes say.

use crate::paths::{extension, stem};
use crate::spectrum::{ElementId, Program, Row};
use crate::syntax::words;

/// Functions that runners call to print the values of a failed assertion.
const DESCRIBERS: [&str; 5] = ["__repr__", "fmt", "toString", "String", "inspect"];

pub(in crate::model) fn describes(function: &str) -> bool {
    DESCRIBERS.contains(&split(function).1)
}

/// For each line, the Jaccard overlap between the words of its class or file and those of the test's.
pub(super) fn owners(program: &Program, test: &str, own: &Row) -> Vec<(ElementId, f64)> {
    let suite = distinct_words(split(test).0);
    let overlap = |id: ElementId| {
        let class = split(program.function_of(id).map_or("", |function| &function.name)).0;
        let owner = distinct_words(if class.is_empty() { stem(&program.file_of(id).path) } else { class });
        let both = owner.iter().filter(|word| suite.contains(word)).count();
        both as f64 / (owner.len() + suite.len() - both).max(1) as f64
    };
    let place =
        |&id: &ElementId| (program.elements[id as usize].file, program.elements[id as usize].function);
    let (lines, mut overlaps) = (Vec::from_iter(own), Vec::new());
    for together in lines.chunk_by(|a, b| place(a) == place(b)).filter(|_| !suite.is_empty()) {
        let overlap = overlap(together[0]);
        overlaps.extend(together.iter().filter(|_| overlap > 0.0).map(|&id| (id, overlap)));
    }
    overlaps
}

/// The last two parts of a qualified name such as `shop.CartTest#total(int)` or `test_cart.py::test_add[1]`.
pub(super) fn split(name: &str) -> (&str, &str) {
    let name = name.split(['(', '[']).next().unwrap_or_default();
    let (before, last) =
        ["#", "::", " > ", "."].iter().find_map(|mark| name.rsplit_once(mark)).unwrap_or(("", name));
    let is_file = before.contains('/') || matches!(extension(before).as_str(), "py" | "js" | "ts");
    let outer = before.rsplit("::").next().unwrap_or_default();
    let class = outer.rsplit(['.', '$']).next().unwrap_or_default();
    (if is_file && outer == before { stem(before) } else { class }, last)
}

/// Without the word "test".
pub(super) fn telling_words(text: &str) -> impl Iterator<Item = u64> {
    let test = words("test").next();
    words(text).filter(move |&word| Some(word) != test)
}

/// No more than a name has.
fn distinct_words(name: &str) -> Vec<u64> {
    let mut all = Vec::from_iter(telling_words(name).take(40));
    all.sort_unstable();
    all.dedup();
    all
}
