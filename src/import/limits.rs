//! Limits on inputs. Each is far above what real runs bring; `docs/formats.md` states them.

use std::io;

use crate::Diagnostic;
use crate::words::number;

/// A most that an input may hold of something.
#[derive(Clone, Copy)]
pub(super) struct Limit {
    pub most: usize,
    what: &'static str,
}

const MIB: usize = 1 << 20;

pub(super) const ELEMENTS: Limit = Limit { most: 10_000_000, what: "lines of code" };
pub(super) const FILES: Limit = Limit { most: 1_000_000, what: "files" };
pub(super) const TESTS: Limit = Limit { most: 2_000_000, what: "tests or groups" };
/// One line of text, JSON value or XML tag has to be in memory at once.
pub(super) const PIECE: Limit = Limit { most: 128 * MIB, what: "bytes in one line, value or tag" };
pub(super) const NAME: Limit = Limit { most: 16_384, what: "bytes in one name or path" };
pub(super) const NESTING: Limit = Limit { most: 128, what: "levels of nesting" };
pub(super) const ARCHIVE_NESTING: Limit = Limit { most: 6, what: "layers of archives and compression" };
/// A zip or a database inside an archive cannot be read as a stream.
pub(super) const BUFFERED: Limit =
    Limit { most: 512 * MIB, what: "bytes in a zip or database inside an archive" };
/// One layer of deflate cannot pass 1,032 times, and sparse matrices come near that.
pub(super) const EXPANSION: Limit = Limit { most: 2_000, what: "times its size when unpacked" };
pub(super) const SOURCE: Limit = Limit { most: 8 * MIB, what: "bytes in one source file" };
pub(super) const ALL_SOURCE: Limit = Limit { most: 1024 * MIB, what: "bytes of source in all" };
/// Failure messages and traces are cut here.
pub(super) const MESSAGE_BYTES: usize = 32_768;

impl Limit {
    pub(super) fn check(self, amount: usize) -> Result<(), Diagnostic> {
        if amount <= self.most { Ok(()) } else { Err(self.exceeded()) }
    }

    /// The same, from inside a reader.
    pub(super) fn check_io(self, amount: usize) -> io::Result<()> {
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
