//! The words that tools and people use for outcomes.

use crate::Diagnostic;
use crate::spectrum::Outcome;
use crate::words::quote;

/// Reads an outcome or a verdict, in any letter case. An empty text is unknown.
///
/// ```
/// use suspectra::{import::parse_outcome, spectrum::Outcome};
///
/// assert_eq!(parse_outcome("OK"), Some(Outcome::Passed));
/// assert_eq!(parse_outcome("violated"), Some(Outcome::Failed));
/// assert_eq!(parse_outcome("perhaps"), None);
/// ```
pub fn parse_outcome(text: &str) -> Option<Outcome> {
    Some(match text.trim().trim_end_matches(['.', '!', '\0']).to_lowercase().replace('_', " ").as_str() {
        "passed" | "pass" | "passes" | "passing" | "p" | "ok" | "success" | "successful" | "succeeded"
        | "xpass" | "xpassed" | "flaky" | "risky" | "+" | "✓" | "✔" | "✅" | "satisfied" | "holds"
        | "non-violated" | "not violated" => Outcome::Passed,
        "failed" | "fail" | "fails" | "failing" | "failure" | "f" | "not ok" | "nok" | "ko" | "error"
        | "errored" | "broken" | "crash" | "crashed" | "timeout" | "timed out" | "timedout" | "✗" | "✘"
        | "❌" | "violated" => Outcome::Failed,
        "skipped" | "skip" | "ignored" | "pending" | "disabled" | "todo" | "xfail" | "xfailed"
        | "incomplete" => Outcome::Skipped,
        "" | "unknown" | "?" | "n/a" | "na" | "not run" | "unchecked" => Outcome::Unknown,
        _ => return None,
    })
}

pub(super) fn require_outcome(text: &str) -> Result<Outcome, Diagnostic> {
    parse_outcome(text).ok_or_else(|| {
        Diagnostic::error(
            "unknown-outcome",
            format!("{} is not an outcome", quote(text)),
            "Write passed, failed or skipped for a test, violated or satisfied for a group, or leave it empty.",
        )
    })
}
