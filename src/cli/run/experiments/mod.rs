//! `--experiments`: changes suspect lines in memory, and runs the failing tests again in confined processes.

pub mod bench;
mod cell;
mod confine;
mod javascript;
mod notes;
mod suite;
mod work;

use std::collections::BTreeMap;

pub use self::notes::SUGGESTION;
use self::suite::Suite;
use self::work::Outset;
pub use self::work::Settings;
use super::config::{Config, Work};
use super::context::Context;
use super::live::experiments::Relations;
use super::live::metamorphic::Checked;
use super::program::Program;
use crate::Analysis;
use crate::spectrum::Oracle;

/// With no line as likely as this, experiments are suggested.
const SURE_ENOUGH: f64 = 0.3;

pub fn would_help(analysis: &Analysis) -> bool {
    let top = analysis.entries(0, 1).unwrap_or_default();
    top.first().and_then(|entry| entry.probability).is_some_and(|it| it < SURE_ENOUGH)
}

/// Whatever goes wrong, the analysis keeps its ranking, and gets a warning that says why.
pub fn add(
    context: &Context,
    config: Option<&Config>,
    checked: &BTreeMap<String, Checked>,
    settings: &Settings,
    analysis: &mut Analysis,
) {
    let evidence = analysis.evidence();
    let made =
        Outset::new(evidence).and_then(|outset| match (config.map(|it| &it.work), evidence.trials.oracle) {
            (None, Oracle::Tests) => {
                let mut suite = Suite::new(context, analysis)?;
                suite.serve(outset.candidates.concat());
                Some(work::make(context, &outset, &suite, settings))
            }
            (Some(Work::Relations(commands, relations)), Oracle::Groups) => {
                let (program, groups) = (Program::build(context, &[], None).ok()?, &evidence.spectrum.groups);
                Some(work::make(
                    context,
                    &outset,
                    &Relations { program, commands, relations, groups, checked },
                    settings,
                ))
            }
            _ => None,
        });
    let (experiments, notes) = made.unwrap_or_else(|| (Vec::new(), vec![notes::unsupported()]));
    let program = evidence.spectrum.program.clone();
    if !experiments.is_empty() {
        analysis.change_inputs(|inputs| inputs.add_experiments(&program, experiments));
    }
    notes.into_iter().for_each(|note| analysis.change(|stages| stages.add_diagnostic(note)));
}
