//! Takes home folders, which name a person, out of paths and text.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex, escape};

use crate::paths;

/// As paths appear in text: plain, from Windows, escaped in a string, or in an address.
const SEPARATOR: &str = r"(?:[/\\]+|%2[Ff]|%5[Cc])";

/// Folders that `home` or `Users` is commonly mounted in. In others, as in `/app/home`, it is code.
const MOUNTS: &str = "var|usr|export|nfs|net|afs|gpfs|data|mnt|cygdrive|Volumes|[a-z]";

/// A home folder in any of the usual places. The one group that matches is the separator after it.
static ANY_HOME: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let (s, name) = (SEPARATOR, r#"[^/\\\s:;,*?"'`<>|()\[\]{}%$]+"#);
    let windows = format!(r"[A-Za-z](?::|%3[Aa]){s}(?i:Users|Documents and Settings){s}");
    let spaced = format!(r"{name}(?:(?: |%20){name}){{1,3}}");
    let wsl = format!(r"{s}wsl[$.\w]*{s}{name}");
    let posix = format!(r"(?:{wsl}|{s}(?:{MOUNTS})(?:{s}{name})??)??{s}(?:home|Users){s}");
    // A name has spaces in it only if more of the path follows.
    let pattern = format!(
        r"(?:{windows}|{s}mnt{s}[a-z]{s}Users{s}){spaced}({s})|(?:{windows}|{posix}){name}({s})?|/root\b(/)?"
    );
    Regex::new(&pattern).ok()
});

/// pytest names its temporary folders after the user.
static PYTEST_FOLDER: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"pytest-of-[\w.-]+").ok());

/// Only lines in which a folder's name starts like this can match, which spares most text the slow search.
const SIGNS: &[&str] = &["home", "Users", "users", "USERS", "root", "Documents", "pytest-of-"];

/// Homes beyond this many are still found where a path starts, but not in the middle of one.
const MOST_KNOWN: usize = 32;

/// The home folders that one analysis mentions.
pub(super) struct Homes {
    /// Normalized, longest first. They are taken out wherever they appear.
    known: Vec<String>,
    any_known: Option<Regex>,
    project: Option<String>,
    removals: Cell<u32>,
}

