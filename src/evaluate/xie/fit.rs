//! Fits the weights of `auto` on groups, and judges them on programs left out of the fit.

use super::{Scenario, grouped_by};
use crate::Settings;
use crate::evaluate::{Average, Case, Cell, Measures, Report, Study, StudyKind, Table, Ties, measure};
use crate::metamorphic::auto::{Inference, SIGNALS, Signal, WEIGHTS, infer, wrong_members};
use crate::metamorphic::group_trials;
use crate::rank::fit::{Example, Loss, fit};
use crate::rank::{Evidence, LIKELY, Ranking, Scores};
use crate::spectrum::{Counts, ElementId, Outcome, Spectrum, Trials};

pub(in crate::evaluate) const KIND: StudyKind = StudyKind {
    name: "fit-groups",
    title: "Fit auto on groups",
    about: "Fits the weights that auto uses on metamorphic groups, and judges them on programs left out.",
    start: |options| Box::new(Fit { ties: options.ties.unwrap_or_default(), cases: Vec::new() }),
};

const RIDGE: f64 = 0.3;

struct Fit {
    ties: Ties,
    cases: Vec<Observed>,
}

struct Observed {
    set: String,
    program: String,
    /// The program and its faults, without the tests.
    spectrum: Spectrum,
    inference: Inference,
    example: Example<SIGNALS>,
    /// The EXAM of Ochiai and of Op2 on groups, and of Ochiai with an oracle.
    baselines: [Option<f64>; 3],
    wrong_member_named: Option<f64>,
}

/// A case under the weights that were fitted without its program.
struct HeldOut<'a> {
    case: &'a Observed,
    exam: f64,
    is_among_likely: bool,
}

impl Study for Fit {
    fn add(&mut self, case: &Case) -> Result<(), String> {
        let spectrum = case.spectrum();
        let trials = &group_trials(spectrum, &[]);
        let evidence = Evidence { spectrum, trials, counts: &trials.counts(spectrum) };
        if evidence.counts.ef.iter().all(|&ef| ef == 0) {
            return Err("No violated group runs any line.".into());
        }
        let inference = infer(evidence, true);
        let lines = &inference.signals.lines;
        let rows_of =
            |fault: &Vec<ElementId>| fault.iter().filter_map(|it| lines.binary_search(it).ok()).collect();
        let exam = |evidence: Evidence, formula| measure(evidence, formula, self.ties).ok().map(|it| it.exam);
        let with_oracle = Scenario::AllTests.trials(spectrum, trials).and_then(|trials| {
            exam(Evidence { spectrum, trials: &trials, counts: &trials.counts(spectrum) }, "ochiai")
        });
        self.cases.push(Observed {
            set: case.set.clone(),
            program: case.project().into(),
            spectrum: Spectrum {
                program: spectrum.program.clone(),
                faults: spectrum.faults.clone(),
                ..Spectrum::default()
            },
            example: Example {
                rows: inference.signals.values.clone(),
                faults: spectrum.faults.iter().map(rows_of).collect(),
            },
            baselines: [exam(evidence, "ochiai"), exam(evidence, "op2"), with_oracle],
            wrong_member_named: wrong_member_named(
                spectrum,
                &wrong_members(evidence, &inference.probability),
            ),
            inference,
        });
        Ok(())
    }

