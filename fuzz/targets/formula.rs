//! A user's own formula.
#![no_main]

const RUN: &str = r#"{"suspectra": 1, "elements": ["a.c:1", "a.c:2", "a.c:3"], "tests": [
    {"name": "a", "outcome": "failed", "covered": [0, 1]}, {"name": "b", "outcome": "passed", "covered": [0]}]}"#;

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let mut analysis = suspectra::Analysis::new();
    analysis.add_bytes("run.json", RUN.as_bytes());
    if analysis.choose(|choices| formula.clone_into(&mut choices.settings.formula)).is_ok() {
        for entry in analysis.entries(0, 3).unwrap() {
            assert!(!entry.score.is_nan());
            _ = analysis.explain(entry.id);
        }
    }
});
