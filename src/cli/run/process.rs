//! Child processes that can be timed out and interrupted, together with all that they start.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use super::problem::{Problem, Result};

const POLL: Duration = Duration::from_millis(25);
/// Time for a process to save its coverage between being asked to end and being killed.
const GRACE: Duration = Duration::from_secs(1);
/// A test that prints in an endless loop must not fill the memory.
const OUTPUT_LIMIT: usize = 32 << 20;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C ends the children, and leaves this process to save what it has.
pub fn catch_interrupts() -> Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
        .map_err(|error| std::io::Error::other(error).into())
}

pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A process that has ended.
pub struct Ended {
    pub status: ExitStatus,
    pub timed_out: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub runtime: Duration,
}

impl Ended {
    pub fn succeeded(&self) -> bool {
        self.status.success() && !self.timed_out
    }

    /// `task` completes "Could not ...".
    pub fn or_fail(self, task: &str) -> Result<Self> {
        if self.succeeded() { Ok(self) } else { Err(Problem::step_failed(task, &self)) }
    }

    pub fn stdout_text(&self) -> String {
        String::from_utf8_lossy(&self.stdout).into_owned()
    }

    /// Both streams, for a person to read.
    pub fn text(&self) -> String {
        self.stdout_text() + &String::from_utf8_lossy(&self.stderr)
    }
}

/// Runs a tool that has to succeed, such as a compiler.
pub fn require(command: &mut Command, task: &str) -> Result<Ended> {
    run(command, &[], |_| false)?.or_fail(task)
}

/// As [`require`], for a tool whose output has no limit.
pub fn require_into(command: &mut Command, task: &str, output: &Path) -> Result<()> {
    watch(command.stdout(File::create(output)?), &[], |_| false)?.or_fail(task).map(drop)
}

/// Runs a command to its end, or until `overdue` says so, given the time that has passed.
pub fn run(command: &mut Command, input: &[u8], overdue: impl FnMut(Duration) -> bool) -> Result<Ended> {
    watch(command.stdout(Stdio::piped()), input, overdue)
}

fn watch(command: &mut Command, input: &[u8], mut overdue: impl FnMut(Duration) -> bool) -> Result<Ended> {
    if interrupted() {
        return Err(Problem::Interrupted);
    }
    let stdin = if input.is_empty() { Stdio::null() } else { Stdio::piped() };
    command.stdin(stdin).stderr(Stdio::piped());
    group::lead(command);
    let started = Instant::now();
    let mut child = command.spawn().map_err(|error| Problem::cannot_start(command, &error))?;
    let id = child.id();
    if let Some(mut stdin) = child.stdin.take() {
        let input = input.to_vec();
        // A program may end without reading its input.
        thread::spawn(move || stdin.write_all(&input).ok());
    }
    let stdout = child.stdout.take().map(Capture::start);
    let stderr = child.stderr.take().map(Capture::start);
    let (sender, exit) = mpsc::channel();
    thread::spawn(move || sender.send(child.wait()));

    let mut asked_to_end: Option<Instant> = None;
    let status = loop {
        match exit.recv_timeout(POLL) {
            Ok(status) => break status?,
            Err(_) if asked_to_end.is_some_and(|at| at.elapsed() > GRACE) => group::kill(id),
            Err(_) if asked_to_end.is_none() && (interrupted() || overdue(started.elapsed())) => {
                group::ask_to_end(id);
                asked_to_end = Some(Instant::now());
            }
            Err(_) => {}
        }
    };
    let runtime = started.elapsed();
    group::sweep(id);
    if interrupted() {
        return Err(Problem::Interrupted);
    }
    Ok(Ended {
        status,
        timed_out: asked_to_end.is_some(),
        stdout: stdout.map(Capture::finish).unwrap_or_default(),
        stderr: stderr.map(Capture::finish).unwrap_or_default(),
        runtime,
    })
}

/// A process that stays, and works whenever it is prompted. It writes a byte when it is ready for more.
pub struct Resident {
    child: std::process::Child,
    ready: mpsc::Receiver<()>,
}

impl Resident {
    pub fn start(command: &mut Command) -> Result<Self> {
        group::lead(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut child = command.spawn().map_err(|error| Problem::cannot_start(command, &error))?;
        let (sender, ready) = mpsc::channel();
        if let Some(mut stdout) = child.stdout.take() {
            thread::spawn(move || while stdout.read_exact(&mut [0]).is_ok() && sender.send(()).is_ok() {});
        }
        Ok(Self { child, ready })
    }

    pub fn prompt(&mut self) -> bool {
        self.child.stdin.as_mut().is_some_and(|stdin| stdin.write_all(b"\n").is_ok())
    }

    /// Whether it got ready, and did not end, before the caller gave up.
    pub fn wait(&mut self, gives_up: impl Fn() -> bool) -> bool {
        loop {
            match self.ready.recv_timeout(POLL) {
                Ok(()) => return true,
                Err(mpsc::RecvTimeoutError::Timeout)
                    if !gives_up() && matches!(self.child.try_wait(), Ok(None)) => {}
                Err(_) => return false,
            }
        }
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        group::kill(self.child.id());
        self.child.wait().ok();
    }
}

/// Drains a pipe as it fills. Past the limit it keeps the start and the latest part.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Capture {
    fn start(mut pipe: impl Read + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let (sender, closed) = mpsc::channel();
        thread::spawn(move || {
            let mut chunk = [0; 16 << 10];
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                let mut bytes = shared.lock().expect("no holder panics");
                bytes.extend_from_slice(&chunk[..length]);
                if bytes.len() > OUTPUT_LIMIT {
                    bytes.drain(OUTPUT_LIMIT / 2..OUTPUT_LIMIT / 4 * 3);
                }
            }
            sender.send(())
        });
        Self { bytes, closed }
    }

    fn finish(self) -> Vec<u8> {
        // A daemon that left the process group may hold the pipe open for ever.
        self.closed.recv_timeout(GRACE).ok();
        std::mem::take(&mut self.bytes.lock().expect("no holder panics"))
    }
}

#[cfg(unix)]
mod group {
    use std::os::unix::process::CommandExt;

    pub fn lead(command: &mut std::process::Command) {
        command.process_group(0);
    }

    pub fn ask_to_end(leader: u32) {
        signal(leader, libc::SIGTERM);
    }

    pub fn kill(leader: u32) {
        signal(leader, libc::SIGKILL);
    }

    /// Ends whatever a finished process left running.
    pub fn sweep(leader: u32) {
        kill(leader);
    }

    fn signal(leader: u32, signal: i32) {
        // SAFETY: `killpg` takes no pointers, and the group is one that `lead` made.
        unsafe { libc::killpg(leader.cast_signed(), signal) };
    }
}

#[cfg(not(unix))]
mod group {
    use std::process::Command;

    pub fn lead(_: &mut Command) {}

    pub fn ask_to_end(leader: u32) {
        kill(leader);
    }

    pub fn kill(leader: u32) {
        let arguments = ["/F", "/T", "/PID", &leader.to_string()];
        Command::new("taskkill").args(arguments).output().ok();
    }

    pub fn sweep(_: u32) {}
}
