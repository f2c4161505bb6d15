//! Finds the runner among the words of a command.

use std::path::Path;

use super::{Runner, runners};

/// The first runner that the command names, and how many words lead up to its own arguments.
pub fn recognise(command: &[String]) -> Option<(&'static Runner, usize)> {
    // `uv run --with pytest pytest` names the runner twice.
    let is_package = |at: usize| at > 0 && ["--with", "--package", "-p"].contains(&command[at - 1].as_str());
    (0..command.len()).filter(|&at| !is_package(at)).find_map(|at| {
        let found = runners().filter_map(|runner| Some((runner, at + (runner.starts)(&command[at..])?)));
        found.min_by_key(|(_, end)| *end)
    })
}

/// For words that start with one of these programs.
pub fn program(words: &[String], names: &[&str]) -> Option<usize> {
    names.contains(&program_name(words.first()?)).then_some(1)
}

/// The same, if one of the subcommands follows.
pub fn subcommand(words: &[String], programs: &[&str], subcommands: &[&str]) -> Option<usize> {
    program(words, programs)?;
    words.iter().skip(1).position(|word| subcommands.contains(&word.as_str())).map(|at| at + 2)
}

pub fn program_name(word: &str) -> &str {
    let name = Path::new(word).file_name().and_then(|name| name.to_str()).unwrap_or(word);
    let name = name.split_once('@').map_or(name, |(name, _version)| name);
    let suffixes = [".exe", ".cmd", ".js", ".mjs", ".bat", ".phar"];
    suffixes.iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runners_are_found_behind_launchers() {
        for (command, expected) in [
            ("pytest -k jest", Some(1)),
            ("python3 -m pytest -x", Some(3)),
            ("uv run --with pytest pytest tests", Some(5)),
            ("npx jest@29 src", Some(2)),
            ("node node_modules/vitest/vitest.mjs run", Some(2)),
            ("cargo +nightly test --lib", Some(3)),
            ("/usr/local/go/bin/go test ./...", Some(2)),
            ("cargo nextest run test", Some(2)),
            ("cargo test nextest", Some(2)),
            ("ctest --test-dir build -R jest", Some(1)),
            ("./mvnw -pl core test", Some(1)),
            ("java -ea -jar lib/junit-platform-console-standalone-1.11.4.jar execute", Some(4)),
            ("java -cp a.jar org.junit.platform.console.ConsoleLauncher -p shop", Some(4)),
            ("bundle exec rake spec", Some(3)),
            ("bin/rspec spec/a_spec.rb", Some(1)),
            ("php -d memory_limit=-1 vendor/bin/phpunit", Some(4)),
            ("php phpunit-10.5.phar", Some(2)),
            ("composer run-script test", Some(1)),
            ("composer install", None),
            ("java -jar shop.jar", None),
            ("make test", None),
        ] {
            let words = shlex::split(command).unwrap();
            assert_eq!(recognise(&words).map(|(_, end)| end), expected, "{command}");
        }
    }
}
