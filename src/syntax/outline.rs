//! A file's statements, and how they nest.

use std::ops::{Range, RangeInclusive};

use super::classify::classify;
use super::{Kind, Language, Token, TokenKind, tokens};

/// Deeper statements count as this deep, which keeps each walk over a statement's ancestors short.
const DEEPEST: usize = 64;

/// A simple statement, or the head of a compound one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Statement {
    pub kind: Kind,
    /// Its first and last line, from 1.
    pub first: u32,
    pub last: u32,
    /// The last line of what is nested in it.
    pub end: u32,
    /// The position of the statement that it is nested in.
    pub parent: Option<u32>,

    /// How often it compares or computes.
    pub operators: u8,

    text: Range<u32>,
    name: Range<u32>,
}

impl Statement {
    pub(crate) fn text<'a>(&self, source: &'a str) -> &'a str {
        &source[self.text.start as usize..self.text.end as usize]
    }

    /// The function, type or variable that it defines or sets.
    pub(crate) fn name<'a>(&self, source: &'a str) -> Option<&'a str> {
        Some(&source[self.name.start as usize..self.name.end as usize]).filter(|name| !name.is_empty())
    }

    /// Its lines, with all that is nested in it.
    pub(crate) fn span(&self) -> RangeInclusive<u32> {
        self.first..=self.end
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Outline {
    pub language: Language,
    /// In source order. No two share a line.
    pub statements: Vec<Statement>,
}

impl Outline {
    pub(crate) fn new(source: &str, language: Language) -> Self {
        let mut builder =
            Builder { source, outline: Self { language, ..Self::default() }, ..Builder::default() };
        let (mut line, mut read_to) = (1, 0);
        let mut line_at = |offset: usize| {
            line += source.as_bytes()[read_to..offset].iter().filter(|&&byte| byte == b'\n').count() as u32;
            read_to = offset;
            line
        };
        for token in tokens(source, language) {
            let first = line_at(token.at);
            builder.add(token, first..=line_at(token.at + token.text.len()));
        }
        builder.end_statement();
        builder.outline
    }

    /// The position of the statement that a line is part of. Blank lines and comments between statements
    /// are part of none.
    pub(crate) fn position(&self, line: u32) -> Option<usize> {
        let at = self.statements.partition_point(|statement| statement.last < line);
        self.statements.get(at).filter(|statement| statement.first <= line).map(|_| at)
    }

    pub(crate) fn at(&self, line: u32) -> Option<&Statement> {
        self.position(line).map(|at| &self.statements[at])
    }

    /// A statement and those around it, innermost first.
    pub(crate) fn around_and_own<'a>(
        &'a self,
        statement: &'a Statement,
    ) -> impl Iterator<Item = &'a Statement> {
        let parent = |inner: &&Statement| inner.parent.map(|at| &self.statements[at as usize]);
        std::iter::successors(Some(statement), parent)
    }

    pub(crate) fn around<'a>(&'a self, statement: &'a Statement) -> impl Iterator<Item = &'a Statement> {
        self.around_and_own(statement).skip(1)
    }

    /// The source of a statement, from its decorators to the end of what is nested in it.
    pub(crate) fn whole_text<'a>(&'a self, statement: &Statement, source: &'a str) -> &'a str {
        let start =
            self.decorators(statement, source).last().map_or(statement.text.start, |it| it.text.start);
        let end = self.within(statement.span()).last().map_or(statement.text.end, |it| it.text.end);
        &source[start as usize..end as usize]
    }

    /// The head of the innermost function around a statement.
    pub(crate) fn function_around<'a>(&'a self, statement: &'a Statement) -> Option<&'a Statement> {
        self.around(statement).find(|outer| outer.kind == Kind::Function)
    }

    pub(crate) fn functions(&self) -> impl Iterator<Item = &Statement> {
        self.statements.iter().filter(|statement| statement.kind == Kind::Function)
    }

    /// The statements that start on these lines.
    pub(crate) fn within(&self, lines: RangeInclusive<u32>) -> &[Statement] {
        let before = self.statements.partition_point(|it| it.first < *lines.start());
        &self.statements[before..self.statements.partition_point(|it| it.first <= *lines.end()).max(before)]
    }

    /// The decorators, attributes or annotations above a statement, nearest first.
    pub(crate) fn decorators<'a>(
        &'a self,
        statement: &Statement,
        source: &'a str,
    ) -> impl Iterator<Item = &'a Statement> {
        let above = self.within(0..=statement.first - 1).iter().rev();
        above.take_while(|it| {
            it.kind == Kind::Declaration && ["@", "#["].iter().any(|sign| it.text(source).starts_with(sign))
        })
    }
}

