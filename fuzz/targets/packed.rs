//! The packed coverage of a saved analysis, which changes to a file's bytes seldom get through zlib to reach.
#![no_main]

mod exercise;

use std::io::Read;

use base64::Engine;
use serde_json::json;

libfuzzer_sys::fuzz_target!(|rows: &[u8]| {
    let mut packed = Vec::new();
    flate2::read::ZlibEncoder::new(rows, flate2::Compression::none()).read_to_end(&mut packed).unwrap();
    let saved = json!({
        "format": "suspectra-analysis",
        "version": 1,
        "choices": {"formula": "auto", "level": "line"},
        "files": [{"path": "a.c", "blocks": [{"lines": Vec::from_iter(1..200)}]}],
        "sets": {"test_code": 0, "third_party": 1, "changed": 2, "statements": [3, 4, 5, 6]},
        "tests": [{"name": "a", "outcome": "failed", "row": 7}, {"name": "b", "outcome": "passed", "row": 8}],
        "rows": [base64::engine::general_purpose::STANDARD.encode(packed)],
    });
    let mut analysis = suspectra::Analysis::new();
    analysis.add_bytes("saved.json", saved.to_string().as_bytes());
    exercise::exercise(analysis);
});
