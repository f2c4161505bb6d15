//! `gcov --json-format`: one file for each object file.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::{Head, Json, Sink};

pub(super) const FORMAT: Format = Format {
    name: "gcov JSON",
    holds: "coverage of one run",
    detect: |head| {
        ["gcc_version", "current_working_directory", "line_number"].iter().any(|key| head.has_key(key))
            && head.has_key("files")
    },
    reader: Reader::Text(read),
};

#[derive(Deserialize)]
struct File {
    file: String,
    lines: Vec<Line>,
    #[serde(default)]
    functions: Vec<Function>,
}

#[derive(Deserialize)]
struct Line {
    line_number: u32,
    count: f64,
}

#[derive(Deserialize)]
struct Function {
    #[serde(default)]
    demangled_name: String,
    #[serde(default)]
    name: String,
    #[serde(alias = "lineno")]
    start_line: u32,
    end_line: Option<u32>,
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    Json::document(input, |json, key| match key {
        "files" => json.array(|json| {
            let File { file, lines, functions } = json.value()?;
            let file = sink.file(&file)?;
            for function in functions {
                let name =
                    if function.demangled_name.is_empty() { function.name } else { function.demangled_name };
                sink.function(file, &name, function.start_line, function.end_line);
            }
            lines.iter().try_for_each(|line| sink.hit(file, line.line_number, line.count))
        }),
        _ => json.skip(),
    })?;
    sink.end_run().shares_folder = true;
    Ok(())
}
