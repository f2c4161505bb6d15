//! Formulas over an element's four counts.

use crate::Diagnostic;
use crate::spectrum::Tally;
use crate::words::quote;

pub(super) fn named(name: &str) -> Result<fn(Tally) -> f64, Diagnostic> {
    match name {
        "auto" | "ochiai" => {
            Ok(|t| ratio(t.ef.into(), (f64::from(t.ef + t.nf) * f64::from(t.ef + t.ep)).sqrt()))
        }
        "jaccard" => Ok(|t| ratio(t.ef.into(), (t.ef + t.nf + t.ep).into())),
        "tarantula" => Ok(|t| {
            let failing = ratio(t.ef.into(), (t.ef + t.nf).into());
            ratio(failing, failing + ratio(t.ep.into(), (t.ep + t.np).into()))
        }),
        _ => Err(Diagnostic::error(
            "unknown-formula",
            format!("There is no formula named {}.", quote(name)),
            "Choose auto, ochiai, jaccard or tarantula.",
        )),
    }
}

fn ratio(numerator: f64, denominator: f64) -> f64 {
    if denominator == 0.0 { 0.0 } else { numerator / denominator }
}
