//! Flags that say how to rank.

use crate::Settings;
use crate::rank::{FORMULAS, Level, REFINEMENTS};
use crate::spectrum::Oracle;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Ranking")]
pub(super) struct SettingsArgs {
    /// How to score lines: auto, a formula's name, or an expression over ef, ep, nf and np [default: auto]
    #[arg(long, value_name = "NAME", long_help = formula_help(), allow_hyphen_values = true)]
    formula: Option<String>,
    /// What to rank [default: line]
    #[arg(long)]
    level: Option<Level>,
    /// What says that a run went wrong [default: groups if there are any, else tests]
    #[arg(long)]
    oracle: Option<Oracle>,
    /// Count only the groups of this metamorphic relation (repeatable)
    #[arg(long, value_name = "NAME")]
    relation: Vec<String>,
    /// Use dynamic slices on this variable in place of coverage
    #[arg(long, value_name = "VARIABLE")]
    slice: Option<String>,
    /// Rank only the problem that this failing test belongs to, where there seem to be several
    #[arg(long, value_name = "TEST")]
    problem: Option<String>,
    /// Rank test code and third-party code too
    #[arg(long)]
    show_hidden: bool,
}

impl SettingsArgs {
    /// Overrides only what was given, so that a saved analysis keeps its own settings.
    pub(super) fn apply(&self, settings: &mut Settings) {
        settings.formula = self.formula.clone().unwrap_or(settings.formula.clone());
        settings.level = self.level.unwrap_or(settings.level);
        settings.oracle = self.oracle.or(settings.oracle);
        settings.slice = self.slice.clone().or(settings.slice.take());
        settings.problem = self.problem.clone().or(settings.problem.take());
        settings.show_hidden |= self.show_hidden;
        if !self.relation.is_empty() {
            settings.relations.clone_from(&self.relation);
        }
    }
}

pub(super) fn formula_help() -> String {
    let names: Vec<&str> = FORMULAS.iter().map(|formula| formula.name).collect();
    let refinements: Vec<String> =
        REFINEMENTS.iter().map(|it| format!("{}: {}", it.name, it.about)).collect();
    format!(
        "How to score lines. The default, auto, gives each line a probability and reasons.\n\n\
         Formulas: {}.\n\n\
         Your own: an expression over ef, ep, nf and np, such as 'ef^2 / (ep + nf)'.\n\n\
         A refinement goes before a formula, as in flitsr:op2. Alone, it refines ochiai.\n{}",
        names.join(", "),
        refinements.join("\n"),
    )
}
