//! An analysis as it leaves. Every export is made from this one cleaned copy, so none can say more.

use std::sync::Arc;

use super::ExportOptions;
use super::format::v1;
use super::homes::Homes;
use super::renaming::Names;
use crate::import::Saved;
use crate::rank::auto;
use crate::spectrum::{FileIndex, Program, Spectrum};
use crate::{Analysis, Diagnostic, Severity};

/// Diagnostics about files that were no inputs, and those that the join finds again in a saved run.
const NOT_SAVED: &[&str] = &[
    "unknown-format",
    "unknown-path",
    "tests-without-coverage",
    "failing-test-covers-nothing",
    "missing-shard",
    "foreign-shard",
    "source-differs",
    "unknown-test",
];

const SAVED_WARNING: &str = "saved-warning";

pub(super) struct Snapshot {
    pub spectrum: Spectrum,
    pub state: v1::State,
    warnings: Vec<v1::Warning>,
    pub home_mentions: u32,
}

impl Snapshot {
    /// A copy for other people: without home folders, and without what `options` leave out.
    pub(super) fn new(analysis: &Analysis, options: &ExportOptions) -> Result<Self, Diagnostic> {
        let mut spectrum = analysis.unrepaired();
        if options.without_source {
            leave_out_source(Arc::make_mut(&mut spectrum.program));
        }
        let files = analysis.imported().program.files.iter().map(|file| file.path.as_str());
        let inputs = analysis.import_summary().inputs.iter().map(|input| input.path.as_str()).take(1000);
        let (home, project) = (options.home_folder.as_deref(), options.project_folder.as_deref());
        let homes = Homes::new(files.chain(inputs), home, project);
        let names = Names::without(&homes, analysis);
        names.spectrum(&mut spectrum);
        if options.without_messages {
            leave_out_messages(&mut spectrum);
        }
        let mut state = state(analysis, &names, options.view.as_deref());
        if options.without_notes {
            state.choices.notes.clear();
        }
        let warnings = warnings(analysis, &names);
        Self { spectrum, state, warnings, home_mentions: homes.removals() }.checked(analysis)
    }

    /// Some inputs are known to mislead for reasons that a saved run cannot show.
    fn checked(self, original: &Analysis) -> Result<Self, Diagnostic> {
        match original.check_ranking_possible() {
            Err(obstacle) if self.open().check_ranking_possible().is_ok() => Err(obstacle),
            _ => Ok(self),
        }
    }

    pub(super) fn json(&self) -> Result<String, Diagnostic> {
        Ok(self.state.text() + &v1::Run::of(&self.spectrum, &self.warnings)?.text())
    }

    /// The analysis that a reader of [`json`](Self::json) gets.
    pub(super) fn open(&self) -> Analysis {
        Analysis::of_saved(self.spectrum.clone(), saved(self.state.clone(), &self.warnings))
    }

    pub(super) fn title(&self) -> Option<&str> {
        self.state.view["title"].as_str().filter(|title| !title.is_empty())
    }
}

/// `auto` takes hints from the source. Those stay, so that the ranking does.
fn leave_out_source(program: &mut Program) {
    program.statements = auto::statements(program);
    program.files.iter_mut().for_each(|file| file.source = None);
}

/// Likewise, the lines of the program that a trace names stay.
fn leave_out_messages(Spectrum { program, tests, .. }: &mut Spectrum) {
    let files = FileIndex::new(program);
    for test in tests {
        let frames = test.trace.take().or(test.message.take()).map(|text| auto::bare_frames(&files, &text));
        test.trace = frames.filter(|frames| !frames.is_empty()).map(Arc::from);
    }
}

fn state(analysis: &Analysis, names: &Names, view: Option<&str>) -> v1::State {
    let mut view = view.and_then(|view| serde_json::from_str(view).ok()).unwrap_or_default();
    names.view(&mut view);
    v1::State { view, choices: v1::Choices::of(analysis.choices(), names) }
}

/// A reader should know if, say, one of the result files was refused.
fn warnings(analysis: &Analysis, names: &Names) -> Vec<v1::Warning> {
    let is_kept = |it: &&Diagnostic| it.severity != Severity::Note && !NOT_SAVED.contains(&it.code);
    let kept = analysis.import_diagnostics().filter(is_kept);
    kept.map(|diagnostic| v1::Warning { message: names.text(&diagnostic.message) }).collect()
}

/// What the import needs to know of a saved analysis, besides its spectrum.
pub(super) fn saved(v1::State { view, choices }: v1::State, warnings: &[v1::Warning]) -> Saved {
    let note = |warning: &v1::Warning| Diagnostic {
        // With a file set, the message is not given the saved file's name as well.
        file: Some("the original inputs".into()),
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
        let whole =
            Snapshot { spectrum: self.unrepaired(), state, warnings, home_mentions: 0 }.checked(self)?;
        Ok(v1::Run::of(&whole.spectrum, &whole.warnings)?.text())
    }
}
