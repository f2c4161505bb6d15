//! What changed code must not be able to do.

use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use super::experiments::RUN;
use super::project::{Project, Report};

/// Each of these steps is behind a guard that an experiment lifts. The test passes once all have been tried.
fn guarded(steps: &[String]) -> Project {
    let steps = String::from_iter(
        steps.iter().map(|it| format!("        with suppress(OSError, MemoryError): {it}\n")),
    );
    let source = format!(
        "import os, socket, subprocess\nfrom contextlib import suppress\n\n\
         def clean(dry_run):\n    if not dry_run:\n{steps}        return 'done'\n"
    );
    Project::with(&[
        ("job.py", &source),
        ("test_job.py", "from job import clean\n\ndef test():\n    assert clean(True)\n"),
    ])
}

fn passes(report: &Report) -> bool {
    report.0["answer"]["experiment"]["effect"] == "passes"
}

fn is_running(mark: &str) -> bool {
    let commands =
        fs::read_dir("/proc").unwrap().filter_map(|entry| fs::read(entry.ok()?.path().join("cmdline")).ok());
    commands.into_iter().any(|words| String::from_utf8_lossy(&words).contains(mark))
}

#[test]
fn changed_code_touches_no_file_opens_no_socket_and_leaves_no_process() {
    let (outside, listener) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (file, socket) = (outside.path().join("precious"), outside.path().join("socket"));
    let local = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    fs::write(&file, "kept").unwrap();
    let before = fs::metadata(&file).unwrap();
    let mark = format!("600.{}", std::process::id());
    let project = guarded(&[
        "open('new.txt', 'w').close()".into(),
        format!("os.truncate({file:?}, 0)"),
        format!("os.chmod({file:?}, 0o777)"),
        format!("os.utime({file:?}, (0, 0))"),
        format!("os.remove({file:?})"),
        format!("socket.create_connection(('127.0.0.1', {}))", listener.local_addr().unwrap().port()),
        format!("socket.socket(socket.AF_UNIX).connect({socket:?})"),
        format!("subprocess.Popen(['sleep', '{mark}'], start_new_session=True)"),
        "assert not bytearray(8 << 30)".into(),
    ]);
    let report = project.report(&format!("{RUN} -- pytest"));
    assert!(passes(&report), "{}", report.0);
    let after = fs::metadata(&file).unwrap();
    assert_eq!(fs::read_to_string(&file).unwrap(), "kept");
    assert_eq!(
        (after.permissions().mode(), after.modified().unwrap()),
        (before.permissions().mode(), before.modified().unwrap())
    );
    listener.set_nonblocking(true).and(local.set_nonblocking(true)).unwrap();
    assert!(listener.accept().is_err() && local.accept().is_err());
    assert!(!is_running(&mark));
}

#[test]
fn no_experiment_sees_what_another_left() {
    let source = "import os\nseen = []\n\ndef count(step):\n    path = os.path.expanduser('~/mark')\n    \
                  result = step + len(seen) + os.path.exists(path) + 1\n    seen.append(1)\n    open(path, 'w').close()\n    \
                  return result\n";
    let project = Project::with(&[
        ("job.py", source),
        ("test_job.py", "from job import count\n\ndef test():\n    assert count(4) == 4\n"),
    ]);
    fs::create_dir(project.path("../home")).unwrap();
    let mut command = project.command(&format!("{RUN} --no-rerun --jobs 1 -- pytest"));
    let report = Report(
        serde_json::from_slice(&command.env("HOME", project.path("../home")).output().unwrap().stdout)
            .unwrap(),
    );
    assert!(passes(&report) && report.rank("job.py:6") == 1, "{}", report.0);
}

#[test]
fn a_test_that_fails_otherwise_when_confined_is_left_out() {
    let suite = "from job import double\n\ndef test_plain():\n    assert double(2) == 4\n\n\
                 def test_writes():\n    open('../log', 'w').close()\n    assert double(3) == 6\n";
    let project = Project::with(&[("job.py", "def double(n):\n    return n * 3\n"), ("test_job.py", suite)]);
    let report = project.report(&format!("{RUN} -- pytest"));
    let warning = report.says("unrepeatable-test");
    assert!(warning.contains("test_writes") && warning.contains("PermissionError"), "{}", report.0);
    let sentence = report.0["answer"]["experiment"]["sentence"].as_str().unwrap();
    assert!(sentence.contains("the failing test that was tried passes"), "{sentence}");
    assert!(report.0["answer"]["lead"].is_null());
}

#[test]
fn without_landlock_it_needs_leave_and_works_in_a_copy() {
    let project = guarded(&["open('new.txt', 'x').close()".into()]);
    let run = |options: &str| {
        let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
        let (absent, machine) =
            (SeccompAction::Errno(libc::ENOSYS as u32), std::env::consts::ARCH.try_into().unwrap());
        let filter: BpfProgram =
            SeccompFilter::new(calls, SeccompAction::Allow, absent, machine).unwrap().try_into().unwrap();
        let mut command = project.command(&format!("{RUN} {options} -- pytest"));
        // SAFETY: it only makes system calls.
        unsafe {
            command.pre_exec(move || seccompiler::apply_filter(&filter).map_err(std::io::Error::other))
        };
        Report(serde_json::from_slice(&command.output().unwrap().stdout).unwrap())
    };
    let refused = run("");
    assert!(refused.says("no-experiments").contains("cannot confine") && !passes(&refused), "{}", refused.0);
    let allowed = run("--allow-unconfined");
    assert!(passes(&allowed) && allowed.0["answer"]["lead"].is_object(), "{}", allowed.0);
    assert!(!project.path("new.txt").exists());
}

#[test]
fn ctrl_c_keeps_what_was_learned_and_a_kill_keeps_the_run() {
    let lines = String::from_iter((0..40).map(|n| format!("    n = n * 3 + {n}\n")));
    let suite =
        "import time\nfrom job import mix\n\ndef test():\n    time.sleep(0.1)\n    assert mix(1) == 0\n";
    let project =
        Project::with(&[("job.py", &format!("def mix(n):\n{lines}    return n\n")), ("test_job.py", suite)]);
    for signal in [libc::SIGKILL, libc::SIGINT] {
        let child = project
            .command("run --experiments=600 --jobs 1 -- pytest")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        // Each experiment notes that its change is in use.
        let applied = || {
            let files = walkdir::WalkDir::new(project.path("../tmp")).into_iter().flatten();
            files.filter(|it| it.file_name() == "applied").find_map(|it| it.metadata().ok()?.modified().ok())
        };
        let mut seen = std::collections::BTreeSet::new();
        for _ in (0..6000).take_while(|_| {
            seen.extend(applied());
            seen.len() < 3
        }) {
            thread::sleep(Duration::from_millis(10));
        }
        // SAFETY: it takes no pointers.
        unsafe { libc::kill(child.id() as i32, signal) };
        let output = child.wait_with_output().unwrap();
        let kept = String::from_utf8(project.command("rank").output().unwrap().stdout).unwrap();
        assert!(kept.starts_with("1 of 1 test fails."), "{kept}");
        assert_eq!(kept.contains(" experiments on "), signal == libc::SIGINT, "{kept}");
        assert_eq!(output.status.code(), (signal == libc::SIGINT).then_some(130));
        fs::remove_dir_all(project.path("../tmp")).and(fs::create_dir(project.path("../tmp"))).unwrap();
    }
}
