//! `go test`: one instrumented build, then each test and subtest in a process of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rayon::prelude::*;

use super::Invocation;
use super::flags::{flag_value, without_flags};
use super::go_output::{Log, MARKER, exactly, split_filter};
use super::launch::Launch;
use super::parallel::{self, Case};
use crate::cli::run::collection::{CutShort, TestRun};
use crate::cli::run::context::Context;
use crate::cli::run::problem::Result;
use crate::cli::run::{measure, process};
use crate::spectrum::Outcome;

/// Go's own timeout saves the test's coverage, so it goes first.
const OWN_TIMEOUT_LEAD: Duration = Duration::from_secs(3);
const REPLACED_FLAGS: &[&str] = &[
    "-test.run",
    "-test.skip",
    "-test.v",
    "-test.timeout",
    "-test.count",
    "-test.coverprofile",
    "-test.gocoverdir",
    "-test.testlogfile",
    "-test.outputdir",
    "-test.failfast",
];

struct Test<'a> {
    launch: &'a Launch,
    function: String,
    /// Selects the function, and those of its subtests that the user's `-run` does.
    filter: String,
}

struct Go<'a> {
    context: &'a Context,
    /// The folder of each of the project's modules, by import path.
    modules: BTreeMap<String, PathBuf>,
}

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    context.announce("Building the tests with coverage");
    // `-C` must come first, and every command of the tool needs it.
    let folder = ["-C", "--C"].iter().find_map(|flag| flag_value(invocation.arguments, flag));
    let mut runner = invocation.runner.to_vec();
    runner.splice(
        runner.len() - 1..runner.len() - 1,
        folder.into_iter().flat_map(|folder| ["-C".into(), folder.into()]),
    );
    let arguments = without_flags(invocation.arguments, &[], &["-C", "--C"]);
    let invocation = &Invocation { runner: &runner, arguments: &arguments };
    let tool = &runner[..runner.len() - 1];
    let ask = |arguments: &[&str]| {
        let asked = process::require(context.command(tool).args(arguments), "find the Go module");
        asked.map(|ended| ended.stdout_text())
    };
    let modules = ask(&["list", "-m", "-f", "{{.Path}} {{.Dir}}"])?;
    let modules = modules.lines().filter_map(|line| line.split_once(' '));
    let modules = modules.map(|(path, folder)| (path.into(), folder.into())).collect();
    let go = Go { context, modules };
    go.build(invocation, &ask(&["env", "GOROOT", "GOMODCACHE"])?)?;

    let launches = Launch::recorded(context)?;
    let mut cases = Vec::new();
    for launch in &launches {
        cases.extend(go.list(launch)?);
    }
    parallel::run_all(context, context.jobs, cases, |case| go.run_function(&case.details))
}

