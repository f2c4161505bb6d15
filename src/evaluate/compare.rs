//! The plain study: several techniques on the same cases.

use super::{
    Average, Case, Cell, Comparison, Measures, Plot, Report, Study, StudyKind, StudyOptions, Table, Ties,
};
use crate::Settings;
use crate::hash::IndexMap;
use crate::rank::{self, Evidence, LIKELY, Level, Ranking, Scores};
use crate::spectrum::Spectrum;
use crate::words::count;

pub(super) const KIND: StudyKind = StudyKind {
    name: "compare",
    title: "Compare techniques",
    about: "Measures lines read, EXAM, top N and wasted lines for each technique, and compares them in pairs.",
    start: |options| Box::new(Compare::new(options, &options.formulas_or(&TECHNIQUES))),
};

const TECHNIQUES: [&str; 8] =
    ["auto", "ochiai", "op2", "dstar", "tarantula", "jaccard", "flitsr", "flitsr-star"];
const TOPS: [f64; 4] = [1.0, 3.0, 5.0, 10.0];

/// One technique on one case.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    measures: Measures,
    /// Whether the lines that hold most of the probability include a fault, and how many they are.
    likely: Option<(bool, usize)>,
    /// The position of the first faulty function, where functions are known.
    functions_read: Option<f64>,
}

impl Outcome {
    pub fn of(evidence: Evidence, scores: Scores, settings: &Settings, ties: Ties) -> Self {
        let Spectrum { program, faults, .. } = evidence.spectrum;
        let functions_read = (!program.functions.is_empty()).then(|| {
            let functions = Ranking::new(
                evidence,
                scores.clone(),
                &Settings { level: Level::Function, ..settings.clone() },
            );
            Measures::of(&functions, faults, ties).lines_read
        });
        let ranking = &Ranking::new(evidence, scores, settings);
        let first = faults.iter().flatten().filter_map(|&id| ranking.position(id)).min();
        let likely = ranking.holding(LIKELY).map(|lines| (first.is_some_and(|first| first < lines), lines));
        Self { measures: Measures::of(ranking, faults, ties), likely, functions_read }
    }
}

#[derive(Clone)]
pub(super) struct Judged {
    pub name: String,
    faults: usize,
    /// One for each technique.
    pub outcomes: Vec<Outcome>,
}

#[derive(Clone)]
pub(super) struct Compare {
    formulas: Vec<String>,
    pub titles: Vec<String>,
    pub ties: Ties,
    pub level: Level,
    pub sets: IndexMap<String, Vec<Judged>>,
}

impl Study for Compare {
    fn add(&mut self, case: &Case) -> Result<(), String> {
        let evidence = case.analysis.evidence();
        case.analysis.stages().check_ranking_possible().map_err(|obstacle| obstacle.message)?;
        let faults = &case.spectrum().faults;
        let outcome = |formula: &String| {
            let settings = self.settings(case, formula);
            let scores = rank::score(evidence, &settings).map_err(|refusal| refusal.message)?;
            Ok(Outcome::of(evidence, scores, &settings, self.ties))
        };
        let outcomes = self.formulas.iter().map(outcome).collect::<Result<_, String>>()?;
        let judged = Judged { name: case.name.clone(), faults: faults.len(), outcomes };
        self.sets.entry(case.set.clone()).or_default().push(judged);
        Ok(())
    }

    fn report(&self) -> Report {
        let mut report = Report { title: KIND.title.into(), ..Report::default() };
        report.tables.push(self.summary());
        for (set, cases) in &self.sets {
            report.findings.extend(self.findings(set, cases));
            let exams = |(nth, title): (usize, &String)| {
                (title.clone(), cases.iter().map(|case| case.outcomes[nth].measures.exam).collect())
            };
            let series: Vec<_> = self.titles.iter().enumerate().map(exams).collect();
            report.plots.push(Plot::exam(
                &format!("exam-{set}"),
                &format!("Cumulative EXAM: {set}"),
                &series,
            ));
        }
        report.tables.extend([self.functions(), self.paired(), self.calibration(), self.details()]);
        report.tables.retain(|table| !table.rows.is_empty());
        report
    }
}

