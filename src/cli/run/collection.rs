//! The core's types for what is collected, and a test that is judged by how its process ended.

use super::process::Ended;
pub use crate::import::collected::{Collection, Covered, CutShort, Lines, TRACE_LIMIT, TestRun};
use crate::spectrum::Outcome;
pub(crate) use crate::words::shorten;

impl Ended {
    /// A test that had a process to itself, judged by how that self.
    pub fn as_test(&self, name: String, covered: Option<Covered>) -> TestRun {
        let cut_short = match self.status.code() {
            _ if self.timed_out => Some(CutShort::Timeout),
            None => Some(CutShort::Crash),
            Some(_) => None,
        };
        let failed = !self.succeeded();
        let trace = failed.then(|| self.text()).filter(|text| !text.trim().is_empty());
        TestRun {
            name,
            outcome: if failed { Outcome::Failed } else { Outcome::Passed },
            cut_short,
            message: (failed && !self.timed_out).then(|| last_words(self)),
            trace: trace.as_deref().map(|text| shorten(text, TRACE_LIMIT)),
            runtime: Some(self.runtime.as_secs_f64()),
            covered,
            ..TestRun::default()
        }
    }
}

fn last_words(ended: &Ended) -> String {
    match ended.text().trim_end().lines().next_back() {
        Some(line) => format!("{} ({})", shorten(line.trim(), 400), ended.status),
        None => format!("Ended with {}", ended.status),
    }
}
