//! gcov's `.gcov` files: `count:line:source`, which hold the source too.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::catalog::RawFile;
use crate::import::read::{Lines, malformed, parse_count, parse_u32};
use crate::import::{Head, Sink, limits};

pub(super) const FORMAT: Format = Format {
    name: "gcov text",
    holds: "coverage of one run, and source",
    detect: |head| {
        head.lines()
            .next()
            .and_then(split)
            .is_some_and(|(_, line, text)| line == 0 && text.starts_with("Source:"))
    },
    reader: Reader::Text(read),
};

fn split(line: &str) -> Option<(&str, u32, &str)> {
    let (count, rest) = line.split_once(':')?;
    let (number, text) = rest.split_once(':')?;
    Some((count.trim(), parse_u32(number.as_bytes())?, text))
}

/// A file's source, as far as it has been read. It is `None` if it grew too large.
struct Listing {
    file: RawFile,
    source: Option<String>,
    lines: u32,
}

impl Listing {
    fn finish(self, sink: &mut Sink) {
        // Without the source at hand, gcov writes this for every line.
        let source = self.source.filter(|text| !text.is_empty() && !text.starts_with("/*EOF*/"));
        source.into_iter().for_each(|text| sink.source(self.file, text.into()));
    }
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut open: Option<Listing> = None;
    Lines::each_text(input, |line| {
        // Branch, call and function summaries come between the lines.
        let Some((count, number, text)) = split(line) else { return Ok(()) };
        if let (0, Some(path)) = (number, text.strip_prefix("Source:")) {
            let file = sink.file(path)?;
            let next = Listing { file, source: Some(String::new()), lines: 0 };
            open.replace(next).into_iter().for_each(|done| done.finish(sink));
        }
        let Some(listing) = open.as_mut().filter(|_| number > 0) else { return Ok(()) };
        // Each instance of a template repeats its lines.
        if number - 1 == listing.lines {
            listing.lines = number;
            listing.source.take_if(|source| source.len() > limits::SOURCE.most);
            listing.source.iter_mut().for_each(|source| source.extend([text, "\n"]));
        }
        // `*` marks a partly run line, and --human-readable adds a unit.
        let digits = count.trim_end_matches(['*', 'k', 'M', 'G', 'T', 'P', 'E']);
        match count {
            "-" => Ok(()),
            "#####" | "=====" => sink.hit(listing.file, number, 0.0),
            _ => sink.hit(
                listing.file,
                number,
                parse_count(digits.as_bytes()).ok_or_else(|| malformed("this line has no count"))?,
            ),
        }
    })?;
    open.into_iter().for_each(|done| done.finish(sink));
    sink.end_run().shares_folder = true;
    Ok(())
}
