//! The answer in words and the top of the ranking, for people.

use std::io::{self, Write};

use console::{style, truncate_str};

use super::PER_PROBLEM;
use super::code::Code;
use crate::cli::Failure;
use crate::cli::output::{self, plain};
use crate::rank::Entry;
use crate::spectrum::Oracle;
use crate::views::LEAD;
use crate::words::{count, number, some_of};
use crate::{Analysis, Answer, Problem};

const FAILURES_SHOWN: usize = 5;

pub fn headline(answer: &Answer) -> String {
    let place = style(plain(&answer.place)).bold();
    format!("{} {} {place}. {}", answer.situation, plain(&answer.opening), plain(&answer.reason))
}

pub fn print(analysis: &Analysis, top: usize) -> Result<(), Failure> {
    let (answer, entries) = (analysis.answer()?, analysis.entries(0, top)?);
    let (reasons, problems) =
        (analysis.explain(answer.start)?.reasons, analysis.problems(top.min(PER_PROBLEM))?);
    output::print(|out| {
        writeln!(out, "{}", headline(&answer))?;
        if let Some(finding) = &answer.experiment {
            writeln!(out, "{}", style(plain(&finding.sentence)).bold())?;
        }
        // The answer has just given the counts, which are the first reason under `auto`.
        for reason in reasons.iter().skip(1).filter(|reason| reason.raises) {
            writeln!(out, "  + {}", plain(&reason.text))?;
        }
        answer.remarks.iter().try_for_each(|remark| writeln!(out, "{}", plain(remark)))?;
        if answer.is_weak {
            writeln!(out, "What would help:")?;
            answer.advice.iter().try_for_each(|advice| writeln!(out, "  - {advice}"))?;
        }
        if let Some(diff) = answer.lead.as_ref().and_then(|lead| lead.diff.as_deref()) {
            write_lead(out, diff)?;
        }
        writeln!(out)?;
        write_failures(out, analysis)?;
        write_entries(out, analysis, &entries)?;
        write_problems(out, analysis, &problems)
    })?;
    let hidden = analysis.summary().hidden_lines as usize;
    if hidden > 0 && !analysis.choices().settings.show_hidden {
        output::say(&format!(
            "\nHidden: {} of test or third-party code (--show-hidden).",
            count(hidden, "line")
        ));
    }
    Ok(())
}

fn write_lead(out: &mut dyn Write, diff: &str) -> io::Result<()> {
    writeln!(out, "\n{LEAD}")?;
    for line in diff.lines() {
        let text = style(Vec::from_iter(line.split('\t').map(plain)).join("\t"));
        match line.get(..4).unwrap_or(line) {
            "--- " | "+++ " => writeln!(out, "{text}"),
            _ if line.starts_with('-') => writeln!(out, "{}", text.red()),
            _ if line.starts_with('+') => writeln!(out, "{}", text.green()),
            _ => writeln!(out, "{text}"),
        }?;
    }
    Ok(())
}

fn write_failures(out: &mut dyn Write, analysis: &Analysis) -> io::Result<()> {
    let failures = analysis.failures();
    let label = if analysis.evidence().trials.oracle == Oracle::Groups { "Violated" } else { "Fails" };
    for failure in failures.iter().take(FAILURES_SHOWN) {
        writeln!(
            out,
            "{} {}",
            style(format!("{label}:")).red(),
            truncate_str(&plain(&failure.test), 160, "…")
        )?;
        // pytest has both values on its first line. Jest and its like have them on later ones.
        let first = failure.message.lines().next().filter(|line| line.contains("assert "));
        let said = Vec::from_iter(first.unwrap_or(&failure.message).split_whitespace().take(80)).join(" ");
        if !said.is_empty() {
            writeln!(out, "  {}", truncate_str(&plain(&said), 116, "…"))?;
        }
    }
    if failures.len() > FAILURES_SHOWN {
        writeln!(
            out,
            "And {} more, which --format json lists.",
            number((failures.len() - FAILURES_SHOWN) as u64)
        )?;
    }
    writeln!(out)
}

fn write_problems(out: &mut dyn Write, analysis: &Analysis, problems: &[Problem]) -> io::Result<()> {
    if problems.is_empty() || problems.iter().any(|problem| problem.selected) {
        return Ok(());
    }
    for (problem, nth) in problems.iter().zip(1..) {
        let title = style(format!("Problem {nth}:")).bold();
        writeln!(out, "\n{title} {}", plain(&some_of(&problem.failures)))?;
        write_entries(out, analysis, &problem.ranking)?;
    }
    writeln!(out, "\nTo rank one problem in full, name one of its failures with --problem.")
}

fn write_entries(out: &mut dyn Write, analysis: &Analysis, entries: &[Entry]) -> io::Result<()> {
    let program = &analysis.spectrum().program;
    let mut code = Code::new(program);
    let mut text = |entry: &Entry| {
        let line = code.of(entry).unwrap_or_default().replace('\t', " ");
        let mark = if program.changed().contains(entry.id) { "  (changed)" } else { "" };
        format!("{}{mark}", truncate_str(&plain(&line), 60, "…"))
    };
    let rows: Vec<Vec<String>> = entries
        .iter()
        .map(|entry| {
            vec![
                format!("{}{}", entry.rank, if entry.tied > 1 { "=" } else { " " }),
                entry.score_text(),
                format!("{}/{}", entry.ef, entry.ef + entry.nf),
                format!("{}/{}", entry.ep, entry.ep + entry.np),
                entry.element.clone(),
                text(entry),
            ]
        })
        .collect();
    let (failing, passing) = match analysis.evidence().trials.oracle {
        Oracle::Tests => (">Failing", ">Passing"),
        Oracle::Groups => (">Violated", ">Satisfied"),
    };
    let score = if entries.iter().any(|entry| entry.probability.is_some()) { ">Chance" } else { ">Score" };
    output::table(out, &[">Rank", score, failing, passing, "Where", ""], &rows)
}
