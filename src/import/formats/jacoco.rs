//! JaCoCo's XML report. A line ran if any of its instructions did.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::read::{Node, Tag, walk_xml};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink};
use crate::paths;
use crate::spectrum::column;

pub(super) const FORMAT: Format = Format {
    name: "JaCoCo XML",
    holds: "coverage of one run",
    detect: |head| {
        head.xml_root() == Some("report")
            && ["JACOCO", "<sessioninfo", "<package"].iter().any(|sign| head.text().contains(sign))
    },
    reader: Reader::Text(read),
};

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut package, mut class, mut file, mut sessions) = (String::new(), String::new(), None, Vec::new());
    walk_xml(input, |node| {
        let Node::Open(tag) = node else { return Ok(()) };
        let mut file_in = |tag: &Tag, key| {
            tag.get(key).map(|name| sink.package_file(&paths::resolve(&package, &name))).transpose()
        };
        match (tag.name(), file) {
            ("line", Some(file)) => sink.hit(file, tag.number("nr")?, tag.count("ci").unwrap_or(0.0))?,
            ("method", Some(file)) => {
                let name = format!("{class}.{}", tag.text("name"));
                tag.number("line").into_iter().for_each(|line| sink.function(file, &name, line, None));
            }
            ("class", _) => {
                file = file_in(&tag, "sourcefilename")?;
                class = paths::base_name(&tag.text("name")).to_owned();
            }
            ("sourcefile", _) => file = file_in(&tag, "name")?,
            ("package", _) => package = tag.text("name"),
            ("sessioninfo", _) if sessions.len() < 2 => sessions.push(tag.text("id")),
            _ => {}
        }
        Ok(())
    })?;
    // The agent's `sessionid` option can carry the test's name.
    let run = sink.end_run();
    run.label = sessions.pop().filter(|_| sessions.is_empty()).map(|id| TestName::new(&id));
    // It counts instructions, not how often they ran.
    run.columns.remove(column::HITS);
    Ok(())
}
