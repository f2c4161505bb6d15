//! Formulas over an element's four counts.

mod expression;
mod parse;
mod table;

use expression::{Expression, VARIABLES};
pub use parse::FormulaError;
pub use table::{FORMULAS, NamedFormula};

use crate::hash::HashMap;
use crate::spectrum::{Counts, Tally};

/// Scores that differ by less than this share are one score, rounded in two ways.
const ROUNDING: f64 = 1e-12;

/// A built-in formula or a user's own, ready to compute.
#[derive(Clone, Debug)]
pub struct Formula {
    named: Option<&'static NamedFormula>,
    definition: String,
    expression: Expression,
}

impl Formula {
    /// Reads a name from [`FORMULAS`] or an expression. The text is never run as code.
    ///
    /// ```
    /// use suspectra::{rank::Formula, spectrum::Tally};
    ///
    /// let formula = Formula::new("ef / (ep + 1)").unwrap();
    /// assert_eq!(formula.value(Tally { ef: 3, ep: 1, nf: 0, np: 6 }), 1.5);
    /// assert_eq!(Formula::new("ef + eq").unwrap_err().at, "eq");
    /// ```
    pub fn new(text: &str) -> Result<Self, FormulaError> {
        let is_name = !text.contains(['(', '+', '*', '/']);
        let named = FORMULAS.iter().find(|formula| is_name && same_name(formula.name, text));
        let definition = named.map_or(text, |formula| formula.definition);
        Ok(Self { named, definition: definition.trim().into(), expression: parse::parse(definition)? })
    }

    /// Its name in the literature, or else its text.
    pub fn title(&self) -> &str {
        self.named.map_or(&self.definition, |formula| formula.title)
    }

    /// Its text.
    pub fn definition(&self) -> &str {
        &self.definition
    }

    /// Its text with these counts filled in.
    pub fn filled(&self, tally: Tally) -> String {
        parse::substitute(&self.definition, &variables(tally))
    }

    /// Its value. An infinite one becomes the largest finite number, and an undefined one zero.
    pub fn value(&self, tally: Tally) -> f64 {
        let value = self.expression.value(&variables(tally));
        // Adding zero turns -0 into 0, which would otherwise sort below it.
        if value.is_nan() { 0.0 } else { value.clamp(f64::MIN, f64::MAX) + 0.0 }
    }

    /// Every element's value. Values that are equal in exact arithmetic come out equal.
    pub(super) fn values(&self, counts: &Counts) -> Vec<f64> {
        let mut distinct = Vec::new();
        let mut known = HashMap::default();
        let indexes: Vec<u32> = (0..counts.ef.len() as u32)
            .map(|element| {
                let tally = counts.tally(element);
                *known.entry((tally.ef, tally.ep)).or_insert_with(|| {
                    distinct.push(self.value(tally));
                    distinct.len() as u32 - 1
                })
            })
            .collect();
        let mut ascending: Vec<&mut f64> = distinct.iter_mut().collect();
        ascending.sort_by(|a, b| a.total_cmp(b));
        for index in 1..ascending.len() {
            let below = *ascending[index - 1];
            if *ascending[index] - below <= ROUNDING * below.abs() {
                *ascending[index] = below;
            }
        }
        indexes.into_iter().map(|index| distinct[index as usize]).collect()
    }
}

fn variables(Tally { ef, ep, nf, np }: Tally) -> [f64; VARIABLES.len()] {
    let [ef, ep, nf, np] = [ef, ep, nf, np].map(f64::from);
    [ef, ep, nf, np, ef + nf, ep + np]
}

/// Whether two names differ only in case and separators, as `Russell_Rao` and `russell-rao` do.
pub(super) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).map(|c| c.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}
