//! The text that a Go test binary reads and writes: its filters and its verbose log.

use std::collections::BTreeMap;

use crate::spectrum::Outcome;

/// Starts each line of the testing package's own under `-test.v=test2json`.
pub const MARKER: char = '\x16';

/// The filter that selects one test or subtest.
pub fn exactly(name: &str) -> String {
    let escape = |part: &str| {
        let special = |c| r"\.+*?()|[]{}^$".contains(c);
        let escaped = part.chars().flat_map(|c| special(c).then_some('\\').into_iter().chain([c]));
        format!("^{}$", escaped.collect::<String>())
    };
    name.split('/').map(escape).collect::<Vec<_>>().join("/")
}

/// Splits a filter where Go does: at each `separator` outside brackets.
pub fn split_filter(filter: &str, separator: char) -> Vec<&str> {
    let (mut classes, mut groups, mut escaped) = (0_u32, 0_i32, false);
    let splits_here = |c| {
        match c {
            _ if std::mem::take(&mut escaped) => return false,
            '\\' => escaped = true,
            '[' => classes += 1,
            ']' => classes = classes.saturating_sub(1),
            '(' if classes == 0 => groups += 1,
            ')' if classes == 0 => groups -= 1,
            _ => {}
        }
        c == separator && classes == 0 && groups == 0
    };
    filter.split(splits_here).collect()
}

#[derive(Default)]
pub struct Log {
    /// Each test that started, with its outcome if it reached one.
    pub tests: BTreeMap<String, Option<Outcome>>,
    /// The test that was running when the process ended early.
    pub stopped_in: Option<String>,
}

impl Log {
    pub fn read(stdout: &str) -> Self {
        let mut log = Self::default();
        for line in stdout.split(MARKER).skip(1).filter_map(|part| part.lines().next()) {
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["===", "RUN" | "CONT", name] => {
                    log.tests.insert(name.to_owned(), None);
                    log.stopped_in = Some(name.to_owned());
                }
                ["---", verdict, name, ..] => {
                    let outcome = match verdict {
                        "PASS:" => Outcome::Passed,
                        "SKIP:" => Outcome::Skipped,
                        _ => Outcome::Failed,
                    };
                    log.tests.insert(name.to_owned(), Some(outcome));
                }
                ["PASS" | "FAIL"] => log.stopped_in = None,
                _ => {}
            }
        }
        log
    }

    /// The tests that have no subtests.
    pub fn leaves(&self) -> Vec<(&str, Option<Outcome>)> {
        let has_subtests = |name: &str| {
            let prefix = format!("{name}/");
            let next = self.tests.range(prefix.clone()..).next();
            next.is_some_and(|(next, _)| next.starts_with(&prefix))
        };
        let tests = self.tests.iter().map(|(name, outcome)| (name.as_str(), *outcome));
        tests.filter(|(name, _)| !has_subtests(name)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_escaped_level_by_level() {
        assert_eq!(exactly("TestA/bulk|café_(1.0)"), r"^TestA$/^bulk\|café_\(1\.0\)$");
    }

    #[test]
    fn filters_split_outside_brackets_only() {
        assert_eq!(split_filter(r"A/(b|c)|D[|]\|e", '|'), ["A/(b|c)", r"D[|]\|e"]);
    }
}
