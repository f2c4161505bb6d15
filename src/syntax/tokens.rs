//! Source text as tokens, without white space and comments.

use crate::paths;

/// Languages that write comments and strings alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    Python,
    /// Ruby, Perl, shell and others whose comments start with `#`.
    Ruby,
    JavaScript,
    Rust,
    Go,
    /// C, Java and the rest.
    #[default]
    C,
}

impl Language {
    pub(crate) fn of(path: &str) -> Self {
        match paths::extension(path).as_str() {
            "py" | "pyx" => Self::Python,
            "rb" | "pl" | "pm" | "sh" | "bash" | "r" | "jl" | "ex" | "exs" | "nim" | "coffee" => Self::Ruby,
            "js" | "jsx" | "mjs" | "cjs" | "ts" | "tsx" | "mts" | "cts" | "vue" | "svelte" => {
                Self::JavaScript
            }
            "rs" => Self::Rust,
            "go" => Self::Go,
            _ => Self::C,
        }
    }

    pub(super) fn has_hash_comments(self) -> bool {
        matches!(self, Self::Python | Self::Ruby)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TokenKind {
    Word,
    Number,
    /// A string, a character or a regular expression.
    Text,
    Symbol,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// Its offset in bytes.
    pub at: usize,
}

impl Token<'_> {
    /// Whether it compares, computes or chooses.
    pub(super) fn is_operator(&self) -> bool {
        match self.kind {
            TokenKind::Word => matches!(self.text, "and" | "or" | "not" | "in" | "is"),
            TokenKind::Symbol => matches!(
                self.text,
                "+" | "-"
                    | "*"
                    | "/"
                    | "//"
                    | "%"
                    | "<"
                    | ">"
                    | "<="
                    | ">="
                    | "=="
                    | "!="
                    | "==="
                    | "!=="
                    | "&&"
                    | "||"
                    | "<<"
                    | ">>"
                    | "+="
                    | "-="
                    | "!"
                    | "?"
            ),
            _ => false,
        }
    }

    /// 1 for an opening bracket and -1 for a closing one.
    pub(super) fn nesting(&self) -> i32 {
        match self.text.as_bytes() {
            b"(" | b"[" | b"{" => 1,
            b")" | b"]" | b"}" => -1,
            _ => 0,
        }
    }
}

pub(crate) fn tokens(source: &str, language: Language) -> impl Iterator<Item = Token<'_>> {
    let (bytes, mut at, mut after_value) = (source.as_bytes(), 0, false);
    std::iter::from_fn(move || {
        at += skipped(&bytes[at..], language);
        let (kind, length) = measure(bytes.get(at..).filter(|rest| !rest.is_empty())?, language, after_value);
        let token = Token { kind, text: &source[at..source.ceil_char_boundary(at + length)], at };
        at += token.text.len();
        after_value = token.nesting() < 0 || kind != TokenKind::Symbol && token.text != "return";
        Some(token)
    })
}

/// Whether two pieces of source differ only in comments and layout.
pub(crate) fn same_code(a: &str, b: &str, language: Language) -> bool {
    fn meaning(source: &str, language: Language) -> impl Iterator<Item = (Option<&str>, &str)> {
        let (mut depth, mut end) = (0, 0);
        tokens(source, language).map(move |token| {
            let gap = &source[end..token.at];
            let at_start = gap.rsplit_once('\n').map(|(_, indent)| indent).or((end == 0).then_some(gap));
            let indent = at_start.filter(|_| depth <= 0 && language == Language::Python);
            (depth, end) = (depth + token.nesting(), token.at + token.text.len());
            (indent, token.text)
        })
    }
    meaning(a, language).eq(meaning(b, language))
}

/// The length of the white space and comments that `text` starts with.
fn skipped(text: &[u8], language: Language) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_ascii_start();
        let length = match (rest, language.has_hash_comments()) {
            ([b'#', ..], true) | ([b'/', b'/', ..] | [b'#', b'!', b'/', ..], false) => {
                through(rest, 1, b"\n")
            }
            ([b'/', b'*', ..], false) => through(rest, 2, b"*/"),
            _ => return text.len() - rest.len(),
        };
        rest = &rest[length..];
    }
}

/// The length up to the end of the first `end` after `start`, or of all the text.
fn through(text: &[u8], start: usize, end: &[u8]) -> usize {
    memchr::memmem::find(&text[start..], end).map_or(text.len(), |at| start + at + end.len())
}

fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

fn measure(text: &[u8], language: Language, after_value: bool) -> (TokenKind, usize) {
    let word = text.iter().position(|byte| !is_word_byte(byte)).unwrap_or(text.len());
    if word > 0 {
        let literal = || prefixed_string(text, word, language).map(|length| (TokenKind::Text, length));
        let kind = if text[0].is_ascii_digit() { TokenKind::Number } else { TokenKind::Word };
        return (word <= 2).then(literal).flatten().unwrap_or((kind, word));
    }
    let literal = match (text, language) {
        ([b'\'', ..], Language::Rust) => is_character(text).then(|| string(text, language)),
        ([b'"' | b'\'', ..], _) | ([b'`', ..], Language::JavaScript) => Some(string(text, language)),
        ([b'`', ..], Language::Go) => Some(through(text, 1, b"`")),
        ([b'/', ..], Language::JavaScript | Language::Ruby) if !after_value => regular_expression(text),
        _ => None,
    };
    literal.map_or_else(|| (TokenKind::Symbol, operator(text)), |length| (TokenKind::Text, length))
}

/// Python's `rb"…"` and Rust's `r#"…"#`.
fn prefixed_string(text: &[u8], prefix: usize, language: Language) -> Option<usize> {
    let (letters, rest) = text.split_at(prefix);
    match (language, letters) {
        (Language::Rust, b"r" | b"br") => {
            let hashes = rest.iter().take_while(|&&byte| byte == b'#').count();
            let end = || [b"\"", &rest[..hashes]].concat();
            (rest.get(hashes) == Some(&b'"')).then(|| through(text, prefix + hashes + 1, &end()))
        }
        (Language::Python, _) if letters.iter().all(|letter| b"rbfutRBFU".contains(letter)) => {
            matches!(rest, [b'"' | b'\'', ..]).then(|| prefix + string(rest, language))
        }
        _ => None,
    }
}

/// Tells Rust's `'a'` from its lifetime `'a`.
fn is_character(text: &[u8]) -> bool {
    matches!(text, [_, b'\\' | 0x80.., ..] | [_, _, b'\'', ..])
}

/// A string that may not hold a line break ends at one, so that a stray quote spoils one line only.
fn string(text: &[u8], language: Language) -> usize {
    let is_triple = text.starts_with(&[text[0]; 3]) && matches!(language, Language::Python | Language::C);
    let quote = &text[..if is_triple { 3 } else { 1 }];
    let spans_lines = is_triple || quote == b"`" || language == Language::Rust;
    let mut at = quote.len();
    while let Some(found) = text.get(at..).and_then(|rest| memchr::memchr3(quote[0], b'\\', b'\n', rest)) {
        at += found;
        match &text[at..] {
            [b'\\', b'\r', b'\n', ..] => at += 3,
            [b'\\', ..] => at += 2,
            [b'\n', ..] if !spans_lines => return at,
            rest if rest.starts_with(quote) => return at + quote.len(),
            _ => at += 1,
        }
    }
    text.len()
}

fn regular_expression(text: &[u8]) -> Option<usize> {
    const LONGEST: usize = 2000;
    let (mut is_escaped, mut in_class) = (false, false);
    let ends = |&byte: &u8| {
        let is_plain = !std::mem::take(&mut is_escaped);
        is_escaped = is_plain && byte == b'\\';
        in_class = if is_plain { byte == b'[' || in_class && byte != b']' } else { in_class };
        is_plain && !in_class && byte == b'/'
    };
    Some(text[1..].iter().take(LONGEST).take_while(|&&byte| byte != b'\n').position(ends)? + 2)
}

fn operator(text: &[u8]) -> usize {
    match text {
        [b'=' | b'!', b'=', b'=', ..] | [b'<' | b'>' | b'/' | b'*' | b'|' | b'&' | b'?', _, b'=', ..]
            if text[1] == text[0] || matches!(text[0], b'=' | b'!') =>
        {
            3
        }
        [
            b'=' | b'!' | b'<' | b'>' | b'+' | b'-' | b'*' | b'/' | b'%' | b'&' | b'|' | b'^' | b':',
            b'=',
            ..,
        ]
        | [b'=' | b'-', b'>', ..] => 2,
        [first @ (b'&' | b'|' | b':' | b'+' | b'-' | b'?' | b'<' | b'.'), second, ..] if first == second => 2,
        _ => 1,
    }
}
