//! Words that the names of failing tests share with the names of functions and their classes.

use crate::hash::HashMap;
use crate::paths::{extension, stem};
use crate::rank::Evidence;
use crate::rank::failures::sample;
use crate::spectrum::{ElementId, Program};

const CONSTRUCTORS: [&str; 4] = ["<init>", "<clinit>", "__init__", "constructor"];

/// How the name of a line's function compares with those of the failing tests.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness {
    /// The largest share of the function's words that one test's name has.
    pub function: f64,
    /// The largest overlap between its class or file and that of one test.
    pub owner: f64,
    pub is_constructor: bool,
}

/// Up to 64 names, as the set of those that hold each word.
#[derive(Default)]
struct Vocabulary {
    holders: HashMap<String, u64>,
    sizes: Vec<usize>,
}

impl Vocabulary {
    fn add(&mut self, name: &str) {
        let words = words(name);
        let bit = 1 << self.sizes.len();
        self.sizes.push(words.len());
        words.into_iter().for_each(|word| *self.holders.entry(word).or_default() |= bit);
    }

    /// The best of `share(words in common, words of this name, words of the other)` over the names.
    fn best(&self, name: &str, share: fn(f64, f64, f64) -> f64) -> f64 {
        let words = words(name);
        let holders: Vec<u64> = words.iter().filter_map(|word| self.holders.get(word).copied()).collect();
        let with = |(nth, &size): (usize, &usize)| {
            let common = holders.iter().filter(|&&holders| holders >> nth & 1 == 1).count();
            if common == 0 { 0.0 } else { share(common as f64, words.len() as f64, size as f64) }
        };
        self.sizes.iter().enumerate().map(with).fold(0.0, f64::max)
    }
}

pub(super) struct Names<'a> {
    program: &'a Program,
    tests: Vocabulary,
    suites: Vocabulary,
    /// Lines come in source order, so the last answer is usually the next one too.
    last: Option<((u32, Option<u32>), Likeness)>,
}

impl<'a> Names<'a> {
    pub fn new(evidence: Evidence<'a>) -> Self {
        let (mut tests, mut suites) = (Vocabulary::default(), Vocabulary::default());
        for id in sample(evidence, u64::BITS as usize) {
            let (suite, test) = split(evidence.trials.name(evidence.spectrum, id));
            tests.add(test);
            suites.add(suite);
        }
        Self { program: &evidence.spectrum.program, tests, suites, last: None }
    }

    pub fn likeness(&mut self, id: ElementId) -> Likeness {
        let element = &self.program.elements[id as usize];
        let key = (element.file, element.function);
        if let Some((_, likeness)) = self.last.filter(|last| last.0 == key) {
            return likeness;
        }
        let (class, function) = split(self.program.function_of(id).map_or("", |function| &function.name));
        let owner = if class.is_empty() { stem(&self.program.file_of(id).path) } else { class };
        let is_constructor = CONSTRUCTORS.contains(&function)
            || !class.is_empty() && function.rsplit('$').next() == Some(class);
        let likeness = Likeness {
            function: if is_constructor { 0.0 } else { self.tests.best(function, |both, own, _| both / own) },
            owner: self.suites.best(owner, |both, own, other| both / (own + other - both)),
            is_constructor,
        };
        self.last = Some((key, likeness));
        likeness
    }
}

/// The last two parts of a qualified name such as `shop.CartTest#total(int)` or `test_cart.py::test_add[1]`.
fn split(name: &str) -> (&str, &str) {
    let name = name.split(['(', '[']).next().unwrap_or_default();
    let (before, last) =
        ["#", "::", " > ", "."].iter().find_map(|mark| name.rsplit_once(mark)).unwrap_or(("", name));
    let is_file = before.contains('/') || matches!(extension(before).as_str(), "py" | "js" | "ts");
    let outer = before.rsplit("::").next().unwrap_or_default();
    (
        if is_file && outer == before {
            stem(before)
        } else {
            outer.rsplit(['.', '$']).next().unwrap_or_default()
        },
        last,
    )
}

/// The distinct words of an identifier, in lower case and without a plural's s.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let (mut previous, mut rest) = (' ', name.chars().take(200).peekable());
    while let Some(letter) = rest.next() {
        if letter.is_alphabetic() {
            // "XYPlot" is "xy" and "plot".
            let before_lower = rest.peek().is_some_and(|next| next.is_lowercase());
            let starts = letter.is_uppercase() && (previous.is_lowercase() || before_lower);
            match words.last_mut().filter(|_| previous.is_alphabetic() && !starts) {
                Some(word) => word.extend(letter.to_lowercase()),
                None => words.push(letter.to_lowercase().collect()),
            }
        }
        previous = letter;
    }
    words.iter_mut().for_each(|word| word.truncate(word.trim_end_matches('s').len()));
    words.retain(|word| word.len() > 1 && word != "test");
    words.sort_unstable();
    words.dedup();
    words
}
