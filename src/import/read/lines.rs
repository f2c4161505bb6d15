//! Text, line by line, without copying.

use std::io::Read;

use super::Window;
use crate::Diagnostic;

pub(crate) struct Lines;

impl Lines {
    /// Calls `each` with every line, without its line end. Errors get the line's number.
    pub(crate) fn each(
        input: &mut dyn Read,
        mut each: impl FnMut(&[u8]) -> Result<(), Diagnostic>,
    ) -> Result<u64, Diagnostic> {
        let mut window = Window::new(input);
        let mut number = 0;
        while !window.at_end {
            window.refill().map_err(|error| error.at_line(number + 1))?;
            let bytes = window.bytes();
            let unterminated =
                (window.at_end && !bytes.is_empty() && !bytes.ends_with(b"\n")).then_some(bytes.len());
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', bytes).chain(unterminated) {
                number += 1;
                let line = &bytes[start..end];
                each(line.strip_suffix(b"\r").unwrap_or(line)).map_err(|error| error.at_line(number))?;
                start = end + 1;
            }
            window.start = start.min(window.end);
        }
        Ok(number)
    }

    /// The same, with each line as text.
    pub(crate) fn each_text(
        input: &mut dyn Read,
        mut each: impl FnMut(&str) -> Result<(), Diagnostic>,
    ) -> Result<u64, Diagnostic> {
        Self::each(input, |line| match str::from_utf8(line) {
            Ok(text) => each(text),
            Err(_) => each(&String::from_utf8_lossy(line)),
        })
    }
}

pub(crate) fn parse_u32(text: &[u8]) -> Option<u32> {
    let digits = text.trim_ascii();
    let push = |value: u32, digit: &u8| value.checked_mul(10)?.checked_add(char::from(*digit).to_digit(10)?);
    digits.iter().try_fold(0, push).filter(|_| !digits.is_empty())
}

/// An execution count: it may be negative, huge, or written like `2.5e3`.
pub(crate) fn parse_count(text: &[u8]) -> Option<f64> {
    parse_u32(text).map(f64::from).or_else(|| str::from_utf8(text).ok()?.trim().parse().ok())
}
