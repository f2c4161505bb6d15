//! JSON as a stream. This walks the outer objects and arrays, and serde_json parses each value in
//! them from a slice, which is several times faster than its own reader and keeps no tree.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use serde::de::{DeserializeOwned, IgnoredAny, Visitor};
use serde::{Deserialize, Deserializer};

use super::{Window, cut_short, malformed};
use crate::Diagnostic;
use crate::import::limits;

pub(crate) struct Json<'a> {
    window: Window<'a>,
    /// The line and column of the window's first byte, from 0.
    origin: (usize, usize),
    depth: usize,
}

type Step = Result<(), Diagnostic>;

/// Parses the value that `bytes` start with, and gives its length too.
fn parse<'de, T: Deserialize<'de>>(bytes: &'de [u8]) -> serde_json::Result<(T, usize)> {
    let mut values = serde_json::Deserializer::from_slice(bytes).into_iter();
    let value = values.next().unwrap_or_else(|| serde_json::from_slice(bytes))?;
    Ok((value, values.byte_offset()))
}

fn advance((line, column): (usize, usize), bytes: &[u8]) -> (usize, usize) {
    match memchr::memrchr(b'\n', bytes) {
        Some(last) => (line + memchr::memchr_iter(b'\n', bytes).count(), bytes.len() - last - 1),
        None => (line, column.saturating_add(bytes.len())),
    }
}

impl<'a> Json<'a> {
    /// Reads a whole document that is one object, calling `member` for each key.
    pub(crate) fn document(input: &'a mut dyn Read, member: impl FnMut(&mut Self, &str) -> Step) -> Step {
        let mut json = Self { window: Window::new(input), origin: (0, 0), depth: 0 };
        json.object(member)?;
        match json.peek()? {
            None => Ok(()),
            Some(_) => Err(json.here(malformed("there is more text after the JSON ends"))),
        }
    }

    fn refill(&mut self) -> Step {
        self.origin = self.position();
        self.window.refill().map_err(|error| self.here(error))
    }

    fn position(&self) -> (usize, usize) {
        advance(self.origin, &self.window.buffer[..self.window.start])
    }

    /// Places a problem at the point that reading has reached.
    pub(crate) fn here(&self, problem: Diagnostic) -> Diagnostic {
        place(problem, self.position())
    }

    /// The next byte that is not white space.
    fn peek(&mut self) -> Result<Option<u8>, Diagnostic> {
        loop {
            let rest = self.window.bytes().trim_ascii_start();
            let (next, left) = (rest.first().copied(), rest.len());
            self.window.start = self.window.end - left;
            if next.is_some() || self.window.at_end {
                return Ok(next);
            }
            self.refill()?;
        }
    }

    fn take(&mut self, byte: u8) -> Result<bool, Diagnostic> {
        let next = self.peek()?.ok_or_else(|| self.here(cut_short("the JSON ends too early")))?;
        self.window.start += usize::from(next == byte);
        Ok(next == byte)
    }

    fn expect(&mut self, byte: u8) -> Step {
        if self.take(byte)? {
            Ok(())
        } else {
            Err(self.here(malformed(format!("expected `{}`", char::from(byte)))))
        }
    }

