//! `spectra.csv`: the names of a matrix's columns, one a line, unquoted although they hold commas.

use std::collections::BTreeMap;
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
    let is_element =
        |name: &str| locate(split_faults(name).0) != Place::Nowhere && !name.contains([' ', '\t', ';']);
    names.peek().is_some() && (head.stem() == "spectra" || names.all(is_element))
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut columns, mut faults) = (Vec::new(), BTreeMap::<u32, Vec<_>>::new());
    Lines::each_text(input, |line| {
        let name = line.trim();
        if !(name.is_empty() || columns.is_empty() && is_header(name)) {
            // A spreadsheet that saves the file again quotes names with commas.
            let (name, known) = split_faults(name.trim_matches('"'));
            let id = sink.named(name)?;
            known.for_each(|fault| faults.entry(fault).or_default().push(id));
            columns.push(id);
        }
        limits::ELEMENTS.check(columns.len())
    })?;
    (sink.part.column_names, sink.part.faults) = (Some(columns), faults.into_values().collect());
    Ok(())
}

/// FLITSR puts the numbers of a line's known faults after its name, as in `shop$Rate#of(int):12:0`.
fn split_faults(name: &str) -> (&str, impl Iterator<Item = u32>) {
    let is_numbers = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit() || byte == b':');
    let after_line = name.split_once('#').and_then(|(_, rest)| rest.split_once(':')?.1.split_once(':'));
    let numbers =
        after_line.filter(|(line, faults)| is_numbers(line) && is_numbers(faults)).map(|(_, faults)| faults);
    let own = numbers.map_or(name, |numbers| &name[..name.len() - numbers.len() - 1]);
    (own, numbers.unwrap_or_default().split(':').filter_map(|number| number.parse().ok()))
}
