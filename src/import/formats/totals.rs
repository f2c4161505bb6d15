//! Files that look like coverage and cannot serve, so that they get the command for ones that can.

use super::{Format, Reader, not_per_test};
use crate::Diagnostic;
use crate::import::Head;
use crate::import::recipes::{JAVA, JEST, OTHER};

pub(super) const FORMAT: Format = Format {
    name: "Coverage totals",
    holds: "nothing of use; the right command is shown",
    detect: |head| refusal(head).is_some(),
    reader: Reader::Text(|head, _, _| refusal(head).map_or(Ok(()), Err)),
};

fn refusal(head: &Head) -> Option<Diagnostic> {
    const TOTALS: &str = "this summary holds totals only, and does not say which test ran which line";
    let (problem, recipe) = if head.first_key() == Some("total") && head.has_key("pct") {
        (TOTALS, &JEST)
    } else if head.has_key("gcovr/summary_format_version") {
        (TOTALS, &OTHER)
    } else if head.bytes.starts_with(&[0x01, 0xc0, 0xc0]) {
        ("JaCoCo's .exec file has no line numbers; its XML report does", &JAVA)
    } else {
        return None;
    };
    Some(not_per_test(problem, recipe))
}
