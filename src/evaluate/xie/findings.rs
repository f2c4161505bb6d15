//! The paper's claims, checked against the runs.

use super::{Run, Scenario, Xie};
use crate::words::count;

impl Run {
    pub(super) fn no_source_fails(&self) -> bool {
        self.result(Scenario::Sources).is_some_and(|judged| !judged.has_failure)
    }
}

impl Xie {
    pub(super) fn findings(&self) -> Vec<String> {
        let each_formula = self.titles.iter().enumerate();
        let mut findings: Vec<String> = each_formula
            .clone()
            .filter_map(|(formula, title)| self.against_an_oracle(formula, title))
            .collect();
        if findings.is_empty() {
            findings
                .push("No member has an outcome, so the groups cannot be compared with an oracle.".into());
        }
        let runs = self.single_runs();
        let unseen = runs.iter().filter(|run| run.no_source_fails()).count();
        if unseen > 0 {
            findings.push(format!(
                "In {unseen} of {} no source test fails, yet a relation is violated. \
                 As in the paper, groups make use of a suite that shows nothing by itself.",
                count(runs.len(), "run")
            ));
        }
        findings.extend(each_formula.filter_map(|(formula, title)| {
            let comparison = self.against(Scenario::DynamicMice, formula)?;
            let doubt = match (comparison.is_clear(), comparison.is_level()) {
                (true, _) => "",
                (false, true) => ", which is no clear difference",
                (false, false) => ", but the cases are too few to be sure",
            };
            let ratio = 1.0 / comparison.ratio;
            Some(format!(
                "With {title}, dynamic mice take {ratio:.2} times the EXAM of execution mice{doubt}."
            ))
        }));
        findings
    }

    fn against_an_oracle(&self, formula: usize, title: &str) -> Option<String> {
        let comparison = self.against(Scenario::AllTests, formula)?;
        let verdict = match (comparison.is_clear(), comparison.ratio < 1.0) {
            (false, _) if comparison.is_level() => {
                "That is no clear difference, which agrees with the paper."
            }
            (false, _) => "These cases are too few to tell whether that agrees with the paper.",
            (true, true) => "Groups do better, as the paper found for its two largest programs.",
            (true, false) => "Groups do clearly worse, where the paper found almost no loss.",
        };
        let (ratio, (low, high)) = (comparison.ratio, comparison.interval);
        Some(format!(
            "With {title}, groups (MS) take {ratio:.2} times the EXAM of the same tests with an oracle (S-AT); \
             the 95% interval is {low:.2} to {high:.2}. {verdict}"
        ))
    }
}
