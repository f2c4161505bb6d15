//! Rare words that a test's code shares with the code of functions.
//!
//! A test of quoting says "quote", and so do the few functions that deal with it.

use super::names::{split, telling_words};
use crate::hash::{HashMap, HashSet};
use crate::spectrum::{ElementId, Program, Row, Test};
use crate::syntax::{Statement, words};

/// A function with this much weight in words counts as long, and a shared word counts for less in it.
const USUAL_LENGTH: f64 = 8.0;
/// The best function's score is taken over itself plus this, so that one common word is no full match.
const MODESTY: f64 = 0.2;

pub(super) struct Vocabulary {
    /// The distinct words of each of the program's functions, by their numbers.
    functions: Vec<Vec<u32>>,
    numbers: HashMap<u64, u32>,
    /// For each word, the square of its inverse document frequency, from 0 to 1.
    weights: Vec<f64>,
}

impl Vocabulary {
    pub(super) fn new(program: &Program) -> Self {
        let (mut functions, mut numbers) = (vec![Vec::new(); program.functions.len()], HashMap::default());
        // For each word, how many functions have it, and the last one that did.
        let mut holders: Vec<(u32, u32)> = Vec::new();
        let mut read = 0.0;
        for (id, function) in (0..).zip(&program.elements).filter_map(|(id, it)| Some((id, it.function?))) {
            if !functions[function as usize].is_empty() || program.hidden(id).is_some() {
                continue;
            }
            let name = &program.functions[function as usize].name;
            for word in words(name).chain(words(function_text(program, id))) {
                let number = *numbers.entry(word).or_insert_with(|| {
                    holders.push((0, u32::MAX));
                    holders.len() as u32 - 1
                });
                let (count, last) = &mut holders[number as usize];
                if std::mem::replace(last, function) != function {
                    *count += 1;
                    functions[function as usize].push(number);
                }
            }
            read += f64::from(!functions[function as usize].is_empty());
        }
        let rarity = |(count, _): (u32, u32)| {
            libm::log((read + 1.0) / (f64::from(count) + 0.5)) / libm::log(read + 2.0)
        };
        Self { functions, numbers, weights: holders.into_iter().map(rarity).map(|it| it * it).collect() }
    }

    /// For each of the program's own lines that a test runs, how well its function matches the test's code,
    /// and how well the test's name.
    pub(super) fn shared(&self, program: &Program, texts: &[&str], own: &Row) -> [Vec<(ElementId, f64)>; 2] {
        [
            self.matches(program, own, texts, USUAL_LENGTH),
            self.matches(program, own, &texts[..1], f64::INFINITY),
        ]
    }

    fn matches(
        &self,
        program: &Program,
        own: &Row,
        texts: &[&str],
        usual_length: f64,
    ) -> Vec<(ElementId, f64)> {
        let all = texts.iter().copied().flat_map(telling_words);
        let said: HashSet<u32> = all.filter_map(|word| self.numbers.get(&word).copied()).collect();
        if said.is_empty() {
            return Vec::new();
        }
        let score = |function: u32| {
            let all = &self.functions[function as usize];
            let weight = |word: &u32| self.weights[*word as usize];
            let shared: f64 = all.iter().filter(|word| said.contains(word)).map(weight).sum();
            shared / (1.0 + all.iter().map(weight).sum::<f64>() / usual_length).sqrt()
        };
        let mut known = HashMap::default();
        let of_line = |id: ElementId| {
            let function = program.elements[id as usize].function?;
            Some((id, *known.entry(function).or_insert_with(|| score(function))))
        };
        let mut scores = Vec::from_iter(own.iter().filter_map(of_line));
        let best = scores.iter().map(|it| it.1).fold(0.0, f64::max);
        scores.iter_mut().for_each(|(_, score)| *score /= best + MODESTY);
        scores
    }
}

/// A test's name, its parameters, and its function or else all the test code that it runs.
pub(super) fn test_text<'a>(program: &'a Program, test: &'a Test, row: &Row) -> Vec<&'a str> {
    let (name, lines) = (split(&test.name).1, row & &program.test_code);
    let is_own = |&id: &ElementId| program.function_of(id).is_some_and(|it| split(&it.name).1 == name);
    let mut texts = vec![name, test.name.split_once('[').map_or("", |(_, parameters)| parameters)];
    match lines.iter().find(is_own) {
        Some(id) => texts.push(function_text(program, id)),
        None => {
            let mut statements = Vec::from_iter(lines.iter().filter_map(|id| program.statement(id)));
            statements.dedup_by_key(|(statement, _)| statement.first);
            texts.extend(statements.into_iter().map(|(statement, source)| statement.text(source)));
        }
    }
    texts
}

/// The function around a line, with its decorators and comments.
fn function_text(program: &Program, id: ElementId) -> &str {
    let text = |(statement, source): (&Statement, _)| {
        let outline = &program.file_of(id).outline;
        let head = outline.around_and_own(statement).find(|it| it.kind == crate::syntax::Kind::Function)?;
        Some(outline.whole_text(head, source))
    };
    program.statement(id).and_then(text).unwrap_or_default()
}
