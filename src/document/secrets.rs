//! Masks secrets: dumps of the environment, the values of secret-like variables, and tokens.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

const MASK: &str = "[masked]";

/// A name with one of these among its words is that of a secret.
const SECRET_WORDS: &[&str] = &[
    "TOKEN",
    "SECRET",
    "SECRETS",
    "PASSWORD",
    "PASSWD",
    "PASS",
    "PASSPHRASE",
    "KEY",
    "APIKEY",
    "AUTH",
    "PAT",
    "AUTHORIZATION",
    "CREDENTIAL",
    "CREDENTIALS",
    "COOKIE",
    "DSN",
    "WEBHOOK",
    "PGPASSWORD",
];
/// In small letters most of those are everyday names, as a parser's `token` is. These are not.
const SECRET_PARTS: &[&str] =
    &["password", "passwd", "secret", "apikey", "accesstoken", "authtoken", "privatekey"];
/// Text that gives a value for one of these is a dump of the environment.
const USUAL_VARIABLES: &[&str] =
    &["PATH", "HOME", "PWD", "SHELL", "USER", "LOGNAME", "LANG", "HOSTNAME", "USERPROFILE"];

/// How tokens start, and what follows. The slow search is made only in text that has such a start.
const SHAPES: &[(&str, &str)] = &[
    ("AKIA", r"\bAKIA[0-9A-Z]{16}\b"),
    ("ASIA", r"\bASIA[0-9A-Z]{16}\b"),
    ("AIza", r"\bAIza[\w-]{35}"),
    ("ghp_", r"\bghp_\w{20,}"),
    ("gho_", r"\bgho_\w{20,}"),
    ("ghs_", r"\bghs_\w{20,}"),
    ("ghu_", r"\bghu_\w{20,}"),
    ("github_pat_", r"\bgithub_pat_\w{20,}"),
    ("glpat-", r"\bglpat-[\w-]{20,}"),
    ("xox", r"\bxox[abprs]-[\w-]{10,}"),
    ("sk-", r"\bsk-[\w-]{20,}"),
    ("k_live_", r"\b[rs]k_live_\w{16,}"),
    ("npm_", r"\bnpm_[A-Za-z0-9]{36}\b"),
    ("pypi-", r"\bpypi-[\w-]{50,}"),
    ("hf_", r"\bhf_[A-Za-z]{34}\b"),
    ("eyJ", r"\beyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"),
    ("Bearer ", r"\bBearer ([\w.~+/=-]{16,})"),
    ("Basic ", r"\bBasic ([A-Za-z0-9+/]{14,}={1,2})"),
    ("://", r#"://[^/\s:@"']*:([^/\s@"'{$%][^/\s@"']*)@"#),
    ("PRIVATE KEY-----", r"PRIVATE KEY-----((?:[^-]{0,16}?[A-Za-z0-9+/=]{16,})+)"),
    ("environ({", r"environ\(\{(.+)"),
];

static SHAPE_PATTERNS: LazyLock<Vec<Regex>> =
    LazyLock::new(|| SHAPES.iter().filter_map(|(_, pattern)| Regex::new(pattern).ok()).collect());

/// `NAME=value`, `NAME: 'value'` and `"NAME" => "value"`. The second group is the value.
static PAIR: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let value = r#"b?"(?:[^"\\\n]|\\.)*"?|b?'(?:[^'\\\n]|\\.)*'?|[^\s"',;=(){}\[\]][^\s"',;)}\]]*"#;
    Regex::new(&format!(r#"\b([A-Za-z_][\w-]*)\\?["']?(?: ?=> ?|: ?| ?= ?)({value})"#)).ok()
});

/// Whether an environment variable's name says that it holds a secret.
fn is_secret_name(name: &str) -> bool {
    let plain = name.to_ascii_lowercase().replace(['_', '-'], "");
    name.split(['_', '-']).any(|word| SECRET_WORDS.contains(&word))
        || SECRET_PARTS.iter().any(|part| plain.contains(part))
}

pub(super) struct Secrets {
    /// Longest first.
    values: Vec<String>,
    masked: Cell<u32>,
}

impl Secrets {
    pub(super) fn new(environment: &[(String, String)]) -> Self {
        // A switch, a number or a socket's path would mask ordinary text.
        let is_telling =
            |value: &str| value.len() >= 6 && !value.starts_with("/tmp/") && !value.starts_with("/run/");
        let secret = environment
            .iter()
            .filter(|(name, value)| is_secret_name(&name.to_ascii_uppercase()) && is_telling(value));
        let mut values: Vec<String> = secret
            .flat_map(|(_, value)| value.lines())
            .filter(|it| is_telling(it))
            .map(String::from)
            .collect();
        values.sort_by_key(|value| std::cmp::Reverse(value.len()));
        Self { values, masked: Cell::new(0) }
    }

    /// How many secrets have been masked.
    pub(super) fn masked(&self) -> u32 {
        self.masked.get()
    }

    /// The mask, with as many line breaks as the secret, so that source keeps its line numbers.
    fn mask(&self, secret: &str) -> String {
        self.masked.set(self.masked.get().saturating_add(u32::from(!secret.starts_with(MASK))));
        MASK.to_owned() + &"\n".repeat(secret.matches('\n').count())
    }

    /// The match, with a mask over its last group, or over all of it if it has none.
    fn mask_last_group(&self, found: &Captures) -> String {
        let (Some(whole), Some(secret)) = (found.get(0), found.iter().flatten().last()) else {
            return String::new();
        };
        let [before, after] = [whole.start()..secret.start(), secret.end()..whole.end()]
            .map(|range| &whole.as_str()[range.start - whole.start()..range.end - whole.start()]);
        [before, &self.mask(secret.as_str()), after].concat()
    }

    /// Any text, without the known values and without tokens.
    pub(super) fn text<'a>(&self, mut text: Cow<'a, str>) -> Cow<'a, str> {
        for value in &self.values {
            if text.contains(value) {
                text = text.replace(value, &self.mask(value)).into();
            }
        }
        for (nth, (start, _)) in SHAPES.iter().enumerate() {
            if text.contains(start) {
                text = by_lines_with(start, &text, |part| {
                    SHAPE_PATTERNS[nth].replace_all(part, |it: &Captures| self.mask_last_group(it))
                })
                .into();
            }
        }
        text
    }

    /// What a failure printed, which can also give variables with their values.
    pub(super) fn output(&self, text: &str) -> String {
        let text = self.text(text.into());
        let Some(pair) = PAIR.as_ref() else { return text.into() };
        let is_dump = pair.captures_iter(&text).any(|found| USUAL_VARIABLES.contains(&&found[1]));
        let each = |found: &Captures| {
            let (name, value) = (&found[1], &found[2]);
            let is_variable = !name.contains(char::is_lowercase) && name.len() > 1
                || name.starts_with("npm_")
                || name.ends_with("_proxy");
            let is_literal = is_variable || value.trim_start_matches('b').starts_with(['"', '\'']);
            let is_secret = is_dump && is_variable || is_literal && is_secret_name(name);
            if is_secret { self.mask_last_group(found) } else { found[0].to_owned() }
        };
        pair.replace_all(&text, each).into_owned()
    }
}

/// Changes only the lines that hold `start`, since the search is slow. A key goes on over many lines.
fn by_lines_with<'a>(start: &str, text: &'a str, change: impl Fn(&'a str) -> Cow<'a, str>) -> String {
    if start.ends_with("-----") {
        return change(text).into();
    }
    text.split_inclusive('\n')
        .map(|line| if line.contains(start) { change(line) } else { line.into() })
        .collect()
}
