//! Commands with `{placeholders}`. A command is split into words before anything is filled in, so
//! a test's name or an input can never become shell syntax.

use std::path::Path;
use std::str::FromStr;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde::Deserialize;

static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{(\w+)\}").expect("a valid pattern"));
static SHELL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i)^((ba|da|z|k|c|tc|fi|a|pw)?sh|cmd|powershell)$").expect("a valid pattern")
});
static SCRIPT_FLAG: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)^(-[a-z]*c[a-z]*|/c)$").expect("a valid pattern"));

/// A word that becomes the words of a generated input.
const ARGUMENTS: &str = "{arguments}";
const TEST: &str = "{test}";

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub struct Template {
    words: Vec<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a command, as a string or a list of words")]
enum Written {
    Line(String),
    Words(Vec<String>),
}

impl TryFrom<Written> for Template {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        match written {
            Written::Line(line) => line.parse(),
            Written::Words(words) => Self::new(words),
        }
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let words = shlex::split(line).ok_or("the command has a quote that is never closed")?;
        match words.iter().find(|word| ["|", "&&", "||", ">", ">>", "<"].contains(&word.as_str())) {
            Some(operator) => {
                Err(format!("commands run without a shell, so `{operator}` does nothing; put it in a script"))
            }
            None => Self::new(words),
        }
    }
}

impl Template {
    pub fn new(words: Vec<String>) -> Result<Self, String> {
        if words.is_empty() {
            return Err("the command is empty".into());
        }
        let is_shell = |word: &String| {
            let name = Path::new(word).file_stem().unwrap_or_default();
            SHELL.is_match(&name.to_string_lossy())
        };
        let script = (words.iter().skip_while(|word| !is_shell(word)).skip(1))
            .skip_while(|word| !SCRIPT_FLAG.is_match(word))
            .skip(1)
            .find(|word| !word.starts_with('-'));
        if script.is_some_and(|script| script.contains(TEST) || script.contains(ARGUMENTS)) {
            return Err("a shell would run names and inputs as code; pass them as arguments, \
                        as in sh -c './tests \"$1\"' sh {test}"
                .into());
        }
        Ok(Self { words })
    }

    /// Adds the test's name as the last argument, unless the command places it.
    pub fn naming_test(mut self) -> Result<Self, String> {
        if !self.words.iter().any(|word| word.contains(TEST)) {
            self.words.push(TEST.into());
        }
        Self::new(self.words)
    }

    /// Braces that name no value stay as they are, and so does the text of a value.
    pub fn fill(&self, values: &[(&str, &str)], input: &[u8]) -> Vec<String> {
        let value = |found: &Captures| {
            let known = values.iter().find(|(name, _)| *name == &found[1]);
            known.map_or(&found[0], |(_, value)| *value).to_owned()
        };
        let fill_word = |word: &String| match word.as_str() {
            ARGUMENTS => {
                let text = String::from_utf8_lossy(input);
                shlex::split(&text).unwrap_or_else(|| vec![text.trim().to_owned()])
            }
            _ => vec![PLACEHOLDER.replace_all(word, value).into_owned()],
        };
        self.words.iter().flat_map(fill_word).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_stays_one_word_and_is_not_filled_again() {
        let template: Template = "run --only={test} '{kept} as is'".parse().unwrap();
        let words = template.fill(&[("test", "a b; {build}"), ("build", "no")], b"");
        assert_eq!(words, ["run", "--only=a b; {build}", "{kept} as is"]);
    }

    #[test]
    fn an_input_becomes_arguments() {
        let template: Template = "run {arguments} -".parse().unwrap();
        assert_eq!(template.fill(&[], b"1 'b c' $(x)\n"), ["run", "1", "b c", "$(x)", "-"]);
    }

    #[test]
    fn names_are_kept_out_of_shell_scripts() {
        assert!("bash -ec 'run {test}'".parse::<Template>().is_err());
        assert!("env A=1 /bin/sh -c 'run {arguments}'".parse::<Template>().is_err());
        assert!("sh -c -- 'run {test}'".parse::<Template>().is_err());
        assert!("sh -c".parse::<Template>().unwrap().naming_test().is_err());
        assert!("sh -c 'run \"$1\"' sh {test}".parse::<Template>().is_ok());
        assert!("sh run.sh {test}".parse::<Template>().is_ok());
    }
}
