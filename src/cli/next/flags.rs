//! Outcomes, marks, replays and the loop on the command line.

use crate::cli::Failure;
use crate::cli::output::{self, plain};
use crate::feedback::{Entered, LoopSettings, MarkKind, MarkTarget, Step};
use crate::words::{quote, some_of};
use crate::{Analysis, Diagnostic};

/// Flags that enter feedback, on every command that ranks.
#[derive(clap::Args, Default)]
#[command(next_help_heading = "Feedback (outcomes and marks are repeatable)")]
pub(in crate::cli) struct FeedbackArgs {
    /// This test failed, or this group is violated
    #[arg(long, visible_alias = "violated", value_name = "NAME")]
    failed: Vec<String>,
    /// This test passed, or this group is satisfied
    #[arg(long, visible_alias = "satisfied", value_name = "NAME")]
    passed: Vec<String>,
    /// This code is fine. PLACE is FILE:LINE, FILE:FUNCTION or FILE
    #[arg(long, value_name = "PLACE")]
    fine: Vec<String>,
    /// The fault is near this code
    #[arg(long, value_name = "PLACE")]
    near: Vec<String>,
    /// This code holds the fault
    #[arg(long, value_name = "PLACE")]
    fault: Vec<String>,
    /// Take back the mark on this code, such as one in a saved analysis
    #[arg(long, value_name = "PLACE")]
    unmark: Vec<String>,
    /// Hold back the input's outcomes, but for the first failing test or those given with --known
    #[arg(long)]
    replay: bool,
    /// A test whose outcome a replay starts with
    #[arg(long, value_name = "NAME", requires = "replay")]
    known: Vec<String>,
    /// Run Lei's feedback loop, drawing new tests from those that a replay holds back
    #[arg(long = "loop", requires = "replay")]
    run_loop: bool,
    /// New tests in each round of the loop [default: 3]
    #[arg(long, value_name = "N", requires = "run_loop")]
    batch: Option<u32>,
    /// The loop stops when this share of the ranking repeats, in order [default: 0.2]
    #[arg(long, value_name = "SHARE", requires = "run_loop")]
    share: Option<f64>,
    /// The most new tests in the loop [default: 300]
    #[arg(long, value_name = "N", requires = "run_loop")]
    budget: Option<u32>,
}

impl FeedbackArgs {
    pub(in crate::cli) fn apply(&self, analysis: &mut Analysis) -> Result<(), Failure> {
        if analysis.spectrum().program.elements.is_empty() {
            // The input is at fault, and its own diagnostics say why.
            return Ok(());
        }
        if self.replay {
            let refusal = if self.known.is_empty() { Failure::Input } else { Failure::Usage };
            analysis.start_replay(&self.known).map_err(refusal)?;
        }
        self.enter(analysis).map_err(Failure::Usage)?;
        if self.run_loop {
            self.run_loop(analysis)?;
        }
        Ok(())
    }

    fn enter(&self, analysis: &mut Analysis) -> Result<(), Diagnostic> {
        let mut feedback = analysis.choices().feedback.clone();
        let mut round = Vec::new();
        for (names, failed) in [(&self.failed, true), (&self.passed, false)] {
            for name in names {
                let entered = crate::feedback::find_entered(analysis.stages(), name, Some(failed))?;
                if round.contains(&Entered { failed: Some(!failed), ..entered.clone() }) {
                    let message = format!("{} is given as both failed and passed.", quote(name));
                    return Err(Diagnostic::error("conflicting-outcomes", message, "Give one of the two."));
                }
                round.push(entered);
            }
        }
        feedback.add_round(round);
        let marks = [
            (&self.unmark, None),
            (&self.fine, Some(MarkKind::Fine)),
            (&self.near, Some(MarkKind::Near)),
            (&self.fault, Some(MarkKind::Fault)),
        ];
        for (places, kind) in marks {
            for place in places {
                feedback.mark(MarkTarget::parse(&analysis.spectrum().program, place)?, kind);
            }
        }
        analysis.choose(|choices| choices.feedback = feedback)
    }

    fn run_loop(&self, analysis: &mut Analysis) -> Result<(), Failure> {
        let defaults = LoopSettings::default();
        let settings = LoopSettings {
            batch: self.batch.unwrap_or(defaults.batch),
            share: self.share.unwrap_or(defaults.share),
            budget: self.budget.unwrap_or(defaults.budget),
        };
        settings.check().map_err(Failure::Usage)?;
        let earlier = analysis.choices().feedback.rounds.len();
        let last = analysis.run_loop(settings)?;
        for (nth, round) in (1..).zip(analysis.choices().feedback.rounds.iter().skip(earlier)) {
            let names: Vec<&str> = round.iter().map(|entered| &*entered.name).collect();
            output::say(&format!("Round {nth} adds {}.", plain(&some_of(&names))));
        }
        if let Step::Done { message, .. } = last {
            output::say(&message);
        }
        Ok(())
    }
}
