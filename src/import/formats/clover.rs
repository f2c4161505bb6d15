//! Clover XML, as Istanbul, PHPUnit and OpenClover write it.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::read::{Node, walk_xml};
use crate::import::{Head, Sink};

pub(super) const FORMAT: Format = Format {
    name: "Clover XML",
    holds: "coverage of one run",
    detect: |head| head.xml_root() == Some("coverage") && head.text().contains("<project"),
    reader: Reader::Text(read),
};

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut file = None;
    walk_xml(input, |node| {
        let Node::Open(tag) = node else { return Ok(()) };
        match (tag.name(), file) {
            ("file", _) => file = Some(sink.file(&tag.get("path").or(tag.get("name")).unwrap_or_default())?),
            ("line", Some(file)) if tag.text("type") == "method" => {
                let name = tag.get("name").or(tag.get("signature")).unwrap_or_default();
                sink.function(file, &name, tag.number("num")?, None);
            }
            // OpenClover gives a condition no count but those of its two ways.
            ("line", Some(file)) => {
                let ways = || Ok::<_, Diagnostic>(tag.count("truecount")? + tag.count("falsecount")?);
                sink.hit(file, tag.number("num")?, tag.count("count").or_else(|_| ways())?)?;
            }
            _ => {}
        }
        Ok(())
    })?;
    sink.end_run();
    Ok(())
}
