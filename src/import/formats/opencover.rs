//! OpenCover's XML, which Coverlet and AltCover write too. A statement belongs to the line where it starts.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::HashMap;
use crate::import::read::{Node, walk_xml};
use crate::import::{Head, Sink};

pub(super) const FORMAT: Format = Format {
    name: "OpenCover XML",
    holds: "coverage of one run",
    detect: |head| head.xml_root() == Some("CoverageSession"),
    reader: Reader::Text(read),
};

/// The line that .NET gives to code that the compiler made.
const GENERATED: u32 = 0xfe_efee;

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut files, mut of_method) = (HashMap::default(), String::new());
    walk_xml(input, |node| {
        let Node::Open(tag) = node else { return Ok(()) };
        match tag.name() {
            "File" => _ = files.insert(tag.text("uid"), sink.file(&tag.text("fullPath"))?),
            "FileRef" => of_method = tag.text("uid"),
            "SequencePoint" => {
                let file = files.get(tag.get("fileid").as_deref().unwrap_or(&of_method));
                if let Some((&file, line)) = file.zip(tag.number("sl").ok().filter(|&line| line != GENERATED))
                {
                    sink.hit(file, line, tag.count("vc")?)?;
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    sink.end_run();
    Ok(())
}
