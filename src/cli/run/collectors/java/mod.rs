//! JUnit 5: one run, with a listener that reads JaCoCo's probes around each test.

pub mod console;
mod jacoco;
pub mod maven;

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use zip::write::{SimpleFileOptions, ZipWriter};

use super::{environment, one_run};
use crate::Diagnostic;
use crate::cli::run::context::Context;
use crate::cli::run::hooks::{self, Files};
use crate::cli::run::problem::Result;
use crate::cli::run::{cache, process};

const HOOKS: &Files = &[
    ("Agent.java", include_str!("../../../../hooks/java/Agent.java")),
    ("Build.java", include_str!("../../../../hooks/java/Build.java")),
    ("Journal.java", include_str!("../../../../hooks/java/Journal.java")),
    ("Json.java", include_str!("../../../../hooks/java/Json.java")),
    ("Listener.java", include_str!("../../../../hooks/java/Listener.java")),
    ("Names.java", include_str!("../../../../hooks/java/Names.java")),
    ("Plan.java", include_str!("../../../../hooks/java/Plan.java")),
    ("Probes.java", include_str!("../../../../hooks/java/Probes.java")),
    ("Selection.java", include_str!("../../../../hooks/java/Selection.java")),
    ("Skipper.java", include_str!("../../../../hooks/java/Skipper.java")),
    ("Sources.java", include_str!("../../../../hooks/java/Sources.java")),
    ("Tracer.java", include_str!("../../../../hooks/java/Tracer.java")),
];
/// These need only the JDK. They compile the others, inside the tests' JVM.
const AGENT: [&str; 5] = ["Agent.java", "Build.java", "Journal.java", "Json.java", "Plan.java"];

/// Runs the command with our agent in every JVM that it starts. Maven's `argLine` would not do, since a
/// pom.xml that sets it wins over the command line.
fn supervise(context: &Context, jacoco: &Path, words: impl Fn() -> Vec<String> + Sync) -> Result<()> {
    let hooks = hooks::install(context, HOOKS)?;
    let agent = build_agent(context, &hooks)?;
    let options =
        environment::with_option("JAVA_TOOL_OPTIONS", &format!("\"-javaagent:{}\"", agent.display()));
    let sources = context.scratch().join("java-sources.json");
    let paths = context.source_files().iter().map(|file| context.relative(file));
    let paths: Vec<_> = paths.filter(|path| !format!("/{path}").contains("/src/test/")).collect();
    fs::write(&sources, serde_json::json!(paths).to_string())?;
    one_run::supervise(context, 1, || {
        let mut command = context.command(&words());
        command
            .env("JAVA_TOOL_OPTIONS", &options)
            .env("SUSPECTRA_HOOKS", &hooks)
            .env("SUSPECTRA_JACOCO", jacoco)
            .env("SUSPECTRA_SOURCES", &sources);
        command
    })
}

fn build_agent(context: &Context, hooks: &Path) -> Result<PathBuf> {
    let agent = hooks.join("agent.jar");
    if agent.exists() {
        return Ok(agent);
    }
    let in_home =
        env::var_os("JAVA_HOME").and_then(|home| which::which(Path::new(&home).join("bin/javac")).ok());
    let javac = in_home.or_else(|| which::which("javac").ok()).ok_or_else(|| {
        let hint = "Install a JDK. On Debian or Ubuntu, run: sudo apt-get install default-jdk-headless";
        Diagnostic::error("missing-tool", "javac was not found.", hint)
    })?;
    let classes = context.folder("java-agent")?;
    let mut compile = context.command(&[javac]);
    // The tests may run on an older JVM.
    compile.args(["-source", "8", "-target", "8", "-proc:none", "-d"]).arg(&classes).args(AGENT);
    process::require(compile.current_dir(hooks), "compile the JUnit listener")?;
    cache::install(&agent, pack_agent(&classes)?)?;
    Ok(agent)
}

fn pack_agent(classes: &Path) -> io::Result<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file("META-INF/MANIFEST.MF", SimpleFileOptions::default())?;
    jar.write_all(b"Manifest-Version: 1.0\nPremain-Class: suspectra.Agent\n")?;
    for class in fs::read_dir(classes.join("suspectra"))? {
        let class = class?;
        jar.start_file(format!("suspectra/{}", class.file_name().display()), SimpleFileOptions::default())?;
        jar.write_all(&fs::read(class.path())?)?;
    }
    Ok(jar.finish()?.into_inner())
}