impl Go<'_> {
    fn build(&self, invocation: &Invocation, folders: &str) -> Result<()> {
        let context = self.context;
        let quote = |word: String| match word.contains('"') {
            true => format!("'{word}'"),
            false => format!("\"{word}\""),
        };
        let packages: Vec<_> = self.modules.keys().map(|path| format!("{path}/...")).collect();
        let mut go = context.command(invocation.runner);
        // `-work` keeps the binaries, in the scratch folder.
        go.args(["-work", "-count=1", "-cover", "-covermode=atomic"]).env("GOTMPDIR", context.folder("go")?);
        go.arg(format!("-coverpkg={}", packages.join(",")));
        go.arg("-exec").arg(Launch::recorder(context)?.map(quote).join(" "));
        if let Some(overlay) = overlay_for_panics(context, folders)? {
            go.arg("-overlay").arg(overlay);
        }
        let valued = ["-coverprofile", "--coverprofile", "-count", "--count", "-covermode", "--covermode"];
        go.args(without_flags(invocation.arguments, &["-json", "--json"], &valued));
        process::require(&mut go, "build the tests").map(drop)
    }

    fn list<'a>(&self, launch: &'a Launch) -> Result<Vec<Case<Test<'a>>>> {
        let mut filters = BTreeMap::<String, Vec<String>>::new();
        let wanted = flag_value(&launch.arguments, "-test.run").unwrap_or_default();
        for alternative in split_filter(wanted, '|') {
            let top = split_filter(alternative, '/')[0];
            let mut command = launch.command();
            command.arg(format!("-test.list={}", if top.is_empty() { "." } else { top }));
            let listing = process::require(&mut command, "list the tests")?.stdout_text();
            let is_test = |line: &&str| {
                ["Test", "Example", "Fuzz"].iter().any(|kind| line.starts_with(kind)) && !line.contains(' ')
            };
            for name in listing.lines().filter(is_test) {
                let filter = exactly(name) + &alternative[top.len()..];
                filters.entry(name.to_owned()).or_default().push(filter);
            }
        }
        let case = |(function, filters): (String, Vec<String>)| Case {
            name: self.full_name(launch, &function),
            details: Test { launch, function, filter: filters.join("|") },
        };
        Ok(filters.into_iter().map(case).collect())
    }

    fn full_name(&self, launch: &Launch, name: &str) -> String {
        match self.context.relative(&launch.folder).as_str() {
            "" => name.to_owned(),
            package => format!("{package}::{name}"),
        }
    }

    /// Subtests are known only by running their function. Each then runs alone; if that changes
    /// any outcome, they depend on each other, and the function stays one test.
    fn run_function(&self, test: &Test) -> Result<Vec<TestRun>> {
        let run = |name: &str, filter: &str, skipped: &[String]| self.run(test.launch, name, filter, skipped);
        let (whole, mut log) = run(&test.function, &test.filter, &[])?;
        if log.tests.is_empty() && !whole.failed() {
            return Ok(Vec::new());
        }
        // A subtest that ends the process hides those after it.
        let mut skipped = Vec::new();
        let timed_out = whole.cut_short == Some(CutShort::Timeout);
        while let Some(name) = log.stopped_in.take() {
            if name == test.function || skipped.contains(&exactly(&name)) {
                break;
            }
            skipped.push(exactly(&name));
            if timed_out {
                // It may be the sum of the subtests that was too slow, and not this one.
                let ended = log.leaves().into_iter().filter(|(_, outcome)| outcome.is_some());
                skipped.extend(ended.map(|(name, _)| exactly(name)));
                skipped.sort();
                skipped.dedup();
            }
            let (_, rest) = run(&test.function, &test.filter, &skipped)?;
            log.tests.extend(rest.tests);
            log.stopped_in = rest.stopped_in;
        }
        let leaves = log.leaves();
        if leaves.iter().all(|(name, _)| *name == test.function) {
            return Ok(vec![whole]);
        }
        let run_alone = |&(name, together): &(&str, Option<Outcome>)| {
            let (alone, log) = run(name, &exactly(name), &[])?;
            let agrees = together.is_none_or(|outcome| outcome == alone.outcome);
            Ok((agrees && log.tests.contains_key(name)).then_some(alone))
        };
        let parts: Option<Vec<_>> = leaves.par_iter().map(run_alone).collect::<Result<_>>()?;
        let explains_whole =
            |parts: &Vec<TestRun>| timed_out || whole.failed() == parts.iter().any(TestRun::failed);
        Ok(parts.filter(explains_whole).unwrap_or_else(|| vec![whole]))
    }

    fn run(&self, launch: &Launch, name: &str, filter: &str, skipped: &[String]) -> Result<(TestRun, Log)> {
        let context = self.context;
        let folder = context.test_folder()?;
        let profile = folder.path().join("coverage.out");
        let mut command = launch.command();
        command.env("GOCOVERDIR", folder.path());
        command.args(["-test.v=test2json", "-test.run", filter]);
        command.arg(format!("-test.timeout={}ms", context.timeout.as_millis().max(1)));
        command.arg("-test.coverprofile").arg(&profile).arg("-test.gocoverdir").arg(folder.path());
        let skipped = skipped.iter().map(String::as_str);
        let skipped: Vec<_> = skipped.chain(flag_value(&launch.arguments, "-test.skip")).collect();
        if !skipped.is_empty() {
            command.arg("-test.skip").arg(skipped.join("|"));
        }
        command.args(without_flags(&launch.arguments, REPLACED_FLAGS, &[]));
        let limit = context.timeout + OWN_TIMEOUT_LEAD;
        let ended = process::run(&mut command, &[], |elapsed| elapsed > limit)?;

        let log = Log::read(&ended.stdout_text());
        let covered = measure::read(context, &[profile], |path| self.source_file(path))?;
        let mut test = ended.as_test(self.full_name(launch, name), covered);
        if test.failed() {
            let output = ended.text();
            let panic = output.lines().find(|line| line.starts_with("panic: "));
            if panic.is_some_and(|line| line.starts_with("panic: test timed out")) {
                test.cut_short = Some(CutShort::Timeout);
            } else if log.stopped_in.is_some() && panic.is_none() {
                test.cut_short = test.cut_short.or(Some(CutShort::Crash));
            }
            let complaint = || output.lines().find(|line| line.contains("_test.go:"));
            test.message = panic.or_else(complaint).map(|line| line.trim().into()).or(test.message);
            test.trace = test.trace.map(|trace| trace.replace(MARKER, ""));
        } else if log.tests.get(name) == Some(&Some(Outcome::Skipped)) {
            test = test.skipped();
        }
        Ok((test, log))
    }

    /// Profiles name a file by its import path.
    fn source_file(&self, path: &str) -> PathBuf {
        let in_module = |(module, folder): (&String, &PathBuf)| {
            Some(folder.join(Path::new(path).strip_prefix(module).ok()?))
        };
        self.modules.iter().rev().find_map(in_module).unwrap_or_else(|| path.into())
    }
}

/// Go writes no profile when a test panics, which is how many faults show. The build therefore
/// sees a copy of the testing package that writes it first. Go allows no such copy of a toolchain
/// that it downloaded into the module cache.
fn overlay_for_panics(context: &Context, folders: &str) -> Result<Option<PathBuf>> {
    const BEFORE_PANIC: &str = "doPanic := func(err any) {";
    let Some((root, module_cache)) = folders.trim().split_once('\n') else { return Ok(None) };
    let original = Path::new(root).join("src/testing/testing.go");
    let source = fs::read_to_string(&original).unwrap_or_default();
    let fits = source.contains(BEFORE_PANIC) && source.contains("\tcoverReport()\n");
    if !fits || original.starts_with(module_cache) {
        return Ok(None);
    }
    let copy = context.scratch().join("testing.go.txt");
    fs::write(&copy, source.replace(BEFORE_PANIC, &format!("{BEFORE_PANIC} coverReport();")))?;
    let overlay = context.scratch().join("overlay.json");
    let replace = BTreeMap::from([(original, copy)]);
    fs::write(&overlay, serde_json::json!({ "Replace": replace }).to_string())?;
    Ok(Some(overlay))
}
