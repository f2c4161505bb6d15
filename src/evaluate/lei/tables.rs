//! The paper's tables and figures.

use super::run::{Accuracy, Run, SAMPLED};
use super::{CaseRuns, Lei};
use crate::evaluate::statistics::Average;
use crate::evaluate::{Cell, Plot, Table};
use crate::feedback::Stop;
use crate::hash::IndexMap;

/// A way to rank a case, and its Acc in a run.
pub(super) type Treatment = fn(&Accuracy) -> f64;

pub(super) const TREATMENTS: [(&str, Treatment); 5] = [
    ("Before", |acc| acc.before),
    ("Feedback", |acc| acc.feedback),
    ("Random tests", |acc| acc.random),
    ("TG", |acc| acc.tg),
    ("ISSFL", |acc| acc.issfl),
];

pub(super) fn runs_of(cases: &[CaseRuns]) -> Vec<&Run> {
    cases.iter().flat_map(|case| &case.runs).collect()
}

/// The runs in which the fault was not first already.
pub(super) fn improvable<'a>(runs: &[&'a Run]) -> Vec<&'a Run> {
    runs.iter().copied().filter(|run| !run.was_first).collect()
}

pub(super) fn improved<'a>(runs: &[&'a Run]) -> Vec<&'a Run> {
    runs.iter().copied().filter(|run| run.acc.feedback < run.acc.before).collect()
}

pub(super) fn mean(runs: &[&Run], value: impl Fn(&Run) -> f64) -> f64 {
    Average::Arithmetic.of(runs.iter().map(|run| value(run)))
}

pub(super) fn share(runs: &[&Run], holds: impl Fn(&Run) -> bool) -> f64 {
    mean(runs, |run| holds(run).into())
}

fn accuracy(runs: &[&Run]) -> Vec<Cell> {
    TREATMENTS.map(|(_, of)| Cell::percent(mean(runs, |run| of(&run.acc)))).into()
}

fn improvement(runs: &[&Run]) -> Vec<Cell> {
    let runs = improvable(runs);
    TREATMENTS[1..]
        .iter()
        .map(|(_, of)| Cell::percent(mean(&runs, |run| run.improvement(of(&run.acc)))))
        .collect()
}

fn improvement_bands(runs: &[&Run]) -> Vec<Cell> {
    let band = |run: &Run| match run.improvement(run.acc.feedback) {
        imp if imp < 0.0 => 0,
        // The margin keeps an Imp of exactly 20% in the band that ends there.
        imp => 1 + (imp * 5.0 - 1e-9).ceil() as u32,
    };
    let runs = improvable(runs);
    (0..7).map(|nth| Cell::percent(share(&runs, |run| band(run) == nth))).collect()
}

fn effectiveness_bands(runs: &[&Run]) -> Vec<Cell> {
    let side = |run: &Run| match run.relative_effectiveness() - 1.0 {
        excess if excess.abs() < 1e-9 => 0.0,
        excess => excess.signum(),
    };
    let runs = improved(runs);
    [1.0, 0.0, -1.0].map(|wanted| Cell::percent(share(&runs, |run| side(run) == wanted))).into()
}

fn new_tests(runs: &[&Run]) -> Vec<Cell> {
    let (first, new) = (mean(runs, |run| run.initial_tests.into()), mean(runs, |run| run.new_tests.into()));
    let stops = [Stop::Settled, Stop::NoTests, Stop::Budget].map(|stop| share(runs, |run| run.stop == stop));
    let shares = [new / first].into_iter().chain(stops).map(Cell::percent);
    [Cell::number(first, 1), Cell::number(new, 1)].into_iter().chain(shares).collect()
}

fn failed_probabilities(runs: &[&Run]) -> Vec<Cell> {
    let distances = [0, 1].map(|when| Cell::percent(mean(runs, |run| run.distance[when])));
    let misplaced = [0, 1].map(|when| Cell::number(mean(runs, |run| run.misplaced[when]), 1));
    [distances, misplaced].concat()
}

