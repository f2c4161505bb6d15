//! The ranking.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{JsResult, Session, all_to_js, to_js};
use crate::rank::{self, Entry, FormulaError, NamedFormula, Refinement};
use crate::{Explanation, Finding, Problem};

#[wasm_bindgen]
impl Session {
    /// Up to `count` rows of the ranking, from position `start`.
    pub fn ranking(&self, start: usize, count: usize) -> JsResult<Vec<Ts<Entry>>> {
        all_to_js(&self.analysis.entries(start, count)?)
    }

    /// Why a line has its score.
    pub fn explain(&self, element: u32) -> JsResult<Ts<Explanation>> {
        to_js(&self.analysis.explain(element)?)
    }

    /// A line's experiments, the most telling first.
    pub fn experiments(&self, element: u32) -> JsResult<Vec<Ts<Finding>>> {
        all_to_js(&self.analysis.experiments(element))
    }

    /// The separate problems, each with `top` rows of its own ranking. None if there seems to be one.
    pub fn problems(&self, top: usize) -> JsResult<Vec<Ts<Problem>>> {
        all_to_js(&self.analysis.problems(top)?)
    }
}

/// The built-in formulas.
#[wasm_bindgen]
pub fn formulas() -> JsResult<Vec<Ts<NamedFormula>>> {
    all_to_js(rank::FORMULAS)
}

/// What may go before a formula, as in `flitsr:op2`.
#[wasm_bindgen]
pub fn refinements() -> JsResult<Vec<Ts<Refinement>>> {
    all_to_js(&rank::REFINEMENTS)
}

/// What to call the technique that a `formula` setting names, if it names one.
#[wasm_bindgen(js_name = techniqueTitle)]
pub fn technique_title(formula: &str) -> Option<String> {
    rank::technique_title(formula).ok()
}

/// What is wrong with a `formula` setting, if anything is.
#[wasm_bindgen(js_name = checkFormula)]
pub fn check_formula(formula: &str) -> JsResult<Option<Ts<FormulaError>>> {
    rank::technique_title(formula).err().as_ref().map(to_js).transpose()
}
