//! The table of studies, and running one over cases.

use serde::{Deserialize, Serialize};

use super::{Case, LeftOut, Report, Ties};
use crate::hash::HashSet;
use crate::rank::{self, Level};
use crate::spectrum::Oracle;
use crate::words::quote;
use crate::{Analysis, Diagnostic, Settings};

/// Every study. The first is the default.
pub const STUDIES: &[StudyKind] = &[
    super::compare::KIND,
    super::xie::KIND,
    super::lei::KIND,
    super::lei::strategies::KIND,
    super::fit::KIND,
    super::fit::GROUPS,
];

/// An experiment that takes cases one at a time, so that only one need be in memory.
pub(crate) trait Study {
    /// Judges a case, or says why it must be left out.
    fn add(&mut self, case: &Case) -> Result<(), String>;

    /// It is asked only once a case has been added.
    fn report(&self) -> Report;
}

/// A kind of study.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StudyKind {
    /// Its name in [`StudyOptions`] and on the command line.
    pub name: &'static str,
    /// Its name for people.
    pub title: &'static str,
    /// What it does, in a sentence.
    pub about: &'static str,
    #[serde(skip)]
    pub(crate) start: fn(&StudyOptions) -> Box<dyn Study>,
}

/// Which study to run, and how. Whatever is left out takes the study's own default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct StudyOptions {
    /// A name from [`STUDIES`].
    pub study: String,
    /// The techniques, each as a `formula` setting.
    pub formulas: Vec<String>,
    /// How ties count.
    pub ties: Option<Ties>,
    /// What is ranked.
    pub level: Level,
    /// `None` means groups where a case has any, else tests.
    pub oracle: Option<Oracle>,
    /// The seed, for studies that draw at random.
    pub seed: u32,
    /// How often such studies repeat each case.
    pub repetitions: Option<u32>,
}

impl StudyOptions {
    /// The techniques that were asked for, each once, or else these.
    pub(crate) fn formulas_or(&self, defaults: &[&str]) -> Vec<String> {
        if self.formulas.is_empty() {
            return defaults.iter().map(|&name| name.into()).collect();
        }
        let mut seen = HashSet::default();
        self.formulas
            .iter()
            .filter(|formula| seen.insert(rank::technique_title(formula).ok()))
            .cloned()
            .collect()
    }
}

/// A study under way.
///
/// ```
/// use suspectra::Analysis;
/// use suspectra::evaluate::{Runner, StudyOptions};
///
/// let mut case = Analysis::new();
/// case.add_bytes("run.json", br#"{"suspectra": 1, "elements": ["a.c:1", "a.c:2"], "faults": [[1]],
///     "tests": [{"name": "t1", "outcome": "passed", "covered": [0]},
///               {"name": "t2", "outcome": "failed", "covered": [0, 1]}]}"#);
/// let mut runner = Runner::new(&StudyOptions::default())?;
/// runner.add("cases/a-1.json", case);
/// assert_eq!(runner.report().cases, 1);
/// # Ok::<(), suspectra::Diagnostic>(())
/// ```
pub struct Runner {
    kind: StudyKind,
    study: Box<dyn Study>,
    oracle: Option<Oracle>,
    cases: u32,
    left_out: Vec<LeftOut>,
}

impl Runner {
    /// Starts a study, or says what is wrong with the options.
    pub fn new(options: &StudyOptions) -> Result<Self, Diagnostic> {
        let kind = STUDIES.iter().find(|kind| kind.name == options.study || options.study.is_empty());
        let &kind = kind.ok_or_else(|| {
            let names: Vec<&str> = STUDIES.iter().map(|kind| kind.name).collect();
            let message = format!("There is no study named {}.", quote(&options.study));
            Diagnostic::error("unknown-study", message, format!("Choose one of: {}.", names.join(", ")))
        })?;
        for formula in &options.formulas {
            rank::check(&Settings { formula: formula.clone(), ..Settings::default() })?;
        }
        Ok(Self {
            kind,
            study: (kind.start)(options),
            oracle: options.oracle,
            cases: 0,
            left_out: Vec::new(),
        })
    }

    /// Judges a case. Its folder in `path` names its set. One that cannot be judged is listed in the report.
    pub fn add(&mut self, path: &str, mut analysis: Analysis) {
        let chosen =
            analysis.choose(|choices| choices.settings.oracle = self.oracle).map_err(|it| it.message);
        match chosen.and_then(|()| Case::new(path, analysis)).and_then(|case| self.study.add(&case)) {
            Ok(()) => self.cases += 1,
            Err(reason) => self.left_out.push(LeftOut { case: path.into(), reason }),
        }
    }

    /// The result so far.
    pub fn report(&self) -> Report {
        let mut report = match self.cases {
            0 => Report { title: self.kind.title.into(), ..Report::default() },
            _ => self.study.report(),
        };
        // Names that differ only in punctuation would otherwise be written to one file.
        let mut taken = HashSet::default();
        let tables = report.tables.iter_mut().map(|table| ("table", &mut table.id));
        for (kind, id) in tables.chain(report.plots.iter_mut().map(|plot| ("plot", &mut plot.id))) {
            while !taken.insert((kind, id.clone())) {
                id.push_str("-2");
            }
        }
        Report { cases: self.cases, left_out: self.left_out.clone(), ..report }
    }
}
