//! The formats: one file and one row of the table each.

mod clover;
mod cobertura;
pub(super) mod coverage_json;
mod coverage_py;
mod coverlet;
mod diff;
mod faults;
mod gcov_json;
mod gcov_text;
mod gitignore;
mod go_profile;
mod go_test;
mod groups_csv;
pub(super) mod gzoltar;
mod istanbul;
mod jacoco;
mod jest;
pub(super) mod journal;
mod junit;
mod lcov;
mod llvm;
mod opencover;
mod phpunit;
mod results_csv;
mod simplecov;
pub(super) mod source;
mod table;
mod tap;
mod tcm;
mod totals;
mod trx;
mod v8;

use std::io::Read;

use serde::Serialize;

use super::read::{Head, ReadSeek};
use super::recipes::Recipe;
use super::sink::Sink;
use crate::Diagnostic;

pub(crate) struct Format {
    pub name: &'static str,
    /// What it holds, for people.
    pub holds: &'static str,
    pub detect: fn(&Head) -> bool,
    pub reader: Reader,
}

#[derive(Clone, Copy)]
pub(crate) enum Reader {
    /// Reads a stream of UTF-8 with no byte-order mark.
    Text(fn(&Head, &mut dyn Read, &mut Sink) -> Result<(), Diagnostic>),
    Seeking(fn(&mut dyn ReadSeek, &mut Sink) -> Result<(), Diagnostic>),
}

/// The first row that accepts a file reads it. Where formats name the same tests, earlier rows name
/// them first, so those that tell tests apart best come first.
static FORMATS: &[&Format] = &[
    &source::FORMAT,
    &gitignore::FORMAT,
    &super::saved::FORMAT,
    &journal::FORMAT,
    &coverage_json::FORMAT,
    &gzoltar::MATRIX,
    &gzoltar::TESTS,
    &tcm::FORMAT,
    &jest::FORMAT,
    &junit::FORMAT,
    &trx::FORMAT,
    &go_test::FORMAT,
    &tap::FORMAT,
    &simplecov::FORMAT,
    &coverage_py::JSON,
    &coverage_py::DATABASE,
    &phpunit::FORMAT,
    &totals::FORMAT,
    &istanbul::FORMAT,
    &v8::FORMAT,
    &llvm::FORMAT,
    &gcov_json::FORMAT,
    &coverlet::FORMAT,
    &opencover::FORMAT,
    &clover::FORMAT,
    &cobertura::FORMAT,
    &jacoco::FORMAT,
    &lcov::FORMAT,
    &gcov_text::FORMAT,
    &go_profile::FORMAT,
    &diff::FORMAT,
    &faults::FORMAT,
    &gzoltar::SPECTRA,
    &groups_csv::FORMAT,
    &table::FORMAT,
    &results_csv::FORMAT,
];

pub(super) fn detect(head: &Head) -> Option<&'static Format> {
    FORMATS.iter().copied().find(|format| (format.detect)(head))
}

impl Format {
    pub(super) fn position(&self) -> usize {
        FORMATS.iter().position(|format| format.name == self.name).unwrap_or_default()
    }

    pub(super) fn is_results_csv(&self) -> bool {
        self.name == results_csv::FORMAT.name
    }

    pub(super) fn names_matrix_rows(&self) -> bool {
        self.name == gzoltar::TESTS.name
    }
}

/// A format that can be read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FormatInfo {
    /// Its name.
    pub name: &'static str,
    /// What it holds.
    pub holds: &'static str,
}

/// Every format that is recognised.
pub fn formats() -> Vec<FormatInfo> {
    FORMATS.iter().map(|format| FormatInfo { name: format.name, holds: format.holds }).collect()
}

pub(super) const UNKNOWN: &str = "unknown-format";
pub(super) const NOT_OURS: &str = "not coverage, results or source";

/// Marks an error as showing that the file is not ours after all, which in a folder is no error.
fn foreign(error: Diagnostic) -> Diagnostic {
    Diagnostic { code: UNKNOWN, ..error }
}

/// Says as exactly as possible why a file is in no known format.
pub(super) fn unknown(head: &Head) -> Diagnostic {
    let (problem, hint) = if head.text().is_empty() && head.is_whole() {
        ("the file is empty", "Check that the tool that wrote it ran to its end.")
    } else if head.bytes.starts_with(b"PK") || head.bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        ("this is a workbook or a package, not text", "Save a spreadsheet as \"CSV UTF-8\".")
    } else if head.first_key().is_none()
        && head.lines().next().is_some_and(|line| line.contains([',', ';', '\t']))
    {
        (
            "no row of this table is a header that Suspectra knows",
            "Results need the columns test and outcome; groups need group, relation, sources, follow_ups and \
             verdict; a coverage table needs test and a column for each line, such as mid.c:7.",
        )
    } else {
        (
            "this is no coverage, test results or source in a format that Suspectra reads",
            super::recipes::SEE_RECIPES,
        )
    };
    Diagnostic::error(UNKNOWN, problem, hint)
}

/// The code of a refusal that matters only if no other file has coverage per test.
pub(super) const NOT_PER_TEST: &str = "no-per-test-coverage";

pub(super) fn not_per_test(problem: &str, recipe: &Recipe) -> Diagnostic {
    Diagnostic {
        recipe: Some(recipe.for_the_page().id),
        ..Diagnostic::error(NOT_PER_TEST, problem, recipe.hint())
    }
}

/// The code of a warning that the runner was not green, for a reason that no test stands for.
pub(crate) const UNNAMED_FAILURE: &str = "unnamed-failure";
