//! PHPUnit's `--coverage-xml`: a file for each source file, and an index with the outcomes.

use std::io::Read;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::hash::IndexMap;
use crate::import::outcome::parse_outcome;
use crate::import::part::Record;
use crate::import::read::{Node, walk_xml};
use crate::import::test_name::TestName;
use crate::import::{Head, Sink, limits};
use crate::spectrum::RowBuilder;

pub(super) const FORMAT: Format = Format {
    name: "PHPUnit XML",
    holds: "coverage by test, and results",
    // PHPUnit's configuration has the same root.
    detect: |head| head.xml_root() == Some("phpunit") && head.text().contains("phpunit.de/coverage/"),
    reader: Reader::Text(read),
};

/// Spells `Class::method#0` and `Class::method#name` of PHPUnit 10 as its JUnit XML does.
fn test_name(id: &str) -> TestName {
    let Some((class, method)) = id.split_once("::") else { return TestName::new(id) };
    let method = match method.split_once('#').filter(|(name, _)| !name.contains(' ')) {
        Some((name, set)) if set.parse::<u32>().is_ok() => format!("{name} with data set #{set}"),
        Some((name, set)) => format!("{name} with data set \"{set}\""),
        None => method.to_owned(),
    };
    TestName::in_suite(&class.replace('\\', "."), &method)
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let (mut file, mut line) = (None, None);
    let mut tests: IndexMap<String, RowBuilder> = IndexMap::default();
    walk_xml(input, |node| {
        let Node::Open(tag) = node else { return Ok(()) };
        match (tag.name(), file, line) {
            ("covered", _, Some(line)) => tests.entry(tag.text("by")).or_default().push(line),
            ("line", Some(file), _) if tag.get("nr").is_some() => {
                line = Some(sink.line(file, tag.number("nr")?)?)
            }
            ("method" | "function", Some(file), _) => {
                tag.number("start")
                    .into_iter()
                    .for_each(|start| sink.function(file, &tag.text("name"), start, tag.number("end").ok()));
            }
            // The index lists the files too, with links. Paths start at the folder that holds all the source.
            ("file", ..) if tag.get("href").is_none() => {
                file = Some(sink.package_file(
                    format!("{}/{}", tag.text("path"), tag.text("name")).trim_start_matches(['/', '\\']),
                )?);
            }
            ("test", ..) => {
                let outcome = parse_outcome(&tag.text("status")).unwrap_or_default();
                sink.record(Record::result(test_name(&tag.text("name")), outcome))?;
            }
            _ => {}
        }
        limits::TESTS.check(tests.len())
    })?;
    sink.part.covers_all_tests = true;
    tests
        .into_iter()
        .try_for_each(|(id, covered)| sink.record(Record::coverage(test_name(&id), covered.finish())))
}
