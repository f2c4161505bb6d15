//! The paper's claims, each held against the runs.

use super::CaseRuns;
use super::tables::{TREATMENTS, Treatment, improvable, improved, mean, runs_of, share};
use crate::evaluate::statistics::{Average, Comparison};

pub(super) fn of(set: &str, formula: &str, cases: &[CaseRuns]) -> String {
    let [before, feedback, random, tg, issfl] = TREATMENTS.map(|(_, treatment)| treatment);
    let verdict = |rival: Treatment, name: &str| {
        let of_case =
            |case: &CaseRuns, of: Treatment| Average::Arithmetic.of(case.runs.iter().map(|run| of(&run.acc)));
        let pairs = Vec::from_iter(cases.iter().map(|case| (of_case(case, feedback), of_case(case, rival))));
        let comparison = Comparison::new(&pairs, Average::Arithmetic);
        let relation = match (comparison.is_clear(), comparison.ratio < 1.0) {
            (false, _) if comparison.is_level() => "level with",
            (false, _) => "too uncertain to set against",
            (true, true) => "better than",
            (true, false) => "worse than",
        };
        comparison.ratio.is_finite().then(|| format!("{relation} {name} ({:.2}x)", comparison.ratio))
    };
    let rivals =
        [(before, "the first ranking"), (random, "as many random tests"), (tg, "TG"), (issfl, "ISSFL")];
    let verdicts: Vec<String> = rivals.into_iter().filter_map(|(rival, name)| verdict(rival, name)).collect();
    let runs = runs_of(cases);
    let mut finding = format!(
        "On {set} with {formula}, the loop adds {:.1} tests on average. Its Acc is {}.",
        mean(&runs, |run| run.new_tests.into()),
        verdicts.join(", ")
    );
    let (possible, better) = (improvable(&runs), improved(&runs));
    if !better.is_empty() {
        finding += &format!(
            " It improves {:.0}% of the runs that can improve (the paper: 62 to 71%), and R is above 1 in {:.0}% of \
             those (the paper: over 93%).",
            100.0 * better.len() as f64 / possible.len() as f64,
            100.0 * share(&better, |run| run.relative_effectiveness() > 1.0 + 1e-9),
        );
    }
    finding
}
