//! `.gitignore`, which says what is not the project's own source. Only its name tells it.

use super::{Format, Reader};
use crate::paths;

pub(super) const FORMAT: Format = Format {
    name: "Ignore rules",
    holds: "which source stays out of reports",
    detect: |head| paths::base_name(head.path) == ".gitignore",
    reader: Reader::Text(|_, input, sink| {
        sink.part.ignore_rules = Some(super::source::text_of(input)?);
        Ok(())
    }),
};
