//! A test's name, in the forms that let two tools' names for it meet.

use std::borrow::Cow;
use std::sync::Arc;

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

/// Cheap to clone, since the join handles each of many thousands several times.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct TestName {
    /// `suite.name`, which is equal for two names only if they are the same test.
    pub key: Arc<str>,
    /// What people see, unless another test would look the same.
    pub shown: Arc<str>,
    name_start: usize,
    pub spelling: Spelling,
}

impl TestName {
    fn of(suite: &str, name: &str, shown: &str) -> Self {
        let shown: Arc<str> = shown.into();
        let key = if suite.is_empty() && name == &*shown {
            shown.clone()
        } else {
            [suite, name][usize::from(suite.is_empty())..].join(".").into()
        };
        Self { name_start: key.len() - name.len(), key, shown, spelling: Spelling::Whole }
    }

    /// A name in one piece. pytest's node ids and `Class#method` are taken apart as JUnit XML has them.
    pub(super) fn new(text: &str) -> Self {
        let before_parameters = text.split('[').next().unwrap_or(text);
        if let Some((scope, _)) =
            before_parameters.rsplit_once("::").filter(|_| before_parameters.contains(".py::"))
        {
            let (file, classes) =
                scope.split_once(".py::").map_or((scope, None), |(file, rest)| (file, Some(rest)));
            let module = file.strip_suffix(".py").unwrap_or(file).replace(['/', '\\'], ".");
            let suite =
                classes.map_or(module.clone(), |classes| format!("{module}.{}", classes.replace("::", ".")));
            return Self::of(&suite, &text[scope.len() + 2..], text);
        }
        let is_class = |class: &str| !class.is_empty() && !class.contains([' ', '/', ':']);
        match text.split_once('#') {
            Some((class, method)) if is_class(class) && method.starts_with(char::is_alphabetic) => {
                Self::of(class, method, text)
            }
            _ => Self::of("", text, text),
        }
    }

    /// A name that is shown after its class or group.
    pub(super) fn in_suite(suite: &str, name: &str) -> Self {
        if suite.is_empty() { Self::new(name) } else { Self::of(suite, name, &qualify(suite, name)) }
    }

    /// A name that is shown without its file or package.
    pub(super) fn in_file(file: &str, name: &str) -> Self {
        Self::of(file, name, name)
    }

    pub(super) fn spelled(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    /// The class, file or package, where the producer gives it apart.
    pub(super) fn suite(&self) -> &str {
        &self.key[..self.name_start.saturating_sub(1)]
    }

    pub(super) fn name(&self) -> &str {
        &self.key[self.name_start..]
    }

    pub(super) fn is_pytest_id(&self) -> bool {
        self.shown.contains(".py::")
    }

    /// The name with its suite, for people.
    pub(super) fn qualified(&self) -> String {
        qualify(self.suite(), self.name())
    }

    /// The name without a parameter case such as `[3-4]`.
    pub(super) fn without_parameters(&self) -> Self {
        let cut = |text| str::split(text, '[').next().unwrap_or_default();
        Self::of(self.suite(), cut(self.name()), cut(&self.shown)).spelled(self.spelling)
    }

    pub(super) fn numbered(&self, times: u32) -> Self {
        Self::of(self.suite(), &format!("{} ({times})", self.name()), &format!("{} ({times})", self.shown))
    }

    /// The name of a test in one of several packages.
    pub(super) fn within(&self, folder: &str) -> Self {
        let suite = format!("{}.{}", folder.replace('/', "."), self.suite());
        let shown = format!("{folder}{}{}", if self.is_pytest_id() { "/" } else { " > " }, self.shown);
        Self::of(suite.trim_end_matches('.'), self.name(), &shown).spelled(self.spelling)
    }

    /// The tests that this one may be a subtest or a parameter case of, outermost first.
    pub(super) fn parents(&self) -> Vec<Self> {
        let name = self.name();
        let is_go = ["Test", "Fuzz", "Benchmark"].iter().any(|kind| name.starts_with(kind));
        let mut ends: Vec<usize> =
            name.match_indices(if is_go { "/" } else { " > " }).map(|(at, _)| at).collect();
        let parameters =
            name.find(['[', '(']).filter(|&at| !name[..at].contains(' ') && name.ends_with([']', ')']));
        ends.extend(parameters.or(name.find(" with data set ")).filter(|&at| at > 0));
        ends.sort_unstable();
        let shown = self.shown.strip_suffix(name).unwrap_or_default();
        let parent = |end: usize| Self::of(self.suite(), &name[..end], &format!("{shown}{}", &name[..end]));
        ends.into_iter().map(parent).collect()
    }

    /// The suites around it, as names of tests.
    pub(super) fn suites(&self) -> impl Iterator<Item = Self> {
        let suite = self.suite();
        let ends = suite.match_indices(" > ").map(|(at, _)| at).chain([suite.len()]);
        ends.filter(|&end| end > 0).map(|end| Self::in_file("", &suite[..end]))
    }

    /// The name without its separators, which differ by tool: first whole, then with ever less of its suite.
    pub(super) fn loose_forms(&self) -> Vec<String> {
        let (suite, name) =
            (composed(self.suite()), composed(self.name().strip_suffix("()").unwrap_or(self.name())));
        let is_separator = |c: char| ".:/\\#$>".contains(c) || c.is_whitespace() || c.is_control();
        let words = |text| str::split(text, is_separator).filter(|word| !word.is_empty()).collect::<Vec<_>>();
        let suite = words(&suite);
        let all = [suite.as_slice(), &words(&name)].concat();
        (0..=suite.len()).map(|skipped| all[skipped..].join(" ")).collect()
    }
}

/// Joins a suite and a name with the separator that their ecosystem would use.
fn qualify(suite: &str, name: &str) -> String {
    let separator = if suite.is_empty() {
        ""
    } else if suite.contains([' ', '/']) || name.starts_with(|c: char| !c.is_alphabetic()) {
        " > "
    } else if suite.contains("::") || name.split('[').next().is_some_and(|name| name.contains("::")) {
        "::"
    } else {
        "."
    };
    [suite, separator, name].concat()
}

/// A name as lcov would write it.
pub(super) fn mangle(name: &str) -> String {
    name.bytes().map(|byte| if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' }).collect()
}

/// macOS writes the `é` of a file name as `e` and an accent.
fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}
