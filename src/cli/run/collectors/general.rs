//! Any other suite: one command lists the tests, and another runs one of them.

use serde::Deserialize;

use super::parallel::{self, Case};

use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::process;
use crate::cli::run::program::{Program, SKIP_STATUS};
use crate::cli::run::template::Template;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    pub list: Template,
    pub run: Template,
}

pub fn collect(program: &Program, suite: &Suite) -> Result<()> {
    let context = program.context;
    let run = suite.run.clone().naming_test().map_err(Problem::bad_command)?;
    let listing = process::require(&mut program.helper(&suite.list, &[], &[])?, "list the tests")?;
    let cases: Vec<_> = (listing.stdout_text().lines())
        .filter(|line| !line.trim().is_empty())
        .map(|line| Case { name: line.to_owned(), details: () })
        .collect();
    parallel::run_all(context, context.jobs, cases, |case| {
        let (ended, covered) = program.measure(&run, &[("test", &case.name)], &[])?;
        let test = ended.as_test(case.name.clone(), covered);
        Ok(vec![if ended.status.code() == Some(SKIP_STATUS) { test.skipped() } else { test }])
    })
}
