//! Limits on inputs. Each is far above what real runs bring; `docs/formats.md` states them.

use std::io;

use crate::Diagnostic;
use crate::words::number;

/// A most that an input may hold of something.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub most: usize,
    pub what: &'static str,
}

const MIB: usize = 1 << 20;

pub(crate) const ELEMENTS: Limit = Limit { most: 10_000_000, what: "lines of code" };
pub(crate) const FILES: Limit = Limit { most: 1_000_000, what: "files" };
pub(crate) const TESTS: Limit = Limit { most: 2_000_000, what: "tests or groups" };
/// One line of text, JSON value or XML tag has to be in memory at once.
pub(crate) const PIECE: Limit = Limit { most: 128 * MIB, what: "bytes in one line, value or tag" };
pub(crate) const NAME: Limit = Limit { most: 16_384, what: "bytes in one name or path" };
pub(crate) const NESTING: Limit = Limit { most: 128, what: "levels of nesting" };
pub(crate) const ARCHIVE_NESTING: Limit = Limit { most: 6, what: "layers of archives and compression" };
/// A zip or a database inside an archive cannot be read as a stream.
pub(crate) const BUFFERED: Limit =
    Limit { most: 512 * MIB, what: "bytes in a zip or database inside an archive" };
/// One layer of deflate cannot pass 1,032 times, and sparse matrices come near that.
pub(crate) const EXPANSION: Limit = Limit { most: 2_000, what: "times its size when unpacked" };
pub(crate) const BLOCK: Limit =
    Limit { most: 200_000, what: "lines in one block of code, or in long ones together" };
/// This much of each block counts towards no limit.
pub(crate) const USUAL_BLOCK: usize = 200;
pub(crate) const SOURCE: Limit = Limit { most: 8 * MIB, what: "bytes in one source file" };
pub(crate) const ALL_SOURCE: Limit = Limit { most: 1024 * MIB, what: "bytes of source in all" };
/// Failure messages and traces are cut here.
pub(crate) const MESSAGE_BYTES: usize = 32_768;

impl Limit {
    pub(crate) fn check(self, amount: usize) -> Result<(), Diagnostic> {
        if amount <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    /// The same, from inside a reader.
    pub(crate) fn check_io(self, amount: usize) -> io::Result<()> {
        self.check(amount).map_err(io::Error::other)
    }

    fn exceeded(self) -> Diagnostic {
        Diagnostic::error(
            "too-large",
            format!("it is past the limit of {} {}", number(self.most as u64), self.what),
            "If it is real data, unpack it or split it, and give the parts.",
        )
    }
}
