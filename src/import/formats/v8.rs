//! V8's own coverage, from `NODE_V8_COVERAGE`. It has offsets only; the join finds the lines.

use std::io::Read;

use serde::Deserialize;

use super::{Format, Reader};
use crate::Diagnostic;
use crate::import::part::{Script, ScriptRange};
use crate::import::{Head, Json, Sink};

pub(super) const FORMAT: Format = Format {
    name: "V8 JSON",
    holds: "coverage of one run; it needs the source",
    detect: |head| {
        head.first_key() == Some("result") && (head.has_key("scriptId") || head.has_key("startOffset"))
    },
    reader: Reader::Text(read),
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Function {
    #[serde(default)]
    function_name: String,
    ranges: Vec<Range>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Range {
    start_offset: u32,
    end_offset: u32,
    count: f64,
}

/// Node's own scripts, evaluated strings and dependencies are nearly all of a file, and have no source here.
fn is_the_users(url: &str) -> bool {
    url.contains(['/', '\\'])
        && !url.starts_with("node:")
        && !url.starts_with("internal/")
        && !url.contains("node_modules")
}

fn read(_: &Head, input: &mut dyn Read, sink: &mut Sink) -> Result<(), Diagnostic> {
    let mut scripts = Vec::new();
    Json::document(input, |json, key| match key {
        "result" => json.array(|json| {
            let (mut url, mut functions) = (None::<String>, Vec::<Function>::new());
            json.object(|json, key| match key {
                "url" => json.text().map(|text| url = Some(text)),
                "functions" if url.as_deref().is_none_or(is_the_users) => {
                    json.value().map(|all| functions = all)
                }
                _ => json.skip(),
            })?;
            if let Some(url) = url.filter(|url| is_the_users(url)) {
                let file = sink.file(url.split('?').next().unwrap_or_default())?;
                let ranges = functions.iter().flat_map(|function| &function.ranges);
                let range =
                    |r: &Range| ScriptRange { start: r.start_offset, end: r.end_offset, count: r.count };
                let whole = functions
                    .first()
                    .filter(|it| it.function_name.is_empty())
                    .and_then(|it| it.ranges.first());
                let length = whole.filter(|range| range.start_offset == 0).map(|range| range.end_offset);
                scripts.push(Script { file, ranges: ranges.map(range).collect(), length });
            }
            Ok(())
        }),
        _ => json.skip(),
    })?;
    let run = sink.end_run();
    (run.scripts, run.shares_folder) = (scripts, true);
    Ok(())
}
