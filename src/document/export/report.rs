//! The report that shows while scripts are blocked. Some servers block inline styles as well, so its
//! elements have to carry the meaning by themselves.

use quick_xml::escape::partial_escape as escape;

use super::digest::{Digest, figures, rank_text, shortened};
use crate::rank::Entry;
use crate::views::{Answer, Failure, Finding, LEAD};

const STYLE: &str = include_str!("report.css");

const EXCERPTS: usize = 3;
const CONTEXT_LINES: u32 = 4;
const MESSAGE_LINES: usize = 8;

pub(super) fn html(digest: &Digest) -> String {
    let mut parts = vec![format!("<h1>{}</h1>", escape(digest.title)), answer(digest)];
    parts.extend(digest.answer.iter().flat_map(experiments));
    let warning = |warning| format!("<p class=\"report-warning\"><b>Warning:</b> {}</p>", escape(warning));
    parts.extend(digest.warnings.iter().map(warning));
    parts.extend(section("Ranking", table(digest)));
    parts.extend(section("Source", excerpts(digest)));
    parts.extend(section("Marks and notes", annotations(digest)));
    parts.extend(section(&digest.failures_title, failures(digest)));
    format!(
        "<style>{STYLE}</style>\n<main class=\"report\">\n{}\n<footer><p>{} This file holds the whole analysis. \
         To explore it, drop it on Suspectra's page, or give it to <code>suspectra rank</code>.</p></footer>\n</main>",
        parts.join("\n"),
        escape(&digest.method)
    )
}

fn section(title: &str, content: String) -> Option<String> {
    (!content.is_empty()).then(|| format!("<h2>{title}</h2>\n{content}"))
}

fn answer(digest: &Digest) -> String {
    match &digest.answer {
        Ok(answer) => format!(
            "<p class=\"report-answer\">{} {} <strong>{}</strong>.</p>\n<p>{} {}</p>",
            escape(&answer.situation),
            escape(&answer.opening),
            escape(&answer.place),
            escape(&answer.reason),
            escape([&answer.remarks[..], &answer.advice].concat().join(" "))
        ),
        Err(obstacle) => format!("<p class=\"report-answer\">{}</p>", escape(obstacle)),
    }
}

fn experiments(answer: &Answer) -> impl Iterator<Item = String> {
    let part = |(at, part): (usize, &String)| match at % 2 {
        1 => format!("<code>{}</code>", escape(part)),
        _ => escape(part).into(),
    };
    let sentence =
        move |it: &Finding| format!("<p>{}</p>", String::from_iter(it.parts.iter().enumerate().map(part)));
    let lead = answer
        .lead
        .iter()
        .flat_map(|it| &it.diff)
        .map(|diff| format!("<p>{LEAD}</p>\n<pre>{}</pre>", escape(diff)));
    answer.experiment.iter().map(sentence).chain(lead)
}

fn table(digest: &Digest) -> String {
    let row = |entry: &Entry| {
        let figures = figures(entry).map(|figure| format!("<td>{}</td>", escape(figure))).concat();
        let (rank, place, code) = (rank_text(entry), escape(&entry.element), digest.code(entry));
        format!("<tr><td>{rank}</td><td>{place}</td>{figures}<td><code>{}</code></td></tr>\n", escape(code))
    };
    let rows: String = digest.entries.iter().map(row).collect();
    if rows.is_empty() {
        return rows;
    }
    let titles = digest.figure_titles.map(|title| format!("<th>{title}</th>")).concat();
    format!("<table>\n<tr><th>Rank</th><th>Where</th>{titles}<th>Code</th></tr>\n{rows}</table>")
}

/// The code around the first entries. One that an earlier excerpt shows gets none of its own.
fn excerpts(digest: &Digest) -> String {
    let mut shown: Vec<&Entry> = Vec::new();
    for entry in &digest.entries {
        let is_near = |other: &&Entry| {
            let distance = other.line.zip(entry.line).map(|(a, b)| a.abs_diff(b));
            other.file == entry.file && distance.is_some_and(|distance| distance <= CONTEXT_LINES)
        };
        if shown.len() < EXCERPTS && !shown.iter().any(is_near) && !digest.code(entry).is_empty() {
            shown.push(entry);
        }
    }
    shown.into_iter().map(|entry| excerpt(digest, entry)).collect()
}

fn excerpt(digest: &Digest, entry: &Entry) -> String {
    let line = |(number, text): (u32, &str)| {
        let is_here = |other: &&Entry| other.file == entry.file && other.line == Some(number);
        let rank = digest.entries.iter().find(is_here).map(|other| format!("#{}", other.rank));
        let gutter = format!("{:<4}{number:>5}", rank.unwrap_or_default());
        let tag = if entry.line == Some(number) { "mark" } else { "span" };
        format!("<{tag}><span class=\"report-gutter\">{gutter}</span>  {}\n</{tag}>", escape(shortened(text)))
    };
    let is_near =
        |(number, _): &(u32, &str)| entry.line.is_some_and(|it| it.abs_diff(*number) <= CONTEXT_LINES);
    let lines: String = digest.lines_of(entry).filter(is_near).map(line).collect();
    format!("<h3>{}</h3>\n<pre>{lines}</pre>\n", escape(&entry.element))
}

fn annotations(digest: &Digest) -> String {
    let item = |(place, said): &(String, &str)| {
        format!("<h3>{}</h3>\n<p class=\"report-note\">{}</p>\n", escape(place), escape(*said))
    };
    digest.annotations.iter().map(item).collect()
}

fn failures(digest: &Digest) -> String {
    let item = |Failure { test: name, message: why, .. }: &Failure| {
        let lines: Vec<String> = why.lines().take(MESSAGE_LINES).map(shortened).collect();
        let why =
            if why.is_empty() { String::new() } else { format!("<pre>{}</pre>", escape(lines.join("\n"))) };
        format!("<h3>{}</h3>{why}\n", escape(name))
    };
    digest.failures.iter().map(item).collect()
}
