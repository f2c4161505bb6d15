//! Cobertura XML, as coverage.py, gcovr, Coverlet and many others write it.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::read::{Node, walk_xml};
use crate::import::{Head, Sink};
use crate::paths;
use crate::spectrum::column;

pub(super) const FORMAT: Format = Format {
    name: "Cobertura XML",
    holds: "coverage of one run",
    detect: |head| {
        head.xml_root() == Some("coverage")
            && ["<package", "<source", "line-rate"].iter().any(|sign| head.text().contains(sign))
    },
    reader: Reader::Text(read),
};

fn read(head: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    // The open method's name, with its first and last line so far.
    let (mut file, mut method) = (None, None::<(String, u32, u32)>);
    let (mut roots, mut in_root) = (Vec::<String>::new(), false);
    walk_xml(input, |node| {
        match (node, file) {
            (Node::Open(tag), Some(file)) if tag.name() == "line" => {
                let line = tag.number("number")?;
                sink.hit(file, line, tag.count("hits")?)?;
                if let Some((_, first, last)) = &mut method {
                    (*first, *last) = (line.min(*first), line.max(*last));
                }
            }
            (Node::Open(tag), _) if tag.name() == "source" => {
                roots.push(String::new());
                in_root = true;
            }
            (Node::Text(text), _) if in_root => {
                roots.last_mut().into_iter().for_each(|root| root.push_str(text))
            }
            (Node::Close("source"), _) => in_root = false,
            (Node::Open(tag), _) if tag.name() == "class" => {
                // With several roots, the report does not say which one a file is in.
                let root =
                    if let [only] = &roots[..] { paths::normalize(only.trim()) } else { String::new() };
                file = Some(sink.file(&paths::resolve(&root, &tag.text("filename")))?);
            }
            (Node::Open(tag), _) if tag.name() == "method" => method = Some((tag.text("name"), u32::MAX, 0)),
            (Node::Close("method"), Some(file)) => {
                if let Some((name, first, last)) = method.take().filter(|(_, first, last)| first <= last) {
                    // Istanbul lists only a method's first line.
                    sink.function(file, &name, first, (first < last).then_some(last));
                }
            }
            _ => {}
        }
        Ok(())
    })?;
    let run = sink.end_run();
    // coverage.py writes 1 for any count.
    if head.text().contains("coverage.py") {
        run.columns.remove(column::HITS);
    }
    Ok(())
}
