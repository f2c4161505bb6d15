//! The state of an analysis at a glance.

use serde::Serialize;

use super::{Answer, Views};
use crate::Diagnostic;
use crate::spectrum::{Oracle, Totals};

/// What an analysis holds, and its answer in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Summary {
    /// The tests, by outcome.
    pub tests: Totals,
    /// The groups, by verdict.
    pub groups: Totals,
    /// Which of the two is ranked.
    pub oracle: Oracle,
    /// How many source files coverage refers to.
    pub files: u32,
    /// How many of those have their text.
    pub files_with_source: u32,
    /// How many functions are known.
    pub functions: u32,
    /// How many executable lines there are.
    pub lines: u32,
    /// How many of those are test code or third-party code.
    pub hidden_lines: u32,
    /// How many entries the ranking has.
    pub ranked: u32,
    /// How many experiments were made.
    pub experiments: u32,
    /// The answer in words, if there is a ranking.
    pub answer: Option<Answer>,
    /// Why there is no ranking, if there is none. It is among the diagnostics too.
    pub obstacle: Option<Diagnostic>,
    /// Everything worth telling, errors first.
    pub diagnostics: Vec<Diagnostic>,
}

impl Views<'_> {
    /// What the analysis holds, and its answer in words.
    pub fn summary(&self) -> Summary {
        let spectrum = self.spectrum();
        let program = &spectrum.program;
        Summary {
            tests: spectrum.tests.iter().map(|test| test.outcome).collect(),
            groups: spectrum.groups.iter().map(|group| group.verdict).collect(),
            oracle: self.evidence().trials.oracle,
            files: program.files.len() as u32,
            files_with_source: program.files.iter().filter(|file| file.source.is_some()).count() as u32,
            functions: program.functions.len() as u32,
            lines: program.elements.len() as u32,
            hidden_lines: program.test_code.union_len(&program.third_party) as u32,
            ranked: self.ranking().map_or(0, |ranking| ranking.len() as u32),
            experiments: program.experiments().len() as u32,
            answer: self.answer().ok(),
            obstacle: self.ranking().err(),
            diagnostics: self.diagnostics(),
        }
    }
}
