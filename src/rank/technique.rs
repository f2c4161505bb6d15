//! What the `formula` setting names: `auto`, or a formula with an optional refinement.

use serde::Serialize;

use super::formula::{FORMULAS, Formula, FormulaError, same_name};
use super::{Evidence, flitsr};
use crate::Diagnostic;
use crate::words::quote;

/// A way to reorder a formula's ranking.
#[derive(Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Refinement {
    /// What is written before the formula, as in `tg:ochiai`.
    pub name: &'static str,
    /// Its name in the literature.
    pub title: &'static str,
    /// What it does, in a sentence.
    pub about: &'static str,
    /// A step for each element. Higher steps are read first, whatever the formula says.
    #[serde(skip)]
    pub(super) steps: fn(Evidence, &Formula) -> Vec<u32>,
}

/// Every refinement.
pub static REFINEMENTS: [Refinement; 4] = [
    Refinement {
        name: "tg",
        title: "TG",
        about: "Lines that more failing tests run come first. The formula orders the rest.",
        steps: |evidence, _| evidence.counts.ef.clone(),
    },
    Refinement {
        name: "issfl",
        title: "ISSFL",
        about: "Lines that any failing test leaves out go below those that all of them run.",
        steps: |Evidence { counts, .. }, _| {
            counts.ef.iter().map(|&ef| (ef == counts.failed).into()).collect()
        },
    },
    Refinement {
        name: "flitsr",
        title: "FLITSR",
        about: "For several faults: a few lines that together account for every failure come first.",
        steps: |evidence, formula| flitsr::steps(evidence, formula, 1),
    },
    Refinement {
        name: "flitsr-star",
        title: "FLITSR*",
        about: "FLITSR, then again without the lines that it chose, and so on.",
        steps: |evidence, formula| flitsr::steps(evidence, formula, u32::MAX),
    },
];

pub(crate) enum Technique {
    Auto,
    Formula(Formula, Option<&'static Refinement>),
}

impl Technique {
    pub fn parse(text: &str) -> Result<Self, FormulaError> {
        if same_name(text, "auto") {
            return Ok(Self::Auto);
        }
        let (name, formula) = text.split_once(':').unwrap_or((text, "ochiai"));
        let name = name.replace('*', "-star");
        match REFINEMENTS.iter().find(|refinement| same_name(refinement.name, &name)) {
            Some(refinement) => Ok(Self::Formula(Formula::new(formula)?, Some(refinement))),
            None => Ok(Self::Formula(Formula::new(text)?, None)),
        }
    }

    pub fn new(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text).map_err(|error| refusal(&error))
    }

    pub fn title(&self) -> String {
        match self {
            Self::Auto => "auto".into(),
            Self::Formula(formula, None) => formula.title().into(),
            Self::Formula(formula, Some(refinement)) => format!("{} ({})", refinement.title, formula.title()),
        }
    }
}

/// What to call the technique that a `formula` setting names, or what is wrong with it.
pub fn technique_title(text: &str) -> Result<String, FormulaError> {
    Technique::parse(text).map(|technique| technique.title())
}

fn refusal(FormulaError { message, before, at, after }: &FormulaError) -> Diagnostic {
    let text = format!("{before}{at}{after}");
    let is_one_name = before.is_empty()
        && text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || "-_:".contains(c));
    if is_one_name {
        let names: Vec<&str> = FORMULAS.iter().map(|formula| formula.name).collect();
        let hint = format!(
            "Choose auto, an expression over ef, ep, nf and np, or one of: {}.\n\
             A formula other than auto may follow tg:, issfl:, flitsr: or flitsr-star:.",
            names.join(", ")
        );
        let message = format!("There is no formula named {}.", quote(&text));
        return Diagnostic::error("unknown-formula", message, hint);
    }
    let column = before.chars().count();
    let shown: String =
        text.chars().take(column + 60).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let pointer = " ".repeat(column) + &"^".repeat(at.chars().count().clamp(1, 60));
    let message = format!("The formula is wrong at character {}. {message}", column + 1);
    Diagnostic {
        column: Some(column as u32 + 1),
        ..Diagnostic::error("bad-formula", message, format!("  {shown}\n  {pointer}"))
    }
}
