//! Writing to the terminal, to pipes and to files.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use console::{Alignment, measure_text_width, pad_str, style};
use serde::Serialize;

use super::Failure;
use crate::{Diagnostic, Severity};

/// A user's text with its control characters spelled out, so that it cannot drive the terminal.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return Cow::Borrowed(text);
    }
    let spell = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

/// Writes a result to stdout.
pub(super) fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedOutput,
        _ => unwritable("stdout", &error).into(),
    })
}

/// Writes a result to stdout as JSON.
pub(super) fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

/// Writes a file whole or not at all: one that was there stays as it was if anything fails.
pub(super) fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    let attempt = || {
        let existing = path.metadata().ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            // A device or a pipe must be written to, not replaced.
            return write_buffered(&std::fs::OpenOptions::new().write(true).open(path)?, write);
        }
        let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // Made as an ordinary file, so that it gets the user's usual permissions.
        let draft = tempfile::Builder::new().make_in(folder, |draft| std::fs::File::create_new(draft))?;
        if let Some(metadata) = existing {
            draft.as_file().set_permissions(metadata.permissions())?;
        }
        write_buffered(draft.as_file(), write)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    attempt().map_err(|error| unwritable(&path.to_string_lossy(), &error))
}

fn write_buffered(
    file: &std::fs::File,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    write(&mut out)?;
    out.flush()
}

pub(super) fn unwritable(path: &str, error: &io::Error) -> Diagnostic {
    let hint = "Check that the folder exists, may be written to and has room.";
    Diagnostic::error("unwritable", format!("it cannot be written ({error})"), hint).in_file(path)
}

/// Writes one line to stderr. If that is closed there is nobody to tell.
pub(super) fn say(line: &str) {
    _ = writeln!(io::stderr(), "{line}");
}

/// Writes diagnostics to stderr.
pub(super) fn tell(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let label = match diagnostic.severity {
            Severity::Error => style("error").red(),
            Severity::Warning => style("warning").yellow(),
            Severity::Note => style("note").cyan(),
        };
        say(&format!("{}: {} [{}]", label.bold().for_stderr(), plain(&diagnostic.message), diagnostic.code));
        diagnostic.hint.lines().for_each(|line| say(&format!("  {}", plain(line))));
    }
}

/// Writes aligned columns under a header. Columns whose title starts with `>` are aligned right.
pub(super) fn table(out: &mut dyn Write, titles: &[&str], rows: &[Vec<String>]) -> io::Result<()> {
    let header: Vec<String> = titles.iter().map(|title| title.trim_start_matches('>').into()).collect();
    let mut widths = vec![0; titles.len()];
    for row in rows.iter().chain([&header]) {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = measure_text_width(&plain(cell)).max(*width);
        }
    }
    let line = |row: &[String]| {
        let cells = row.iter().zip(titles).zip(&widths).map(|((cell, title), &width)| {
            let alignment = if title.starts_with('>') { Alignment::Right } else { Alignment::Left };
            pad_str(&plain(cell), width, alignment, None).into_owned()
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    writeln!(out, "{}", style(line(&header)).dim())?;
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}
