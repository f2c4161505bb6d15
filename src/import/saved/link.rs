//! Text packed into the part of an address after the `#`, which a browser never sends anywhere.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::Diagnostic;
use crate::words::number;

/// What stands between the page's address and a packed analysis.
pub(crate) const ROUTE: &str = "#analysis/";

/// Longer links do not survive mail and chat programs.
const MOST_CHARACTERS: usize = 32_000;
pub(super) const MOST_BYTES: usize = 2 << 20;

pub(super) fn deflate(bytes: &[u8], level: u32) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(level));
    // Writing to memory cannot fail.
    encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default()
}

/// Stops one byte past `most`.
pub(super) fn inflate(packed: &[u8], most: usize) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    ZlibDecoder::new(packed).take(most as u64 + 1).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

pub(crate) fn too_large() -> Diagnostic {
    let message =
        format!("This is too large for a link, which holds {} characters.", number(MOST_CHARACTERS as u64));
    Diagnostic::error("too-large-for-link", message, "Send it as a file, or leave something out.")
}

/// Packs text into letters, digits, `-` and `_`, unless that would be too long for a link.
pub fn pack_link(text: &str) -> Result<String, Diagnostic> {
    let packed = (text.len() <= MOST_BYTES).then(|| URL_SAFE_NO_PAD.encode(deflate(text.as_bytes(), 9)));
    packed.filter(|packed| packed.len() <= MOST_CHARACTERS).ok_or_else(too_large)
}

/// The text that [`pack_link`] packed.
pub fn unpack_link(packed: &str) -> Result<String, Diagnostic> {
    let bytes = URL_SAFE_NO_PAD.decode(packed).ok().and_then(|packed| inflate(&packed, MOST_BYTES));
    let text =
        bytes.filter(|bytes| bytes.len() <= MOST_BYTES).and_then(|bytes| String::from_utf8(bytes).ok());
    text.ok_or_else(|| {
        let hint = "Some programs cut long links short. Copy all of it, or ask for a file instead.";
        Diagnostic::error("damaged-link", "The link is incomplete or damaged.", hint)
    })
}
