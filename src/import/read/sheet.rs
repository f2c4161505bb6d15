//! Tables as people and spreadsheets save them: any separator, a title above, empty rows between.

use std::io::{self, Read};

use csv::ByteRecord;

use super::{Head, malformed};
use crate::Diagnostic;
use crate::import::{limits, parse_outcome};
use crate::spectrum::Outcome;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How far down a header may be.
const TITLE_ROWS: usize = 30;
/// Read after the file. It is a row of its own, unless a quote is still open.
const END: &[u8] = b"\n\0";

/// Where a table's header is, and how its cells are separated.
#[derive(Clone, Copy)]
pub(crate) struct Sheet {
    separator: u8,
    header_row: usize,
}

/// One row's cells, trimmed.
pub(crate) struct Cells<'a>(&'a ByteRecord);

impl<'a> Cells<'a> {
    /// A cell as it was written. One that is missing is empty.
    pub(crate) fn bytes(&self, column: impl Into<Option<usize>>) -> &'a [u8] {
        column.into().and_then(|column| self.0.get(column)).unwrap_or_default()
    }

    /// A cell as text.
    pub(crate) fn get(&self, column: impl Into<Option<usize>>) -> std::borrow::Cow<'a, str> {
        match String::from_utf8_lossy(self.bytes(column)) {
            std::borrow::Cow::Borrowed(text) => text.trim().into(),
            std::borrow::Cow::Owned(text) => text.trim().to_owned().into(),
        }
    }

    /// A cell that names something, and so must be read exactly.
    pub(crate) fn name(&self, column: impl Into<Option<usize>>) -> Result<&'a str, Diagnostic> {
        str::from_utf8(self.bytes(column)).map(str::trim).map_err(|_| {
            Diagnostic::error("not-utf8", "a name here is not in UTF-8", "Save the file as \"CSV UTF-8\".")
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The cells as column titles: in lower case, with letters and digits only.
    pub(crate) fn titles(&self) -> Vec<String> {
        let title = |column| self.get(column).to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        (0..self.len()).map(title).collect()
    }

    /// The column with the first of `names` that any column has as its title.
    pub(crate) fn column(&self, names: &[&str]) -> Option<usize> {
        let titles = self.titles();
        names.iter().find_map(|name| titles.iter().position(|title| title == name))
    }

    fn is_empty(&self) -> bool {
        (0..self.len()).all(|column| self.get(column).is_empty())
    }
}

/// Fails when one row takes more than the limit.
struct Bounded<R> {
    inner: R,
    row_bytes: usize,
}

impl<R: Read> Read for Bounded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        limits::PIECE.check_io(self.row_bytes)?;
        self.inner.read(buffer).inspect(|length| self.row_bytes += length)
    }
}

fn reader<R: Read>(separator: u8, inner: R) -> csv::Reader<Bounded<R>> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(Bounded { inner, row_bytes: 0 })
}

impl Sheet {
    /// Finds the first row that `is_header` accepts, under any separator.
    pub(crate) fn find(head: &Head, is_header: impl Fn(&Cells) -> bool) -> Option<Self> {
        let text = head.text();
        if text.starts_with(['{', '<', '[']) || text.contains('\0') {
            return None;
        }
        let present = SEPARATORS.into_iter().filter(|separator| text.as_bytes().contains(separator));
        let found = present.filter_map(|separator| {
            let rows = reader(separator, text.as_bytes()).into_byte_records().flatten();
            let mut rows = rows.filter(|row| !Cells(row).is_empty()).take(TITLE_ROWS);
            Some(Self { separator, header_row: rows.position(|row| is_header(&Cells(&row)))? })
        });
        found.min_by_key(|sheet| sheet.header_row)
    }

    /// A quote that is left open takes in the rows below it, up to the next quote or the end.
    fn has_swallowed_rows(self, row: &ByteRecord) -> bool {
        let is_row = |line: &[u8]| {
            let cells = || line.split(|&byte| byte == self.separator);
            let is_outcome =
                |cell| parse_outcome(&String::from_utf8_lossy(cell)).is_some_and(Outcome::is_decided);
            cells().count() >= row.len().max(2) && cells().skip(1).any(is_outcome)
        };
        let text = row.as_slice();
        memchr::memchr(b'\n', text).is_some()
            && (text.ends_with(END)
                || row.iter().any(|cell| cell.split(|&byte| byte == b'\n').skip(1).any(is_row)))
    }

    /// Makes a state from the header, and passes it each row below that is neither empty nor the header again.
    pub(crate) fn read<S>(
        self,
        input: &mut dyn Read,
        start: impl FnOnce(&Cells) -> Result<S, Diagnostic>,
        mut each: impl FnMut(&mut S, &Cells) -> Result<(), Diagnostic>,
    ) -> Result<S, Diagnostic> {
        let mut reader = reader(self.separator, input.chain(END));
        let line = |row: &ByteRecord| row.position().map_or(1, csv::Position::line);
        let mut next = |row: &mut ByteRecord| loop {
            reader.get_mut().row_bytes = 0;
            match reader.read_byte_record(row) {
                Ok(true) if row.as_slice() == &END[1..] || Cells(row).is_empty() => {}
                Ok(true) if self.has_swallowed_rows(row) => {
                    let hint =
                        "Close the quote or take it out. In a cell with quotes around it, write \" as \"\".";
                    return Err(Diagnostic::error("malformed", "a quote in this row is never closed", hint)
                        .at_line(line(row)));
                }
                Ok(more) => return Ok(more),
                Err(error) => {
                    return Err(match error.kind() {
                        csv::ErrorKind::Io(error) => Diagnostic::from(error),
                        _ => malformed(error.to_string()),
                    });
                }
            }
        };

        let (mut header, mut row) = (ByteRecord::new(), ByteRecord::new());
        for _ in 0..=self.header_row {
            next(&mut header)?;
        }
        let mut state = start(&Cells(&header)).map_err(|error| error.at_line(line(&header)))?;
        while next(&mut row)? {
            if row != header {
                each(&mut state, &Cells(&row)).map_err(|error| error.at_line(line(&row)))?;
            }
        }
        Ok(state)
    }
}
