//! Follows the names in a test's rarest lines to the code that gave them their values.
//!
//! Some of that code does not run during the test: a constant is set when its module loads, and a cache is
//! filled by whichever test comes first.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::super::standings::Standings;
use crate::hash::HashMap;
use crate::spectrum::{Counts, ElementId, Program, Row, column};
use crate::syntax::{Kind, Outline, Statement, Token, TokenKind, tokens};

/// Names are followed from this many of the lines that the fewest passing trials run.
const RAREST: usize = 64;
/// What each further name on the way leaves of a definition's odds, and the odds that are not followed.
const HANDED_ON: f64 = 0.7;
const NEGLIGIBLE: f64 = 0.002;
/// A name with more definitions than this says nothing about any of them.
const MOST_NAMESAKES: usize = 8;
/// Parts of the names of decorators and wrappers that remember results.
const CACHES: [&str; 4] = ["cache", "memo", "lazy", "once"];

/// Why coverage cannot see that a test depends on a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::model) enum Blindness {
    Loaded,
    Cached,
    State,
}

impl Blindness {
    pub(super) const ALL: [Self; 3] = [Self::Loaded, Self::Cached, Self::State];

    pub(super) fn column(self) -> &'static str {
        ["unseen: loaded", "unseen: cached", "unseen: state"][self as usize]
    }

    /// The odds of a definition against the line that names it. No benchmark has such faults, so they are stated.
    fn odds(self) -> f64 {
        [0.25, 0.6, 0.25][self as usize]
    }

    pub(in crate::model) fn sentence(self) -> &'static str {
        match self {
            Self::Loaded => {
                "Suspicious code uses its value, which is set before the tests start, where coverage cannot see it."
            }
            Self::Cached => {
                "Suspicious code uses a cached result, which this line may have worked out in an earlier test."
            }
            Self::State => {
                "Suspicious code reads state that this line may have left behind in an earlier test."
            }
        }
    }
}

struct Definition {
    lines: Range<ElementId>,
    /// None for a plain function, which is unseen only when unseen code calls it.
    why: Option<Blindness>,
    /// The condition that fills a field on first use. A test that never asks it does not use that cache.
    guard: Option<Range<ElementId>>,
}

/// Module-level variables, the statements that change them, and functions, by name.
pub(super) struct Definitions<'a> {
    program: &'a Program,
    by_name: HashMap<&'a str, Vec<Definition>>,
}

impl<'a> Definitions<'a> {
    pub(super) fn new(program: &'a Program) -> Self {
        let mut this = Self { program, by_name: HashMap::default() };
        for (index, file) in (0..).zip(&program.files) {
            if let Some(source) = file.source.as_deref().filter(|_| !file.elements.is_empty()) {
                this.add_file(index, source);
            }
        }
        this
    }

    fn add_file(&mut self, file: u32, source: &'a str) {
        let program = self.program;
        let outline = &program.files[file as usize].outline;
        let lines = |first, last| program.elements_at(file, first).start..program.elements_at(file, last).end;
        let remembers = |it: &Statement| {
            let head = it.text(source).split(['(', '{']).next().unwrap_or_default().to_ascii_lowercase();
            CACHES.iter().any(|part| head.rsplit('=').next().is_some_and(|wrapper| wrapper.contains(part)))
        };
        let is_outside = |it: &Statement| outline.function_around(it).is_none();
        let is_variable = |it: &&Statement| it.kind == Kind::Assignment && is_outside(it);
        let variables: crate::hash::HashSet<&str> =
            outline.statements.iter().filter(is_variable).filter_map(|it| it.name(source)).collect();
        for statement in &outline.statements {
            let (text, name) = (statement.text(source), statement.name(source));
            let start = text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap_or_default();
            let own = || lines(statement.first, statement.end);
            let mut guard = None;
            let (name, why) = match statement.kind {
                Kind::Function if outline.decorators(statement, source).any(remembers) => {
                    (name, Some(Blindness::Cached))
                }
                Kind::Function | Kind::Assignment
                    if text.contains('=') && is_outside(statement) && remembers(statement) =>
                {
                    (name, Some(Blindness::Cached))
                }
                Kind::Function => (name, None),
                Kind::Assignment | Kind::Expression if variables.contains(start) => (
                    Some(start),
                    Some(if is_outside(statement) { Blindness::Loaded } else { Blindness::State }),
                ),
                Kind::Assignment if is_outside(statement) => (name, Some(Blindness::Loaded)),
                Kind::Assignment | Kind::Expression => {
                    guard = outline.around(statement).next().map(|it| lines(it.first, it.last));
                    (lazy_field(outline, statement, source), Some(Blindness::Cached))
                }

                _ => continue,
            };
            name.into_iter().for_each(|name| {
                self.by_name.entry(name).or_default().push(Definition {
                    lines: own(),
                    why,
                    guard: guard.clone(),
                })
            });
        }
    }

