//! A CMake build folder, and a second one in the cache with the same options and gcc's counters.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, thread};

use serde_json::Value;

use crate::Diagnostic;
use crate::cli::run::context::Context;
use crate::cli::run::gcov::{self, Gcov};
use crate::cli::run::hooks::{self, Files};
use crate::cli::run::problem::Result;
use crate::cli::run::{cache, process, shard};

const HOOKS: &Files = &[
    ("coverage.cmake", include_str!("../../../../hooks/cmake/coverage.cmake")),
    ("save.c", include_str!("../../../../hooks/cmake/save.c")),
];
/// Options with one of these in their name say where output goes, and move with the build. Other paths into
/// the build folder are inputs, such as the files that Conan generates.
const OUTPUT_WORDS: [&str; 4] = ["OUTPUT", "BINARY_DIR", "BUILD_DIR", "BASE_DIR"];

pub struct Build {
    pub folder: PathBuf,
    /// The type and value of each entry of CMakeCache.txt.
    entries: BTreeMap<String, (String, String)>,
}

impl Build {
    /// The build that holds a folder, and the way from the one to the other.
    pub fn around(folder: &Path) -> Result<(Self, PathBuf)> {
        let real = folder.canonicalize().unwrap_or_default();
        let has_tests = real.join("CTestTestfile.cmake").is_file();
        let top = real.ancestors().find(|top| has_tests && top.join("CMakeCache.txt").is_file()).ok_or_else(
            || {
                let hint = "Configure the project, and name its build folder:\n  \
                        cmake -B build\n  suspectra run -- ctest --test-dir build";
                Diagnostic::error(
                    "no-tests",
                    format!("{} is no build folder with tests.", folder.display()),
                    hint,
                )
            },
        )?;
        Ok((Self::read(top)?, real.strip_prefix(top).unwrap_or(&real).into()))
    }

    fn read(folder: &Path) -> Result<Self> {
        let entry = |line: &str| {
            let (key, value) = line.split_once('=').filter(|_| !line.starts_with(['#', '/']))?;
            let (name, kind) = key.rsplit_once(':')?;
            let value = value.strip_prefix('\'').and_then(|it| it.strip_suffix('\'')).unwrap_or(value);
            Some((name.trim_matches('"').to_owned(), (kind.to_owned(), value.to_owned())))
        };
        let text = fs::read(folder.join("CMakeCache.txt"))?;
        let mut build = Self {
            folder: folder.into(),
            entries: String::from_utf8_lossy(&text).lines().filter_map(entry).collect(),
        };
        // A toolchain file sets the compilers outside the cache.
        let version = ["MAJOR", "MINOR", "PATCH"]
            .map(|part| build.get(&format!("CMAKE_CACHE_{part}_VERSION")))
            .join(".");
        for language in ["C", "CXX"] {
            let facts = folder.join(format!("CMakeFiles/{version}/CMake{language}Compiler.cmake"));
            let facts = fs::read_to_string(facts).unwrap_or_default();
            for (name, ending) in [("compiler", ""), ("compiler's maker", "_ID")] {
                let start = format!("set(CMAKE_{language}_COMPILER{ending} \"");
                let value = facts.lines().find_map(|line| line.strip_prefix(&start)?.strip_suffix("\")"));
                build.entries.extend(value.map(|value| (name.into(), ("INTERNAL".into(), value.into()))));
            }
        }
        Ok(build)
    }

    fn get(&self, name: &str) -> &str {
        self.entries.get(name).map_or("", |(_, value)| value)
    }

    /// Counters can be read only by the gcov of the same release: gcov-13 for g++-13.
    pub fn gcov(&self) -> Result<Gcov> {
        if self.get("compiler's maker") != "GNU" {
            let configure = self.advice("build-gcc", &["-DCMAKE_C_COMPILER=gcc", "-DCMAKE_CXX_COMPILER=g++"]);
            let message = "CTest's tests can be measured only if GCC builds them.";
            return Err(Diagnostic::error("unsupported-runner", message, configure).into());
        }
        let compiler = Path::new(self.get("compiler"));
        let name = compiler.file_name().unwrap_or_default().to_string_lossy();
        let sibling = compiler.with_file_name(
            ["g++", "gcc", "c++"].iter().fold(name.into(), |name: String, it| name.replace(it, "gcov")),
        );
        Ok(Gcov::new(Some(sibling).filter(|path| path != compiler && path.is_file())))
    }

    pub fn copy_with_counters(&self, context: &Context, configuration: Option<&str>) -> Result<Self> {
        self.gcov()?;
        context.announce("Building the tests with coverage");
        let hooks = hooks::install(context, HOOKS)?;
        let copy =
            cache::folder(context, &format!("cmake/{}", shard::digest([&*self.folder.to_string_lossy()])))?;
        self.configure(context, &hooks, &copy)?;
        let mut programs = Vec::new();
        for (target, is_program, file) in artifacts(&copy)? {
            if file.is_absolute() {
                let message = format!(
                    "The build has no coverage, and a second one would overwrite {}.",
                    file.display()
                );
                let flags = [
                    "-DCMAKE_C_FLAGS=--coverage",
                    "-DCMAKE_CXX_FLAGS=--coverage",
                    "-DCMAKE_BUILD_TYPE=Debug",
                ];
                return Err(
                    Diagnostic::error("no-coverage", message, self.advice("build-coverage", &flags)).into()
                );
            }
            programs.extend((is_program && self.folder.join(file).exists()).then_some(target));
        }
        let jobs = context.jobs.or(thread::available_parallelism().ok().map(usize::from)).unwrap_or(1);
        let mut build = self.cmake(context);
        build.arg("--build").arg(&copy).args(["--parallel", &jobs.to_string()]);
        build.args(configuration.into_iter().flat_map(|name| ["--config", name]));
        // A project may leave its tests out of `all`.
        build.args(["--target", "all"]).args(programs);
        gcov::divert(&mut build, &context.folder("unused")?);
        process::require(&mut build, "build the tests with coverage")?;
        Self::read(&copy)
    }

