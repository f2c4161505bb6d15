//! `spectra.csv`: the names of a matrix's columns, one a line, unquoted although they hold commas.

use std::io::Read;

use crate::Diagnostic;
use crate::import::element_name::{Place, locate};
use crate::import::formats::{Format, Reader};
use crate::import::read::Lines;
use crate::import::{Head, Sink, limits};

pub(crate) const FORMAT: Format = Format {
    name: "GZoltar spectra",
    holds: "names of a matrix's columns",
    detect,
    reader: Reader::Text(read),
};

fn is_header(line: &str) -> bool {
    line.eq_ignore_ascii_case("name")
}

fn detect(head: &Head) -> bool {
    let mut names = head.lines().skip_while(|line| is_header(line)).take(20).peekable();
    let is_element = |name: &str| locate(name) != Place::Nowhere && !name.contains([' ', '\t', ';']);
    names.peek().is_some() && (head.stem() == "spectra" || names.all(is_element))
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut columns = Vec::new();
    Lines::each_text(input, |line| {
        let name = line.trim();
        if !(name.is_empty() || columns.is_empty() && is_header(name)) {
            // A spreadsheet that saves the file again quotes names with commas.
            columns.push(sink.named(name.trim_matches('"'))?);
        }
        limits::ELEMENTS.check(columns.len())
    })?;
    sink.part.columns = Some(columns);
    Ok(())
}
