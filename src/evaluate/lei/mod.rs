//! The study of Lei and others (2012): what the feedback loop gains over the ranking that it starts from.

mod findings;
mod run;
mod sample;
pub(super) mod strategies;
mod tables;

use run::{Run, failed_probability, first_sample, run_loop};
use sample::Sample;

use super::study::Study;
use super::{Case, Cell, Report, StudyKind, StudyOptions, Table, Ties};
use crate::Settings;
use crate::hash::IndexMap;
use crate::rank::technique_title;

pub(super) const KIND: StudyKind = StudyKind {
    name: "lei",
    title: "The feedback loop (Lei and others)",
    about: "Starts from a sample of each case's tests, runs the feedback loop on the rest, and measures the gain.",
    start: |options| Box::new(Lei::new(options)),
};

const REPETITIONS: u32 = 10;
/// The paper gives a batch only in its example. Its study adds 34 to 252 tests a version, which suggests more.
const BATCHES: [u32; 2] = [3, 30];
/// FP and GFP are listed for the faulty lines and this many from the top of the first ranking.
const LISTED_LINES: usize = 20;

/// The runs of one formula on one set, by case.
type Runs = Vec<CaseRuns>;

struct CaseRuns {
    name: String,
    project: String,
    runs: Vec<Run>,
}

struct Lei {
    options: StudyOptions,
    /// By set, and by formula with batch.
    sets: IndexMap<(String, String), Runs>,
    lines: Table,
}

/// The settings for each technique that a study compares. Nothing is hidden, as in the papers.
fn settings_of(options: &StudyOptions, defaults: &[&str]) -> Vec<Settings> {
    let settings =
        |formula| Settings { formula, level: options.level, show_hidden: true, ..Settings::default() };
    options.formulas_or(defaults).into_iter().map(settings).collect()
}

fn title_of(settings: &Settings) -> String {
    technique_title(&settings.formula).unwrap_or_else(|_| settings.formula.clone())
}

impl Lei {
    fn new(options: &StudyOptions) -> Self {
        let columns = ["Set", "Case", "Line", "Faulty", "FP before", "FP after", "GFP"];
        let lines = Table::new("lines", "Failed probability by line", &columns).details().note(format!(
            "The faulty lines and the top {LISTED_LINES}, in the first repetition with the first formula and batch."
        ));
        Self { options: options.clone(), sets: IndexMap::default(), lines }
    }

    fn ties(&self) -> Ties {
        self.options.ties.unwrap_or(Ties::Source)
    }

    fn repetitions(&self) -> u32 {
        self.options.repetitions.unwrap_or(REPETITIONS).max(1)
    }

    fn list_lines(&mut self, case: &Case, samples: [&Sample; 2], settings: &Settings) -> Result<(), String> {
        let faulty = case.spectrum().faults.concat();
        let ranking = samples[0].ranking(settings)?;
        let top = ranking.order().iter().take(LISTED_LINES).filter(|id| !faulty.contains(id));
        let counts = [samples[0].evidence().counts, samples[1].evidence().counts, samples[0].whole().counts];
        for &id in faulty.iter().chain(top) {
            let is_faulty = if faulty.contains(&id) { "yes" } else { "no" };
            let texts =
                [&case.set, &case.name, &*case.spectrum().program.name(id), is_faulty].map(Cell::from);
            let shares = counts.map(|counts| Cell::percent(failed_probability(counts, id)));
            self.lines.push(texts.into_iter().chain(shares).collect());
        }
        Ok(())
    }
}

impl Study for Lei {
    fn add(&mut self, case: &Case) -> Result<(), String> {
        let empty = Sample::empty(case)?;
        let starts = (0..self.repetitions()).map(|nth| first_sample(&empty, seed_of(&self.options, nth)));
        let starts: Vec<_> = starts.collect();
        let mut is_listed = false;
        for settings in settings_of(&self.options, &["ochiai", "jaccard", "tarantula"]) {
            for batch in BATCHES {
                let mut runs = Vec::new();
                for (first, pool) in &starts {
                    let (run, last) = run_loop(first, pool, &settings, batch, self.ties())?;
                    if !std::mem::replace(&mut is_listed, true) {
                        self.list_lines(case, [first, &last], &settings)?;
                    }
                    runs.push(run);
                }
                let technique = format!("{}, batch {batch}", title_of(&settings));
                let of_set = self.sets.entry((case.set.clone(), technique)).or_default();
                of_set.push(CaseRuns { name: case.name.clone(), project: case.project().into(), runs });
            }
        }
        Ok(())
    }

    fn report(&self) -> Report {
        let mut tables = tables::tables(self);
        tables.push(self.lines.clone());
        let findings = self.sets.iter().map(|((set, formula), runs)| findings::of(set, formula, runs));
        Report {
            title: KIND.title.into(),
            findings: findings.collect(),
            tables,
            plots: tables::plots(self),
            ..Report::default()
        }
    }
}

fn seed_of(options: &StudyOptions, repetition: u32) -> u64 {
    u64::from(options.seed) << 32 | u64::from(repetition)
}
