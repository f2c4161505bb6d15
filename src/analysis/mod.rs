//! The one facade: inputs and choices go in, views come out.

mod choices;
mod obstacles;
mod settings;
mod summary;

use std::io::{Cursor, Read, Seek};
use std::sync::OnceLock;

pub use choices::Choices;
use choices::Stage;
pub(crate) use choices::extend_distinct;
pub use settings::Settings;
pub use summary::Summary;

use crate::Diagnostic;
use crate::import::{ImportSummary, Inputs, Joined, Origin};
use crate::rank::{self, Evidence, Ranking, Scores};
use crate::spectrum::{Counts, Outcome, Spectrum, TestId, Trials};
use crate::{feedback, metamorphic};

/// Files that were given, what a person decided about them, and the ranking that follows.
///
/// Adding a file never fails: a bad one leaves a diagnostic and changes nothing else. Results are
/// computed when first asked for, and kept until something that they depend on changes.
#[derive(Default)]
pub struct Analysis {
    inputs: Inputs,
    choices: Choices,
    saved_view: Option<String>,
    /// What happened while the inputs were being recorded.
    remarks: Vec<Diagnostic>,
    joined: OnceLock<Joined>,
    edited: OnceLock<(Spectrum, Vec<Diagnostic>)>,
    observed: OnceLock<Observed>,
    scores: OnceLock<Result<Scores, Diagnostic>>,
    ranking: OnceLock<Result<Ranking, Diagnostic>>,
    /// What views worked out from the current ranking.
    pub(crate) views: crate::views::Cache,
    pub(crate) groups: metamorphic::Cache,
}

#[derive(Clone)]
struct Observed {
    trials: Trials,
    counts: Counts,
    clusters: Vec<Vec<u32>>,
    diagnostics: Vec<Diagnostic>,
}

impl Observed {
    fn new(spectrum: &Spectrum, settings: &Settings) -> Self {
        let (mut trials, diagnostics) = metamorphic::choose_trials(spectrum, settings);
        let mut counts = trials.counts(spectrum);
        let evidence = Evidence { spectrum, trials: &trials, counts: &counts };
        let clusters = crate::model::problems(evidence);
        let is_named = |&id: &u32| Some(trials.name(spectrum, id)) == settings.problem.as_deref();
        if let Some(chosen) = clusters.iter().find(|cluster| cluster.iter().any(is_named)) {
            (trials, counts) = evidence.with_failures(chosen);
        }
        Self { trials, counts, clusters, diagnostics }
    }

    fn evidence<'a>(&'a self, spectrum: &'a Spectrum) -> Evidence<'a> {
        Evidence { spectrum, trials: &self.trials, counts: &self.counts }
    }
}

impl Analysis {
    /// An analysis of nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a file or an archive, in any format, as a stream. `path` is its name, with any folders.
    pub fn add(&mut self, path: &str, origin: Origin, mut content: impl Read + Seek) {
        self.change_inputs(|inputs| inputs.add(path, origin, &mut content));
        if origin == Origin::Named {
            self.finish_folder();
        }
    }

    /// Reads a file or an archive that is in memory.
    pub fn add_bytes(&mut self, path: &str, content: &[u8]) {
        self.add(path, Origin::Named, Cursor::new(content));
    }

    pub(crate) fn change_inputs<T>(&mut self, change: impl FnOnce(&mut Inputs) -> T) -> T {
        self.forget_from(Stage::Join);
        change(&mut self.inputs)
    }

    /// Says that every file found in a folder has been added. If a saved analysis was all the data there,
    /// its choices now apply.
    pub fn finish_folder(&mut self) {
        for saved in self.inputs.take_saved() {
            self.forget_from(Stage::Join);
            self.choices.adopt(saved.choices);
            self.saved_view = saved.view;
        }
    }

    pub(crate) fn of_saved(spectrum: Spectrum, saved: crate::import::Saved) -> Self {
        let mut analysis = Self::new();
        analysis.inputs.add_saved(spectrum, saved);
        analysis.finish_folder();
        analysis
    }

    #[cfg(feature = "cli")]
    pub(crate) fn add_diagnostic(&mut self, diagnostic: Diagnostic) {
        self.remarks.push(diagnostic);
    }

    /// The page's view from a saved analysis that was just opened. It is given out once.
    pub fn take_saved_view(&mut self) -> Option<String> {
        self.saved_view.take()
    }

    /// What a person has decided so far.
    pub fn choices(&self) -> &Choices {
        &self.choices
    }

    /// Replaces the choices. Settings that make no sense are refused, and the old choices stay.
    pub fn set_choices(&mut self, choices: Choices) -> Result<(), Diagnostic> {
        rank::check(&choices.settings)?;
        if let Some(stage) = self.choices.first_stale_stage(&choices) {
            self.forget_from(stage);
        }
        self.choices = choices;
        Ok(())
    }

    /// Changes some of the choices, as [`set_choices`](Self::set_choices) does.
    pub fn choose(&mut self, change: impl FnOnce(&mut Choices)) -> Result<(), Diagnostic> {
        let mut choices = self.choices.clone();
        change(&mut choices);
        self.set_choices(choices)
    }

