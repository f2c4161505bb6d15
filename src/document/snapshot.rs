//! An analysis as it leaves. Every export is made from this one cleaned copy, so none can say more.

use std::sync::Arc;

use super::ExportOptions;
use super::format::v2;
use super::homes::Homes;
use super::quotes;
use super::renaming::{Names, Private};
use super::secrets::Secrets;
use crate::import::{Saved, UNNAMED_FAILURE};
use crate::spectrum::{File, FileIndex, Row, Spectrum};
use crate::{Analysis, Diagnostic, Severity};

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
    OTHER_MODEL,
    "unknown-test",
];

pub(super) const OTHER_MODEL: &str = "other-model";
const SAVED_WARNING: &str = "saved-warning";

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
    pub(super) fn new(analysis: &Analysis, options: &ExportOptions) -> Result<Self, Diagnostic> {
        let mut spectrum = analysis.unrepaired();

        let files = analysis.imported().program.files.iter().map(|file| file.path.as_str());
        let inputs = analysis.import_summary().inputs.iter().map(|input| input.path.as_str()).take(1000);
        let (home, project) = (options.home_folder.as_deref(), options.project_folder.as_deref());
        let private = Private {
            homes: Homes::new(files.chain(inputs), home, project),
            secrets: Secrets::new(&options.environment),
        };
        let names = Names::without(&private, analysis);
        let foreign = foreign_files(&spectrum);
        leave_out_source(&mut spectrum, |file| options.without_source || foreign.contains(file), options);
        names.spectrum(&mut spectrum);
        // `auto` reads the source. What it found there stays, so that the ranking does.
        if options.without_source || !foreign.is_empty() || private.secrets.masked() > 0 {
            crate::model::keep_readings(analysis.evidence(), &mut spectrum);
        }
        let mut state = state(analysis, &names, options.view.as_deref());
        if options.without_notes {
            state.choices.notes.clear();
        }
        let warnings = warnings(analysis, &names);
        let (home_mentions, secrets) = (private.homes.removals(), private.secrets.masked());
        let foreign_sources = if options.without_source { 0 } else { foreign.len() as u32 };
        Self { spectrum, state, warnings, removed: Removed { home_mentions, secrets, foreign_sources } }
            .checked(analysis)
    }

    /// Some inputs are known to mislead for reasons that a saved run cannot show.
    fn checked(self, original: &Analysis) -> Result<Self, Diagnostic> {
        match original.check_ranking_possible() {
            Err(obstacle) if self.open().check_ranking_possible().is_ok() => Err(obstacle),
            _ => Ok(self),
        }
    }

    pub(super) fn json(&self) -> Result<String, Diagnostic> {
        Ok(self.state.text() + &v2::Run::of(&self.spectrum, &self.warnings)?.text())
    }

    /// The analysis that a reader of [`json`](Self::json) gets.
    pub(super) fn open(&self) -> Analysis {
        Analysis::of_saved(self.spectrum.clone(), saved(self.state.clone(), &self.warnings))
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
    for (_, file) in (0..).zip(&mut Arc::make_mut(program).files).filter(|(index, _)| is_left_out(*index)) {
        (file.source, file.outline) = Default::default();
    }
}

fn state(analysis: &Analysis, names: &Names, view: Option<&str>) -> v2::State {
    let mut view = view.and_then(|view| serde_json::from_str(view).ok()).unwrap_or_default();
    names.view(&mut view);
    v2::State { view, choices: v2::Choices::of(analysis.choices(), names) }
}

/// A reader should know if, say, one of the result files was refused.
fn warnings(analysis: &Analysis, names: &Names) -> Vec<v2::Warning> {
    let is_kept = |it: &&Diagnostic| it.severity != Severity::Note && !NOT_SAVED.contains(&it.code);
    let kept = analysis.import_diagnostics().filter(is_kept);
    kept.map(|it| v2::Warning { message: names.text(&it.message), is_failure: it.code == UNNAMED_FAILURE })
        .collect()
}

/// What the import needs to know of a saved analysis, besides its spectrum.
pub(super) fn saved(v2::State { view, choices }: v2::State, warnings: &[v2::Warning]) -> Saved {
    let note = |warning: &v2::Warning| Diagnostic {
        // With a file set, the message is not given the saved file's name as well.
        file: Some("the original inputs".into()),
        code: if warning.is_failure { UNNAMED_FAILURE } else { SAVED_WARNING },
        ..Diagnostic::warning(SAVED_WARNING, &warning.message, "This was found when the run was first read.")
    };
    let view = (!view.is_null()).then(|| view.to_string());
    Saved { choices: choices.into(), view, notes: warnings.iter().map(note).collect() }
}

/// The two halves of a saved analysis for its owner's own storage, with nothing taken out. They are apart
/// so that a new note does not cost packing the coverage again.
#[cfg(target_arch = "wasm32")]
impl Analysis {
    pub(crate) fn stored_state(&self, view: &str) -> String {
        state(self, &Names::unchanged(self), Some(view)).text()
    }

    pub(crate) fn stored_run(&self) -> Result<String, Diagnostic> {
        let names = Names::unchanged(self);
        let (state, warnings) = (state(self, &names, None), warnings(self, &names));
        let whole = Snapshot { spectrum: self.unrepaired(), state, warnings, removed: Removed::default() }
            .checked(self)?;
        Ok(v2::Run::of(&whole.spectrum, &whole.warnings)?.text())
    }
}