/// What a row of a table sums up, besides one set and formula.
#[derive(Clone, Copy)]
enum Rows {
    Sets,
    Programs,
    Cases,
}

impl Lei {
    fn table(
        &self,
        id: &str,
        title: &str,
        rows: Rows,
        columns: &[&str],
        cells: fn(&[&Run]) -> Vec<Cell>,
    ) -> Table {
        let first: &[&str] = match rows {
            Rows::Sets => &["Set", "Formula"],
            Rows::Programs => &["Set", "Formula", "Program"],
            Rows::Cases => &["Set", "Formula", "Case"],
        };
        let mut table = Table::new(id, title, &[first, columns].concat());
        for ((set, formula), cases) in &self.sets {
            let mut parts: IndexMap<Option<&String>, Vec<&Run>> = IndexMap::default();
            for case in cases {
                let part = match rows {
                    Rows::Sets => None,
                    Rows::Programs => Some(&case.project),
                    Rows::Cases => Some(&case.name),
                };
                parts.entry(part).or_default().extend(&case.runs);
            }
            for (part, runs) in parts {
                table.push(
                    [set, formula].into_iter().chain(part).map(Cell::from).chain(cells(&runs)).collect(),
                );
            }
        }
        table
    }
}

pub(super) fn tables(study: &Lei) -> Vec<Table> {
    let treatments = TREATMENTS.map(|(title, _)| title);
    let bands = ["Below 0", "0", "To 20%", "To 40%", "To 60%", "To 80%", "To 100%"];
    let costs = ["First tests", "New tests", "New / first", "Settled", "No test left", "Budget spent"];
    let probabilities = ["Distance before", "Distance after", "Misplaced before", "Misplaced after"];
    vec![
        study.table("acc", "Mean Acc, the share of lines read", Rows::Sets, &treatments, accuracy).note(format!(
            "Each of {} repetitions starts from 1 test in {SAMPLED}, a failing one among them. Random tests are as \
             many as the loop added. TG and ISSFL add none. Tied lines are read {}.",
            study.repetitions(),
            study.ties().phrase()
        )),
        study
            .table("imp", "Runs by Imp, the relative fall in Acc (figure 8)", Rows::Sets, &bands, improvement_bands)
            .note("Runs in which the fault was first from the start are left out, here and in the mean Imp."),
        study
            .table("r", "Improved runs by R (figure 9)", Rows::Sets, &["Above 1", "1", "Below 1"], effectiveness_bands)
            .note("R is what a new test contributes over what a first one does."),
        study.table("new-tests", "New tests, and why the loop stopped (table 2)", Rows::Programs, &costs, new_tests),
        study.table("imp-by-program", "Mean Imp (figure 11)", Rows::Programs, &treatments[1..], improvement),
        study.table("fp", "FP against GFP (section 3)", Rows::Sets, &probabilities, failed_probabilities).note(
            "FP is the share of a line's tests that fail, and GFP is that share in the whole pool. The distance \
             between them is averaged over the lines that the loop asked for. A misplaced line has a lower GFP \
             than the fault, but not a lower FP.",
        ),
        study.table("cases", "Mean Acc of each case", Rows::Cases, &treatments, accuracy).details(),
    ]
}

/// Figures 6 and 10.
pub(super) fn plots(study: &Lei) -> Vec<Plot> {
    let plot = |((set, formula), cases): (&(String, String), &Vec<CaseRuns>)| {
        let runs = runs_of(cases);
        let curve = |(title, of): (&str, Treatment)| {
            (title.into(), Vec::from_iter(runs.iter().map(|run| of(&run.acc))))
        };
        let mut curves: Vec<(String, Vec<f64>)> = TREATMENTS.map(curve).into();
        curves.retain(|(_, values)| values.iter().all(|value| value.is_finite()));
        Plot::exam(&format!("acc-{set}-{formula}"), &format!("{set}, ranked by {formula}"), &curves)
    };
    study.sets.iter().map(plot).collect()
}
