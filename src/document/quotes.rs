//! Takes the source that failures quote out of their messages and traces.

use std::sync::Arc;

use crate::spectrum::{FileIndex, Program, Test, trace};

/// A trace cut down to its frames in the program's files. It holds no other text.
pub(super) fn bare_frames(test: &Test, program: &Program, files: &FileIndex) -> Option<Arc<str>> {
    let frames = files.frames(test, test.failure_text());
    let mut lines: Vec<String> =
        frames.iter().map(|it| format!("{}:{}\n", program.files[it.file as usize].path, it.line)).collect();
    // Each language's traces have their own order, which the reader goes by.
    if trace::places(&lines.concat())
        .first()
        .zip(lines.first())
        .is_some_and(|((path, line), first)| *first != format!("{path}:{line}\n"))
    {
        lines.reverse();
    }
    (!lines.is_empty()).then(|| lines.concat().into())
}

/// A message up to where it starts to show code: an indented block, a gutter such as `> 12 |`, or a frame.
pub(super) fn before_code(message: &str) -> Option<Arc<str>> {
    let shows_code = |line: &str| {
        let gutter = line.trim_start_matches(|c: char| c.is_ascii_digit() || " >❯".contains(c));
        line.starts_with("    ")
            || line.starts_with(['>', '\t', '@'])
            || gutter.starts_with('|') && gutter.len() < line.len()
            || line.starts_with("  File ")
    };
    let starts_with_code = ["def ", "async def ", "self = "].iter().any(|start| message.starts_with(start));
    let kept: Vec<&str> = message.lines().take_while(|line| !starts_with_code && !shows_code(line)).collect();
    Some(kept.join("\n").trim_end().into()).filter(|kept: &Arc<str>| !kept.is_empty())
}
