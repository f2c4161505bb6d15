//! The study of strategies: start from one failing test, and reveal one chosen outcome at a time.

use super::sample::{Sample, ranking_of};
use super::{seed_of, settings_of, title_of};
use crate::Settings;
use crate::evaluate::plot::Series;
use crate::evaluate::statistics::{Average, Comparison};
use crate::evaluate::study::Study;
use crate::evaluate::{Case, Cell, Plot, Report, StudyKind, StudyOptions, Table, Ties};
use crate::feedback::{Situation, Strategy};
use crate::hash::IndexMap;
use crate::words::count;

pub(in crate::evaluate) const KIND: StudyKind = StudyKind {
    name: "next",
    title: "Choosing the next test",
    about: "Starts from one failing test, lets each strategy choose 20 more, and counts the lines read.",
    start: |options| Box::new(Strategies { options: options.clone(), sets: IndexMap::default() }),
};

const PICKS: usize = 20;
const SHOWN: [usize; 6] = [0, 1, 3, 5, 10, PICKS];
const REPETITIONS: u32 = 3;

/// Lines read after 0, 1, 2, … chosen tests.
type Curve = [f64; PICKS + 1];

struct CaseResult {
    name: String,
    /// By strategy, each the geometric mean of the repetitions.
    curves: Vec<Curve>,
    whole_suite: f64,
}

struct Strategies {
    options: StudyOptions,
    /// By set and technique.
    sets: IndexMap<(String, String), Vec<CaseResult>>,
}

impl Study for Strategies {
    fn add(&mut self, case: &Case) -> Result<(), String> {
        let mut start = Sample::empty(case)?;
        start.reveal(&start.failures()[..1]);
        let ties = self.options.ties.unwrap_or_default();
        for settings in settings_of(&self.options, &["ochiai"]) {
            let mut curves = Vec::new();
            for strategy in Strategy::ALL {
                let seeds = (0..self.repetitions()).map(|nth| seed_of(&self.options, nth));
                let runs = seeds.map(|seed| follow(start.clone(), strategy, &settings, ties, seed));
                let runs = runs.collect::<Result<Vec<Curve>, _>>()?;
                curves.push(std::array::from_fn(|picks| {
                    Average::Geometric.of(runs.iter().map(|run| run[picks]))
                }));
            }
            let whole_suite = start.measures(&ranking_of(start.whole(), &settings)?, ties).lines_read;
            let results = self.sets.entry((case.set.clone(), title_of(&settings))).or_default();
            results.push(CaseResult { name: case.name.clone(), curves, whole_suite });
        }
        Ok(())
    }

    fn report(&self) -> Report {
        let mut report = Report { title: KIND.title.into(), ..Report::default() };
        let columns = |first: &[&str]| -> Vec<String> {
            first
                .iter()
                .map(|&title| title.into())
                .chain(SHOWN.map(|picks| format!("After {picks}")))
                .collect()
        };
        let mut means = Table::new(
            "lines-read",
            "Lines read after so many chosen tests",
            &columns(&["Set", "Formula", "Strategy"]),
        )
        .note(format!(
            "Geometric means over the cases and {} for ties between tests. Each run starts from the \
                 first failing test. Tied lines are read {}.",
            count(self.repetitions() as usize, "seed"),
            self.options.ties.unwrap_or_default().phrase()
        ));
        let titles = [&["Set", "Formula", "auto after", "Against"][..], &Comparison::COLUMNS].concat();
        let mut versus =
            Table::new("against-published", "The default against the better of cover-top and fdg", &titles)
                .note("A ratio of 1 or less means that auto got as far with fewer tests.");
        let mut cases =
            Table::new("cases", "Each case", &columns(&["Set", "Formula", "Case", "Strategy"])).details();

        for ((set, formula), results) in &self.sets {
            let mean = |strategy: usize, picks: usize| {
                Average::Geometric.of(results.iter().map(|result| result.curves[strategy][picks]))
            };
            let row = |texts: &[&str], cells: Vec<Cell>| -> Vec<Cell> {
                [set.as_str(), formula].iter().chain(texts).map(|&text| text.into()).chain(cells).collect()
            };
            let mut series = Vec::new();
            for (nth, name) in Strategy::ALL.map(Strategy::name).into_iter().enumerate() {
                means.push(row(&[name], SHOWN.map(|picks| Cell::number(mean(nth, picks), 2)).into()));
                for result in results {
                    let cells = SHOWN.map(|picks| Cell::number(result.curves[nth][picks], 2));
                    cases.push(row(&[&result.name, name], cells.into()));
                }
                let points = (0..=PICKS).map(|picks| (picks as f64, mean(nth, picks))).collect();
                series.push(Series { name: name.into(), points });
            }
            let title = format!("{set}, ranked by {formula}");
            report.plots.push(Plot::lines(
                &format!("next-{set}-{formula}"),
                &title,
                ["Tests chosen", "Lines read"],
                &series,
            ));

            let [auto, cover_top, fdg] =
                [Strategy::Auto, Strategy::CoverTop, Strategy::Fdg].map(|it| it as usize);
            let rival = if mean(cover_top, PICKS) <= mean(fdg, PICKS) { cover_top } else { fdg };
            let against = format!("{} after {PICKS}", Strategy::ALL[rival].name());
            for picks in [5, 10] {
                let pair = |result: &CaseResult| (result.curves[auto][picks], result.curves[rival][PICKS]);
                let comparison =
                    Comparison::new(&Vec::from_iter(results.iter().map(pair)), Average::Geometric);
                versus.push(row(&[&picks.to_string(), &against], comparison.cells()));
            }
            report.findings.push(format!(
                "On {set} with {formula}, {:.1} lines are read at the start, {:.1} after 5 tests chosen by auto and \
                 {:.1} after 10. It is {:.1} for {against}, and {:.1} with the whole suite.",
                mean(auto, 0),
                mean(auto, 5),
                mean(auto, 10),
                mean(rival, PICKS),
                Average::Geometric.of(results.iter().map(|result| result.whole_suite)),
            ));
        }
        Report { tables: vec![means, versus, cases], ..report }
    }
}

impl Strategies {
    fn repetitions(&self) -> u32 {
        self.options.repetitions.unwrap_or(REPETITIONS).max(1)
    }
}

fn follow(
    mut sample: Sample,
    strategy: Strategy,
    settings: &Settings,
    ties: Ties,
    seed: u64,
) -> Result<Curve, String> {
    let mut curve = [0.0; PICKS + 1];
    for picks in 0..=PICKS {
        let ranking = sample.ranking(settings)?;
        curve[picks..].fill(sample.measures(&ranking, ties).lines_read);
        let situation = Situation::new(sample.evidence(), &ranking, settings.show_hidden);
        let chosen = if picks < PICKS { strategy.choose(&situation, 1, seed) } else { Vec::new() };
        if chosen.is_empty() {
            break;
        }
        sample.reveal(&chosen);
    }
    Ok(curve)
}
