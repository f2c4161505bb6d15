//! The paper's tables and curves.

use super::{Run, Scenario, Xie, exams, grouped_by};
use crate::evaluate::{Average, Cell, Comparison, Plot, Table};

const TOGETHER: &str = "all together";

impl Xie {
    pub(super) fn tables(&self) -> Vec<Table> {
        let (single, all) = (self.single_runs(), Vec::from_iter(&self.runs));
        let relation = |run: &Run| run.relation.as_deref().unwrap_or(TOGETHER).to_owned();
        let pooling =
            |run: &Run| vec![if run.relation.is_some() { "one at a time" } else { TOGETHER }.into()];
        let legend: Vec<String> =
            self.scenarios().iter().map(|it| format!("{}: {}.", it.name(), it.meaning())).collect();
        let note = format!(
            "{} A run is a case under a relation that it violates. Tied lines are read {}; \
             where no test fails, all lines tie.",
            legend.join(" "),
            self.ties.phrase()
        );
        let by_program = grouped_by(&single, |run| vec![run.program.clone()]);
        let by_relation = grouped_by(&single, |run| vec![run.program.clone(), relation(run)]);
        let by_case = all.iter().map(|&run| (vec![run.case.clone(), relation(run)], vec![run])).collect();
        let subjects = subjects(&by_relation);
        let tables = [
            self.means("exam", "Mean EXAM", &["Relations"], grouped_by(&all, pooling)).note(note),
            self.comparisons(),
            self.means("exam-by-program", "Mean EXAM by program", &["Program"], by_program),
            self.means("exam-by-relation", "Mean EXAM by relation", &["Program", "Relation"], by_relation),
            subjects,
            self.means("runs", "Every run", &["Case", "Relation"], by_case).details(),
        ];
        tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
    }

    fn means(&self, id: &str, title: &str, keys: &[&str], sets: Vec<(Vec<String>, Vec<&Run>)>) -> Table {
        let scenarios = self.scenarios();
        let names: Vec<&str> = scenarios.iter().map(|scenario| scenario.name()).collect();
        let mut table = Table::new(id, title, &[keys, &["Formula", "Runs"], &names].concat());
        for (key, runs) in sets {
            for (formula, title) in self.titles.iter().enumerate() {
                let mean = |&scenario| Cell::percent(Average::Arithmetic.of(exams(&runs, scenario, formula)));
                let labels = key.iter().chain([title]).map(Cell::from);
                table.push(
                    labels.chain([Cell::count(runs.len())]).chain(scenarios.iter().map(mean)).collect(),
                );
            }
        }
        table
    }

    /// Execution mice against another scenario, on the runs in which that has a failure to work with.
    pub(super) fn against(&self, other: Scenario, formula: usize) -> Option<Comparison> {
        let pair = |run: &Run| {
            let theirs = run.result(other).filter(|judged| judged.has_failure)?;
            Some((run.result(Scenario::Mice)?.exam[formula], theirs.exam[formula]))
        };
        let pairs: Vec<_> = self.single_runs().into_iter().filter_map(pair).collect();
        (!pairs.is_empty()).then(|| Comparison::new(&pairs, Average::Arithmetic))
    }

    fn comparisons(&self) -> Table {
        let columns = [&["Formula", "Against"], &Comparison::COLUMNS[..]].concat();
        let mut table = Table::new("comparisons", "MS against each other scenario", &columns).note(
            "The ratio of mean EXAM, on the runs in which the other scenario has a failure. Below 1, MS is better.",
        );
        for (formula, title) in self.titles.iter().enumerate() {
            for other in self.scenarios().into_iter().filter(|&it| it != Scenario::Mice) {
                if let Some(comparison) = self.against(other, formula) {
                    table.push([vec![title.into(), other.name().into()], comparison.cells()].concat());
                }
            }
        }
        table
    }

    pub(super) fn plots(&self) -> Vec<Plot> {
        let single = self.single_runs();
        let mut sets = grouped_by(&single, |run| run.program.as_str());
        if sets.len() > 1 {
            sets.insert(0, ("all programs", single));
        }
        let scenarios = self.scenarios();
        let mut plots = Vec::new();
        for (program, runs) in sets {
            for (formula, title) in self.titles.iter().enumerate() {
                let curves = scenarios.iter().map(|&it| (it.name().to_owned(), exams(&runs, it, formula)));
                let curves: Vec<_> = curves.filter(|(_, exams)| !exams.is_empty()).collect();
                plots.push(Plot::exam(
                    &format!("exam-{program}-{title}"),
                    &format!("{title}, {program}"),
                    &curves,
                ));
            }
        }
        plots
    }
}

fn subjects(by_relation: &[(Vec<String>, Vec<&Run>)]) -> Table {
    let columns = ["Program", "Relation", "Cases", "Lines", "Groups", "Violated", "No source fails"];
    let mut table = Table::new("subjects", "Cases that violate each relation", &columns)
        .note("Lines, groups and the violated share are means over those cases.");
    for (key, runs) in by_relation {
        let mean = |value: &dyn Fn(&Run) -> f64| Average::Arithmetic.of(runs.iter().map(|run| value(run)));
        let checked = |run: &Run| f64::from(run.groups.failed + run.groups.passed);
        let figures = [
            Cell::count(runs.len()),
            Cell::number(mean(&|run| run.lines as f64), 0),
            Cell::number(mean(&checked), 0),
            Cell::percent(mean(&|run| f64::from(run.groups.failed) / checked(run))),
            Cell::count(runs.iter().filter(|run| run.no_source_fails()).count()),
        ];
        table.push(key.iter().map(Cell::from).chain(figures).collect());
    }
    table
}
