//! The expected and the actual value in a failure's text.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::Serialize;

const MOST_CHARACTERS: usize = 400;

/// Wordings that say which value is which: Jest, RSpec and .NET; JUnit; Chai and Vitest; Go; PHPUnit.
const NAMED: [&str; 5] = [
    r"(?mi)^\s*expected[^:\n]{0,20}:[ \t]*(?<expected>\S.*)\n(?:.*\n){0,2}?\s*(?:received|got|actual|but was)[^:\n]{0,20}:[ \t]*(?<actual>\S.*)",
    r"(?i)expected: ?<(?<expected>.*)> but was: ?<(?<actual>.*)>",
    r"(?m)\bexpected (?<actual>.+?) to (?:deeply equal|strictly equal|equal|be) (?<expected>.+?)(?: // .*)?$",
    r"(?:\bgot:?| =) (?<actual>.+?)[,;]? want:? (?<expected>.+)",
    r"(?m)Failed asserting that (?<actual>.+) (?:is identical to|is equal to|matches expected) (?<expected>.+)\.$",
];

/// Wordings with a left and a right side: Rust; pytest; unittest and Node.
const SIDED: [&str; 3] = [
    r"(?m)^\s*left: (?<actual>.+)\n\s*right: (?<expected>.+)",
    r"(?m)^(?:E +)?(?:AssertionError: )?assert (?<actual>.+?) == (?<expected>.+)",
    r"(?m)(?:AssertionError: (?:\w+ differ: )?|strictly equal:\s+|\A(?:\w+ differ: )?)(?<actual>.+?) !==? (?<expected>.+)",
];

/// An assertion's code, where it has the expected value on the left. By custom it is on the right.
const EXPECTED_FIRST: &str = r#"(?m)^>?\s+(?:assert |self\.assert\w*Equals?\(\s*)(?:-?\d|["']|expect|want)[^=,\n]*(?:==|,)\s*[A-Za-z_]"#;

/// What an assertion wanted, and what it got.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Expectation {
    /// What it wanted.
    pub expected: String,
    /// What it got.
    pub actual: String,
}

impl Expectation {
    /// Reads the message, or else the trace.
    pub fn find(message: &str, trace: &str) -> Option<Self> {
        static WORDINGS: LazyLock<Vec<Regex>> =
            LazyLock::new(|| NAMED.iter().chain(&SIDED).flat_map(|it| Regex::new(it)).collect());
        let read = |text| WORDINGS.iter().enumerate().find_map(|(nth, it)| Some((nth, it.captures(text)?)));
        let (nth, found) = read(message).or_else(|| read(trace))?;
        let value = |name: &str| found[name].trim().chars().take(MOST_CHARACTERS).collect::<String>();
        let (mut expected, mut actual) = (value("expected"), value("actual"));
        if expected == actual {
            // pytest cuts the middle out of long values, and lists the lines that differ below.
            let differing = |sign| {
                let lines = message.lines().filter_map(|line| line.trim_start().strip_prefix(sign));
                Vec::from_iter(lines).join("\\n").chars().take(MOST_CHARACTERS).collect()
            };
            (expected, actual) = (differing("- "), differing("+ "));
        }
        // pytest quotes the whole test, and marks the line that failed.
        let marked = trace.lines().find(|line| line.starts_with('>')).unwrap_or(trace);
        if nth >= NAMED.len() && Regex::new(EXPECTED_FIRST).is_ok_and(|it| it.is_match(marked)) {
            std::mem::swap(&mut expected, &mut actual);
        }
        let is_other_check = actual.starts_with("assert ") || expected.starts_with("assert ");
        (expected != actual && !is_other_check).then_some(Self { expected, actual })
    }
}
