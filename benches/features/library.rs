//! Times every feature through the library, on the runs of `make_runs.py` and the inputs of `native.py`.
//!
//! Usage: `cargo bench --bench library [-- WORD]`, where WORD picks the rows whose names hold it.

use std::fs::File;
use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use suspectra::Analysis;
use suspectra::document::{ExportFormat, ExportOptions};
use suspectra::evaluate::{Runner, StudyOptions};
use suspectra::feedback::{MarkKind, MarkTarget, NextOptions, Strategy};
use suspectra::import::Origin;
use suspectra::rank::{FORMULAS, Level, REFINEMENTS};
use suspectra::spectrum::Oracle;
use suspectra::views::RanBy;
use suspectra::views::{LineFilter, MatrixArea, MatrixOptions, TestFilter};

const DATA: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/bench");
const GROWN: [&str; 5] = ["tests", "lines", "files", "groups", "failures"];
const ROUNDS: usize = 3;

/// It starts on an analysis that `auto` has ranked by tests.
type Feature<'a> = (String, Box<dyn Fn(&mut Analysis, &Run) + 'a>);

struct Run {
    path: String,
    saved: String,
}

impl Run {
    fn new(name: &str) -> Self {
        let path = format!("{DATA}/features/{name}.json");
        Self { saved: read(path.as_ref()).export(ExportFormat::Json, &Default::default()).unwrap(), path }
    }

    fn open(&self) -> Analysis {
        let mut analysis = Analysis::new();
        analysis.add_bytes("saved.json", self.saved.as_bytes());
        choose(&mut analysis, |choices| choices.settings.oracle = Some(Oracle::Tests));
        analysis
    }

    fn seconds(&self, (_, feature): &Feature) -> f64 {
        let mut analysis = self.open();
        let choices = analysis.choices().clone();
        median(|| {
            // Changing the oracle and back drops all that was worked out.
            analysis.choose(|choices| choices.settings.oracle = None).unwrap();
            choose(&mut analysis, |changed| changed.clone_from(&choices));
            let start = Instant::now();
            feature(&mut analysis, self);
            start.elapsed().as_secs_f64()
        })
    }
}

fn median(mut seconds: impl FnMut() -> f64) -> f64 {
    let mut times: [f64; ROUNDS] = std::array::from_fn(|_| seconds());
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}

fn read(path: &Path) -> Analysis {
    let mut analysis = Analysis::new();
    for entry in walkdir::WalkDir::new(path).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        analysis.add(&entry.path().to_string_lossy(), Origin::Found, File::open(entry.path()).unwrap());
    }
    analysis.views().imported();
    analysis
}

fn choose(analysis: &mut Analysis, change: impl FnOnce(&mut suspectra::Choices)) {
    analysis.choose(change).unwrap();
    black_box(analysis.entries(0, 20).unwrap());
}

fn top(analysis: &Analysis) -> u32 {
    analysis.ranking().unwrap().order()[0]
}

fn feature<'a, T>(name: impl Into<String>, work: impl Fn(&mut Analysis, &Run) -> T + 'a) -> Feature<'a> {
    (name.into(), Box::new(move |analysis, run| _ = black_box(work(analysis, run))))
}

fn rankings() -> Vec<Feature<'static>> {
    let by = |analysis: &mut Analysis, name: &str| choose(analysis, |it| it.settings.formula = name.into());
    let mut features = vec![
        feature("Read the run", |_, run| read(run.path.as_ref())),
        feature("Open it saved, and rank", |_, run| run.open()),
        feature("auto", move |analysis, _| by(analysis, "AUTO")),
        feature("Answer and reasons", |analysis, _| (analysis.summary(), analysis.explain(top(analysis)))),
        feature("Separate problems", |analysis, _| analysis.problems(5)),
        feature("Every formula in turn", move |analysis, _| {
            FORMULAS.iter().for_each(|it| by(analysis, it.name))
        }),
        feature("Functions", |analysis, _| choose(analysis, |it| it.settings.level = Level::Function)),
        feature("Groups", |analysis, _| choose(analysis, |it| it.settings.oracle = None)),
        feature("Groups, and one opened", |analysis, _| {
            choose(analysis, |it| it.settings.oracle = None);
            (
                analysis.views().group_list(&Default::default(), 0, 50),
                analysis.views().group_detail(0, RanBy::Any, 0, 50),
            )
        }),
    ];
    features.extend(REFINEMENTS.iter().map(|it| feature(it.title, move |analysis, _| by(analysis, it.name))));
    features
}