    fn report(&self) -> Report {
        let cases = Vec::from_iter(&self.cases);
        let mut held_out = Vec::new();
        for (program, own) in grouped_by(&cases, |case| case.program.as_str()) {
            let weights = self.weights_without(Some(program));
            held_out.extend(own.into_iter().map(|case| {
                let probability = case.inference.probability_with(&weights);
                let is_among_likely = is_among_likely(&probability, &case.spectrum.faults);
                HeldOut { case, exam: self.exam(&case.spectrum, probability), is_among_likely }
            }));
        }
        let held_out = Vec::from_iter(&held_out);
        let by_set = results("by-set", "Set", grouped_by(&held_out, |it| it.case.set.as_str())).note(
            "Auto is judged with weights fitted on the other programs. In 80%: the likeliest lines that hold 80% \
             of the probability contain a fault. Member: where one member of a violated group is wrong, the \
             shipped weights name it.",
        );
        let by_program =
            results("by-program", "Program", grouped_by(&held_out, |it| it.case.program.as_str()));

        let mut weights = Table::new("weights", "Weights", &["Signal", "Fitted on all cases", "Shipped"]);
        for ((signal, fitted), shipped) in Signal::ALL.iter().zip(self.weights_without(None)).zip(WEIGHTS) {
            weights.push(vec![
                format!("{signal:?}").into(),
                Cell::number(fitted, 2),
                Cell::number(shipped, 2),
            ]);
        }
        let alone = "There is only one program, so nothing is left to fit on when it is left out.";
        let findings = Vec::from_iter((by_program.rows.len() == 1).then(|| alone.into()));
        Report {
            title: KIND.title.into(),
            findings,
            tables: vec![by_set, by_program, weights],
            ..Report::default()
        }
    }
}

impl Fit {
    fn exam(&self, spectrum: &Spectrum, values: Vec<f64>) -> f64 {
        let evidence = Evidence { spectrum, trials: &Trials::default(), counts: &Counts::new(values.len()) };
        let settings = Settings { show_hidden: true, ..Settings::default() };
        let ranking = Ranking::new(evidence, Scores { values, ..Scores::default() }, &settings);
        Measures::of(&ranking, &spectrum.faults, self.ties).exam
    }

    fn weights_without(&self, program: Option<&str>) -> [f64; SIGNALS] {
        let others = self.cases.iter().filter(|case| Some(case.program.as_str()) != program);
        fit(&others.map(|case| &case.example).collect::<Vec<_>>(), Loss::Likelihood, RIDGE)
    }
}

fn results(id: &str, key: &str, sets: Vec<(&str, Vec<&HeldOut>)>) -> Table {
    let columns = [key, "Cases", "Auto", "Ochiai", "Op2", "Ochiai, oracle", "In 80%", "Member"];
    let mut table = Table::new(id, format!("Mean EXAM by {}", key.to_lowercase()), &columns);
    for (name, cases) in sets {
        let mean = |value: &dyn Fn(&HeldOut) -> Option<f64>| {
            Cell::percent(Average::Arithmetic.of(cases.iter().filter_map(|it| value(it))))
        };
        let mut row = vec![name.into(), Cell::count(cases.len()), mean(&|it| Some(it.exam))];
        row.extend((0..3).map(|baseline| mean(&|it| it.case.baselines[baseline])));
        row.extend([mean(&|it| Some(it.is_among_likely.into())), mean(&|it| it.case.wrong_member_named)]);
        table.push(row);
    }
    table
}

fn is_among_likely(probability: &[f64], faults: &[Vec<ElementId>]) -> bool {
    let best_fault = faults.iter().flatten().map(|&line| probability[line as usize]).fold(0.0, f64::max);
    probability.iter().filter(|&&chance| chance > best_fault).sum::<f64>() < LIKELY
}

/// Among violated groups with exactly one failing member, how often it is thought likeliest to be wrong.
fn wrong_member_named(spectrum: &Spectrum, wrong: &[Option<f64>]) -> Option<f64> {
    let violated = spectrum.groups.iter().filter(|group| group.verdict == Outcome::Failed);
    let credits = violated.filter_map(|group| {
        let mut failing =
            group.members().filter(|&it| spectrum.tests[it as usize].outcome == Outcome::Failed);
        let own = wrong[failing.next().filter(|_| failing.next().is_none())? as usize]?;
        let leads = || group.members().filter_map(|it| Some(wrong[it as usize]? - own));
        // A tie between members, up to rounding, is a guess among them.
        let tied = leads().filter(|lead| lead.abs() < 1e-3).count();
        Some(if leads().any(|lead| lead >= 1e-3) { 0.0 } else { 1.0 / tied as f64 })
    });
    Some(Average::Arithmetic.of(credits)).filter(|share| !share.is_nan())
}
