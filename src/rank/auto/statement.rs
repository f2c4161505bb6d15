//! The kind of statement on a line, told from its text in any common language.

use super::hints::Hint;
use crate::rank::Evidence;
use crate::spectrum::ElementId;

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

pub(super) fn hints(Evidence { spectrum, counts, .. }: Evidence) -> Vec<(ElementId, Hint)> {
    let mut hints = Vec::new();
    for file in &spectrum.program.files {
        let Some(source) = &file.source else { continue };
        let mut lines = source.lines().zip(1..).peekable();
        for id in file.elements.clone().filter(|&id| counts.ef[id as usize] > 0) {
            let wanted = spectrum.program.elements[id as usize].line;
            while lines.next_if(|&(_, line)| line < wanted).is_some() {}
            let text = lines.peek().filter(|&&(_, line)| line == wanted);
            hints.extend(text.and_then(|(text, _)| kind(text.trim())).map(|hint| (id, hint)));
        }
    }
    hints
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
