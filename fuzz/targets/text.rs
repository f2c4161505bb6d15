//! The text that is read for meaning: a path, a test's name, a stack trace and source, parted by NUL.
#![no_main]

mod exercise;

use serde_json::json;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut texts = text.splitn(4, '\0');
    let [path, test, trace, source] = std::array::from_fn(|_| texts.next().unwrap_or_default());
    let run = json!({
        "suspectra": 1,
        "elements": Vec::from_iter((1..=20).map(|line| format!("{path}:{line}"))),
        "sources": {path: source},
        "tests": [
            {"name": test, "outcome": "failed", "covered": Vec::from_iter(0..16), "trace": trace},
            {"name": "other", "outcome": "passed", "covered": [0, 1, 19]},
        ],
    });
    let mut analysis = suspectra::Analysis::new();
    analysis.add_bytes("run.json", run.to_string().as_bytes());
    exercise::exercise(analysis);
});
