//! The saved analysis, and exports.

use crate::import::{Format, Reader};

/// A saved analysis as an input. Its reader hands the whole of it to `Sink::saved`.
pub(crate) const FORMAT: Format = Format {
    name: "Saved analysis",
    holds: "a whole analysis, as JSON or HTML",
    detect: |_| false,
    reader: Reader::Text(|_, _, _| Ok(())),
};
