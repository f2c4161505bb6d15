//! JUnit's console launcher.

use super::jacoco;
use crate::cli::run::collectors::Invocation;
use crate::cli::run::collectors::recognise::{program, program_name};
use crate::cli::run::context::Context;
use crate::cli::run::problem::Result;

pub fn starts(words: &[String]) -> Option<usize> {
    program(words, &["java"])?;
    let is_launcher = |pair: &[String]| {
        let is_jar = pair[0] == "-jar" && program_name(&pair[1]).starts_with("junit");
        is_jar || pair[1].ends_with("org.junit.platform.console.ConsoleLauncher")
    };
    words.windows(2).position(is_launcher).map(|at| at + 2)
}

pub fn collect(context: &Context, invocation: &Invocation) -> Result<()> {
    let agent = jacoco::find(context)?.ok_or_else(jacoco::missing)?;
    // No class can be measured twice.
    let is_jacoco = |word: &&String| word.starts_with("-javaagent:") && word.contains("jacoco");
    let words = invocation.runner.iter().filter(|word| !is_jacoco(word)).chain(invocation.arguments);
    super::supervise(context, &agent, || words.clone().cloned().collect())
}