    /// The odds of each line that a test depends on and does not run, given the program's own lines that it does.
    pub(super) fn unseen(&self, own: &Row, counts: &Counts) -> BTreeMap<ElementId, (f64, Blindness)> {
        let (mut unseen, mut waiting) = (BTreeMap::new(), VecDeque::new());
        if self.by_name.is_empty() {
            return unseen;
        }
        for (id, rank) in rarest(own, counts) {
            waiting.extend(self.names_in(id).into_iter().map(|name| (name, 1.0 / rank, None)));
        }
        let mut followed: HashMap<(&str, bool), f64> = HashMap::default();
        while let Some((name, odds, behind)) = waiting.pop_front() {
            let known = followed.entry((name, behind.is_some())).or_insert(NEGLIGIBLE);
            let Some(definitions) =
                self.by_name.get(name).filter(|it| odds > *known && it.len() <= MOST_NAMESAKES)
            else {
                continue;
            };
            *known = odds;
            let is_asked =
                |it: &&Definition| it.guard.clone().is_none_or(|guard| own.range_cardinality(guard) > 0);
            for definition in definitions.iter().filter(is_asked) {
                let Some(why) = definition.why.or(behind) else { continue };
                let lines = self.unseen_lines(definition, own, counts);
                let odds = odds * if behind.is_some() { HANDED_ON } else { why.odds() }
                    / (definitions.len() as f64).sqrt();
                for &id in &lines {
                    let line = unseen.entry(id).or_insert((0.0, why));
                    line.0 = line.0.max(odds / lines.len() as f64);
                }
                let mut starts = lines;
                starts.dedup_by_key(|id| self.program.statement(*id).map(|it| it.0.first));
                waiting.extend(
                    starts.into_iter().flat_map(|id| self.names_in(id)).map(|name| (name, odds, Some(why))),
                );
            }
        }
        unseen
    }

    /// The lines of a definition that ran at some time, though not in this test.
    fn unseen_lines(&self, definition: &Definition, own: &Row, counts: &Counts) -> Vec<ElementId> {
        let program = self.program;
        let has_run = |id: ElementId| {
            let is_outside = definition.why == Some(Blindness::Loaded);
            is_outside
                || counts.ef[id as usize] + counts.ep[id as usize] > 0
                || program.columns.set(column::LOADED).contains(id)
        };
        let acts = |id| {
            program.statement(id).is_some_and(|(it, _)| {
                !matches!(it.kind, Kind::Frame | Kind::Declaration)
                    && (it.kind != Kind::Function || it.end == it.last)
            })
        };
        let is_unseen =
            |&id: &ElementId| !own.contains(id) && program.hidden(id).is_none() && has_run(id) && acts(id);
        definition.lines.clone().filter(is_unseen).collect()
    }

    /// The names that a line's statement reads.
    fn names_in(&self, id: ElementId) -> Vec<&'a str> {
        let Some((statement, source)) = self.program.statement(id) else { return Vec::new() };
        let all: Vec<Token> =
            tokens(statement.text(source), self.program.file_of(id).outline.language).take(200).collect();
        let target = all.iter().position(|it| it.text == "=").filter(|_| statement.kind == Kind::Assignment);
        all[target.unwrap_or(0)..].iter().filter(|it| it.kind == TokenKind::Word).map(|it| it.text).collect()
    }
}

/// The field that a statement fills, if the condition around it asks about that field, as in
/// `if self.rate is None: self.rate = work()`.
fn lazy_field<'a>(outline: &Outline, statement: &Statement, source: &'a str) -> Option<&'a str> {
    let guard = outline.around(statement).next().filter(|it| it.kind == Kind::Condition)?;
    let mut start = tokens(statement.text(source), outline.language).map(|token| token.text);
    let ("self" | "this" | "cls", "." | "->", field) = (start.next()?, start.next()?, start.next()?) else {
        return None;
    };
    let fills = matches!((start.next()?, start.next()?), ("=" | "[", _) | (".", "set" | "put" | "insert"));
    (fills && tokens(guard.text(source), outline.language).any(|token| token.text == field)).then_some(field)
}

/// The lines that the fewest passing trials run, rarest first, each with its rank.
fn rarest(own: &Row, counts: &Counts) -> Vec<(ElementId, f64)> {
    let rarity = |id: ElementId| -f64::from(counts.ep[id as usize]);
    let mut lines = Vec::from_iter(own);
    let standings = Standings::new(&Vec::from_iter(lines.iter().map(|&id| rarity(id))));
    lines.sort_by_key(|&id| counts.ep[id as usize]);
    lines.truncate(RAREST);
    lines.into_iter().map(|id| (id, f64::from(standings.of(rarity(id)).doubled_rank()) / 2.0)).collect()
}
