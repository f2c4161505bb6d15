//! XML as a stream of tags and text. Nothing is fetched, and no entity but XML's own is expanded.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, escape};

use super::{cut_short, malformed, parse_count, parse_u32};
use crate::Diagnostic;
use crate::import::limits;

pub(crate) enum Node<'a> {
    Open(Tag<'a>),
    Close(&'a str),
    Text(&'a str),
    Comment(&'a str),
}

pub(crate) struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub(crate) fn name(&self) -> &str {
        self.0.name().0
    }

    pub(crate) fn get(&self, key: &str) -> Option<Cow<'_, str>> {
        let mut attributes = self.0.attributes();
        let raw = attributes.with_checks(false).flatten().find(|attribute| attribute.key.0 == key)?.value;
        match escape::unescape(&raw) {
            Ok(Cow::Owned(text)) => Some(text.into()),
            _ => Some(raw),
        }
    }

    pub(crate) fn text(&self, key: &str) -> String {
        self.get(key).unwrap_or_default().into_owned()
    }

    fn require<T>(&self, key: &str, parse: fn(&[u8]) -> Option<T>) -> Result<T, Diagnostic> {
        let value = self.get(key).and_then(|text| parse(text.as_bytes()));
        value.ok_or_else(|| malformed(format!("<{}> has no number in `{key}`", self.name())))
    }

    pub(crate) fn number(&self, key: &str) -> Result<u32, Diagnostic> {
        self.require(key, parse_u32)
    }

    pub(crate) fn count(&self, key: &str) -> Result<f64, Diagnostic> {
        self.require(key, parse_count)
    }
}

/// Counts lines for messages, and bytes since the last node for the limit.
struct Tracked<R> {
    inner: BufReader<R>,
    lines_before: u64,
    consumed: usize,
    node_bytes: usize,
}

impl<R: Read> Tracked<R> {
    fn line(&self) -> u64 {
        let newlines = memchr::memchr_iter(b'\n', &self.inner.buffer()[..self.consumed]).count();
        self.lines_before + newlines as u64 + 1
    }
}

impl<R: Read> Read for Tracked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

impl<R: Read> BufRead for Tracked<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.inner.buffer().len() {
            limits::PIECE.check_io(self.node_bytes)?;
            self.lines_before = self.line() - 1;
            self.inner.consume(std::mem::take(&mut self.consumed));
            self.inner.fill_buf()?;
        }
        Ok(&self.inner.buffer()[self.consumed..])
    }

    fn consume(&mut self, length: usize) {
        self.consumed += length;
        self.node_bytes += length;
    }
}

/// Calls `visit` with every node in order. Errors get the line's number.
pub(crate) fn walk_xml(
    input: &mut dyn Read,
    mut visit: impl FnMut(Node) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    // Programs print any bytes into their reports, and those must not cost the outcomes.
    let text = DecodeReaderBytesBuilder::new().encoding(Some(encoding_rs::UTF_8)).build(input);
    let inner = BufReader::with_capacity(32 << 10, text);
    let mut reader = Reader::from_reader(Tracked { inner, lines_before: 0, consumed: 0, node_bytes: 0 });
    reader.config_mut().allow_dangling_amp = true;
    let (mut buffer, mut depth) = (Vec::new(), 0_usize);
    loop {
        buffer.clear();
        reader.get_mut().node_bytes = 0;
        let step = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag)) => {
                depth += 1;
                limits::NESTING.check(depth).and_then(|()| visit(Node::Open(Tag(&tag))))
            }
            Ok(Event::Empty(tag)) => {
                visit(Node::Open(Tag(&tag))).and_then(|()| visit(Node::Close(tag.name().0)))
            }
            Ok(Event::End(tag)) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(tag.name().0))
            }
            Ok(Event::Text(text)) => visit(Node::Text(&text.into_inner())),
            Ok(Event::CData(text)) => visit(Node::Text(&text.into_inner())),
            Ok(Event::Comment(text)) => visit(Node::Comment(&text.into_inner())),
            Ok(Event::GeneralRef(name)) => {
                let raw = format!("&{};", name.into_inner());
                visit(Node::Text(&escape::unescape(&raw).unwrap_or(Cow::Borrowed(&raw))))
            }
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Err(quick_xml::Error::Syntax(_)) if reader.get_ref().inner.buffer().is_empty() => {
                Err(cut_short("the XML ends too early"))
            }
            Ok(Event::Eof) => Err(cut_short("the XML ends too early")),
            Ok(_) => Ok(()),
            Err(quick_xml::Error::Io(error)) => Err(Diagnostic::from(&*error)),
            Err(error) => Err(malformed(error.to_string().chars().take(300).collect::<String>())),
        };
        step.map_err(|error| error.at_line(reader.get_ref().line()))?;
    }
}
