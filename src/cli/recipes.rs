//! `suspectra recipes`.

use clap::builder::PossibleValuesParser;

use super::{Failure, output};
use crate::import::RECIPES;

#[derive(clap::Args)]
pub(super) struct RecipesArgs {
    /// Show only this ecosystem
    #[arg(value_parser = PossibleValuesParser::new(RECIPES.iter().map(|recipe| recipe.id)))]
    ecosystem: Option<String>,
}

pub(super) fn run(args: RecipesArgs) -> Result<(), Failure> {
    let wanted = RECIPES.iter().filter(|recipe| args.ecosystem.as_ref().is_none_or(|id| id == recipe.id));
    let texts: Vec<String> = wanted.map(|recipe| format!("{}\n{}\n", recipe.title, recipe.text())).collect();
    output::print(|out| out.write_all(texts.join("\n").as_bytes()))
}