#[derive(Default)]
struct Builder<'a> {
    source: &'a str,
    outline: Outline,
    /// The statement so far, its lines and its indentation.
    tokens: Vec<Token<'a>>,
    first: u32,
    last: u32,
    indent: usize,
    /// How many of its brackets are open.
    depth: i32,
    /// The statements that more can be nested in, with their indentation.
    open: Vec<(usize, u32)>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, token: Token<'a>, lines: RangeInclusive<u32>) {
        if *lines.start() > self.last {
            let before = self.source.as_bytes()[..token.at].iter().rev().take_while(|&&byte| byte != b'\n');
            let indent = before.map(|&byte| if byte == b'\t' { 8 } else { 1 }).sum();
            if !self.goes_on_with(&token, indent) {
                self.end_statement();
                (self.first, self.indent) = (*lines.start(), indent);
            }
        }
        self.depth = (self.depth + token.nesting()).max(0);
        self.last = *lines.end();
        self.tokens.push(token);
    }

    /// Whether a line that starts with this token continues the statement.
    fn goes_on_with(&self, token: &Token, indent: usize) -> bool {
        let Some(previous) = self.tokens.last() else { return false };
        let is_deeper = indent > self.indent;
        // Indentation has the last word, so that one misread bracket cannot swallow the file.
        let is_inside = self.depth > 0 && (is_deeper || token.nesting() < 0);
        if previous.text == "\\" || self.outline.language.has_hash_comments() {
            return previous.text == "\\" || is_inside;
        }
        if previous.text == "{" || previous.text == ";" && self.depth == 0 {
            return false;
        }
        let is_operator = |it: &Token| it.kind == TokenKind::Symbol && it.nesting() == 0;
        let awaits_more = is_operator(previous) && !matches!(previous.text, "," | ":" | "++" | "--" | ">");
        let joins =
            is_operator(token) && matches!(token.text, "." | "?" | ":" | "&&" | "||" | "??" | "+" | "|");
        let starts_body = matches!(token.text, "{" | "where" | "throws") && indent >= self.indent;
        let is_directive = self.tokens[0].text == "#" && self.depth == 0;
        let ends_bounds =
            previous.text == "," && self.tokens.iter().rev().take(64).any(|it| it.text == "where");
        let is_head =
            previous.text == "where" || ends_bounds || starts_body && !matches!(previous.text, "," | "}");
        !is_directive && (is_inside || is_head || is_deeper && (awaits_more || joins))
    }

    fn end_statement(&mut self) {
        let (Some(first), Some(last)) = (self.tokens.first(), self.tokens.last()) else { return };
        let (kind, name) = classify(&self.tokens, self.outline.language);
        let bytes = |from: &Token, to: &Token| from.at as u32..(to.at + to.text.len()) as u32;
        let closes = first.nesting() < 0 && last.text != "{" || first.text == "end" && kind == Kind::Frame;
        // Directives and labels start at the margin, wherever they belong.
        let is_label =
            self.tokens.len() == 2 && last.text == ":" && !self.outline.language.has_hash_comments();
        let is_aside =
            self.indent == 0 && (first.text == "#" && self.outline.language == Language::C || is_label);
        let (position, mut parent) = (self.outline.statements.len() as u32, None);
        if !is_aside {
            while self.open.pop_if(|(indent, _)| *indent >= self.indent + usize::from(closes)).is_some() {}
            parent = self.open.last().map(|&(_, at)| at);
            self.open.iter().for_each(|&(_, at)| self.outline.statements[at as usize].end = self.last);
            if closes {
                self.open.pop_if(|(indent, _)| *indent == self.indent);
            } else if self.open.len() < DEEPEST {
                self.open.push((self.indent, position));
            }
        }
        self.outline.statements.push(Statement {
            kind,
            first: self.first,
            last: self.last,
            end: self.last,
            parent,

            operators: self.tokens.iter().filter(|token| token.is_operator()).take(255).count() as u8,
            text: bytes(first, last),
            name: name.map_or(0..0, |name| bytes(&name, &name)),
        });
        self.tokens.clear();
        self.depth = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each statement as its lines, its depth, its kind and its name.
    fn outline(path: &str, source: &str) -> Vec<String> {
        let outline = Outline::new(source, Language::of(path));
        let describe = |it: &Statement| {
            let (depth, name) = (outline.around(it).count(), it.name(source).unwrap_or_default());
            format!("{}-{}-{} {depth} {:?} {name}", it.first, it.last, it.end, it.kind).trim_end().to_owned()
        };
        outline.statements.iter().map(describe).collect()
    }

    #[test]
    fn python_goes_by_brackets_and_indentation() {
        let source = "@cache\ndef rate(a,\n         b):\n    \"\"\"def no():\n\nx\"\"\"\n# a note (\n    if a: return\n    \
                      self.total: int = {\n        1: 2,\n    }\n    return a\nRATE = 1";
        let expected = [
            "1-1-1 0 Declaration",
            "2-3-12 0 Function rate",
            "4-6-6 1 Frame",
            "8-8-8 1 Condition",
            "9-11-11 1 Assignment total",
            "12-12-12 1 Return",
            "13-13-13 0 Assignment RATE",
        ];
        assert_eq!(outline("a.py", source), expected);
    }

    #[test]
    fn braces_open_blocks_even_inside_a_call() {
        let source = "const f = (a) => {\n  list\n    .map((x) => {\n      return /[/(]/.test(x);\n    });\n  \
                      if (a) {\n    log.info('{');\n  } else if (b) {\n    throw b;\n  }\n};";
        let expected = [
            "1-1-11 0 Function f",
            "2-3-5 1 Expression",
            "4-4-4 2 Return",
            "5-5-5 2 Frame",
            "6-6-7 1 Condition",
            "7-7-7 2 Log",
            "8-8-10 1 Condition",
            "9-9-9 2 Raise",
            "10-10-10 2 Frame",
            "11-11-11 1 Frame",
        ];
        assert_eq!(outline("a.js", source), expected);
    }

    #[test]
    fn functions_are_found_in_each_style() {
        for (path, source, last) in [
            ("a.c", "static int *f(int a,\n  int b)\n{\n#if A\n  g(a);\n#endif\nout:\n  return 0;\n}", 9),
            ("a.rs", "pub(crate) fn f<'a, T>(a: &'a T) -> char\nwhere\n    T: Copy,\n{\n    '{'\n}", 6),
            ("a.go", "func (c *Cart) f(a int) (int, error) {\n\treturn `\n}`\n}", 4),
            ("A.java", "  @Override public int f(int a) throws E {\n    return a;\n  }", 3),
            ("a.rb", "def self.f(a)\n  a\nend", 3),
            ("a.ts", "  async f(a: number): Promise<void> {\n    g(a, function () {\n    });\n  }", 4),
        ] {
            let outline = Outline::new(source, Language::of(path));
            let found: Vec<_> = outline.functions().map(|it| (it.name(source), it.span())).collect();
            assert_eq!(found, [(Some("f"), 1..=last)], "{path}");
        }
    }
}
