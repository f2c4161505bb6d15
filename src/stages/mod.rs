//! From inputs and choices to a ranking, step by step.

mod groups;
mod obstacles;
mod outcomes;
mod stage;
mod trials;

use std::sync::OnceLock;

pub(crate) use groups::resolve_group;
pub(crate) use stage::Stage;
pub(crate) use trials::{group_trials, relation_names, sliced_variables};

use crate::choices::{Choices, Repairs, Settings};
use crate::import::{Holdings, ImportSummary, Inputs, Joined, Saved};
use crate::rank::{self, Entry, Ranking, Scores};
use crate::spectrum::{Counts, Evidence, Outcome, Spectrum, TestId, Trials};
use crate::{Diagnostic, model};

/// Each result is computed when first asked for, and kept until something that it depends on changes.
#[derive(Default)]
pub struct Stages {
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
    /// The first stage that was dropped since [`take_stale`](Self::take_stale) was last called.
    stale: Option<Stage>,
}

#[derive(Clone)]
struct Observed {
    trials: Trials,
    counts: Counts,
    clusters: OnceLock<Vec<Vec<u32>>>,
    diagnostics: Vec<Diagnostic>,
}

impl Observed {
    fn new(spectrum: &Spectrum, settings: &Settings) -> Self {
        let (mut trials, diagnostics) = trials::choose_trials(spectrum, settings);
        let mut counts = trials.counts(spectrum);
        let evidence = Evidence { spectrum, trials: &trials, counts: &counts };
        let clusters = OnceLock::new();
        if let Some(name) = &settings.problem {
            let is_named = |&id: &u32| trials.name(spectrum, id) == name;
            let all: &Vec<Vec<u32>> = clusters.get_or_init(|| model::problems(evidence));
            if let Some(chosen) = all.iter().find(|cluster| cluster.iter().any(is_named)) {
                (trials, counts) = evidence.with_failures(chosen);
            }
        }
        Self { trials, counts, clusters, diagnostics }
    }

    fn evidence<'a>(&'a self, spectrum: &'a Spectrum) -> Evidence<'a> {
        Evidence { spectrum, trials: &self.trials, counts: &self.counts }
    }
}

impl Stages {
    pub(crate) fn change_inputs<T>(&mut self, change: impl FnOnce(&mut Inputs) -> T) -> T {
        self.forget_from(Stage::Join);
        change(&mut self.inputs)
    }

    /// Says that every file found in a folder has been added. If a saved analysis was all the data there,
    /// its choices now apply.
    pub(crate) fn finish_folder(&mut self) {
        for mut saved in self.inputs.take_saved() {
            self.forget_from(Stage::Join);
            if let Err(refusal) = rank::check(&saved.choices.settings) {
                saved.choices.settings.formula = Settings::default().formula;
                self.remarks.push(Diagnostic::warning(
                    refusal.code,
                    refusal.message,
                    "It is ranked by auto.",
                ));
            }
            self.choices.adopt(saved.choices);
            self.saved_view = saved.view;
        }
    }

    pub(crate) fn of_saved(spectrum: Spectrum, saved: Saved) -> Self {
        let mut stages = Self::default();
        stages.inputs.add_saved(spectrum, saved);
        stages.finish_folder();
        stages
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
        if let Some(stage) = Stage::first_stale(&self.choices, &choices) {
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
        }
        self.ranking.take();
        self.stale = Some(self.stale.map_or(stage, |earlier| earlier.min(stage)));
    }

