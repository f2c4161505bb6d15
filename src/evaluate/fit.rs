//! Fits the weights of `auto`, and judges them on projects that were left out of the fit.

use super::compare::{Compare, Outcome};
use super::{Case, Cell, Report, Study, StudyKind, StudyOptions, Table};
use crate::Settings;
use crate::hash::IndexMap;
use crate::rank::auto::{Model, Suspects};
use crate::rank::{Evidence, Level, Ranking, Scores};
use crate::spectrum::{Counts, Oracle, Spectrum, Trials};

pub(super) const KIND: StudyKind = StudyKind {
    name: "fit",
    title: "Fit auto",
    about: "Fits the weights of auto, and judges each project by weights fitted without it.",
    start: |options| {
        let compare = Compare::new(
            &StudyOptions { level: Level::Line, ..options.clone() },
            &options.formulas_or(&BASELINES),
        );
        Box::new(Fit { compare, cases: Vec::new() })
    },
};

const BASELINES: [&str; 2] = ["ochiai", "flitsr-star"];

struct Fit {
    compare: Compare,
    cases: Vec<Measured>,
}

/// What fitting needs of a case, which is no longer its coverage.
struct Measured {
    set: String,
    project: String,
    suspects: Suspects,
    /// The program and the faults alone.
    spectrum: Spectrum,
}

impl Study for Fit {
    fn add(&mut self, case: &Case) -> Result<(), String> {
        let evidence = case.analysis.evidence();
        if evidence.trials.oracle == Oracle::Groups {
            return Err("It is ranked by groups, and these weights are for tests (--oracle tests).".into());
        }
        self.compare.add(case)?;
        let Spectrum { program, faults, .. } = case.spectrum();
        self.cases.push(Measured {
            set: case.set.clone(),
            project: case.project().into(),
            suspects: Suspects::new(evidence, false),
            spectrum: Spectrum { program: program.clone(), faults: faults.clone(), ..Spectrum::default() },
        });
        Ok(())
    }

    fn report(&self) -> Report {
        let mut models = IndexMap::default();
        for case in &self.cases {
            models.entry(&case.project).or_insert_with(|| self.fit(Some(&case.project)));
        }
        let mut compare = self.compare.clone();
        compare.titles.push("auto (project left out)".into());
        for (set, judged) in &mut compare.sets {
            for (judged, case) in judged.iter_mut().zip(self.cases.iter().filter(|case| case.set == *set)) {
                let ranking = case.ranking(&models[&case.project]);
                judged.outcomes.push(Outcome::of(&ranking, &case.spectrum.faults, compare.ties));
            }
        }
        let mut report = if models.len() > 1 { compare.report() } else { Report::default() };
        report.title = KIND.title.into();
        report.findings.push(match models.len() {
            1 => "All cases are of one project (the name up to its last -), so none can be left out.".into(),
            all => format!(
                "Each of the {all} projects is judged by weights fitted on the others, without hints."
            ),
        });
        let mut weights =
            Table::new("weights", "Weights fitted on all cases", &["Model", "Signal", "Weight"])
                .note("As weights.csv in src/rank/auto, they become the weights of auto.");
        for (part, signal, weight) in self.fit(None).weights() {
            weights.push(vec![part.into(), signal.into(), Cell::number(weight, 2)]);
        }
        report.tables.push(weights);
        report
    }
}

impl Fit {
    fn fit(&self, left_out: Option<&String>) -> Model {
        let others = self.cases.iter().filter(|case| Some(&case.project) != left_out);
        Model::fit(&others.map(|case| (&case.suspects, case.spectrum.faults.as_slice())).collect::<Vec<_>>())
    }
}

impl Measured {
    fn ranking(&self, model: &Model) -> Ranking {
        let mut values = vec![0.0; self.spectrum.program.elements.len()];
        for (&id, probability) in
            self.suspects.lines.iter().zip(model.judge(self.suspects.clone()).probabilities)
        {
            values[id as usize] = probability;
        }
        let evidence =
            Evidence { spectrum: &self.spectrum, trials: &Trials::default(), counts: &Counts::default() };
        let scores = Scores { values, are_probabilities: true, ..Scores::default() };
        Ranking::new(evidence, scores, &Settings { show_hidden: true, ..Settings::default() })
    }
}
