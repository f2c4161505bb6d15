//! The start of a file, from which its format is told.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::paths;

pub(crate) struct Head<'a> {
    pub path: &'a str,
    pub bytes: &'a [u8],
    text: Cow<'a, str>,
}

impl<'a> Head<'a> {
    pub(crate) const LENGTH: usize = 8 << 10;

    pub(crate) fn new(path: &'a str, bytes: &'a [u8]) -> Self {
        Self { path, bytes, text: UTF_8.decode(bytes).0 }
    }

    /// The start as text, without leading white space.
    pub(crate) fn text(&self) -> &str {
        self.text.trim_start()
    }

    /// Whether the file ends within the head.
    pub(crate) fn is_whole(&self) -> bool {
        self.bytes.len() < Self::LENGTH
    }

    /// The file's name in lower case, without its extension.
    pub(crate) fn stem(&self) -> String {
        paths::stem(self.path).to_lowercase()
    }

    /// The lines that are not blank, trimmed. The last may be cut short.
    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    /// The first key of a JSON object.
    pub(crate) fn first_key(&self) -> Option<&str> {
        self.text().strip_prefix('{')?.trim_start().strip_prefix('"')?.split('"').next()
    }

    /// Whether this is a JSON object with the key near its start, at any depth.
    pub(crate) fn has_key(&self, key: &str) -> bool {
        let is_key = |(at, _): (usize, &str)| {
            let after = self.text[at + key.len()..].strip_prefix('"');
            self.text[..at].ends_with('"') && after.is_some_and(|after| after.trim_start().starts_with(':'))
        };
        self.first_key().is_some() && self.text.contains(key) && self.text.match_indices(key).any(is_key)
    }

    /// The name of an XML document's first element.
    pub(crate) fn xml_root(&self) -> Option<&str> {
        let mut rest = self.text().strip_prefix('<')?;
        while rest.starts_with(['?', '!']) {
            let after = if rest.starts_with("!--") { rest.split_once("-->")?.1 } else { rest };
            rest = after.split_once('<')?.1;
        }
        rest.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next()
    }
}
