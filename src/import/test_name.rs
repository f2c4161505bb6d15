//! A test's name, in the forms that let two tools' names for it meet.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

/// How far a producer keeps a test's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Spelling {
    #[default]
    Whole,
    /// lcov turns each byte outside `[A-Za-z0-9_]` into `_`.
    Mangled,
    /// coverage.py's `test_function` contexts name the function, whatever its parameters were.
    Function,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TestName {
    /// The class, file or package, where the producer gives it apart.
    pub suite: String,
    pub name: String,
    /// What people see, unless another test would look the same.
    pub shown: String,
    pub spelling: Spelling,
}

impl TestName {
    /// A name in one piece. pytest's node ids and `Class#method` are taken apart as JUnit XML has them.
    pub(super) fn new(text: &str) -> Self {
        let parameters = text.find('[').unwrap_or(text.len());
        let is_class = |class: &str| !class.is_empty() && !class.contains([' ', '/', ':']);
        let (suite, name) = if let Some((file, rest)) = text[..parameters].split_once(".py::") {
            let mut suite = file.replace(['/', '\\'], ".");
            if let Some((classes, _)) = rest.rsplit_once("::") {
                suite = format!("{suite}.{}", classes.replace("::", "."));
            }
            (suite, &text[text[..parameters].rfind("::").map_or(0, |at| at + 2)..])
        } else {
            match text.split_once('#') {
                Some((class, method)) if is_class(class) && method.starts_with(char::is_alphabetic) => {
                    (class.to_owned(), method)
                }
                _ => (String::new(), text),
            }
        };
        Self { suite, name: name.to_owned(), shown: text.to_owned(), spelling: Spelling::Whole }
    }

    /// A name that is shown after its class or group.
    pub(super) fn in_suite(suite: &str, name: &str) -> Self {
        if suite.is_empty() {
            return Self::new(name);
        }
        let mut name = Self::in_file(suite, name);
        name.shown = name.qualified();
        name
    }

    /// A name that is shown without its file or package.
    pub(super) fn in_file(file: &str, name: &str) -> Self {
        Self {
            suite: file.to_owned(),
            name: name.to_owned(),
            shown: name.to_owned(),
            spelling: Spelling::Whole,
        }
    }

    pub(super) fn spelled(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    pub(super) fn is_pytest_id(&self) -> bool {
        self.shown.contains(".py::")
    }

    /// The name with its suite, for people.
    pub(super) fn qualified(&self) -> String {
        match self.suite.as_str() {
            "" => self.name.clone(),
            suite if suite.contains([' ', '/']) || self.name.starts_with(|c: char| !c.is_alphabetic()) => {
                format!("{suite} > {}", self.name)
            }
            suite
                if suite.contains("::") || self.name.split('[').next().is_some_and(|n| n.contains("::")) =>
            {
                format!("{suite}::{}", self.name)
            }
            suite => format!("{suite}.{}", self.name),
        }
    }

    /// Equal for two names only if they are the same test.
    pub(super) fn key(&self) -> String {
        if self.suite.is_empty() { self.name.clone() } else { format!("{}.{}", self.suite, self.name) }
    }

    /// The name without a parameter case such as `[3-4]`.
    pub(super) fn without_parameters(&self) -> Self {
        let cut = |text: &str| text.split('[').next().unwrap_or_default().to_owned();
        Self { name: cut(&self.name), shown: cut(&self.shown), ..self.clone() }
    }

    /// The name without its separators, which differ by tool: first whole, then with ever less of its suite.
    pub(super) fn loose_forms(&self) -> Vec<String> {
        let (suite, name) =
            (composed(&self.suite), composed(self.name.strip_suffix("()").unwrap_or(&self.name)));
        let is_separator = |c: char| ".:/\\#$>".contains(c) || c.is_whitespace() || c.is_control();
        let words = |text| str::split(text, is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        let suite = words(&suite);
        let all = [suite.as_slice(), &words(&name)].concat();
        (0..=suite.len()).map(|skipped| all[skipped..].join(" ")).collect()
    }
}

/// A name as lcov would write it.
pub(super) fn mangle(name: &str) -> String {
    name.bytes().map(|byte| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' }).collect()
}

/// macOS writes the `é` of a file name as `e` and an accent.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}
