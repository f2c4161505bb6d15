//! What a Rust test binary prints.

const SUMMARY: &str = "test result: ";

/// The tests in the output of `--list`, or `None` if the binary does not know that flag.
pub fn names(listing: &str) -> Option<Vec<&str>> {
    let names: Vec<_> = listing.lines().filter_map(|line| line.strip_suffix(": test")).collect();
    (!names.is_empty() || listing.contains("0 tests, ")).then_some(names)
}

pub fn none_passed(output: &str) -> bool {
    output.lines().rfind(|line| line.starts_with(SUMMARY)).is_some_and(|line| line.contains(" 0 passed;"))
}

/// Whether the test began and the harness never summed up, as after `process::exit(0)`.
pub fn stopped_early(output: &str) -> bool {
    output.lines().any(|line| line == "running 1 test") && !output.contains(SUMMARY)
}

pub fn panic_message(output: &str) -> Option<String> {
    let after = output.lines().skip_while(|line| !line.contains(" panicked at ")).skip(1);
    let ends = |line: &&str| line.is_empty() || line.starts_with("note: ") || *line == "stack backtrace:";
    let lines: Vec<_> = after.take_while(|line| !ends(line)).take(20).collect();
    (!lines.is_empty()).then(|| lines.join("\n"))
}
