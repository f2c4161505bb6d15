//! Runners that need a process for each test.

use rayon::prelude::*;

use crate::cli::run::collection::{CutShort, TestRun};
use crate::cli::run::context::Context;
use crate::cli::run::problem::{self, Problem, Result};

/// If this many failures repeat when they run alone, the rest are believed.
const FAILURES_TO_CONFIRM: usize = 8;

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
    let record = |tests: Vec<TestRun>| {
        tests.into_iter().for_each(|test| context.collection().add(test));
        context.progress.inc(1);
    };
    let threads = pool(jobs)?;
    let outcomes = threads.install(|| {
        let run_case = |case| {
            let tests = run(case)?;
            let hung = tests.iter().any(|test| test.cut_short == Some(CutShort::Timeout));
            let failures = if hung { Vec::new() } else { failures(&tests) };
            let names: Vec<_> = tests.iter().map(|test| test.name.clone()).collect();
            record(tests);
            Ok((case, names, failures))
        };
        cases.par_iter().with_max_len(1).map(run_case).collect::<Result<Vec<_>>>()
    })?;
    if threads.current_num_threads() == 1 {
        return Ok(());
    }

    // Tests that share a file or a port fail side by side, and would mislead the ranking.
    let failing: Vec<_> = outcomes.into_iter().filter(|(.., failed)| !failed.is_empty()).collect();
    context.count("Confirming failures", failing.len());
    let alone = pool(Some(1))?;
    let mut changed = Vec::new();
    for (position, (case, names, failed)) in failing.into_iter().enumerate() {
        if position == FAILURES_TO_CONFIRM && changed.is_empty() {
            break;
        }
        let tests = alone.install(|| run(case))?;
        if failures(&tests) != failed {
            changed.push(case.name.as_str());
        }
        names.iter().for_each(|name| _ = context.collection().tests.remove(name));
        record(tests);
    }
    if !changed.is_empty() {
        context.notes().push(problem::differs_alone(&changed));
    }
    Ok(())
}

/// With no number given, a thread for each core.
pub fn pool(jobs: Option<usize>) -> Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(jobs.unwrap_or(0));
    Ok(builder.build().map_err(std::io::Error::other)?)
}

fn failures(tests: &[TestRun]) -> Vec<String> {
    tests.iter().filter(|test| test.failed()).map(|test| test.name.clone()).collect()
}
