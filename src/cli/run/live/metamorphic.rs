//! Metamorphic testing (Xie and others, 2011): each generated input and each of its follow-ups
//! make a group, which a relation judges with no oracle.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::{Execution, Live, verdict};
use crate::cli::run::collectors::parallel;
use crate::cli::run::config::{Relation, Subject};
use crate::cli::run::problem::{self, Result};
use crate::cli::run::program::{Program, SKIP_STATUS};
use crate::import::NamedGroup;
use crate::spectrum::Outcome;

/// What it takes to check a group again.
pub struct Checked {
    pub input: Vec<u8>,
    /// Of the source and of the follow-up.
    pub answers: [String; 2],
}

/// Returns the groups by name.
pub fn collect(
    program: &Program,
    subject: &Subject,
    relations: &[Relation],
) -> Result<BTreeMap<String, Checked>> {
    let (context, live) = (program.context, Live { program, subject });
    let mut numbers: Vec<_> = (0..subject.inputs).collect();
    let range = format!("{} from {}", subject.inputs, subject.seed);
    context.suite.list(relations.iter().map(|relation| &*relation.name).chain([&*range]));
    if let Some(shard) = context.shard {
        numbers = shard.select(numbers);
    }
    context.count("Testing relations", numbers.len());
    let test_input = |&number: &u32| {
        let (label, input) = live.generate(number)?;
        let source = live.execute(&label, input)?;
        context.collection().add(source.test.clone());
        let mut groups = Vec::new();
        for relation in relations {
            let name = format!("{label}, {}", relation.name);
            groups.extend(live.follow_up(&name, &source, relation)?.map(|checked| (name, checked)));
        }
        context.progress.inc(1);
        Ok((source.input, groups))
    };
    let (inputs, groups): (BTreeSet<_>, Vec<_>) = parallel::pool(context.jobs)?
        .install(|| numbers.par_iter().map(test_input).collect::<Result<_>>())?;
    if numbers.len() > 1 && inputs.len() == 1 {
        context.notes().push(problem::one_input());
    }
    Ok(groups.into_iter().flatten().collect())
}

impl Live<'_> {
    /// None if the relation does not apply.
    pub(super) fn follow_up_input(&self, source: &Execution, relation: &Relation) -> Result<Option<Vec<u8>>> {
        let made = self.ask_about(&relation.follow_up, source, &source.input)?;
        if made.status.code() == Some(SKIP_STATUS) {
            return Ok(None);
        }
        Ok(Some(made.or_fail(&format!("make a follow-up for `{}`", relation.name))?.stdout))
    }

    fn follow_up(&self, label: &str, source: &Execution, relation: &Relation) -> Result<Option<Checked>> {
        let Some(input) = self.follow_up_input(source, relation)? else { return Ok(None) };
        let mut follow_up = self.execute(label, input)?;
        let Some(holds) = self.holds(relation, source, &follow_up)? else { return Ok(None) };
        let answers = [source, &follow_up].map(Execution::answer);
        if !holds {
            let both = format!("{}\nFollow-up\n{}", source.describe(), follow_up.describe());
            follow_up.test.message = Some(both);
        }
        let mut collection = self.program.context.collection();
        collection.groups.push(NamedGroup {
            name: label.to_owned(),
            relation: relation.name.clone(),
            sources: vec![source.test.name.clone()],
            follow_ups: vec![follow_up.test.name.clone()],
            verdict: if holds { Outcome::Passed } else { Outcome::Failed },
        });
        collection.add(follow_up.test);
        Ok(Some(Checked { input: source.input.clone(), answers }))
    }

    pub(super) fn holds(
        &self,
        relation: &Relation,
        source: &Execution,
        follow_up: &Execution,
    ) -> Result<Option<bool>> {
        if source.test.failed() || follow_up.test.failed() {
            return Ok(Some(false));
        }
        let Some(check) = &relation.check else {
            return Ok(Some(source.output == follow_up.output && source.status == follow_up.status));
        };
        let values = [
            ("source_input", &*source.file("input")),
            ("source_output", &source.file("output")),
            ("source_status", &source.status),
            ("follow_up_input", &follow_up.file("input")),
            ("follow_up_output", &follow_up.file("output")),
            ("follow_up_status", &follow_up.status),
        ];
        let ended = self.program.context.run_timed(&mut self.program.helper(check, &values, &[])?, &[])?;
        verdict(&ended, &format!("check `{}`", relation.name))
    }
}
