//! Coverlet's own JSON: assemblies hold files, which hold classes, which hold methods.

use std::collections::BTreeMap;
use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::{Head, Json, Sink};

pub(super) const FORMAT: Format = Format {
    name: "Coverlet JSON",
    holds: "coverage of one run",
    detect: |head| {
        head.first_key().is_some_and(|key| key.ends_with(".dll") || key.ends_with(".exe"))
            && head.has_key("Lines")
    },
    reader: Reader::Text(read),
};

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Method {
    lines: BTreeMap<u32, f64>,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    Json::document(input, |json, _assembly| {
        json.object(|json, path| {
            let file = sink.file(path)?;
            json.object(|json, _class| {
                json.object(|json, signature| {
                    let Method { lines } = json.value()?;
                    // `System.Int32 Shop.Cart::Total()` starts with the type that it returns.
                    let name = signature.split_once(' ').map_or(signature, |(_, name)| name);
                    if let Some(&start) = lines.keys().next() {
                        sink.function(file, name, start, lines.keys().next_back().copied());
                    }
                    lines.into_iter().try_for_each(|(line, count)| sink.hit(file, line, count))
                })
            })
        })
    })?;
    sink.end_run();
    Ok(())
}
