//! Python's test runners. The command runs as it was typed, with `sitecustomize` on its path. That hooks whichever
//! runner is imported, however many launchers lie between.

mod django;
mod hooks;
mod launchers;
mod pytest;
mod unittest;

pub use self::hooks::path_with_hooks;
use super::Runner;
use super::recognise::program_name;

pub const RUNNERS: &[Runner] = &[pytest::RUNNER, unittest::RUNNER, django::RUNNER, launchers::RUNNER];

/// For words that start with `-m` and this module.
fn module(words: &[String], name: &str) -> Option<usize> {
    match words {
        [flag, module, ..] if flag == "-m" && module == name => Some(2),
        [flag, ..] if flag.strip_prefix("-m") == Some(name) => Some(1),
        _ => None,
    }
}

/// For words that start with a Python file whose name, less its ending, passes a test.
fn script(words: &[String], is_wanted: fn(&str) -> bool) -> Option<usize> {
    is_wanted(program_name(words.first()?).strip_suffix(".py")?).then_some(1)
}

#[cfg(test)]
mod tests {
    use crate::cli::run::collectors::recognise::recognise;

    #[test]
    fn the_runner_is_told_from_its_launcher() {
        for (command, expected) in [
            ("coverage run -m pytest test_a.py", Some("pytest")),
            ("poetry run pytest", Some("pytest")),
            ("python -munittest discover", Some("unittest")),
            ("python tests/runtests.py", Some("unittest")),
            ("./manage.py test shop", Some("Django")),
            ("python -m django test", Some("Django")),
            ("python manage.py migrate", None),
            ("uvx tox -e py312 -- -k pytest", Some("tox")),
            ("pdm run test", Some("tox")),
            ("uv run cargo test", Some("cargo test")),
            ("ls unittest", None),
        ] {
            let words = shlex::split(command).unwrap();
            assert_eq!(recognise(&words).map(|(runner, _)| runner.name), expected, "{command}");
        }
    }
}
