//! A unified diff, of which only the new side matters.

use std::io::Read;
use std::ops::Range;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::part::{Hunk, fingerprint};
use crate::import::read::{Lines, malformed};
use crate::import::{Head, Sink, limits};
use crate::syntax::{Language, same_code};

pub(super) const FORMAT: Format =
    Format { name: "Diff", holds: "recently changed lines", detect, reader: Reader::Text(read) };

fn detect(head: &Head) -> bool {
    let first = head.lines().next().unwrap_or_default();
    let starts_right =
        ["diff ", "--- ", "Index: ", "commit ", "From "].iter().any(|start| first.starts_with(start));
    first.starts_with("diff --git")
        || starts_right && head.text().contains("\n+++ ") && head.text().contains("\n@@ -")
}

/// `-12,3` or `+12` as a first line and a length.
fn range(text: &str) -> Option<(u32, u32)> {
    let text = text.get(1..)?;
    let (first, length) = text.split_once(',').unwrap_or((text, "1"));
    first.parse().ok().zip(length.parse().ok())
}

/// The path on a `+++` line. Git quotes one with unusual bytes, which it then writes in octal.
fn new_path(text: &str) -> String {
    let text = text.split('\t').next().unwrap_or_default().trim();
    let path = match text.strip_prefix('"') {
        Some(quoted) => {
            let mut pieces = quoted.trim_end_matches('"').split('\\');
            let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
            for piece in pieces {
                let octal = piece.get(..3).and_then(|digits| u8::from_str_radix(digits, 8).ok());
                bytes.extend(octal.into_iter().chain(piece.bytes().skip(if octal.is_some() {
                    3
                } else {
                    0
                })));
            }
            String::from_utf8_lossy(&bytes).into_owned()
        }
        None => text.to_owned(),
    };
    path.strip_prefix("b/").unwrap_or(&path).to_owned()
}

/// Lines that were removed, and those that took their place.
#[derive(Default)]
struct Edit {
    old: String,
    new: String,
    added: u32,
}

impl Edit {
    /// The lines that it changes, given the one after it. New comments and layout change none.
    fn finish(self, next: u32, language: Language) -> Range<u32> {
        match self.added {
            _ if same_code(&self.old, &self.new, language) => 0..0,
            // Lines that were removed and not replaced leave their neighbours as the change.
            0 => next.saturating_sub(1)..next.saturating_add(1),
            added => next.saturating_sub(added)..next,
        }
    }
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let changes = &mut sink.part.changes;
    // The next line of the new file, and how many old and new lines the hunk has left.
    let (mut next, mut old_left, mut new_left) = (0_u32, 0_u32, 0_u32);
    let (mut edit, mut language) = (Edit::default(), Language::default());
    Lines::each_text(input, |line| {
        if old_left == 0 && new_left == 0 {
            if let Some(path) = line.strip_prefix("+++ ") {
                let path = new_path(path);
                language = Language::of(&path);
                changes.push((path, Vec::new()));
            } else if let Some(ranges) = line.strip_prefix("@@ ") {
                let mut ranges = ranges.split(' ').map(range);
                let both = ranges.next().flatten().zip(ranges.next().flatten());
                ((_, old_left), (next, new_left)) =
                    both.ok_or_else(|| malformed("this hunk's header has no ranges"))?;
                // An empty range names the line before it.
                next = next.saturating_add(u32::from(new_left == 0));
                changes
                    .last_mut()
                    .into_iter()
                    .for_each(|(_, hunks)| hunks.push(Hunk { start: next, ..Hunk::default() }));
            }
            return limits::FILES.check(changes.len());
        }
        let Some(Hunk { lines: text, changed: lines, .. }) =
            changes.last_mut().and_then(|(_, hunks)| hunks.last_mut())
        else {
            return Err(malformed("this hunk belongs to no file"));
        };
        let sign = line.chars().next().unwrap_or(' ');
        if sign == '\\' {
            return Ok(());
        }
        old_left = old_left.saturating_sub(u32::from(sign != '+'));
        new_left = new_left.saturating_sub(u32::from(sign != '-'));
        let content = line.get(1..).unwrap_or_default();
        match sign {
            '+' => {
                edit.new.extend([content, "\n"]);
                edit.added += 1;
            }
            '-' => edit.old.extend([content, "\n"]),
            _ => lines.extend(std::mem::take(&mut edit).finish(next, language)),
        }
        text.extend((sign != '-').then(|| fingerprint(content)));
        next = next.saturating_add(u32::from(sign != '-'));
        if old_left == 0 && new_left == 0 {
            lines.extend(std::mem::take(&mut edit).finish(next, language));
        }
        limits::ELEMENTS.check(lines.len().max(text.len()))
    })?;
    Ok(())
}
