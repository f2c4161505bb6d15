//! What in a project is not worth reading.

use crate::paths;

const NEVER_OURS: &[&str] = &[
    ".git",
    ".hg",
    ".svn",
    ".jj",
    ".idea",
    ".vscode",
    ".cache",
    "__MACOSX",
    "node_modules",
    "bower_components",
    ".yarn",
    ".pnpm-store",
    ".next",
    ".nuxt",
    ".svelte-kit",
    ".turbo",
    "dist",
    "lcov-report",
    "__pycache__",
    ".venv",
    "venv",
    ".tox",
    ".nox",
    ".eggs",
    "site-packages",
    ".mypy_cache",
    ".pytest_cache",
    ".ruff_cache",
    ".hypothesis",
    "htmlcov",
    ".gradle",
    ".m2",
    "CMakeFiles",
    "vendor",
    "fixtures",
    "__fixtures__",
    "testdata",
    "__snapshots__",
];

/// Build folders are mostly output, but test reports land in them too.
const BUILD_FOLDERS: &[&str] = &["target", "build"];
const REPORT_WORDS: &[&str] =
    &["test", "report", "result", "cov", "jacoco", "site", "gzoltar", "sfl", "logs"];
const NOT_REPORTS: &[&str] = &["classes", "sources", "target"];

const USELESS_EXTENSIONS: &[&str] = &[
    "png", "jpg", "jpeg", "gif", "webp", "ico", "pdf", "woff", "woff2", "ttf", "mp3", "mp4", "o", "a", "so",
    "dll", "dylib", "exe", "rlib", "wasm", "class", "pyc", "jar", "war", "whl", "egg", "apk", "nupkg",
    "crate", "docx", "xlsx", "pptx", "odt", "ods", "gcda", "gcno", "profraw", "profdata", "md", "rst",
    "adoc",
];

/// Whether a folder holds only dependencies, history, build output or other programs' test data.
///
/// `path` leads from the folder that was given to the one in question.
///
/// ```
/// use suspectra::import::skips_folder;
///
/// assert!(skips_folder("web/node_modules") && skips_folder("target/debug"));
/// assert!(!skips_folder("src") && !skips_folder("target/surefire-reports"));
/// ```
pub fn skips_folder(path: &str) -> bool {
    let path = paths::normalize(path);
    let (name, above) = (paths::base_name(&path), paths::parent(&path));
    let in_source = above.split('/').any(|folder| folder == "src");
    if NEVER_OURS.contains(&name) {
        return !(in_source && ["dist", "vendor", "venv"].contains(&name));
    }
    let has = |words: &[&str]| words.iter().any(|word| name.to_ascii_lowercase().contains(word));
    BUILD_FOLDERS.contains(&paths::base_name(above)) && !in_source && (!has(REPORT_WORDS) || has(NOT_REPORTS))
}

/// Whether a file that was found in a folder is known by its name to be of no use.
pub(super) fn skips_file(path: &str) -> bool {
    paths::base_name(path).starts_with("._") || USELESS_EXTENSIONS.contains(&paths::extension(path).as_str())
}

/// Whether a file is named as tests usually are. It may be the project's own code all the same.
pub(crate) fn is_named_as_test(path: &str) -> bool {
    const ENDINGS: &[&str] = &["_test", "_tests", "_unittest", ".test", ".spec"];
    let stem = paths::stem(path);
    stem.starts_with("test_")
        || ["conftest", "tests"].contains(&stem)
        || ENDINGS.iter().any(|it| stem.ends_with(it))
}
