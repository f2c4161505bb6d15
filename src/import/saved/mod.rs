//! A saved analysis as an input: JSON, the same inside an HTML report, or the same inside a link.

mod choices;
mod file;
pub(crate) mod link;
mod rows;
mod run;
mod v1;
pub(crate) mod v2;

use std::io::{self, BufRead, BufReader, Read};

pub(crate) use choices::each;
pub use file::VERSION;

use self::file::damaged;
use self::link::unpack_link;
use super::{Format, Head, Reader, Saved, Sink, UNNAMED_FAILURE};
use crate::Diagnostic;

/// Tells a report from other HTML by its first bytes.
pub(crate) const MARKER: &str = r#"<meta name="suspectra-analysis""#;
/// The data follows this tag, ahead of the page's script.
pub(crate) const DATA_TAG: &str = r#"<script type="application/json" id="embedded-analysis">"#;

pub(crate) const OTHER_MODEL: &str = "other-model";
const SAVED_WARNING: &str = "saved-warning";

pub(crate) const FORMAT: Format = Format {
    name: "Saved analysis",
    holds: "a whole analysis, as JSON, HTML or a link",
    detect: |head| is_json(head) || is_html(head) || is_link(head),
    reader: Reader::Text(read),
};

fn is_json(head: &Head) -> bool {
    let rest = || head.text().split_once(r#""format""#)?.1.trim_start().strip_prefix(':');
    let names_format = rest().and_then(|rest| rest.split('"').nth(1)) == Some(file::NAME);
    // With sorted keys, the format's name comes after all the files.
    head.first_key().is_some_and(|key| {
        names_format || key == "choices" && head.has_key("formula") && head.has_key("level")
    })
}

fn is_html(head: &Head) -> bool {
    head.text().starts_with('<') && head.text().contains(MARKER)
}

fn is_link(head: &Head) -> bool {
    let text = head.text().trim_end();
    text.contains(link::ROUTE) && !text.contains(char::is_whitespace) && !text.starts_with(['{', '[', '<'])
}

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (state, run, is_old) = if is_html(head) {
        file::read(&mut Embedded::find(input)?)?
    } else if is_link(head) {
        let address = io::read_to_string(input.take(link::MOST_BYTES as u64))?;
        let packed = address.split_once(link::ROUTE).map_or("", |(_, packed)| packed.trim_end());
        file::read(&mut unpack_link(packed)?.as_bytes())?
    } else {
        file::read(input)?
    };
    let mut saved = saved(state, &run.warnings);
    saved.notes.extend((is_old && saved.choices.settings.formula.eq_ignore_ascii_case("auto")).then(|| {
        let message = "it was saved when auto had another model, so its ranking may have moved";
        Diagnostic::warning(OTHER_MODEL, message, "Its tests, marks and notes are as they were.")
    }));

    sink.saved(run.into_spectrum()?, saved)
}

/// What the import needs to know of a saved analysis, besides its spectrum.
pub(crate) fn saved(v2::State { view, choices }: v2::State, warnings: &[v2::Warning]) -> Saved {
    let note = |warning: &v2::Warning| Diagnostic {
        // With a file set, the message is not given the saved file's name as well.
        file: Some("the original inputs".into()),
        code: if warning.is_failure { UNNAMED_FAILURE } else { SAVED_WARNING },
        ..Diagnostic::warning(SAVED_WARNING, &warning.message, "This was found when the run was first read.")
    };
    let view = (!view.is_null()).then(|| view.to_string());
    Saved { choices: choices.into(), view, notes: warnings.iter().map(note).collect() }
}

/// The JSON inside a report. It holds no `<`, so the first one starts the closing tag.
struct Embedded<'a>(BufReader<&'a mut dyn Read>);

impl<'a> Embedded<'a> {
    fn find(html: &'a mut dyn Read) -> Result<Self, Diagnostic> {
        let (mut html, tag, mut matched) = (BufReader::new(html), DATA_TAG.as_bytes(), 0);
        for byte in html.by_ref().bytes() {
            let byte = byte?;
            matched = if byte == tag[matched] { matched + 1 } else { usize::from(byte == tag[0]) };
            if matched == tag.len() {
                return Ok(Self(html));
            }
        }
        Err(damaged("its data is missing"))
    }
}

impl Read for Embedded<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let ready = self.0.fill_buf()?;
        let length = (&ready[..memchr::memchr(b'<', ready).unwrap_or(ready.len())]).read(buffer)?;
        self.0.consume(length);
        Ok(length)
    }
}
