//! The top of the ranking as GitHub's Markdown.

use super::digest::{Digest, figures, rank_text, shortened};
use crate::views::{Answer, Failure, LEAD};

pub(super) fn write(digest: &Digest) -> String {
    let mut blocks = vec![format!("## {}", text(digest.title))];
    blocks.push(match &digest.answer {
        Ok(answer) => {
            let opening = format!(
                "**{}** {} {}. {}",
                answer.situation,
                text(&answer.opening),
                code(&answer.place),
                answer.reason
            );
            answer.remarks.iter().chain(&answer.advice).fold(opening, |all, remark| all + " " + &text(remark))
        }
        Err(obstacle) => text(obstacle),
    });
    blocks.extend(digest.answer.iter().flat_map(experiments));
    blocks.extend(digest.warnings.iter().map(|warning| format!("> **Warning:** {}", text(warning))));
    if !digest.entries.is_empty() {
        blocks.push(table(digest));
    }
    let failures =
        digest.failures.iter().map(|Failure { test: name, message: why, .. }| match why.lines().next() {
            Some(why) => format!("- {}: {}", code(name), code(&shortened(why))),
            None => format!("- {}", code(name)),
        });
    blocks.extend(list(&digest.failures_title, failures.collect()));
    let annotations =
        digest.annotations.iter().map(|(place, said)| format!("- {}: {}", code(place), text(said)));
    blocks.extend(list("Marks and notes", annotations.collect()));
    blocks.push(text(&digest.method));
    blocks.join("\n\n") + "\n"
}

fn experiments(answer: &Answer) -> impl Iterator<Item = String> {
    let part = |(at, part): (usize, &String)| if at % 2 == 1 { code(part) } else { text(part) };
    let sentence = answer.experiment.iter().map(move |it| it.parts.iter().enumerate().map(part).collect());
    let lead = answer.lead.iter().flat_map(|it| &it.diff).map(|diff| {
        // Longer than any run of backticks in the diff, so that none ends the block.
        let fence = "`".repeat(3 + diff.split(|c| c != '`').map(str::len).max().unwrap_or(0));
        format!("{LEAD}\n\n{fence}diff\n{diff}{fence}")
    });
    sentence.chain(lead)
}

fn list(title: &str, items: Vec<String>) -> Option<String> {
    (!items.is_empty()).then(|| format!("### {title}\n\n{}", items.join("\n")))
}

fn table(digest: &Digest) -> String {
    let sources: Vec<String> = digest.entries.iter().map(|entry| digest.code(entry)).collect();
    let columns = if sources.iter().all(String::is_empty) { 5 } else { 6 };
    let line = |cells: [&str; 6]| format!("| {} |", cells[..columns].join(" | "));
    let [score, failing, passing] = digest.figure_titles;
    let mut lines = vec![
        line(["Rank", "Where", score, failing, passing, "Code"]),
        line(["---:", "---", "---:", "---:", "---:", "---"]),
    ];
    for (entry, source) in digest.entries.iter().zip(&sources) {
        let [score, failing, passing] = figures(entry);
        lines.push(line([
            &rank_text(entry),
            &cell(&entry.element),
            &text(&score),
            &failing,
            &passing,
            &cell(source),
        ]));
    }
    lines.join("\n")
}

/// A user's text on one line, with nothing that Markdown or HTML would act on.
fn text(text: &str) -> String {
    let mut escaped = String::new();
    for (at, character) in text.char_indices() {
        let starts_address = text[at..].starts_with("://") || character == '.' && text[..at].ends_with("www");
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            _ if starts_address || "\\`*_[]|~#$@".contains(character) => escaped.extend(['\\', character]),
            _ => escaped.push(if character.is_control() { ' ' } else { character }),
        }
    }
    escaped
}

/// A user's text as a code span. What looks like a tag is escaped instead, for renderers that miss spans.
fn code(code: &str) -> String {
    let opens_tag = |after: &str| after.starts_with(|c: char| c.is_alphabetic() || "/!?".contains(c));
    if code.trim().is_empty() || code.contains('`') || code.split('<').skip(1).any(opens_tag) {
        return text(code);
    }
    format!("`{}`", code.replace(char::is_control, " "))
}

/// The same in a table, where a pipe ends the cell even in a span. Renderers disagree on `\\|`.
fn cell(content: &str) -> String {
    match code(content) {
        span if span.starts_with('`') && !content.contains("\\|") => span.replace('|', "\\|"),
        _ => text(content),
    }
}
