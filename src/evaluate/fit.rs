//! Fits the weights of `auto`, and judges them on projects that were left out of the fit.

use super::compare::{Compare, Outcome};
use super::{Case, Cell, Report, Study, StudyKind, StudyOptions, Table};
use crate::hash::IndexMap;
use crate::model::{Example, Measurements, Weights};
use crate::rank::{Evidence, Scores};
use crate::spectrum::{Counts, Oracle, Spectrum, Trials};
use crate::words::count;
use crate::{Settings, parallel};

pub(super) const KIND: StudyKind = StudyKind {
    name: "fit",
    title: "Fit auto",
    about: "Fits the weights of auto, and judges each project by weights fitted without it.",
    start: |options| Fit::start(options, None),
};

pub(super) const GROUPS: StudyKind = StudyKind {
    name: "fit-groups",
    title: "Fit auto on groups",
    about: "The same as fit, on the cases with metamorphic groups alone.",
    start: |options| Fit::start(options, Some(Oracle::Groups)),
};

const BASELINES: [&str; 4] = ["ochiai", "op2", "dstar", "flitsr-star"];

struct Fit {
    only: Option<Oracle>,
    compare: Compare,
    cases: Vec<Measured>,
}

/// What fitting needs of a case, which is no longer its coverage.
struct Measured {
    set: String,
    project: String,
    measurements: Measurements,
    example: Example,
    /// The program and the faults alone.
    spectrum: Spectrum,
    settings: Settings,
}

impl Study for Fit {
    fn add(&mut self, case: &Case) -> Result<(), String> {
        let evidence = case.analysis.evidence();
        if self.only.is_some_and(|oracle| oracle != evidence.trials.oracle) {
            return Err("It is not ranked by groups.".into());
        }
        self.compare.add(case)?;
        let Spectrum { program, faults, .. } = case.spectrum();
        let settings = self.compare.settings(case, "auto");
        let measurements = Measurements::new(evidence, settings.show_hidden);

        self.cases.push(Measured {
            set: case.set.clone(),
            project: case.project().into(),
            example: Example::new(&measurements, faults),
            measurements,
            spectrum: Spectrum { program: program.clone(), faults: faults.clone(), ..Spectrum::default() },
            settings,
        });
        Ok(())
    }

    fn report(&self) -> Report {
        let projects: IndexMap<&str, ()> =
            self.cases.iter().map(|case| (case.project.as_str(), ())).collect();
        let left_out = Vec::from_iter(projects.keys().copied().map(Some).chain([None]));
        let fits = parallel::map(parallel::threads(), &left_out, &|&project| self.fit(project));
        let mut compare = self.compare.clone();
        compare.titles.push("auto (project left out)".into());
        for (set, judged) in &mut compare.sets {
            for (judged, case) in judged.iter_mut().zip(self.cases.iter().filter(|case| case.set == *set)) {
                let weights = &fits[projects.get_index_of(case.project.as_str()).unwrap_or_default()];
                let values = case.measurements.probabilities(weights);
                let scores = Scores { values, are_probabilities: true, ..Scores::default() };
                let (trials, counts) = (&Trials::default(), &Counts::default());
                let evidence = Evidence { spectrum: &case.spectrum, trials, counts };
                judged.outcomes.push(Outcome::of(evidence, scores, &case.settings, compare.ties));
            }
        }
        let mut report = if projects.len() > 1 { compare.report() } else { Report::default() };
        report.title = KIND.title.into();
        report.findings.push(match projects.len() {
            1 => "All cases are of one project (the name up to its last -), so none can be left out.".into(),
            all => {
                format!("Each of the {} is judged by weights fitted on the others.", count(all, "project"))
            }
        });
        let mut weights = Table::new("weights", "Weights fitted on all cases", &["Part", "Signal", "Weight"])
            .note("As weights.csv in src/model, they become the weights of auto.");
        for (part, signal, weight) in fits[projects.len()].rows() {
            weights.push(vec![part.into(), signal.into(), Cell::number(weight, 2)]);
        }
        report.tables.push(weights);
        report
    }
}

impl Fit {
    fn start(options: &StudyOptions, only: Option<Oracle>) -> Box<dyn Study> {
        Box::new(Self {
            only,
            compare: Compare::new(options, &options.formulas_or(&BASELINES)),
            cases: Vec::new(),
        })
    }

    fn fit(&self, left_out: Option<&str>) -> Weights {
        let others = self.cases.iter().filter(|case| Some(case.project.as_str()) != left_out);
        Weights::fit(&Vec::from_iter(others.map(|case| &case.example)))
    }
}