    /// For those who keep results of their own: the first stage that has changed since they last asked.
    pub(crate) fn take_stale(&mut self) -> Option<Stage> {
        self.stale.take()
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

    /// The same without ties or left-out code either, so that those can be taken back.
    pub(crate) fn as_given(&self) -> Spectrum {
        let Repairs { links, left_out_paths, left_out_inputs, .. } = &self.choices.repairs;
        if links.is_empty() && left_out_paths.is_empty() {
            return self.unrepaired();
        }
        let repairs = Repairs { left_out_inputs: left_out_inputs.clone(), ..Repairs::default() };
        let mut spectrum = self.inputs.join(&repairs).spectrum;
        // Only with all coverage tied is it known that the other tests ran nothing.
        for test in spectrum.tests.iter_mut().filter(|test| test.coverage.is_none()) {
            let tied =
                self.find_test(&test.name).filter(|_| links.iter().all(|link| link.test != *test.name));
            let row = tied.and_then(|id| self.imported().tests[id as usize].coverage.clone());
            test.coverage = row.filter(|row| row.is_empty());
        }
        spectrum
    }

    pub(crate) fn holdings(&self) -> Holdings {
        self.inputs.holdings()
    }

    pub(crate) fn group_names(&self) -> impl Iterator<Item = &str> {
        self.inputs.group_names()
    }

    /// Why the inputs must not be ranked, whatever their outcomes.
    pub(crate) fn refusal(&self) -> Option<&Diagnostic> {
        self.joined().obstacle.as_ref()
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
    pub(crate) fn find_test(&self, name: &str) -> Option<TestId> {
        self.joined().find_test(name)
    }

    fn edited(&self) -> &(Spectrum, Vec<Diagnostic>) {
        self.edited.get_or_init(|| {
            let mut spectrum = self.imported().clone();
            let find_test = |name: &str| self.find_test(name);
            let mut diagnostics = groups::apply_edits(&mut spectrum, &self.choices.groups, &find_test);
            diagnostics.extend(outcomes::apply_outcomes(&mut spectrum, &self.choices.feedback, &find_test));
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
        self.observed().clusters.get_or_init(|| match self.scores() {
            Ok(scores) if scores.are_probabilities => scores.grounds.0.problems.clone(),
            _ => model::problems(self.evidence()),
        })
    }

    /// The position among the clusters of the one that the settings choose.
    pub(crate) fn selected_problem(&self) -> Option<usize> {
        let name = self.choices().settings.problem.as_deref()?;
        let is_named = |&id: &u32| self.evidence().trials.name(self.spectrum(), id) == name;
        self.clusters().iter().position(|cluster| cluster.iter().any(is_named))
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
        let ranking = self
            .ranking
            .get_or_init(|| Ok(Ranking::marked(self.evidence(), self.scores()?.clone(), &self.choices)));
        ranking.as_ref().map_err(Clone::clone)
    }

    /// Up to `count` rows of the ranking, from position `start`.
    pub fn entries(&self, start: usize, count: usize) -> Result<Vec<Entry>, Diagnostic> {
        let ranking = self.ranking()?;
        let window = ranking.order().iter().skip(start).take(count);
        Ok(window.map(|&id| ranking.entry(self.evidence(), id)).collect())
    }

    /// The ranking under other settings, with the trials and counts behind it. Nothing here changes.
    pub(crate) fn ranking_with(&self, settings: &Settings) -> Result<(Ranking, Trials, Counts), Diagnostic> {
        rank::check(settings)?;
        let same_trials = self.choices.settings.same_trials(settings);
        let other =
            if same_trials { self.observed().clone() } else { Observed::new(self.spectrum(), settings) };
        let evidence = other.evidence(self.spectrum());
        self.check_rankable(&other, settings)?;
        let choices = Choices { settings: settings.clone(), ..self.choices.clone() };
        Ok((
            Ranking::marked(evidence, rank::score(evidence, settings)?, &choices),
            other.trials,
            other.counts,
        ))
    }

    /// Everything worth telling, errors first. If there is no ranking, one of them says why.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let stages = self.import_diagnostics().chain(&self.edited().1).chain(&self.observed().diagnostics);
        let mut all: Vec<Diagnostic> = stages.cloned().collect();
        all.extend(rank::check_marks(self.spectrum(), &self.choices.feedback));
        all.extend(self.ranking().err().filter(|obstacle| !all.contains(obstacle)));
        all.sort_by_key(|diagnostic| diagnostic.severity);
        all
    }
}
