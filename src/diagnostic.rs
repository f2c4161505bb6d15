//! What went wrong, where, and what to do about it.

use std::{fmt, io};

use serde::Serialize;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// A file or a request was refused.
    Error,
    /// There is a result, but something may be missing from it.
    Warning,
    /// Worth knowing; nothing is wrong.
    Note,
}

/// A problem, in words for people and with a stable code for programs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// A stable name such as `no-failing-test`.
    pub code: &'static str,
    /// What is wrong. It starts with the file and place, where there are any.
    pub message: String,
    /// What to do. Lines that start with two spaces are commands.
    pub hint: String,
    /// The input that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<Box<str>>,
    /// The line of that input, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// The column in that line, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u32>,
    /// The id of the recipe that the hint gives, if it gives one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recipe: Option<&'static str>,
}

impl Diagnostic {
    fn new(severity: Severity, code: &'static str, message: String, hint: String) -> Self {
        Self { severity, code, message, hint, file: None, line: None, column: None, recipe: None }
    }

    pub(crate) fn error(code: &'static str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message.into(), hint.into())
    }

    pub(crate) fn warning(code: &'static str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message.into(), hint.into())
    }

    pub(crate) fn note(code: &'static str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, message.into(), hint.into())
    }

    /// Sets the line, unless a more exact place is known already.
    pub(crate) fn at_line(mut self, line: u64) -> Self {
        self.line = self.line.or(u32::try_from(line).ok());
        self
    }

    /// Names the file, and starts the message with it and the place.
    pub(crate) fn in_file(mut self, path: &str) -> Self {
        if self.file.is_none() {
            let place = match (self.line, self.column) {
                (Some(line), Some(column)) => format!(", line {line}, column {column}"),
                (Some(line), None) => format!(", line {line}"),
                _ => String::new(),
            };
            self.message = format!("{path}{place}: {}", self.message);
            self.file = Some(path.into());
        }
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.message)?;
        if !self.hint.is_empty() {
            write!(formatter, "\n{}", self.hint)?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostic {}

impl From<io::Error> for Diagnostic {
    fn from(error: io::Error) -> Self {
        Self::from(&error)
    }
}

impl From<&io::Error> for Diagnostic {
    /// A failure to read. Readers that enforce a limit pass their diagnostic through the error.
    fn from(error: &io::Error) -> Self {
        if let Some(inner) = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return inner.clone();
        }
        let hint = "Check that the file is there, whole and readable, and give it again.";
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::error("cut-short", "the file ends too early", hint),
            _ => Self::error("unreadable", format!("it cannot be read ({error})"), hint),
        }
    }
}
