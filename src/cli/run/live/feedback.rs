//! The feedback loop (Lei and others, 2012) on a live program: generated inputs run under
//! coverage, and the oracle judges only those that reach the most suspicious lines.

use std::collections::{BTreeSet, VecDeque};

use rayon::prelude::*;

use super::{Execution, Live, verdict};
use crate::cli::run::collection::{TRACE_LIMIT, shorten};
use crate::cli::run::collectors::parallel;
use crate::cli::run::config::Subject;
use crate::cli::run::problem::{self, Result};
use crate::cli::run::program::Program;
use crate::cli::run::results::Results;
use crate::cli::run::template::Template;
use crate::feedback::{FeedbackLoop, LoopSettings, Step, WantedLine};
use crate::spectrum::Outcome;

pub fn collect(
    program: &Program,
    subject: &Subject,
    oracle: &Template,
    settings: &LoopSettings,
    results: &mut Results,
) -> Result<()> {
    let context = program.context;
    let mut machine = FeedbackLoop::new(*settings)?;
    let mut search = Search {
        live: Live { program, subject },
        oracle,
        threads: parallel::pool(context.jobs)?,
        generated: 0,
        seen: BTreeSet::new(),
        unjudged: VecDeque::new(),
        judged: 0,
    };
    context.count("Testing inputs", subject.inputs as usize);
    let mut failed = search.judge(subject.inputs, subject.attempts.max(subject.inputs), |_| true)?;
    context.announce("Looking for an input that fails");
    let last = search.generated.saturating_add(subject.attempts);
    while !failed && search.generated < last {
        failed = search.judge(1, last - search.generated, |_| true)?;
    }
    results.absorb(context);
    context.announce("Following the ranking");
    let stop = loop {
        match results.analysis.advance(&mut machine)? {
            Step::Wants { lines, count } => {
                search.judge(count, subject.attempts, |run| reaches(run, &lines))?;
                results.absorb(context);
            }
            Step::Done { message, .. } => break message,
        }
    };
    if search.generated > 1 && search.seen.len() == 1 {
        context.notes().push(problem::one_input());
    }
    context.notes().push(problem::loop_ended(&stop, search.seen.len(), search.judged));
    Ok(())
}

fn reaches(run: &Execution, lines: &[WantedLine]) -> bool {
    let Some(covered) = &run.test.covered else { return false };
    lines.iter().any(|wanted| covered.lines.get(&wanted.file).is_some_and(|ran| ran.contains(wanted.line)))
}

struct Search<'a> {
    live: Live<'a>,
    oracle: &'a Template,
    threads: rayon::ThreadPool,
    generated: u32,
    seen: BTreeSet<Vec<u8>>,
    /// Inputs that missed the lines wanted so far, and may reach later ones.
    unjudged: VecDeque<Execution>,
    judged: usize,
}

impl Search<'_> {
    /// How many inputs run side by side. It is fixed, so that `--jobs` never changes the result.
    const BATCH: u32 = 8;

    /// Judges up to `count` wanted inputs, trying up to `attempts` new ones. Says if any failed.
    fn judge(&mut self, count: u32, attempts: u32, wanted: impl Fn(&Execution) -> bool) -> Result<bool> {
        let (mut found, mut failed) = (0, false);
        let last = self.generated.saturating_add(attempts);
        while found < count {
            let next = self.unjudged.iter().position(&wanted).and_then(|at| self.unjudged.remove(at));
            match next {
                Some(run) => {
                    let outcome = self.ask_oracle(run)?;
                    found += u32::from(outcome.is_decided());
                    failed |= outcome == Outcome::Failed;
                }
                None if self.generated < last => self.generate(Self::BATCH.min(last - self.generated))?,
                None => break,
            }
        }
        Ok(failed)
    }

    fn generate(&mut self, count: u32) -> Result<()> {
        let (live, numbers) = (&self.live, self.generated..self.generated + count);
        self.generated += count;
        let generate = || numbers.into_par_iter().map(|number| live.generate(number)).collect();
        let inputs: Result<Vec<_>> = self.threads.install(generate);
        let mut inputs = inputs?;
        inputs.retain(|(_, input)| self.seen.insert(input.clone()));
        let execute = || inputs.into_par_iter().map(|(label, input)| live.execute(&label, input)).collect();
        let runs: Result<Vec<_>> = self.threads.install(execute);
        self.unjudged.extend(runs?);
        Ok(())
    }

    fn ask_oracle(&mut self, mut run: Execution) -> Result<Outcome> {
        let mut complaint = run.test.message.take().unwrap_or_default();
        if !run.test.failed() {
            let ended = self.live.ask_about(self.oracle, &run, &run.output)?;
            run.test.outcome = match verdict(&ended, "ask the oracle")? {
                Some(true) => Outcome::Passed,
                Some(false) => Outcome::Failed,
                None => return Ok(Outcome::Skipped),
            };
            complaint = shorten(&ended.text(), TRACE_LIMIT);
        }
        if run.test.failed() {
            run.test.message = Some(format!("{}\n{}", complaint.trim(), run.describe()).trim().to_owned());
        }
        let (context, outcome) = (self.live.program.context, run.test.outcome);
        self.judged += 1;
        context.progress.inc(1);
        context.collection().add(run.test);
        Ok(outcome)
    }
}