    fn configure(&self, context: &Context, hooks: &Path, copy: &Path) -> Result<()> {
        let (options, script) = (self.options(hooks, copy), copy.join("suspectra-options.cmake"));
        if fs::read_to_string(&script).is_ok_and(|known| known == options) && copy.join("configured").exists()
        {
            // The project may have changed where its targets go.
            return process::require(self.cmake(context).arg(copy), "configure a build with coverage")
                .map(drop);
        }
        fs::remove_dir_all(copy)?;
        fs::create_dir_all(copy.join(".cmake/api/v1/query"))?;
        fs::write(copy.join(".cmake/api/v1/query/codemodel-v2"), "")?;
        fs::write(&script, options)?;
        let flags = [self.get("CMAKE_C_FLAGS"), self.get("CMAKE_CXX_FLAGS")].join(" ");
        let mut compile = context.command(&[self.get("compiler")]);
        compile
            .args(flags.split_whitespace().filter(|flag| flag.starts_with("-m")))
            .args(["-fPIC", "-c", "-x", "c"]);
        process::require(compile.arg(hooks.join("save.c")).current_dir(copy), "compile a signal handler")?;
        let mut cmake = self.cmake(context);
        cmake.args(["-G", self.get("CMAKE_GENERATOR"), "-S", self.get("CMAKE_HOME_DIRECTORY")]);
        process::require(cmake.arg("-B").arg(copy).arg("-C").arg(script), "configure a build with coverage")?;
        Ok(fs::write(copy.join("configured"), "")?)
    }

    /// A script that gives the copy this build's options.
    fn options(&self, hooks: &Path, copy: &Path) -> String {
        let mut options = BTreeMap::new();
        for (name, (kind, value)) in &self.entries {
            let is_output = OUTPUT_WORDS.iter().any(|word| name.contains(word));
            let moved = || value.replace(self.get("CMAKE_CACHEFILE_DIR"), &copy.to_string_lossy());
            if kind != "INTERNAL" && kind != "STATIC" {
                options
                    .insert(name.clone(), (kind.as_str(), if is_output { moved() } else { value.clone() }));
            }
        }
        // What FetchContent has downloaded is not fetched again.
        for name in self.entries.keys().filter(|name| self.get(name).is_empty()) {
            let Some(content) = name.strip_prefix("FETCHCONTENT_SOURCE_DIR_") else { continue };
            let source = Path::new(self.get("FETCHCONTENT_BASE_DIR")).join(content.to_lowercase() + "-src");
            options.extend(source.is_dir().then(|| (name.clone(), ("PATH", source.display().to_string()))));
        }
        let source = self
            .get("CMAKE_HOME_DIRECTORY")
            .replace(|it: char| !it.is_ascii_alphanumeric() && it.is_ascii() && it != '/', ".");
        let hook = if self.get("CMAKE_PROJECT_INCLUDE").is_empty() { "" } else { "_BEFORE" };
        for (name, value) in [
            (format!("CMAKE_PROJECT_INCLUDE{hook}"), hooks.join("coverage.cmake").display().to_string()),
            ("SUSPECTRA_SAVE_OBJECT".into(), copy.join("save.o").display().to_string()),
            ("SUSPECTRA_SOURCE_PATTERN".into(), source),
        ] {
            options.insert(name, ("STRING", value));
        }
        let set = |(name, (kind, value)): (String, (&str, String))| {
            format!("set([==[{name}]==] [==[{value}]==] CACHE {kind} \"\")\n")
        };
        options.into_iter().map(set).collect()
    }

    fn cmake(&self, context: &Context) -> Command {
        context.command(&[self.get("CMAKE_COMMAND")])
    }

    /// The commands that make a build which can be measured.
    fn advice(&self, name: &str, flags: &[&str]) -> String {
        let folder = Path::new(self.get("CMAKE_HOME_DIRECTORY")).join(name).display().to_string();
        let line = |words: &[&str]| shlex::try_join(words.iter().copied()).unwrap_or_default();
        format!(
            "Run, with your other options:\n  {} {}\n  {}\n  {}",
            line(&["cmake", "-S", self.get("CMAKE_HOME_DIRECTORY"), "-B", &folder]),
            flags.join(" "),
            line(&["cmake", "--build", &folder]),
            line(&["suspectra", "run", "--", "ctest", "--test-dir", &folder]),
        )
    }
}

/// Each file that a target makes, with the target and whether that is a program. CMake gives a full path only
/// for a file outside the build folder.
fn artifacts(build: &Path) -> Result<Vec<(String, bool, PathBuf)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(build.join(".cmake/api/v1/reply"))? {
        let reply: Value = serde_json::from_slice(&fs::read(entry?.path())?).map_err(std::io::Error::from)?;
        let is_built = reply["imported"] != true;
        let files =
            reply["artifacts"].as_array().into_iter().flatten().filter_map(|file| file["path"].as_str());
        let name = reply["name"].as_str().unwrap_or_default();
        found.extend(
            files.filter(|_| is_built).map(|file| (name.into(), reply["type"] == "EXECUTABLE", file.into())),
        );
    }
    Ok(found)
}
