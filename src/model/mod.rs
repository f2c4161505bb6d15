//! The one probability model, which `auto` ranks by. `docs/ranking.md` describes it.
//!
//! A trial is a test or a metamorphic group. From the trials, the model says:
//!
//! - how likely each line is to hold a fault ([`Belief`]), also once a person has marked code ([`observe`]);
//! - which separate causes the failures have ([`problems`]);
//! - how a trial that has not run would end ([`Outlook`]), and which members of groups are wrong;
//! - why ([`Measurements::reasons`]).

mod branches;
mod causes;
mod changes;
mod experiments;
mod fit;
mod likeness;
mod marks;
mod members;
mod minimize;
mod outlook;
mod problems;
mod readings;
mod reasons;
mod relations;
mod signals;
mod standings;
mod suspects;
mod weights;

pub(crate) use experiments::failing_names;
pub(crate) use fit::Example;
pub(crate) use marks::{Verdict, observe};
pub(crate) use members::wrong_members;
pub(crate) use outlook::Outlook;
pub(crate) use problems::problems;
pub(crate) use readings::keep_readings;
pub(crate) use reasons::who_runs;
pub(crate) use weights::{Weights, softmax};

use causes::Causes;
use changes::Change;
use experiments::Findings;
use readings::{Reader, Unseen};
use suspects::{Line, Scope, Suspects};
use weights::Supposing::{OneCause, SeveralCauses};

use crate::parallel;
use crate::spectrum::{ElementId, Evidence, Experiment, Row, for_each_line};

/// Test code and third-party code share this much when they are shown. They are scored apart, so that
/// showing them does not reorder the rest.
const HIDDEN_SHARE: f64 = 0.05;
/// This much is spread evenly over the suspects, because signals can mislead.
const DOUBT: f64 = 0.02;
/// All the lines that no evidence points at get this part of what doubt gives one suspect. They stay
/// behind every suspect, also when they are summed by function or by file.
const UNSUSPECTED: f64 = 0.9;

/// What the evidence shows, before any weight applies.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Measurements {
    elements: usize,
    shown: Row,
    /// The suspects if all failures have one cause.
    whole: Suspects,
    /// The suspects of each cause, if there may be several, and the signs that there are.
    causes: Vec<Suspects>,
    signs: causes::Signs,
    /// As [`problems`] gives them.
    pub problems: Vec<Vec<u32>>,
    hidden: Suspects,
    unseen: Vec<Unseen>,
    change: Change,
    findings: Findings,
}

impl Measurements {
    pub(crate) fn new(evidence: Evidence, show_hidden: bool) -> Self {
        let program = &evidence.spectrum.program;
        let of_causes = || {
            let failures = causes::failures(evidence);
            let (causes, mut reader) = (Causes::find(&failures, evidence), Reader::new(evidence));
            let of_cause = |own: &Vec<usize>| {
                let failing = Vec::from_iter(own.iter().map(|&at| failures.trials[at]));
                let (trials, counts) = evidence.with_failures(&failing);
                let mut suspects =
                    Suspects::new(Evidence { trials: &trials, counts: &counts, ..evidence }, Scope::Cause);
                suspects.add_readings(&reader.read(&failing));
                suspects
            };
            let suspects = causes.failures.iter().map(of_cause).collect();
            (
                suspects,
                causes.signs,
                problems::of_causes(evidence, &failures, &causes),
                reader.read(&failures.trials),
            )
        };
        let threads = parallel::threads_for(10 * program.elements.len());
        let ((causes, signs, problems, readings), mut whole) =
            parallel::join(threads, of_causes, || Suspects::new(evidence, Scope::Whole));
        whole.add_readings(&readings);
        let mut unseen = Unseen::of(&readings);
        changes::add_unseen(evidence, &mut unseen);
        let mut this = Self {
            elements: program.elements.len(),
            shown: program.shown(show_hidden),
            whole,
            causes,
            signs,
            problems,
            hidden: if show_hidden { Suspects::new(evidence, Scope::Hidden) } else { Suspects::default() },
            unseen,
            change: Change::of(evidence),
            findings: Findings::default(),
        };
        if !program.experiments.is_empty() {
            this.observe(evidence, program.experiments.iter());
        }
        this
    }

    /// Takes these as all the experiments that there are.
    pub(crate) fn observe<'a>(
        &mut self,
        evidence: Evidence,
        experiments: impl Iterator<Item = &'a Experiment>,
    ) {
        self.findings = Findings::new(evidence, experiments);
        self.causes.iter_mut().chain([&mut self.whole]).for_each(|suspects| self.findings.add_to(suspects));
    }

    /// For each element, the probability that it holds a fault.
    pub(crate) fn probabilities(&self, weights: &Weights) -> Vec<f64> {
        let mut probabilities = vec![0.0; self.elements];
        let mut spend = |suspects: &Suspects, shares: Vec<f64>, total: f64| {
            let doubt = DOUBT / shares.len() as f64;
            for (line, share) in suspects.lines.iter().zip(shares) {
                probabilities[line.id as usize] += total * (share + doubt);
            }
        };
        let several = self.share_of_several(weights);
        spend(&self.whole, weights.shares(OneCause, &self.whole), 1.0 - several);
        for cause in &self.causes {
            spend(cause, weights.shares(SeveralCauses, cause), several / self.causes.len() as f64);
        }
        spend(&self.hidden, weights.shares(OneCause, &self.hidden), HIDDEN_SHARE);

        // Late evidence moves an unseen line as it does a suspect, so it is first taken out of the suspects.
        if !self.unseen.is_empty() {
            let unmoved = |line: &Line| probabilities[line.id as usize] / weights.late_odds(line);
            let top = self.whole.lines.iter().map(unmoved).fold(0.0, f64::max);
            for &Unseen { id, odds, is_changed, .. } in &self.unseen {
                let line =
                    Line { is_changed, change: self.change, tried: self.findings.of(id), ..Line::default() };
                probabilities[id as usize] += top * odds * weights.late_odds(&line);
            }
        }

        let suspected = Vec::from_iter(probabilities.iter().copied().filter(|&it| it > 0.0));
        let least = suspected.iter().copied().fold(DOUBT, f64::min);
        let each =
            UNSUSPECTED * least / self.shown.len().saturating_sub(suspected.len() as u64).max(1) as f64;
        for_each_line(&self.shown, |id| probabilities[id] = probabilities[id].max(each));
        weights::normalize(&mut probabilities);
        probabilities
    }

    /// Whether the failures depend on a line that coverage does not show them run.
    pub(crate) fn is_unseen(&self, id: ElementId) -> bool {
        self.unseen.binary_search_by_key(&id, |line| line.id).is_ok()
    }

    /// Odds that favour several faults count twice, since the common code that one fault would need is then
    /// seldom worth reading. Odds against them count once, so that each cause keeps a place near the top.
    fn share_of_several(&self, weights: &Weights) -> f64 {
        let chance = if self.causes.is_empty() { 0.0 } else { weights.chance_of_several(&self.signs) };
        chance.max(chance * chance / (chance * chance + (1.0 - chance) * (1.0 - chance)))
    }
}

/// What the model believes, and on what grounds.
pub(crate) struct Belief {
    /// For each element, the probability that it holds a fault. They add up to 1.
    pub probabilities: Vec<f64>,
    pub measurements: Measurements,
}

impl Belief {
    pub(crate) fn new(evidence: Evidence, show_hidden: bool) -> Self {
        let measurements = Measurements::new(evidence, show_hidden);
        Self { probabilities: measurements.probabilities(Weights::fitted()), measurements }
    }
}
