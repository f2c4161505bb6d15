//! `gcov --json-format`: one file for each object file.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::{Head, Json, Sink};
use crate::paths;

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
    #[serde(default)]
    branches: Vec<Branch>,
}

#[derive(Deserialize)]
struct Branch {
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
    // The folder that the compiler ran in may come after the files, whose paths start there.
    let (mut folder, mut files) = (String::new(), Vec::new());
    Json::document(input, |json, key| match key {
        "current_working_directory" => json.text().map(|text| folder = paths::normalize(&text)),
        "files" => json.array(|json| json.value().map(|file| files.push(file))),
        _ => json.skip(),
    })?;
    for File { file, lines, functions } in files {
        let file = sink.file(&paths::resolve(&folder, &file))?;
        for function in functions {
            let name =
                if function.demangled_name.is_empty() { function.name } else { function.demangled_name };
            sink.function(file, &name, function.start_line, function.end_line);
        }
        for Line { line_number, count, branches } in lines {
            sink.hit(file, line_number, count)?;
            branches
                .iter()
                .enumerate()
                .try_for_each(|(way, branch)| sink.branch(file, line_number, way, branch.count))?;
        }
    }
    sink.end_run().shares_folder = true;
    Ok(())
}