fn feedback() -> Vec<Feature<'static>> {
    let next = |strategy| {
        let options = NextOptions { strategy, ..Default::default() };
        feature(format!("Next test, {strategy:?}"), move |analysis, _| analysis.suggest(options).unwrap())
    };
    let mut features =
        Vec::from([Strategy::Auto, Strategy::CoverTop, Strategy::Fdg, Strategy::InfoGain].map(next));
    features.extend([
        feature("A mark", |analysis, _| {
            let element = analysis.spectrum().program.name(top(analysis)).into();
            choose(analysis, |it| it.feedback.mark(MarkTarget::Line { element }, Some(MarkKind::Fine)));
        }),
        feature("An outcome, and the timeline", |analysis, _| {
            analysis.enter_outcome(&analysis.spectrum().tests[0].name.clone(), false).unwrap();
            analysis.timeline(None, Default::default()).unwrap()
        }),
        feature("The loop, 30 tests", |analysis, _| {
            analysis.start_replay(&[]).unwrap();
            analysis.run_loop(suspectra::feedback::LoopSettings { budget: 30, ..Default::default() }).unwrap()
        }),
    ]);
    features
}

fn views() -> Vec<Feature<'static>> {
    let text = |text: &str| text.to_owned();
    vec![
        feature("Search", move |analysis, _| {
            analysis.views().ranking_page(&LineFilter { text: text("total 77"), ..Default::default() }, 0, 50)
        }),
        feature("Source", |analysis, _| {
            let line = top(analysis);
            let source = analysis.views().source_view(analysis.views().file_of(line).unwrap(), None);
            (source, analysis.views().runners(line, 0, 50), analysis.views().file_page("", 0, 50))
        }),
        feature("Tests", move |analysis, _| {
            let found = analysis.views().test_page(&TestFilter { text: text("price"), outcome: None }, 0, 50);
            (found, analysis.views().test_lines(0, 0, 50), analysis.views().test_reports("price", 50))
        }),
        feature("Matrix", |analysis, _| {
            let options = MatrixOptions { fold: true, ..Default::default() };
            let area = MatrixArea { row: 0, rows: 100, column: 0, columns: 200 };
            (analysis.views().matrix_tile(options, area, true), analysis.views().matrix_cells(options, area))
        }),
        feature("Map", |analysis, _| analysis.views().map("")),
        feature("Compare two runs", |analysis, _| analysis.views().compare_run(&analysis.views()).unwrap()),
    ]
}

fn results() -> Vec<Feature<'static>> {
    use ExportFormat::{Csv, Html, Json, Markdown, Sarif};
    let export = |format| {
        feature(format!("Export, {format:?}"), move |it, _| it.export(format, &Default::default()).unwrap())
    };
    let mut features = Vec::from([Html, Json, Csv, Markdown, Sarif].map(export));
    features.extend([
        feature("Export, all left out", |analysis, _| {
            let options =
                ExportOptions { without_source: true, without_messages: true, ..Default::default() };
            analysis.export(Json, &options).unwrap()
        }),
        feature("Open, and evaluate 8 techniques", |_, run| {
            let options = StudyOptions { oracle: Some(Oracle::Tests), ..Default::default() };
            let mut runner = Runner::new(&options).unwrap();
            runner.add("cases/run.json", run.open());
            assert_eq!(runner.report().cases, 1);
        }),
    ]);
    features
}

fn main() {
    let word = std::env::args().nth(1).filter(|word| word != "--bench").unwrap_or_default();
    let [small, base, large] = ["small", "base", "large"].map(Run::new);
    let grown = GROWN.map(|name| Run::new(&format!("10x-{name}")));
    println!("| Feature | Small | Base | Large | Growth with 10x the {} |", GROWN.join(", "));
    let features = [rankings(), feedback(), views(), results()].into_iter().flatten();
    for feature in features.filter(|(name, _)| name.contains(&word)) {
        let [small, base, large] = [&small, &base, &large].map(|run| 1e3 * run.seconds(&feature));
        let growth = grown.each_ref().map(|run| format!("{:.1}", 1e3 * run.seconds(&feature) / base));
        println!("| {} | {small:.2} ms | {base:.1} ms | {large:.0} ms | {} |", feature.0, growth.join(", "));
    }
    let folders = walkdir::WalkDir::new(format!("{DATA}/formats")).min_depth(1).max_depth(1);
    for folder in folders.sort_by_file_name().into_iter().flatten() {
        let name = format!("Import {}", folder.file_name().display());
        let once = || {
            let start = Instant::now();
            read(folder.path()).entries(0, 20).unwrap();
            start.elapsed().as_secs_f64()
        };
        if name.contains(&word) {
            println!("| {name} | {:.3} s |", median(once));
        }
    }
}
