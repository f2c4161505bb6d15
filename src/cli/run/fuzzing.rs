//! Every parser of `run` behind one function, for fuzz/targets/runner_text.rs. Its link name is
//! the way in, so the crate's interface stays as it is.

use std::fs;

use super::collection::shorten;
use super::collectors::journal::Journal;
use super::collectors::{self, flags, go_output, libtest, nextest};
use super::config::Config;
use super::gcov;
use super::shard::Part;
use super::template::Template;

/// The first byte chooses the parser.
#[unsafe(no_mangle)]
fn suspectra_fuzz_run(data: &[u8]) {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let text = &*String::from_utf8_lossy(bytes);
    match choice {
        b'c' => _ = Config::parse(text),
        b'g' => go(text),
        b'j' => journal(bytes),
        b'k' => _ = gcov::key("a.gcda".as_ref(), bytes),
        b'r' => rust(text),
        b's' => _ = text.parse::<Part>().map(|part| assert!(part.select(0..9).len() <= 9)),
        b't' => template(text),
        b'w' => command(&text.split(' ').map(str::to_owned).collect::<Vec<_>>()),
        _ => {}
    }
}

fn go(text: &str) {
    assert_eq!(go_output::split_filter(text, '|').join("|"), text);
    for (name, _) in go_output::Log::read(text).leaves() {
        let filter = go_output::exactly(name);
        assert_eq!(go_output::split_filter(&filter, '|').len(), 1);
        assert_eq!(go_output::split_filter(&filter, '/').len(), name.split('/').count());
    }
}

/// Where a writer pauses does not matter.
fn journal(bytes: &[u8]) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let read = |journal: &mut Journal, length: usize| {
        fs::write(folder.path().join("1"), &bytes[..length]).expect("room for a file");
        journal.news().ok().map(|events| events.len())
    };
    let mut in_parts = Journal::new(folder.path());
    let first = read(&mut in_parts, bytes.len() / 2);
    let total = first.and_then(|first| Some(first + read(&mut in_parts, bytes.len())?));
    assert_eq!(total, read(&mut Journal::new(folder.path()), bytes.len()));
}

fn rust(text: &str) {
    _ = (libtest::names(text), libtest::panic_message(text));
    assert!(!(libtest::none_passed(text) && libtest::stopped_early(text)));
    assert!(shorten(text, 9).len() <= 16);
}

/// The first line is a command, and the rest is a test's name and an input.
fn template(text: &str) {
    let (line, value) = text.split_once('\n').unwrap_or((text, ""));
    let Ok(template) = line.parse().and_then(Template::naming_test) else { return };
    let fill = |name| template.fill(&[("test", name)], value.as_bytes());
    assert_eq!(fill(value).len(), fill("").len());
}

fn command(words: &[String]) {
    assert!(collectors::recognise::recognise(words).is_none_or(|(_, end)| end <= words.len()));
    let kept = flags::without_flags(words, &["-q"], &["-f"]);
    assert_eq!(flags::flag_value(&kept, "-f"), None);
    _ = nextest::for_listing(words, &words.join("\n"), "");
}

#[test]
fn the_seeds_hold() {
    let seeds: Vec<String> = serde_json::from_str(include_str!("../../../fuzz/runner_seeds.json")).unwrap();
    seeds.iter().for_each(|seed| suspectra_fuzz_run(seed.as_bytes()));
}
