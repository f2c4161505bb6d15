//! The one facade: inputs and choices go in, views come out.

use std::io::{Cursor, Read, Seek};

use crate::Diagnostic;
use crate::choices::Choices;
use crate::document::{self, ExportFormat, ExportOptions, ExportPreview};
use crate::feedback::{self, Advice, FeedbackLoop, LoopSettings, NextOptions, Step, Timeline};
use crate::import::{ImportSummary, Inputs, Origin};
use crate::rank::{Entry, Ranking};
use crate::runs;
use crate::spectrum::{Evidence, Spectrum};
use crate::stages::Stages;
use crate::views::{self, Answer, Explanation, Failure, Problem, Summary, Views};

/// Files that were given, what a person decided about them, and the ranking that follows.
///
/// Adding a file never fails: a bad one leaves a diagnostic and changes nothing else. Results are
/// computed when first asked for, and kept until something that they depend on changes.
#[derive(Default)]
pub struct Analysis {
    stages: Stages,
    cache: views::Cache,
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

    /// Says that every file found in a folder has been added. If a saved analysis was all the data there,
    /// its choices now apply.
    pub fn finish_folder(&mut self) {
        self.change(Stages::finish_folder);
    }

    /// What a person has decided so far.
    pub fn choices(&self) -> &Choices {
        self.stages.choices()
    }

    /// Replaces the choices. Settings that make no sense are refused, and the old choices stay.
    pub fn set_choices(&mut self, choices: Choices) -> Result<(), Diagnostic> {
        self.change(|stages| stages.set_choices(choices))
    }

    /// Changes some of the choices, as [`set_choices`](Self::set_choices) does.
    pub fn choose(&mut self, change: impl FnOnce(&mut Choices)) -> Result<(), Diagnostic> {
        self.change(|stages| stages.choose(change))
    }

    /// What was read, what was skipped, and which tests lack something.
    pub fn import_summary(&self) -> &ImportSummary {
        self.stages.import_summary()
    }