    fn forget_from(&mut self, stage: Stage) {
        if stage <= Stage::Join {
            self.joined.take();
        }
        if stage <= Stage::Edit {
            self.edited.take();
        }
        if stage <= Stage::Observe {
            self.observed.take();
        }
        if stage <= Stage::Score {
            self.scores.take();
            self.groups = Default::default();
        }
        self.ranking.take();
        self.views.clear(stage > Stage::Observe);
    }

    fn joined(&self) -> &Joined {
        self.joined.get_or_init(|| self.inputs.join(&self.choices.repairs))
    }

    /// The inputs, joined and repaired, before edited groups and entered outcomes apply.
    pub fn imported(&self) -> &Spectrum {
        &self.joined().spectrum
    }

    /// The same, with the outcomes that the inputs gave.
    pub(crate) fn unrepaired(&self) -> Spectrum {
        let mut spectrum = self.imported().clone();
        spectrum
            .tests
            .iter_mut()
            .zip(self.unrepaired_outcomes())
            .for_each(|(test, outcome)| test.outcome = outcome);
        spectrum
    }

    pub(crate) fn unrepaired_outcomes(&self) -> Vec<Outcome> {
        self.joined().unrepaired_outcomes()
    }

    /// What recording and reading the inputs had to say.
    pub(crate) fn import_diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.remarks.iter().chain(&self.joined().diagnostics)
    }

    /// What was read, what was skipped, and which tests lack something.
    pub fn import_summary(&self) -> &ImportSummary {
        &self.joined().summary
    }

    /// Why there can be no ranking, found without making one.
    pub(crate) fn check_ranking_possible(&self) -> Result<(), Diagnostic> {
        self.check_rankable(self.observed(), &self.choices.settings)
    }

    /// The test with this name, or with a name that one of the inputs has for it.
    pub fn find_test(&self, name: &str) -> Option<TestId> {
        self.joined().find_test(name)
    }

    fn edited(&self) -> &(Spectrum, Vec<Diagnostic>) {
        self.edited.get_or_init(|| {
            let mut spectrum = self.imported().clone();
            let find_test = |name: &str| self.find_test(name);
            let mut diagnostics = metamorphic::apply_edits(&mut spectrum, &self.choices.groups, &find_test);
            diagnostics.extend(feedback::apply_outcomes(&mut spectrum, &self.choices.feedback, &find_test));
            (spectrum, diagnostics)
        })
    }

    /// The spectrum that is ranked.
    pub fn spectrum(&self) -> &Spectrum {
        &self.edited().0
    }

    fn observed(&self) -> &Observed {
        self.observed.get_or_init(|| Observed::new(self.spectrum(), &self.choices.settings))
    }

    /// The spectrum, the tests or groups that count, and their counts.
    pub fn evidence(&self) -> Evidence<'_> {
        self.observed().evidence(self.spectrum())
    }

    /// The failing trials in clusters, if they look like separate problems.
    pub(crate) fn clusters(&self) -> &[Vec<u32>] {
        &self.observed().clusters
    }

    /// Each line's score before a person's marks apply, or why there are none.
    pub fn scores(&self) -> Result<&Scores, Diagnostic> {
        let scores = self.scores.get_or_init(|| {
            self.check_ranking_possible()?;
            rank::score(self.evidence(), &self.choices.settings)
        });
        scores.as_ref().map_err(Clone::clone)
    }

    /// The ranking, or why there is none.
    pub fn ranking(&self) -> Result<&Ranking, Diagnostic> {
        let ranking = self.ranking.get_or_init(|| {
            let marked =
                feedback::apply_marks(self.evidence(), self.scores()?.clone(), &self.choices.feedback);
            Ok(Ranking::new(self.evidence(), marked, &self.choices.settings))
        });
        ranking.as_ref().map_err(Clone::clone)
    }

    /// The ranking under other settings, with the trials and counts behind it. Nothing here changes.
    pub fn ranking_with(&self, settings: &Settings) -> Result<(Ranking, Trials, Counts), Diagnostic> {
        rank::check(settings)?;
        let same_trials = self.choices.settings.same_trials(settings);
        let other =
            if same_trials { self.observed().clone() } else { Observed::new(self.spectrum(), settings) };
        let evidence = other.evidence(self.spectrum());
        self.check_rankable(&other, settings)?;
        let marked =
            feedback::apply_marks(evidence, rank::score(evidence, settings)?, &self.choices.feedback);
        Ok((Ranking::new(evidence, marked, settings), other.trials, other.counts))
    }

    /// Everything worth telling, errors first. If there is no ranking, one of them says why.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let stages = self.import_diagnostics().chain(&self.edited().1).chain(&self.observed().diagnostics);
        let mut all: Vec<Diagnostic> = stages.cloned().collect();
        all.extend(feedback::check_marks(self.spectrum(), &self.choices.feedback));
        all.extend(self.ranking().err().filter(|obstacle| !all.contains(obstacle)));
        all.sort_by_key(|diagnostic| diagnostic.severity);
        all
    }
}