impl Homes {
    /// Learns the homes that `files` are in. Paths in `project` lose that folder too.
    pub(super) fn new<'a>(
        files: impl Iterator<Item = &'a str>,
        own: Option<&str>,
        project: Option<&str>,
    ) -> Self {
        // Services are often given a home such as `/` or `/tmp`, which names nobody.
        let own = own.map(paths::normalize).filter(|own| own.matches('/').count() > 1);
        let found: BTreeSet<&str> = files.filter_map(home_of).filter(|home| *home != "/root").collect();
        let mut known: Vec<String> =
            own.into_iter().chain(found.into_iter().map(String::from)).take(MOST_KNOWN).collect();
        known.sort_by_key(|home| std::cmp::Reverse(home.len()));
        let pattern = |home: &String| home.split('/').map(escape).collect::<Vec<_>>().join(SEPARATOR);
        let patterns: Vec<String> = known.iter().map(pattern).collect();
        let any_known = Regex::new(&format!("(?i){}", patterns.join("|"))).ok().filter(|_| !known.is_empty());
        Self { known, any_known, project: project.map(paths::normalize), removals: Cell::new(0) }
    }

    /// How many times a home folder has been taken out.
    pub(super) fn removals(&self) -> u32 {
        self.removals.get()
    }

    fn removed<T>(&self, replacement: T) -> T {
        self.removals.set(self.removals.get().saturating_add(1));
        replacement
    }

    /// A normalized path, or a name that starts with one, from below its home folder. What is left is
    /// the end of the whole path, so it still meets that path in other inputs.
    pub(super) fn path<'a>(&self, path: &'a str) -> Cow<'a, str> {
        if !paths::is_absolute(path) {
            return self.text(path);
        }
        let homes = self.known.iter().map(String::as_str).chain(home_of(path));
        let below_home = homes.filter_map(|home| paths::below(path, home)).min_by_key(|rest| rest.len());
        let project = self.project.as_deref().filter(|project| *project != "/");
        let below_project = project.and_then(|project| paths::below(path, project));
        let rest = below_home.map(|rest| self.removed(rest)).into_iter().chain(below_project);
        self.text(rest.min_by_key(|rest| rest.len()).unwrap_or(path))
    }

    /// Text with `~` for each home folder.
    pub(super) fn text<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.by_line(text, true)
    }

    /// The same for code, where `"/home/settings"` by itself is more likely a route than a folder.
    pub(super) fn source<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.by_line(text, false)
    }

    fn by_line<'a>(&self, text: &'a str, bare_too: bool) -> Cow<'a, str> {
        let signs = || SIGNS.iter().copied().chain(self.known.iter().map(|home| paths::base_name(home)));
        let ends_in_separator =
            |before: &str| ["/", "\\", "%2F", "%2f", "%5C", "%5c"].iter().any(|it| before.ends_with(it));
        let has_sign = |text: &str| {
            let has = |sign| text.match_indices(sign).any(|(at, _)| ends_in_separator(&text[..at]));
            text.contains(['/', '\\', '%']) && signs().any(has)
        };
        if !has_sign(text) {
            return text.into();
        }
        let clean =
            |line| if has_sign(line) { self.line(line, bare_too).into() } else { Cow::Borrowed(line) };
        let cleaned: String = text.split_inclusive('\n').map(clean).collect();
        if cleaned == text { text.into() } else { cleaned.into() }
    }

    fn line(&self, line: &str, bare_too: bool) -> String {
        let line = replace(self.any_known.as_ref(), line, |before, found, after| {
            let ends = !after.starts_with(|c: char| c.is_alphanumeric() || "_-".contains(c));
            ends.then(|| self.removed(tilde(before, &found[0])))
        });
        let line = replace(ANY_HOME.as_ref(), &line, |before, found, after| {
            let separator = found.iter().skip(1).flatten().next().map(|separator| separator.as_str());
            let is_whole = separator.is_some() || bare_too && !after.starts_with(['-', '.']);
            (is_whole && starts_path(before, &found[0]))
                .then(|| self.removed(tilde(before, &found[0]) + separator.unwrap_or_default()))
        });
        replace(PYTEST_FOLDER.as_ref(), &line, |_, _, _| Some("pytest-of-user".into()))
    }
}

/// Replaces the matches for which `replacement`, given the text before and after, has something.
fn replace(
    regex: Option<&Regex>,
    line: &str,
    replacement: impl Fn(&str, &Captures, &str) -> Option<String>,
) -> String {
    let each = |found: &Captures| {
        let range = found.get(0).map_or(0..0, |whole| whole.range());
        replacement(&line[..range.start], found, &line[range.end..]).unwrap_or_else(|| found[0].into())
    };
    regex.map_or(line.into(), |regex| regex.replace_all(line, each).into_owned())
}

/// `~`, with the slashes that keep `file:///home/ada/x` an address and `../home/ada/x` a path.
fn tilde(before: &str, home: &str) -> String {
    let slashes = &home[..home.len() - home.trim_start_matches('/').len()];
    let keeps_slashes = slashes.len() > 1 || before.ends_with(|c: char| c.is_alphanumeric() || c == '.');
    format!("{}~", if keeps_slashes { slashes } else { "" })
}

/// Whether a path starts here, unlike in `src/home/view`, `../home/view`, `@/home/view` and `</root>`.
fn starts_path(before: &str, home: &str) -> bool {
    let continues = before.ends_with(|c: char| c.is_alphanumeric() || "._-@~<})*".contains(c));
    let follows_escape_or_flag =
        ["\\n", "\\t", "-I", "-L", "../../.."].iter().any(|end| before.ends_with(end));
    !continues || follows_escape_or_flag || home.starts_with(|c: char| c.is_ascii_alphabetic())
}

/// The home folder that a normalized path is in.
pub(super) fn home_of(path: &str) -> Option<&str> {
    let found = paths::is_absolute(path).then(|| ANY_HOME.as_ref()?.find(path))??;
    let end = found.as_str().trim_end_matches('/').len();
    // In a path that stands alone the name runs to the next slash, whatever is in it.
    let rest = path.get(end..)?.find('/').filter(|_| found.start() == 0)?;
    (rest == 0 || &path[..end] != "/root").then(|| &path[..end + rest])
}
