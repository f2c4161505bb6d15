//! A table of tests and lines as typed in a spreadsheet, with a row for each test or for each line.

use std::io::Read;

use super::results_csv::{OUTCOME, TEST};
use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::catalog::RawId;
use crate::import::element_name::{Place, locate};
use crate::import::outcome::require_outcome;
use crate::import::part::Record;
use crate::import::read::{Cells, Sheet, malformed};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink};
use crate::spectrum::{Outcome, RowBuilder};
use crate::words::{agree, quote, some_of};

pub(super) const FORMAT: Format = Format {
    name: "Coverage table",
    holds: "coverage and results",
    detect: |head| {
        Sheet::find(head, has_a_row_per_test).is_some() || find_with_a_row_per_line(head).is_some()
    },
    reader: Reader::Text(read),
};

const LINE: &[&str] = &["line", "lines", "element", "statement"];
const CODE: &[&str] = &["code", "source", "text"];

/// `mid.c:7`, `7`, `s7` or `line 7`.
fn names_a_line(title: &str) -> bool {
    let word = title.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered =
        ["", "s", "l", "e", "line", "stmt", "statement"].contains(&word.trim().to_lowercase().as_str());
    is_numbered && word.len() < title.len() || locate(title) != Place::Nowhere
}

/// `3-5`, `7a` or `mid.c:3-5`: a piece of the program, though no single line.
fn names_a_piece(title: &str) -> bool {
    let place = title.rsplit(':').next().unwrap_or(title).to_lowercase();
    let place =
        place.trim_start_matches("lines").trim_start_matches("line").trim_start_matches([' ', 's', 'l']);
    let rest = place.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_range = rest.chars().all(|c| c.is_ascii_digit() || " -–.,/+&".contains(c));
    !names_a_line(title) && rest.len() < place.len() && (is_range || rest.chars().count() == 1)
}

/// The column of test names: one that says so, or an untitled first one.
fn test_column(header: &Cells) -> Option<usize> {
    header
        .column(TEST)
        .or_else(|| (0..header.len()).take_while(|&column| header.get(column).is_empty()).last())
}

fn has_a_row_per_test(header: &Cells) -> bool {
    let lines = (0..header.len())
        .map(|column| header.get(column))
        .filter(|it| names_a_line(it) || names_a_piece(it))
        .count();
    // Numbered columns beside a name may as well be years.
    let is_titled = header.column(&["test", "tests", "testname", "testcase"]).is_some()
        || header.column(OUTCOME).is_some();
    test_column(header).is_some() && is_titled && lines > 0 && lines * 2 + 2 >= header.len().min(8)
}

fn has_a_row_per_line(header: &Cells) -> bool {
    header.column(LINE).is_some() && header.column(OUTCOME).is_none()
}

fn holds_outcomes(row: &Cells, line_column: usize) -> bool {
    row.column(OUTCOME) == Some(line_column)
}

/// The sheet, and which columns are tests: those with no text but marks in the first rows. Other tables
/// have a column of lines too, so nearly all other columns must be tests.
fn find_with_a_row_per_line(head: &Head) -> Option<(Sheet, Vec<bool>)> {
    let sheet = Sheet::find(head, has_a_row_per_line)?;
    let start = |header: &Cells| {
        let (line, code) = (header.column(LINE).unwrap_or_default(), header.column(CODE));
        Ok((
            line,
            (0..header.len())
                .map(|column| (column == line || Some(column) == code, false))
                .collect::<Vec<_>>(),
        ))
    };
    let note = |(line, columns): &mut (usize, Vec<(bool, bool)>), row: &Cells| {
        for (column, (has_text, has_mark)) in
            columns.iter_mut().enumerate().filter(|_| !holds_outcomes(row, *line))
        {
            let cell = row.get(column);
            *(if ran_at(row, column).is_ok() { has_mark } else { has_text }) |= !cell.is_empty();
        }
        Ok(())
    };
    // The head may end inside quotes, so the error for that is left to the reading of the whole file.
    let whole_rows = head.text().split_inclusive('\n').take_while(|row| row.matches('"').count() % 2 == 0);
    let (line, columns) = sheet.read(&mut String::from_iter(whole_rows).as_bytes(), start, note).ok()?;
    let is_test =
        |(column, &(has_text, has_mark)): (usize, &(bool, bool))| column != line && (has_mark || !has_text);
    let tests: Vec<bool> = columns.iter().enumerate().map(is_test).collect();
    let marked = columns.iter().zip(&tests).filter(|((_, has_mark), is_test)| *has_mark && **is_test).count();
    (marked > 0 && tests.iter().filter(|is_test| !**is_test).count() <= 3).then_some((sheet, tests))
}

fn ran_at(row: &Cells, column: usize) -> Result<bool, Diagnostic> {
    match row.bytes(column) {
        b"" | b"0" => Ok(false),
        b"1" => Ok(true),
        _ => ran(&row.get(column)),
    }
}