    /// Everything worth telling, errors first. If there is no ranking, one of them says why.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.stages.diagnostics()
    }

    /// The program, tests and groups that are ranked.
    pub fn spectrum(&self) -> &Spectrum {
        self.stages.spectrum()
    }

    /// The spectrum, the tests or groups that count, and their counts.
    pub fn evidence(&self) -> Evidence<'_> {
        self.stages.evidence()
    }

    /// The ranking, or why there is none.
    pub fn ranking(&self) -> Result<&Ranking, Diagnostic> {
        self.stages.ranking()
    }

    /// Up to `count` rows of the ranking, from position `start`.
    pub fn entries(&self, start: usize, count: usize) -> Result<Vec<Entry>, Diagnostic> {
        self.stages.entries(start, count)
    }

    /// What the analysis holds, and its answer in words.
    pub fn summary(&self) -> Summary {
        self.views().summary()
    }

    /// The top of the ranking in words.
    pub fn answer(&self) -> Result<Answer, Diagnostic> {
        self.views().answer()
    }

    /// The failing tests, or the violated groups, with their messages.
    pub fn failures(&self) -> Vec<Failure> {
        self.views().failures().collect()
    }

    /// Why a line has its score.
    pub fn explain(&self, id: u32) -> Result<Explanation, Diagnostic> {
        self.views().explain(id)
    }

    /// The separate problems, largest first, each with `top` entries. None if there seems to be one.
    pub fn problems(&self, top: usize) -> Result<Vec<Problem>, Diagnostic> {
        self.views().problems(top)
    }

    /// Which tests to run next, among those with coverage and no outcome. When groups are ranked, which groups
    /// to check.
    ///
    /// ```
    /// let mut analysis = suspectra::Analysis::new();
    /// analysis.add_bytes("run.json", br#"{"suspectra": 1, "elements": ["a.c:1", "a.c:2"], "tests": [
    ///     {"name": "t1", "outcome": "failed", "covered": [0, 1]},
    ///     {"name": "t2", "covered": [0, 1]}, {"name": "t3", "covered": [0]}]}"#);
    /// assert_eq!(analysis.suggest(Default::default())?.suggestions[0].test, "t3");
    /// # Ok::<(), suspectra::Diagnostic>(())
    /// ```
    pub fn suggest(&self, options: NextOptions) -> Result<Advice, Diagnostic> {
        feedback::suggest(&self.stages, options)
    }

    /// Enters one outcome as a round of its own. Of a group, `failed` means violated.
    pub fn enter_outcome(&mut self, name: &str, failed: bool) -> Result<(), Diagnostic> {
        self.change(|stages| feedback::enter_outcome(stages, name, failed))
    }

    /// Takes the loop one step. Outcomes that are new since its last step become a round of the timeline.
    pub fn advance(&mut self, machine: &mut FeedbackLoop) -> Result<Step, Diagnostic> {
        self.change(|stages| feedback::advance(stages, machine))
    }

    /// Holds back every outcome but those of the tests named, or of the first failing one if none is named.
    /// Earlier rounds are dropped.
    pub fn start_replay(&mut self, known: &[String]) -> Result<(), Diagnostic> {
        self.change(|stages| feedback::start_replay(stages, known))
    }

    /// Adds a held-back outcome as a round of its own.
    pub fn reveal(&mut self, name: &str) -> Result<(), Diagnostic> {
        self.change(|stages| feedback::reveal(stages, name))
    }

    /// Runs the loop to its end on the outcomes that a replay holds back, and returns its last step.
    pub fn run_loop(&mut self, settings: LoopSettings) -> Result<Step, Diagnostic> {
        self.change(|stages| feedback::run_loop(stages, settings))
    }

    /// One round, or the latest, with those around it. The loop's share says when a round counts as settled.
    pub fn timeline(&self, round: Option<u32>, settings: LoopSettings) -> Result<Timeline, Diagnostic> {
        feedback::timeline(&self.stages, round, settings)
    }

    /// The analysis, or its ranking, as the text of a file. It need not have a ranking.
    pub fn export(&self, format: ExportFormat, options: &ExportOptions) -> Result<String, Diagnostic> {
        document::export(&self.stages, format, options)
    }

    /// A line's experiments, the most telling first.
    pub fn experiments(&self, element: u32) -> Vec<crate::Finding> {
        self.views().experiments(element)
    }

    /// What [`export`](Self::export) would put in a saved analysis.
    pub fn preview_export(&self, options: &ExportOptions) -> Result<ExportPreview, Diagnostic> {
        document::preview_export(&self.stages, options)
    }

    /// The page's view from a saved analysis that was just opened. It is given out once.
    #[doc(hidden)]
    pub fn take_saved_view(&mut self) -> Option<String> {
        self.stages.take_saved_view()
    }

    /// What these files, read by themselves, are to an `open` analysis.
    #[doc(hidden)]
    pub fn arrival_at(&self, open: &Self) -> Result<runs::Arrival, Diagnostic> {
        runs::arrival(&open.stages, &self.stages)
    }

    /// Takes over the settings and the work of an earlier run. It is refused if only the earlier one could be read.
    #[doc(hidden)]
    pub fn follow(&mut self, earlier: &Self) -> Result<runs::RunChange, Diagnostic> {
        self.change(|stages| runs::follow(stages, &earlier.stages))
    }

    /// Adds the work in another analysis of the same run, and says what came.
    #[doc(hidden)]
    pub fn merge_work(&mut self, other: &Self) -> Result<String, Diagnostic> {
        self.change(|stages| runs::merge(stages, &other.stages))
    }

    /// The tests and groups that have an outcome only because a person gave one.
    #[doc(hidden)]
    pub fn open_entries(&self) -> Vec<String> {
        runs::open_entries(&self.stages)
    }

    /// Lets results that came since overrule those entries, and says where the two differ.
    #[doc(hidden)]
    pub fn give_way_to_results(&mut self, names: &[String]) -> Result<Option<String>, Diagnostic> {
        self.change(|stages| runs::give_way_to_results(stages, names))
    }

    /// What the page draws. It is no part of the library's interface, and is public for the project's tests.
    #[doc(hidden)]
    pub fn views(&self) -> Views<'_> {
        Views { stages: &self.stages, cache: &self.cache }
    }

    pub(crate) fn change_inputs<T>(&mut self, change: impl FnOnce(&mut Inputs) -> T) -> T {
        self.change(|stages| stages.change_inputs(change))
    }

    pub(crate) fn stages(&self) -> &Stages {
        &self.stages
    }

    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Stages) -> T) -> T {
        let result = change(&mut self.stages);
        if let Some(stage) = self.stages.take_stale() {
            self.cache.forget_from(stage);
        }
        result
    }
}
