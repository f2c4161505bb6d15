//! An analysis as it leaves. Every export is made from this one cleaned copy, so none can say more.

use std::sync::Arc;

use super::ExportOptions;

use super::homes::Homes;
use super::quotes;
use super::renaming::{Names, Private};
use super::secrets::Secrets;
use crate::import::UNNAMED_FAILURE;
use crate::import::saved::{OTHER_MODEL, saved, v2};
use crate::spectrum::{File, FileIndex, Program, Row, Spectrum};
use crate::stages::Stages;
use crate::{Diagnostic, Severity};

/// Diagnostics about files that were no inputs, and those that the join finds again in a saved run.
const NOT_SAVED: &[&str] = &[
    "unknown-format",
    "unknown-path",
    "tests-without-coverage",
    "failing-test-covers-nothing",
    "missing-shard",
    "foreign-shard",
    "failing-test-only-loads",
    "test-timeout",
    "flaky-test",
    OTHER_MODEL,
    "unknown-test",
];

pub(super) struct Snapshot {
    pub spectrum: Spectrum,
    pub state: v2::State,
    warnings: Vec<v2::Warning>,
    pub removed: Removed,
}

/// What was taken out unasked.
#[derive(Default)]
pub(super) struct Removed {
    pub home_mentions: u32,
    pub secrets: u32,
    pub foreign_sources: u32,
}

impl Snapshot {
    /// A copy for other people: without home folders, secrets, other people's source and
    /// what `options` leave out.
    pub(super) fn new(stages: &Stages, options: &ExportOptions) -> Result<Self, Diagnostic> {
        let mut spectrum = stages.unrepaired();

        let files = stages.imported().program.files.iter().map(|file| file.path.as_str());
        let inputs = stages.import_summary().inputs.iter().map(|input| input.path.as_str()).take(1000);
        let (home, project) = (options.home_folder.as_deref(), options.project_folder.as_deref());
        let private = Private {
            homes: Homes::new(files.chain(inputs), home, project),
            secrets: Secrets::new(&options.environment),
        };
        let names = Names::without(&private, stages);
        let foreign = foreign_files(&spectrum);
        leave_out_source(&mut spectrum, |file| options.without_source || foreign.contains(file), options);
        names.spectrum(&mut spectrum);
        // `auto` reads the source. What it found there stays, so that the ranking does.
        if options.without_source || !foreign.is_empty() || private.secrets.masked() > 0 {
            crate::model::keep_readings(stages.evidence(), &mut spectrum);
        }
        let mut state = state(stages, &names, options.view.as_deref());
        if options.without_notes {
            state.choices.notes.clear();
        }
        let warnings = warnings(stages, &names);
        let (home_mentions, secrets) = (private.homes.removals(), private.secrets.masked());
        let foreign_sources = if options.without_source { 0 } else { foreign.len() as u32 };
        Self { spectrum, state, warnings, removed: Removed { home_mentions, secrets, foreign_sources } }
            .checked(stages)
    }

    /// Some inputs are known to mislead for reasons that a saved run cannot show.
    fn checked(self, original: &Stages) -> Result<Self, Diagnostic> {
        match original.check_ranking_possible() {
            Err(obstacle) if self.open().check_ranking_possible().is_ok() => Err(obstacle),
            _ => Ok(self),
        }
    }

    pub(super) fn json(&self) -> Result<String, Diagnostic> {
        Ok(self.state.text() + &v2::Run::of(&self.spectrum, &self.warnings)?.text())
    }

    /// The analysis that a reader of [`json`](Self::json) gets.
    pub(super) fn open(&self) -> Stages {
        Stages::of_saved(self.spectrum.clone(), saved(self.state.clone(), &self.warnings))
    }

    /// The same with no outcome held back: a ranking that leaves the page must not misstate the run.
    pub(super) fn open_whole(&self) -> Stages {
        let mut saved = saved(self.state.clone(), &self.warnings);
        saved.choices.feedback.end_replay();
        Stages::of_saved(self.spectrum.clone(), saved)
    }

    pub(super) fn title(&self) -> Option<&str> {
        self.state.view["title"].as_str().filter(|title| !title.is_empty())
    }
}

/// The files whose source is here and is not the project's own.
fn foreign_files(Spectrum { program, .. }: &Spectrum) -> Row {
    let is_foreign = |file: &File| {
        file.source.is_some() && (file.is_private || program.third_party.contains(file.elements.start))
    };
    (0..).zip(&program.files).filter(|(_, file)| is_foreign(file)).map(|(index, _)| index).collect()
}

/// Takes out the source of some files, and the text of each failure that may quote it or is not wanted.
fn leave_out_source(
    Spectrum { program, tests, .. }: &mut Spectrum,
    is_left_out: impl Fn(u32) -> bool,
    options: &ExportOptions,
) {
    let files = std::cell::LazyCell::new(|| FileIndex::new(program));
    for test in tests.iter_mut().filter(|test| !test.failure_text().is_empty()) {
        let passes_through = || {
            files
                .frames(test, test.failure_text())
                .iter()
                .any(|it| is_left_out(it.file) && program.files[it.file as usize].is_private)
        };
        if options.without_source || options.without_messages || passes_through() {
            test.trace = quotes::bare_frames(test, program, &files);
            test.message =
                test.message.as_deref().filter(|_| !options.without_messages).and_then(quotes::before_code);
        }
    }
    let Program { files, elements, experiments, .. } = Arc::make_mut(program);
    for experiment in experiments.iter_mut().filter(|it| is_left_out(elements[it.element as usize].file)) {
        experiment.edit = None;
    }
    for (_, file) in (0..).zip(files).filter(|(index, _)| is_left_out(*index)) {
        (file.source, file.outline) = Default::default();
    }
}

fn state(stages: &Stages, names: &Names, view: Option<&str>) -> v2::State {
    let mut view = view.and_then(|view| serde_json::from_str(view).ok()).unwrap_or_default();
    names.view(&mut view);
    v2::State { view, choices: super::choices::save(stages.choices(), names) }
}

/// A reader should know if, say, one of the result files was refused.
fn warnings(stages: &Stages, names: &Names) -> Vec<v2::Warning> {
    let is_kept = |it: &&Diagnostic| it.severity != Severity::Note && !NOT_SAVED.contains(&it.code);
    let kept = stages.import_diagnostics().filter(is_kept);
    kept.map(|it| v2::Warning { message: names.text(&it.message), is_failure: it.code == UNNAMED_FAILURE })
        .collect()
}

/// The two halves of a saved analysis for its owner's own storage, with nothing taken out. They are apart
/// so that a new note does not cost packing the coverage again.
#[cfg(target_arch = "wasm32")]
pub(crate) fn stored_state(stages: &Stages, view: &str) -> String {
    let mut state = state(stages, &Names::unchanged(stages), Some(view));
    super::choices::save_input_repairs(&stages.choices().repairs, &mut state.choices);
    state.text()
}

#[cfg(target_arch = "wasm32")]
pub(crate) fn stored_run(stages: &Stages) -> Result<String, Diagnostic> {
    let names = Names::unchanged(stages);
    let (state, warnings) = (state(stages, &names, None), warnings(stages, &names));
    let whole = Snapshot { spectrum: stages.unrepaired(), state, warnings, removed: Removed::default() }
        .checked(stages)?;
    Ok(v2::Run::of(&stages.as_given(), &whole.warnings)?.text())
}
