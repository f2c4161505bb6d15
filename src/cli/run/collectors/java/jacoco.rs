//! Finds the jar of JaCoCo's agent, the only part of JaCoCo that the listener needs.

use std::env;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::Diagnostic;
use crate::cli::run::collectors::Invocation;
use crate::cli::run::collectors::flags::{flag_name, flag_value};
use crate::cli::run::context::Context;
use crate::cli::run::problem::{Problem, Result};
use crate::cli::run::{cache, process, shard};

const OLDEST: [u32; 3] = [0, 8, 6];
const ARTIFACT: &str = "org.jacoco:org.jacoco.agent:0.8.14:jar:runtime";
const IN_REPOSITORY: &str = "org/jacoco/org.jacoco.agent";
/// Debian's jar, like Maven's without the `runtime` classifier, holds the agent under this name.
const INNER_JAR: &str = "jacocoagent.jar";

/// The jar in `JACOCO_AGENT`, or else the newest on this machine.
pub fn find(context: &Context) -> Result<Option<PathBuf>> {
    if let Some(given) = env::var_os("JACOCO_AGENT").filter(|path| !path.is_empty()) {
        let unusable = |_| {
            let message =
                format!("JACOCO_AGENT is {}, which is not the jar of JaCoCo's agent.", given.display());
            Problem::usage(message, "Name jacocoagent.jar or org.jacoco.agent-VERSION-runtime.jar.")
        };
        return unpacked(context, &std::path::absolute(&given)?).map(Some).map_err(unusable);
    }
    let own = env::home_dir().map(|home| home.join(".m2/repository"));
    let repositories = own.into_iter().chain(["/usr/share/maven-repo".into()]);
    let folders = repositories.map(|folder| folder.join(IN_REPOSITORY)).chain([fetched(context)?]);
    let files = folders.flat_map(walkdir::WalkDir::new).flatten().map(walkdir::DirEntry::into_path);
    let jars = files.filter_map(|path| Some((version(&path).filter(|found| found[..] >= OLDEST[..])?, path)));
    jars.max().map(|(_, jar)| unpacked(context, &jar)).transpose()
}

/// Has Maven download it, with the command's own settings.
pub fn fetch(context: &Context, maven: &Invocation) -> Result<PathBuf> {
    let given = maven.arguments;
    if given.iter().any(|word| word == "-o" || word == "--offline") {
        return Err(missing());
    }
    context.announce("Fetching JaCoCo");
    let mut command = context.command(maven.runner);
    for flag in ["-s", "--settings", "-gs", "--global-settings"] {
        command.args(flag_value(given, flag).into_iter().flat_map(|file| [flag, file]));
    }
    command.args(given.iter().filter(|word| flag_name(word) == "-Dmaven.repo.local"));
    command.args(["--batch-mode", "--non-recursive", "dependency:copy", &format!("-Dartifact={ARTIFACT}")]);
    command.arg(format!("-DoutputDirectory={}", fetched(context)?.display()));
    process::require(&mut command, "have Maven fetch JaCoCo's agent")?;
    find(context)?.ok_or_else(missing)
}

pub fn missing() -> Problem {
    let hint = format!(
        "With Maven, run: mvn dependency:get -Dartifact={ARTIFACT}\n\
         On Debian or Ubuntu, run: sudo apt-get install libjacoco-java\n\
         Or set JACOCO_AGENT to the path of jacocoagent.jar."
    );
    Diagnostic::error("missing-tool", "JaCoCo's agent was not found.", hint).into()
}

fn fetched(context: &Context) -> Result<PathBuf> {
    cache::folder(context, "jacoco")
}

fn version(jar: &Path) -> Option<Vec<u32>> {
    let name = jar.file_name()?.to_str()?.strip_prefix("org.jacoco.agent-")?.strip_suffix(".jar")?;
    name.trim_end_matches("-runtime").split('.').map(|number| number.parse().ok()).collect()
}

fn unpacked(context: &Context, jar: &Path) -> Result<PathBuf> {
    let mut archive = zip::ZipArchive::new(File::open(jar)?).map_err(io::Error::from)?;
    if archive.index_for_name("org/jacoco/agent/rt/RT.class").is_some() {
        return Ok(jar.to_owned());
    }
    let mut inner = Vec::new();
    archive.by_name(INNER_JAR).map_err(io::Error::from)?.read_to_end(&mut inner)?;
    let copy = fetched(context)?.join(shard::digest([&*jar.to_string_lossy()]) + ".jar");
    cache::install(&copy, inner)?;
    Ok(copy)
}
