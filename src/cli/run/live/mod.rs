//! Testing a live program with generated inputs: by an oracle, or by metamorphic relations.

pub mod experiments;
pub mod feedback;
pub mod metamorphic;

use std::fs;

use tempfile::TempDir;

use super::collection::{Covered, TestRun, shorten};
use super::config::Subject;
use super::problem::{Problem, Result};
use super::process::Ended;
use super::program::{Program, SKIP_STATUS};
use super::template::Template;
use crate::spectrum::Outcome;

/// Characters of an input that appear in its test's name.
const PREVIEW: usize = 40;
/// Bytes of an input or an output that appear in a failure's message.
const QUOTED: usize = 2000;

struct Live<'a> {
    program: &'a Program<'a>,
    subject: &'a Subject,
}

/// One run of the program. Its outcome is unknown, unless it crashed or hung.
struct Execution {
    test: TestRun,
    input: Vec<u8>,
    output: Vec<u8>,
    status: String,
    /// Holds the input and the output as files, for the commands that judge them.
    files: TempDir,
}

impl Execution {
    fn file(&self, name: &str) -> String {
        self.files.path().join(name).display().to_string()
    }

    /// A digest of its output and status.
    fn answer(&self) -> String {
        super::shard::digest([&*String::from_utf8_lossy(&self.output), &self.status])
    }

    fn describe(&self) -> String {
        let quote = |bytes| shorten(String::from_utf8_lossy(bytes).trim_end(), QUOTED);
        format!("Input: {}\nOutput: {}", quote(&self.input), quote(&self.output))
    }
}

impl Live<'_> {
    /// The input with this number, counted from 0, and its name.
    fn generate(&self, number: u32) -> Result<(String, Vec<u8>)> {
        let seed = (u64::from(self.subject.seed) + u64::from(number)).to_string();
        let mut generator = self.program.helper(&self.subject.generator, &[("seed", &seed)], &[])?;
        let ended = self.program.context.run_timed(generator.env("SUSPECTRA_SEED", &seed), &[])?;
        Ok((format!("seed {seed}"), ended.or_fail("generate an input")?.stdout))
    }

    fn execute(&self, label: &str, input: Vec<u8>) -> Result<Execution> {
        self.execute_by(label, input, |values, input| {
            self.program.measure(&self.subject.program, values, input)
        })
    }

    fn execute_by(
        &self,
        label: &str,
        input: Vec<u8>,
        run: impl FnOnce(&[(&str, &str)], &[u8]) -> Result<(Ended, Option<Covered>)>,
    ) -> Result<Execution> {
        let files = self.program.context.test_folder()?;
        let input_file = files.path().join("input");
        fs::write(&input_file, &input)?;
        let values = [("input", &*input_file.to_string_lossy())];
        let (ended, covered) = run(&values, &input)?;
        fs::write(files.path().join("output"), &ended.stdout)?;
        let mut test = ended.as_test(format!("{label}: {}", preview(&input)), covered);
        // A status other than 0 can be the right answer, as it is for grep.
        if test.cut_short.is_none() {
            test = TestRun { outcome: Outcome::Unknown, message: None, trace: None, ..test };
        }
        let status = ended.status.code().unwrap_or(-1).to_string();
        Ok(Execution { test, input, output: ended.stdout, status, files })
    }

    /// Runs a command about one execution, with `stdin` as its standard input.
    fn ask_about(&self, command: &Template, run: &Execution, stdin: &[u8]) -> Result<Ended> {
        let (input, output) = (run.file("input"), run.file("output"));
        let values = [("input", &*input), ("output", &output), ("status", &run.status)];
        let mut command = self.program.helper(command, &values, &run.input)?;
        self.program.context.run_timed(&mut command, stdin)
    }
}

/// Whether a judging command said yes (0), no (1) or neither (77). Anything else means that the
/// command itself is broken, and must not be read as a fault of the program.
fn verdict(ended: &Ended, task: &str) -> Result<Option<bool>> {
    match ended.status.code().filter(|_| !ended.timed_out) {
        Some(0) => Ok(Some(true)),
        Some(1) => Ok(Some(false)),
        Some(SKIP_STATUS) => Ok(None),
        _ => Err(Problem::step_failed(task, ended)),
    }
}

fn preview(input: &[u8]) -> String {
    let text = String::from_utf8_lossy(&input[..input.len().min(PREVIEW * 8)]);
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut shown: String = line.chars().filter(|c| !c.is_control()).take(PREVIEW).collect();
    if line.chars().count() > PREVIEW {
        shown.push('…');
    }
    shown
}
