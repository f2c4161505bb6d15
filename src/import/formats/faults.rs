//! `faults.txt`: the faulty elements of a case, one a line. A tab and a number tell separate faults apart.

use std::collections::BTreeMap;
use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::read::Lines;
use crate::import::{Head, Sink};
use crate::paths;

/// Its content is a list of names like any other, so only its own name tells it.
pub(super) const FORMAT: Format = Format {
    name: "Known faults",
    holds: "faulty lines, for evaluation",
    detect: |head| {
        head.stem() == "faults" && matches!(paths::extension(head.path).as_str(), "" | "txt" | "gz")
    },
    reader: Reader::Text(read),
};

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut faults: BTreeMap<String, Vec<u32>> = BTreeMap::new();
    Lines::each_text(input, |line| {
        let (name, fault) = line.trim().rsplit_once('\t').unwrap_or((line.trim(), ""));
        if !name.is_empty() {
            faults.entry(fault.trim().to_owned()).or_default().push(sink.catalog.named(name.trim())?);
        }
        Ok(())
    })?;
    sink.part.faults = faults.into_values().collect();
    Ok(())
}
