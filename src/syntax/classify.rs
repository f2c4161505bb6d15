//! What kind of statement some tokens make, and which name it gives a meaning to.

use super::{Language, Token, TokenKind};

/// Saved analyses hold these by number, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A call, or any other expression.
    Expression,
    Assignment,
    /// `if`, `switch` and their like.
    Condition,
    Loop,
    /// `catch`, `except` or `rescue`.
    Handler,
    /// A return with a value.
    Return,
    /// `break`, `continue`, `pass`, or a return with no value.
    Jump,
    /// It throws, panics or asserts.
    Raise,
    Log,
    /// The head of a function.
    Function,
    /// The head of a class, a module or the like.
    Type,
    /// An import, a decorator or a directive.
    Declaration,
    /// Brackets, `else`, `try`, a label or a docstring.
    Frame,
}

impl Kind {
    /// From 1, since 0 stands for a line whose kind is not known.
    pub(crate) fn number(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn from_number(number: u8) -> Option<Self> {
        use Kind::*;
        let all = [
            Expression,
            Assignment,
            Condition,
            Loop,
            Handler,
            Return,
            Jump,
            Raise,
            Log,
            Function,
            Type,
            Declaration,
            Frame,
        ];
        all.into_iter().find(|kind| kind.number() == number)
    }
}

const MODIFIERS: &[&str] = &[
    "pub",
    "export",
    "default",
    "async",
    "public",
    "private",
    "protected",
    "static",
    "final",
    "abstract",
    "override",
    "unsafe",
    "extern",
    "inline",
    "internal",
    "sealed",
    "declare",
];
const FUNCTIONS: &[&str] = &["def", "fn", "func", "function", "fun", "sub"];
const TYPES: &[&str] =
    &["class", "struct", "enum", "impl", "trait", "interface", "mod", "module", "namespace", "record"];
const VARIABLES: &[&str] = &["const", "let", "var", "val", "mut"];
const LOGGERS: &[&str] = &["log", "logger", "logging", "console", "warnings"];

/// The tokens outside any brackets, with their positions. Brackets that open there are among them.
fn outermost<'t, 'a>(tokens: &'t [Token<'a>]) -> impl Iterator<Item = (usize, &'t Token<'a>)> {
    let mut depth = 0;
    tokens.iter().enumerate().filter(move |(_, token)| {
        let is_outside = depth <= 0;
        depth = (depth + token.nesting()).max(0);
        is_outside
    })
}

/// Without `} `, annotations, and words such as `pub(crate)` and `static`.
fn without_preamble<'t, 'a>(mut tokens: &'t [Token<'a>], language: Language) -> &'t [Token<'a>] {
    let after_brackets =
        |rest: &'t [Token<'a>]| &rest[outermost(rest).nth(1).map_or(rest.len(), |(at, _)| at)..];
    loop {
        let rest = match tokens {
            [first, rest @ ..] if first.nesting() < 0 => rest,
            [first, second, ..] if (first.text, second.text) == ("#", "[") => after_brackets(&tokens[1..]),
            [first, second, ..] if (first.text, second.text) == ("pub", "(") => after_brackets(&tokens[1..]),
            [first, _, third, ..] if first.text == "@" && third.kind == TokenKind::Word => &tokens[2..],
            [first, second, ..]
                if second.kind != TokenKind::Symbol && is_modifier(first, second, language) =>
            {
                &tokens[1..]
            }
            _ => return tokens,
        };
        if rest.is_empty() {
            return tokens;
        }
        tokens = rest;
    }
}

fn is_modifier(token: &Token, next: &Token, language: Language) -> bool {
    MODIFIERS.contains(&token.text)
        || token.kind == TokenKind::Text && language == Language::Rust
        || matches!((token.text, next.text), ("const", "fn" | "unsafe") | ("else", "if"))
}

