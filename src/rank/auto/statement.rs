//! The kind of statement on a line, told from its text in any common language.

use super::hints::Hint;
use crate::rank::Evidence;
use crate::spectrum::{ElementId, Program, Row};

const COMMENTS: [&str; 6] = ["//", "/*", "*/", "# ", "\"\"\"", "'''"];
const BARE_KEYWORDS: [&str; 7] = ["", "else", "try", "finally", "do", "end", "#"];
const MODIFIERS: [&str; 8] =
    ["pub", "pub(crate)", "export", "default", "async", "public", "final", "abstract"];
const DEFINITIONS: [&str; 8] = ["def", "fn", "func", "function", "class", "impl", "struct", "interface"];
const IMPORTS: [&str; 4] = ["import", "from", "use", "package"];
const LOGS: [&str; 6] = ["log.", "logger.", "logging.", "self.logger.", "LOG.", "LOGGER."];
const CONDITIONS: [&str; 6] = ["if", "elif", "elsif", "while", "for", "switch"];
const OPERATORS: [&str; 25] = [
    "+", "-", "*", "/", "//", "%", "<", ">", "<=", ">=", "==", "!=", "===", "!==", "&&", "||", "<<", ">>",
    "+=", "-=", "*=", "/=", "?", "and", "or",
];

/// In the order of [`Program::statements`].
const KINDS: [Hint; 4] = [Hint::DoesNothing, Hint::Declares, Hint::Logs, Hint::Computes];

pub(super) fn hints(Evidence { spectrum, counts, .. }: Evidence) -> Vec<(ElementId, Hint)> {
    kinds(&spectrum.program, |id| counts.ef[id as usize] > 0).map(|(id, kind)| (id, KINDS[kind])).collect()
}

/// All that the ranking takes from the source, so that it holds when the source is left out.
pub(crate) fn statements(program: &Program) -> [Row; 4] {
    let mut rows: [Row; 4] = Default::default();
    kinds(program, |_| true).for_each(|(id, kind)| _ = rows[kind].insert(id));
    rows
}

/// The wanted elements that have a kind, each with its position in [`KINDS`].
fn kinds(
    program: &Program,
    is_wanted: impl Fn(ElementId) -> bool + Copy,
) -> impl Iterator<Item = (ElementId, usize)> {
    program.files.iter().flat_map(move |file| {
        let mut lines = file.source.as_deref().map(|source| source.lines().zip(1..).peekable());
        file.elements.clone().filter(move |&id| is_wanted(id)).filter_map(move |id| {
            let Some(lines) = &mut lines else {
                return Some((id, program.statements.iter().position(|row| row.contains(id))?));
            };
            let wanted = program.elements[id as usize].line;
            while lines.next_if(|&(_, line)| line < wanted).is_some() {}
            let kind = kind(lines.peek().filter(|&&(_, line)| line == wanted)?.0.trim())?;
            Some((id, KINDS.iter().position(|&known| known == kind)?))
        })
    })
}

fn kind(text: &str) -> Option<Hint> {
    // Many elements can share the one line of a minified file.
    let text = &text[..text.floor_char_boundary(200)];
    let bare = text.trim_matches(|c: char| c.is_whitespace() || "{}()[];,:".contains(c));
    let is_comment = COMMENTS.iter().any(|start| text.starts_with(start));
    if BARE_KEYWORDS.contains(&bare)
        || is_comment && text.split_once("*/").is_none_or(|(_, code)| code.is_empty())
    {
        return Some(Hint::DoesNothing);
    }
    let words = || text.split_ascii_whitespace();
    let first = words().find(|word| !MODIFIERS.contains(word)).unwrap_or_default();
    let defines = DEFINITIONS.contains(&first) && text.ends_with([':', '{', '(']);
    if defines || IMPORTS.contains(&first) && !text.contains('=') {
        Some(Hint::Declares)
    } else if LOGS.iter().any(|start| text.starts_with(start)) {
        Some(Hint::Logs)
    } else {
        let keyword =
            bare.split(|c: char| !c.is_alphanumeric() && c != '_').find(|it| !["", "else"].contains(it));
        let decides = keyword.is_some_and(|keyword| CONDITIONS.contains(&keyword));
        (decides || words().any(|word| OPERATORS.contains(&word))).then_some(Hint::Computes)
    }
}