/// A measure that techniques are compared by.
#[derive(Clone, Copy)]
enum Yardstick {
    Read,
    Wasted,
}

impl Yardstick {
    /// Wasted lines say something new only where there are several faults.
    fn all_for(cases: &[Judged]) -> &'static [Self] {
        if cases.iter().any(|case| case.faults > 1) { &[Self::Read, Self::Wasted] } else { &[Self::Read] }
    }

    fn values(self, cases: &[Judged], technique: usize) -> impl Iterator<Item = f64> {
        cases.iter().map(move |case| match (self, case.outcomes[technique].measures) {
            (Self::Read, measures) => measures.lines_read,
            (Self::Wasted, measures) => measures.wasted,
        })
    }

    fn average(self) -> Average {
        match self {
            Self::Read => Average::Geometric,
            Self::Wasted => Average::Arithmetic,
        }
    }

    fn mean(self, cases: &[Judged], technique: usize) -> f64 {
        self.average().of(self.values(cases, technique))
    }

    fn compare(self, cases: &[Judged], technique: usize, baseline: usize) -> Comparison {
        let pairs: Vec<_> = self.values(cases, technique).zip(self.values(cases, baseline)).collect();
        Comparison::new(&pairs, self.average())
    }
}

impl Compare {
    pub fn new(options: &StudyOptions, formulas: &[String]) -> Self {
        Self {
            titles: formulas.iter().map(|it| rank::technique_title(it).unwrap_or_default()).collect(),
            formulas: formulas.to_vec(),
            ties: options.ties.unwrap_or_default(),
            level: options.level,
            sets: IndexMap::default(),
        }
    }

    /// Test code and third-party code are hidden, as they are for a reader, unless a fault lies there.
    pub fn settings(&self, case: &Case, formula: &str) -> Settings {
        let Spectrum { program, faults, .. } = case.spectrum();
        let show_hidden = faults.iter().flatten().any(|&id| program.hidden(id).is_some());
        Settings { formula: formula.into(), level: self.level, show_hidden, ..Settings::default() }
    }

    fn name(&self, yardstick: Yardstick) -> String {
        let noun = self.level.noun();
        match yardstick {
            Yardstick::Read => format!("{}{}s read", noun[..1].to_uppercase(), &noun[1..]),
            Yardstick::Wasted => format!("Wasted {noun}s"),
        }
    }

    /// The usual technique to beat at this measure, if it takes part, or else the first.
    fn baseline(&self, yardstick: Yardstick) -> usize {
        let position = |title: &str| self.titles.iter().position(|other| other == title);
        let for_several = position("FLITSR* (Ochiai)").filter(|_| matches!(yardstick, Yardstick::Wasted));
        for_several.or(position("Ochiai")).unwrap_or(0)
    }

    /// Each set with each technique's position, and the two cells that name them.
    fn each(&self) -> impl Iterator<Item = (&[Judged], usize, Vec<Cell>)> {
        self.sets.iter().flat_map(|(set, cases)| {
            let titles = self.titles.iter().enumerate();
            titles.map(move |(nth, title)| (cases.as_slice(), nth, vec![set.into(), title.into()]))
        })
    }

    fn summary(&self) -> Table {
        let (read, wasted) = (self.name(Yardstick::Read), self.name(Yardstick::Wasted));
        let columns =
            ["Set", "Technique", "Cases", &read, "EXAM", "Top 1", "Top 3", "Top 5", "Top 10", &wasted];
        let mut table = Table::new("summary", "Each technique", &columns).note(format!(
            "{read} is a geometric mean, and EXAM and wasted are arithmetic means; lower is better. Top N \
             counts the cases with at most N read. Ties are read {}.",
            self.ties.phrase()
        ));
        for (cases, nth, mut row) in self.each() {
            let exam = Average::Arithmetic.of(cases.iter().map(|case| case.outcomes[nth].measures.exam));
            let within = |top: f64| Yardstick::Read.values(cases, nth).filter(|&read| read <= top).count();
            row.extend([Cell::count(cases.len()), Cell::number(Yardstick::Read.mean(cases, nth), 2)]);
            row.push(Cell::percent(exam));
            row.extend(TOPS.map(|top| Cell::count(within(top))));
            row.push(Cell::number(Yardstick::Wasted.mean(cases, nth), 2));
            table.push(row);
        }
        table
    }