/// The kind of a statement, and the function, type or variable that it defines or sets.
pub(super) fn classify<'a>(tokens: &[Token<'a>], language: Language) -> (Kind, Option<Token<'a>>) {
    let tokens = without_preamble(tokens, language);
    let word = |at: usize| tokens.get(at).copied().filter(|token| token.kind == TokenKind::Word);
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    let is_bare =
        |from: usize| tokens[from.min(tokens.len())..].iter().all(|it| it.kind == TokenKind::Symbol);
    let is_used_as_name = matches!(text(1), "=" | "." | ",");
    let kind = match text(0) {
        "#" if text(1) == "define" => return (Kind::Assignment, word(2)),
        "#" | "@" => Kind::Declaration,
        _ if is_bare(0)
            || language == Language::Python && tokens.iter().all(|it| it.kind == TokenKind::Text) =>
        {
            Kind::Frame
        }
        _ if is_used_as_name => return expression(tokens, language),
        "else" | "try" | "finally" | "do" | "end" | "begin" | "ensure" | "default" | "loop" if is_bare(1) => {
            Kind::Frame
        }
        "if" | "elif" | "elsif" | "unless" | "switch" | "case" | "when" => Kind::Condition,
        "match" if matches!(text(tokens.len() - 1), ":" | "{") => Kind::Condition,
        "for" | "foreach" | "while" | "until" => Kind::Loop,
        "catch" | "except" | "rescue" => Kind::Handler,
        "return" | "yield" if !is_bare(1) => Kind::Return,
        "return" | "yield" | "break" | "continue" | "pass" | "goto" => Kind::Jump,
        "raise" | "throw" | "panic" | "assert" | "unreachable" => Kind::Raise,
        "import" | "from" | "use" | "using" | "package" | "global" | "nonlocal" if text(1) != "(" => {
            Kind::Declaration
        }
        keyword if TYPES.contains(&keyword) && function_in_c(tokens).is_none() || keyword == "class" => {
            return (Kind::Type, word(1));
        }
        keyword if FUNCTIONS.contains(&keyword) && keyworded_function(tokens).is_some() => {
            return (Kind::Function, keyworded_function(tokens));
        }
        _ => return expression(tokens, language),
    };
    (kind, None)
}

/// The name in `def f(`, `fn f<`, Ruby's `def self.f` and Go's `func (c Cart) f(`.
fn keyworded_function<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let mut after = outermost(tokens).skip(1).map(|(_, token)| *token);
    let has_receiver = tokens[0].text == "func";
    let name =
        after.find(|it| !(["self", ".", "*", "&"].contains(&it.text) || has_receiver && it.text == "("))?;
    (name.kind == TokenKind::Word).then_some(name)
}

/// A name, parameters and a block, as C writes functions and JavaScript writes methods.
fn function_in_c<'a>(tokens: &[Token<'a>]) -> Option<Token<'a>> {
    let mut outer = outermost(tokens);
    let (at, _) = outer.find(|(_, token)| matches!(token.text, "(" | "=" | "=>" | "new" | "{"))?;
    let [before @ .., name, open] = &tokens[..=at] else { return None };
    let is_call = before.last().is_some_and(|token| matches!(token.text, "." | "->"));
    let is_keyword =
        ["with", "synchronized", "function", "func", "try", "lock", "using"].contains(&name.text);
    let has_block = outer.take_while(|(_, it)| !matches!(it.text, "." | "=>")).any(|(_, it)| it.text == "{");
    (open.text == "(" && name.kind == TokenKind::Word && has_block && !is_call && !is_keyword)
        .then_some(*name)
}

fn expression<'a>(tokens: &[Token<'a>], language: Language) -> (Kind, Option<Token<'a>>) {
    let has_c_functions = matches!(language, Language::C | Language::JavaScript);
    if let Some(name) = has_c_functions.then(|| function_in_c(tokens)).flatten() {
        return (Kind::Function, Some(name));
    }
    let assigns =
        |text: &str| text.ends_with('=') && !matches!(text, "==" | "===" | "!=" | "!==" | "<=" | ">=");
    let is_property = language == Language::JavaScript && tokens.get(1).is_some_and(|it| it.text == ":");
    let sign = outermost(tokens).find(|(_, it)| it.kind == TokenKind::Symbol && assigns(it.text));
    let Some(at) = is_property.then_some(1).or(sign.map(|(at, _)| at)) else {
        let mut receivers = tokens.windows(2).take(3).filter(|pair| pair[1].text == ".");
        let logs = receivers.any(|it| {
            LOGGERS.iter().any(|name| it[0].text.trim_start_matches('_').eq_ignore_ascii_case(name))
        });
        return (if logs { Kind::Log } else { Kind::Expression }, None);
    };
    let targets = outermost(&tokens[..at]).map(|(_, token)| *token).take_while(|token| token.text != ":");
    let mut names = targets.filter(|it| it.kind == TokenKind::Word && !VARIABLES.contains(&it.text));
    // Go puts a variable's type after its name, and the others before it.
    let name = if tokens[0].text == "var" || language == Language::Go && tokens[0].text == "const" {
        names.next()
    } else {
        names.last()
    };
    let is_function = language == Language::JavaScript
        && tokens.last().is_some_and(|last| last.text == "{")
        && outermost(&tokens[at..]).any(|(_, token)| matches!(token.text, "function" | "=>"));
    (if is_function && name.is_some() { Kind::Function } else { Kind::Assignment }, name)
}
