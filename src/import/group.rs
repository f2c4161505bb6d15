//! Metamorphic groups as inputs give them: with members by name.

use crate::Diagnostic;
use crate::spectrum::{Group, Outcome, TestId};
use crate::words::quote;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct NamedGroup {
    pub name: String,
    pub relation: String,
    pub sources: Vec<String>,
    pub follow_ups: Vec<String>,
    pub verdict: Outcome,
}

impl NamedGroup {
    /// The names in a cell or property that lists several.
    pub(super) fn split_members(text: &str) -> Vec<String> {
        text.split(';').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
    }

    /// The group with its members found, or why it cannot count.
    pub(crate) fn resolve(&self, find_test: &dyn Fn(&str) -> Option<TestId>) -> Result<Group, Diagnostic> {
        let find_all = |names: &[String], role: &str, code: &'static str| {
            if names.is_empty() {
                return Err(self.left_out(
                    code,
                    &format!("has no {role}"),
                    "Give it a source and a follow-up.",
                ));
            }
            let find = |name: &String| {
                find_test(name).ok_or_else(|| {
                    let problem = format!("names {}, which is no test here or fits several", quote(name));
                    self.left_out(
                        "group-unknown-test",
                        &problem,
                        "Correct the name, or add that test's coverage.",
                    )
                })
            };
            let mut tests = names.iter().map(find).collect::<Result<Vec<_>, _>>()?;
            let mut seen = crate::hash::HashSet::default();
            tests.retain(|&test| seen.insert(test));
            Ok(tests)
        };
        Ok(Group {
            name: self.name.clone(),
            relation: self.relation.clone(),
            sources: find_all(&self.sources, "source", "group-without-source")?,
            follow_ups: find_all(&self.follow_ups, "follow-up", "group-without-follow-up")?,
            verdict: if self.verdict.is_decided() { self.verdict } else { Outcome::Unknown },
        })
    }

    pub(super) fn left_out(&self, code: &'static str, problem: &str, hint: &str) -> Diagnostic {
        Diagnostic::warning(
            code,
            format!("The group {} {problem}, so it is left out.", quote(&self.name)),
            hint,
        )
    }
}