    fn container(&mut self, open: u8, close: u8, mut item: impl FnMut(&mut Self) -> Step) -> Step {
        self.expect(open)?;
        self.depth += 1;
        limits::NESTING.check(self.depth).map_err(|error| self.here(error))?;
        if !self.take(close)? {
            loop {
                item(self).map_err(|error| self.here(error))?;
                if self.take(close)? {
                    break;
                }
                self.expect(b',')?;
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// Calls `member` for each key. It must read or skip the value. `null` counts as empty.
    pub(crate) fn object(&mut self, mut member: impl FnMut(&mut Self, &str) -> Step) -> Step {
        if self.peek()? == Some(b'n') {
            return self.value();
        }
        let mut key = String::new();
        self.container(b'{', b'}', |json| {
            json.peek()?;
            json.parsed(|bytes| {
                let (text, length) = parse::<Bytes>(bytes)?;
                key.clear();
                key.push_str(&String::from_utf8_lossy(&text.0));
                Ok(((), length))
            })?;
            json.expect(b':')?;
            member(json, &key)
        })
    }

    /// Calls `item` for each item. It must read or skip it. `null` counts as empty.
    pub(crate) fn array(&mut self, item: impl FnMut(&mut Self) -> Step) -> Step {
        if self.peek()? == Some(b'n') { self.value() } else { self.container(b'[', b']', item) }
    }

    /// Tries `read` on the window, and gives nothing if the value may go on past it.
    fn attempt<T>(
        &mut self,
        read: impl FnOnce(&[u8]) -> serde_json::Result<(T, usize)>,
    ) -> Result<Option<T>, Diagnostic> {
        let bytes = self.window.bytes();
        match read(bytes) {
            Ok((value, length)) if length < bytes.len() || self.window.at_end => {
                self.window.start += length;
                Ok(Some(value))
            }
            Ok(_) => Ok(None),
            Err(error) => {
                let inside = (error.line().saturating_sub(1), error.column());
                // A number that the window cuts in two can look wrong, not just unfinished.
                if !self.window.at_end && (error.is_eof() || inside >= advance((0, 0), bytes)) {
                    return Ok(None);
                }
                let text = error.to_string();
                let problem = match text.rsplit_once(" at line ") {
                    _ if error.is_eof() => cut_short("the JSON ends too early"),
                    Some((cause, _)) => malformed(&cause[..cause.floor_char_boundary(300)]),
                    None => malformed(text),
                };
                let (line, column) = self.position();
                let column = if inside.0 == 0 { column.saturating_add(inside.1) } else { inside.1 };
                Err(place(problem, (line + inside.0, column.saturating_sub(1))))
            }
        }
    }

    fn parsed<T>(
        &mut self,
        mut read: impl FnMut(&[u8]) -> serde_json::Result<(T, usize)>,
    ) -> Result<T, Diagnostic> {
        loop {
            if let Some(value) = self.attempt(&mut read)? {
                return Ok(value);
            }
            self.refill()?;
        }
    }

    /// Reads one value whole.
    pub(crate) fn value<T: DeserializeOwned>(&mut self) -> Result<T, Diagnostic> {
        self.parsed(|bytes| parse(bytes))
    }

    pub(crate) fn text(&mut self) -> Result<String, Diagnostic> {
        self.value().map(|Text(text)| text)
    }

    /// Reads an array of strings without copying them. `each` may be called again for the same array.
    pub(crate) fn byte_strings<T>(&mut self, mut each: impl FnMut(&[u8]) -> T) -> Result<Vec<T>, Diagnostic> {
        self.parsed(|bytes| {
            let (strings, length) = parse::<Vec<Bytes>>(bytes)?;
            Ok((strings.iter().map(|string| each(&string.0)).collect(), length))
        })
    }

    /// Passes over one value of any size.
    pub(crate) fn skip(&mut self) -> Step {
        let first = self.peek()?;
        match (self.attempt(|bytes| parse::<IgnoredAny>(bytes))?, first) {
            (Some(_), _) => Ok(()),
            (None, Some(b'{')) => self.object(|json, _| json.skip()),
            (None, Some(b'[')) => self.array(Self::skip),
            (None, _) => self.value::<IgnoredAny>().map(|_| ()),
        }
    }
}

fn place(mut problem: Diagnostic, (line, column): (usize, usize)) -> Diagnostic {
    if problem.line.is_none() {
        problem.column = u32::try_from(column).ok().and_then(|column| column.checked_add(1));
    }
    problem.at_line(line as u64 + 1)
}

/// A JSON string as bytes, which unlike `str` may hold half a surrogate pair.
struct Bytes<'a>(Cow<'a, [u8]>);

impl<'de> Deserialize<'de> for Bytes<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct BytesVisitor;
        impl<'de> Visitor<'de> for BytesVisitor {
            type Value = Bytes<'de>;

            fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
                formatter.write_str("a string")
            }

            fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
                Ok(Bytes(Cow::Borrowed(bytes)))
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
                Ok(Bytes(Cow::Owned(bytes.to_vec())))
            }
        }
        deserializer.deserialize_bytes(BytesVisitor)
    }
}

/// Any JSON string as text. JavaScript cuts messages in the middle of an emoji, which `String` refuses.
#[derive(Default)]
pub(crate) struct Text(pub String);

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Bytes::deserialize(deserializer).map(|bytes| Self(String::from_utf8_lossy(&bytes.0).into_owned()))
    }
}
