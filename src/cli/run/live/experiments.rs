//! Checks relations again with a change, so that experiments need no oracle.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::json;

use super::metamorphic::Checked;
use super::{Execution, Live};
use crate::cli::run::collectors::python;
use crate::cli::run::config::{Relation, Subject as Commands};
use crate::cli::run::experiments::bench::{Bench, Endings, Order, Subject, prepare};
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::process;
use crate::cli::run::program::Program;
use crate::experiment::Ending;
use crate::spectrum::{Group, Outcome};

pub struct Relations<'a> {
    pub program: Program<'a>,
    pub commands: &'a Commands,
    pub relations: &'a [Relation],
    pub groups: &'a [Group],
    /// By the groups' names.
    pub checked: &'a BTreeMap<String, Checked>,
}

impl Relations<'_> {
    fn live(&self) -> Live<'_> {
        Live { program: &self.program, subject: self.commands }
    }

    fn execute(&self, bench: &mut Bench, order: &Order, input: Vec<u8>) -> Result<Execution> {
        self.live().execute_by("", input, |values, input| {
            order.write(&bench.cell, json!({}))?;
            let mut command = self.program.command(&self.commands.program, values, input, &bench.cell.home());
            command.env("PYTHONPATH", python::path_with_hooks(bench.context)?);
            prepare(
                bench.context,
                &bench.cell,
                &mut command,
                &std::env::var("NODE_OPTIONS").unwrap_or_default(),
            )?;
            let is_overdue =
                |time: Duration| bench.is_over() || order.limit.is_some_and(|limit| time > limit);
            let ended = process::run(&mut command, input, is_overdue)?;
            bench.notes.take_from(&mut bench.cell)?;
            Ok((ended, None))
        })
    }

    fn check(
        &self,
        bench: &mut Bench,
        order: &Order,
        group: &Group,
        before: &Checked,
    ) -> Result<Option<Ending>> {
        let (started, live) = (Instant::now(), self.live());
        let Some(relation) = self.relations.iter().find(|it| it.name == group.relation) else {
            return Ok(None);
        };
        let source = self.execute(bench, order, before.input.clone())?;
        let Some(input) = live.follow_up_input(&source, relation)? else { return Ok(None) };
        let follow_up = self.execute(bench, order, input)?;
        if source.test.failed() || follow_up.test.failed() {
            return Ok(None);
        }
        let answers = [&source, &follow_up].map(Execution::answer);
        let unchanged = answers.iter().zip(&before.answers).filter(|(now, then)| now == then).count();
        // A program that always says the same satisfies most relations. So one member of a violated group has to keep
        // its answer, and both members of a satisfied one.
        let is_anchored = unchanged >= if group.verdict == Outcome::Failed { 1 } else { 2 };
        let holds = is_anchored && live.holds(relation, &source, &follow_up)? == Some(true);
        let outputs = [&source, &follow_up].map(|it| String::from_utf8_lossy(&it.output).trim().to_owned());
        Ok(Some(Ending {
            outcome: if holds { Outcome::Passed } else { Outcome::Failed },
            message: format!("{outputs:?}"),
            compared: (relation.check.is_none() && is_anchored).then(|| outputs.into()),
            seconds: started.elapsed().as_secs_f64(),
            ..Ending::default()
        }))
    }
}

impl Subject for Relations<'_> {
    fn run(&self, bench: &mut Bench, order: &Order, trials: &[u32]) -> Result<Endings> {
        let (mut endings, started) = (Endings::new(), Instant::now());
        // Groups are slow, and the run with no change must leave time for the experiments.
        let allowed = bench.deadline.saturating_duration_since(started) / 8;
        for (nth, &id) in trials.iter().enumerate() {
            let group = &self.groups[id as usize];
            let is_enough = order.change.is_none() && nth > 0 && {
                let run =
                    trials[..nth].iter().filter(|&&it| self.groups[it as usize].verdict == group.verdict);
                run.count() >= 3 && started.elapsed() > allowed
            };
            let Some(before) = self.checked.get(&group.name).filter(|_| !bench.is_over() && !is_enough)
            else {
                continue;
            };
            let ending = match self.check(bench, order, group, before) {
                // The relation's own commands may not cope with what changed code prints.
                Err(Problem::Failed(..)) if order.change.is_some() => None,
                other => other?,
            };
            let is_broken = group.verdict == Outcome::Passed
                && ending.as_ref().is_none_or(|it| it.outcome != Outcome::Passed);
            endings.insert(id, ending.unwrap_or_default());
            if is_broken && order.change.is_some() {
                break;
            }
        }
        Ok(endings)
    }

    fn forks(&self) -> bool {
        false
    }
}