    fn functions(&self) -> Table {
        let mut table = Table::new(
            "functions",
            "The faulty function",
            &["Set", "Technique", "Cases", "First", "In the top 3"],
        );
        for (cases, nth, mut row) in self.each().filter(|_| self.level == Level::Line) {
            let read = Vec::from_iter(cases.iter().filter_map(|case| case.outcomes[nth].functions_read));
            let within =
                |top: f64| Cell::percent(Average::Arithmetic.of(read.iter().map(|&it| f64::from(it <= top))));
            if !read.is_empty() {
                row.extend([Cell::count(read.len()), within(1.0), within(3.0)]);
                table.push(row);
            }
        }
        table
    }

    fn paired(&self) -> Table {
        let columns = [&["Set", "Technique", "Against", "Measure"][..], &Comparison::COLUMNS].concat();
        let mut table = Table::new("paired", "Paired comparisons", &columns).note(
            "A ratio below 1 favours the technique. The interval is a bootstrap over cases. Better, same and \
             worse count cases.",
        );
        for (cases, nth, names) in self.each() {
            for &yardstick in Yardstick::all_for(cases).iter().filter(|&&it| self.baseline(it) != nth) {
                let baseline = self.baseline(yardstick);
                let against = vec![(&self.titles[baseline]).into(), self.name(yardstick).into()];
                table
                    .push([names.clone(), against, yardstick.compare(cases, nth, baseline).cells()].concat());
            }
        }
        table
    }

    fn calibration(&self) -> Table {
        let columns = ["Set", "Technique", "Cases with a fault among them", "Their median number"];
        let title = format!("The {}s that hold {:.0}% of the probability", self.level.noun(), 100.0 * LIKELY);
        let mut table = Table::new("calibration", title, &columns);
        for (cases, nth, mut row) in self.each() {
            let mut likely: Vec<_> = cases.iter().filter_map(|case| case.outcomes[nth].likely).collect();
            likely.sort_by_key(|&(_, lines)| lines);
            if let Some(&(_, median)) = likely.get(likely.len() / 2) {
                let found = Average::Arithmetic.of(likely.iter().map(|&(found, _)| found.into()));
                row.extend([Cell::percent(found), Cell::count(median)]);
                table.push(row);
            }
        }
        table
    }

    fn details(&self) -> Table {
        let (read, wasted) = (self.name(Yardstick::Read), self.name(Yardstick::Wasted));
        let columns = ["Set", "Technique", "Case", "Faults", &read, "EXAM (%)", &wasted];
        let mut table = Table::new("cases", "Each case", &columns).details();
        for (cases, nth, names) in self.each() {
            for case in cases {
                let Measures { lines_read, exam, wasted } = case.outcomes[nth].measures;
                let figures = vec![Cell::number(lines_read, 1), Cell::percent(exam), Cell::number(wasted, 1)];
                table.push(
                    [names.clone(), vec![(&case.name).into(), Cell::count(case.faults)], figures].concat(),
                );
            }
        }
        table
    }

    fn findings(&self, set: &str, cases: &[Judged]) -> Vec<String> {
        let finding = |&yardstick: &Yardstick| {
            let (baseline, mean) = (self.baseline(yardstick), |nth: usize| yardstick.mean(cases, nth));
            let figure = |nth: usize| format!("{:.2} with {}", mean(nth), self.titles[nth]);
            let start =
                format!("{set} ({}), {}:", count(cases.len(), "case"), self.name(yardstick).to_lowercase());
            let others = (0..self.titles.len()).filter(|&nth| nth != baseline);
            let Some(best) = others.min_by(|&a, &b| mean(a).total_cmp(&mean(b))) else {
                return format!("{start} {}.", figure(baseline));
            };
            let comparison = yardstick.compare(cases, best, baseline);
            let verdict =
                if comparison.is_clear() { "" } else { " These cases do not settle which is better." };
            let whose = if self.titles.len() > 2 { " (the best of the others)" } else { "" };
            format!("{start} {}, and {}{whose}.{verdict}", figure(baseline), figure(best))
        };
        Yardstick::all_for(cases).iter().map(finding).collect()
    }
}
