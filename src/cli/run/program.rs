//! A program that the user describes by commands, run with its coverage sent to a folder of ours.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::collection::Covered;
use super::context::Context;
use super::gcov::{self, Gcov};
use super::measure;
use super::problem::Result;
use super::process::{self, Ended};
use super::template::Template;

/// The exit status that means "skipped", as in Automake and Meson.
pub const SKIP_STATUS: i32 = 77;

pub struct Program<'a> {
    pub context: &'a Context,
    /// Turns what a run left in `{coverage}` into a format that the core reads.
    export: Option<&'a Template>,
    build_folder: String,
    gcov: Gcov,
}

impl<'a> Program<'a> {
    pub fn build(context: &'a Context, steps: &[Template], export: Option<&'a Template>) -> Result<Self> {
        let build_folder = context.folder("build")?.display().to_string();
        let program = Self { context, export, build_folder, gcov: Gcov::new(None) };
        context.announce("Building");
        for step in steps {
            process::require(&mut program.helper(step, &[], &[])?, "build the program")?;
        }
        Ok(program)
    }

    /// A command whose own coverage, if it writes any, is of no interest.
    pub fn helper(&self, template: &Template, values: &[(&str, &str)], input: &[u8]) -> Result<Command> {
        Ok(self.command(template, values, input, &self.context.folder("unused")?))
    }

    /// Runs the program once, and reads the lines that it ran.
    pub fn measure(
        &self,
        template: &Template,
        values: &[(&str, &str)],
        input: &[u8],
    ) -> Result<(Ended, Option<Covered>)> {
        let folder = self.context.test_folder()?;
        let folder = folder.path();
        let ended = self.context.run_timed(&mut self.command(template, values, input, folder), input)?;
        match self.export {
            Some(export) => {
                gcov::counters_in(folder).iter().try_for_each(|file| gcov::fetch_notes(folder, file))?;
                let mut export = self.command(export, values, input, folder);
                let exported = process::require(&mut export, "export a test's coverage");
                // A test that failed may have left nothing to export.
                if ended.succeeded() || process::interrupted() {
                    exported?;
                }
            }
            None => {
                if let Some(covered) = self.gcov.read(self.context, folder)? {
                    return Ok((ended, covered.unless_empty()));
                }
            }
        }
        let raw = ["gcda", "gcno", "profraw", "profdata", "exec"];
        let reports = files_in(folder, |path| !has_extension(path, &raw));
        let covered = measure::read(self.context, &reports, |path| path.into())?;
        Ok((ended, covered))
    }

    pub fn command(
        &self,
        template: &Template,
        values: &[(&str, &str)],
        input: &[u8],
        coverage: &Path,
    ) -> Command {
        let folder = coverage.to_string_lossy();
        let values = [values, &[("build", &self.build_folder), ("coverage", &folder)]].concat();
        let mut command = self.context.command(&template.fill(&values, input));
        gcov::divert(&mut command, coverage);
        command
            .env("SUSPECTRA_COVERAGE", coverage)
            .env("LLVM_PROFILE_FILE", coverage.join("%m.profraw"))
            .env("COVERAGE_FILE", coverage.join(".coverage"))
            .env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }
}

fn files_in(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let entries = ignore::WalkBuilder::new(folder).standard_filters(false).build().flatten();
    entries.map(|entry| entry.into_path()).filter(|path| path.is_file() && wanted(path)).collect()
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found == *wanted))
}
