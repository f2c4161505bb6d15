//! The LLVM tools that turn a Rust test's raw counters into lines.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::cli::run::context::Context;
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::process;

/// Code from the standard library and from dependencies, which macros pull into the project.
const FOREIGN: &str = r"^/rustc/|[\\/]rustlib[\\/]|[\\/](registry[\\/]src|git[\\/]checkouts)[\\/]";

pub struct Tools {
    profdata: PathBuf,
    cov: PathBuf,
}

impl Tools {
    /// The counters' format changes with LLVM, so these are the tools of the compiler in use,
    /// unless `LLVM_PROFDATA` and `LLVM_COV` name others. `toolchain` is as in `cargo +nightly`.
    pub fn find(context: &Context, toolchain: Option<&str>) -> Result<Self> {
        let mut rustc = context.command(&[env::var_os("RUSTC").unwrap_or("rustc".into())]);
        rustc.args(toolchain).args(["--print", "target-libdir"]);
        let libraries = process::require(&mut rustc, "find the Rust toolchain")?.stdout_text();
        let folder = Path::new(libraries.trim()).with_file_name("bin");
        let tool = |variable, name: &str| {
            let own = folder.join(name).with_extension(env::consts::EXE_EXTENSION);
            env::var_os(variable).map(PathBuf::from).or(own.exists().then_some(own))
        };
        match (tool("LLVM_PROFDATA", "llvm-profdata"), tool("LLVM_COV", "llvm-cov")) {
            (Some(profdata), Some(cov)) => Ok(Self { profdata, cov }),
            _ => Err(Problem::missing_llvm_tools(toolchain)),
        }
    }

    /// Writes the coverage in `folder`'s raw profiles as a file that the core reads.
    /// `programs` are the project's own, which a test may have started.
    pub fn export(
        &self,
        context: &Context,
        folder: &Path,
        binary: &Path,
        programs: &[PathBuf],
    ) -> Result<Option<PathBuf>> {
        let profiles = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let profiles = profiles.collect::<Result<Vec<_>>>()?;
        if profiles.is_empty() {
            return Ok(None);
        }
        let merged = folder.join("merged.profdata");
        let mut merge = context.command(&[&self.profdata]);
        merge.args(["merge", "-sparse", "-num-threads=1", "-failure-mode=all", "-o"]);
        process::require(merge.arg(&merged).args(&profiles), "read a test's counters")?;

        let mut export = context.command(&[&self.cov]);
        export.args(["export", "-format=lcov", "-num-threads=1", "-skip-branches"]);
        export.args(["-ignore-filename-regex", FOREIGN, "-instr-profile"]).arg(merged).arg(binary);
        for program in programs.iter().filter(|_| profiles.len() > 1) {
            export.arg("-object").arg(program);
        }
        let report = folder.join("coverage.info");
        process::require_into(&mut export, "export a test's coverage", &report)?;
        Ok(Some(report))
    }
}
