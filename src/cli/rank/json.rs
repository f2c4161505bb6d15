//! The ranking as JSON, for scripts.

use serde::Serialize;

use super::PER_PROBLEM;
use super::code::Code;
use crate::cli::{self, output};
use crate::import::ImportSummary;
use crate::rank::Entry;
use crate::spectrum::{Oracle, Rerun, Totals};
use crate::{Analysis, Answer, Diagnostic, Failure, Finding, Problem, Reason};

#[derive(Serialize)]
struct JsonReport<'a> {
    tests: Totals,
    #[serde(skip_serializing_if = "Option::is_none")]
    groups: Option<Totals>,
    oracle: Oracle,
    answer: Option<Answer>,
    failures: Vec<Failure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flaky: Vec<&'a str>,
    ranking: Vec<Explained<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<Problem>,
    diagnostics: Vec<Diagnostic>,
    #[serde(skip_serializing_if = "Option::is_none")]
    import: Option<&'a ImportSummary>,
}

#[derive(Serialize)]
struct Explained<'a> {
    #[serde(flatten)]
    entry: Entry,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    changed: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reasons: Vec<Reason>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    experiments: Vec<Finding>,
}

/// How many entries carry their reasons in JSON.
const EXPLAINED: usize = 100;

pub fn print(analysis: &Analysis, top: usize, with_import: bool, is_green: bool) -> Result<(), cli::Failure> {
    let summary = analysis.summary();
    let entries = analysis.entries(0, top).unwrap_or_default();
    let spectrum = analysis.spectrum();
    let mut code = Code::new(&spectrum.program);
    let flaky = spectrum.tests.iter().filter(|test| test.rerun == Some(Rerun::Flaky));
    let explained = |(position, entry): (usize, Entry)| {
        let explanation = (position < EXPLAINED).then(|| analysis.explain(entry.id).ok()).flatten();
        Explained {
            code: code.of(&entry),
            experiments: if position < EXPLAINED { analysis.experiments(entry.id) } else { Vec::new() },
            changed: spectrum.program.changed().contains(entry.id),
            entry,
            reasons: explanation.map(|it| it.reasons).unwrap_or_default(),
        }
    };
    output::print_json(&JsonReport {
        tests: summary.tests,
        groups: (summary.groups != Totals::default()).then_some(summary.groups),
        oracle: summary.oracle,
        answer: summary.answer,
        failures: analysis.failures(),
        flaky: flaky.map(|test| &*test.name).collect(),
        ranking: entries.into_iter().enumerate().map(explained).collect(),
        problems: analysis.problems(top.min(PER_PROBLEM)).unwrap_or_default(),
        diagnostics: if is_green { super::without_obstacle(analysis) } else { summary.diagnostics },
        import: with_import.then(|| analysis.import_summary()),
    })
}
