//! Runners that need a process for each test.

use rayon::prelude::*;

use crate::cli::run::collection::TestRun;
use crate::cli::run::context::Context;
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::rerun;

/// A test's name, and what its collector needs to run it.
pub struct Case<T> {
    pub name: String,
    pub details: T,
}

/// Runs this shard's cases. A case may turn out to be several tests.
pub fn run_all<T: Send + Sync>(
    context: &Context,
    jobs: Option<usize>,
    mut cases: Vec<Case<T>>,
    run: impl Fn(&Case<T>) -> Result<Vec<TestRun>> + Sync,
) -> Result<()> {
    if cases.is_empty() {
        return Err(Problem::no_tests());
    }
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    cases.dedup_by(|a, b| a.name == b.name);
    context.suite.list(cases.iter().map(|case| case.name.as_str()));
    if let Some(shard) = context.shard {
        cases = shard.select(cases);
    }
    context.count("Running tests", cases.len());
    let run_case = |case| {
        let tests = run(case)?;
        let names = rerun::Names::from_iter(tests.iter().map(|test| test.name.clone()));
        tests.into_iter().for_each(|test| context.collection().add(test));
        context.progress.inc(1);
        Ok((case, names))
    };
    let ran: Vec<_> =
        pool(jobs)?.install(|| cases.par_iter().with_max_len(1).map(run_case).collect::<Result<_>>())?;
    let apart = Vec::from_iter(ran.iter().flat_map(|(_, names)| names).map(|name| vec![name.clone()]));
    // One at a time, since tests that share a file or a port fail side by side.
    let alone = pool(Some(1))?;
    rerun::check(context, &apart, |wanted, _| {
        let cases = ran.iter().filter(|(_, names)| !names.is_disjoint(wanted));
        Ok(cases.map(|(case, _)| alone.install(|| run(case))).collect::<Result<Vec<_>>>()?.concat())
    })
}

/// With no number given, a thread for each core.
pub fn pool(jobs: Option<usize>) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0));
    Ok(builder.build().map_err(std::io::Error::other)?)
}