fn ran(cell: &str) -> Result<bool, Diagnostic> {
    match cell.to_lowercase().as_str() {
        "x" | "✓" | "✔" | "●" | "•" | "*" | "y" | "yes" | "true" => Ok(true),
        "" | "-" | "–" | "." | "n" | "no" | "false" => Ok(false),
        number => number
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|count: &f64| count.is_finite())
            .map(|count| count > 0.0)
            .ok_or_else(|| {
                let hint = "Write 1 or x where a test runs a line, and 0 or nothing where it does not.";
                Diagnostic::error(
                    "malformed",
                    format!("{} does not say whether a line ran", quote(cell)),
                    hint,
                )
            }),
    }
}

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    match (Sheet::find(head, has_a_row_per_test), find_with_a_row_per_line(head)) {
        (Some(sheet), _) => read_by_test(sheet, input, sink),
        (None, Some((sheet, is_test))) => read_by_line(sheet, &is_test, input, sink),
        (None, None) => Err(super::unknown(head)),
    }
}

fn read_by_test(sheet: Sheet, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let sink = std::cell::RefCell::new(sink);
    let start = |header: &Cells| {
        let mut lines: Vec<(usize, RawId)> = Vec::new();
        let (known, mut pieces) = ([test_column(header), header.column(OUTCOME)], Vec::new());
        let mut others = Vec::new();
        for column in (0..header.len()).filter(|&column| !known.contains(&Some(column))) {
            let title = header.get(column);
            if names_a_line(&title) || names_a_piece(&title) {
                lines.push((column, sink.borrow_mut().named(header.name(column)?)?));
                pieces.extend(names_a_piece(&title).then(|| title.into_owned()));
            } else {
                others.push((column, title.into_owned(), None));
            }
        }
        sink.borrow_mut()
            .part
            .notes
            .extend(odd_columns(&pieces, "no single line, so each is ranked as a place of its own"));
        Ok((known, lines, others))
    };
    let (.., others) = sheet.read(input, start, |([test, outcome], lines, others), row| {
        for (column, _, has_only_marks) in
            others.iter_mut().filter(|(column, ..)| !row.get(*column).is_empty())
        {
            let is_mark = matches!(&*row.get(*column), "0" | "1" | "x" | "X");
            *has_only_marks = Some(is_mark && has_only_marks.unwrap_or(true));
        }
        let mut covered = RowBuilder::default();
        for &(column, line) in lines.iter() {
            if ran_at(row, column)? {
                covered.push(line);
            }
        }
        // Text below the table has no cells.
        if row.len() == 1 {
            return Ok(());
        }
        let name = Some(row.name(*test)?).filter(|name| !name.is_empty());
        let name = TestName::new(name.ok_or_else(|| malformed("this row names no test"))?);
        let outcome = require_outcome(&row.get(*outcome))?;
        sink.borrow_mut().record(Record { outcome, ..Record::coverage(name, covered.finish()) })
    })?;
    let marked: Vec<String> =
        others.into_iter().filter(|it| it.2 == Some(true)).map(|(_, title, _)| title).collect();
    sink.into_inner().part.notes.extend(odd_columns(&marked, "no line, so what is marked there is left out"));
    Ok(())
}

fn odd_columns(titles: &[String], what: &str) -> Option<Diagnostic> {
    let (columns, name) = (agree(titles.len(), "column", "columns"), agree(titles.len(), "names", "name"));
    let message = format!("the {columns} {} {name} {what}", some_of(titles));
    (!titles.is_empty())
        .then(|| Diagnostic::warning("odd-column", message, "Title a line's column like mid.c:7, 7 or s7."))
}

fn read_by_line(
    sheet: Sheet,
    is_test: &[bool],
    input: &mut dyn Read,
    sink: &mut Sink,
) -> Result<(), Diagnostic> {
    let start = |header: &Cells| {
        let columns = (0..header.len())
            .filter(|&column| is_test.get(column) != Some(&false) && !header.get(column).is_empty());
        let test = |column| {
            Ok((column, TestName::new(header.name(column)?), RowBuilder::default(), Outcome::Unknown))
        };
        Ok((
            header.column(LINE).unwrap_or_default(),
            columns.map(test).collect::<Result<Vec<_>, Diagnostic>>()?,
        ))
    };
    let mut has_places = false;
    let (_, tests) = sheet.read(input, start, |(line_column, tests), row| {
        let name = row.name(*line_column)?;
        // Text below the table has no cells.
        if row.len() == 1 && !names_a_line(name) {
            return Ok(());
        }
        has_places = has_places || locate(name) != Place::Nowhere;
        let line = (!holds_outcomes(row, *line_column)).then(|| sink.named(name)).transpose()?;
        for (column, _, covered, outcome) in tests {
            match line {
                Some(line) if ran_at(row, *column)? => covered.push(line),
                Some(_) => {}
                None => *outcome = require_outcome(&row.get(*column))?,
            }
        }
        Ok(())
    })?;
    if tests.iter().all(|(.., outcome)| *outcome == Outcome::Unknown) && !has_places {
        return Err(super::foreign(malformed(
            "this table has neither a row named outcome nor lines such as mid.c:7",
        )));
    }
    tests.into_iter().try_for_each(|(_, name, covered, outcome)| {
        sink.record(Record { outcome, ..Record::coverage(name, covered.finish()) })
    })
}
