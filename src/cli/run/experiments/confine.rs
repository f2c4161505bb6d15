//! What the system lets changed code do. Children inherit all of it.

use std::io;
use std::path::Path;
use std::process::Command;

/// Has a command write only inside a folder, open no socket, and stay in its process group.
#[cfg(target_os = "linux")]
pub fn confine(command: &mut Command, folder: &Path) -> io::Result<()> {
    use std::os::unix::process::CommandExt;

    let (mut rules, filters) = (Some(linux::rules(folder)?), linux::filters().map_err(io::Error::other)?);
    let restrict = move || {
        rules.take().map(landlock::RulesetCreated::restrict_self).transpose().map_err(io::Error::other)?;
        filters.iter().try_for_each(|filter| seccompiler::apply_filter(filter)).map_err(io::Error::other)?;
        // SAFETY: neither takes a pointer. The first lets a runner see what a test has left running, and the
        // second ends it if this program is killed.
        unsafe {
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
        }
        Ok(())
    };
    // SAFETY: between fork and exec, it only makes system calls.
    unsafe { command.pre_exec(restrict) };
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn confine(_: &mut Command, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub fn is_possible(folder: &Path) -> bool {
    confine(&mut Command::new(""), folder).is_ok()
}

/// Limits the memory of a command, the size of its files, and its CPU time in case nobody is left to end it.
#[cfg(unix)]
pub fn limit(command: &mut Command, cpu_seconds: u64) {
    use std::os::unix::process::CommandExt;

    let limits = [
        (libc::RLIMIT_DATA, 2 << 30),
        (libc::RLIMIT_FSIZE, 256 << 20),
        (libc::RLIMIT_CPU, cpu_seconds as libc::rlim_t),
        (libc::RLIMIT_CORE, 0),
    ];
    // SAFETY: between fork and exec, it only makes system calls. One fails if a lower limit is in force already.
    unsafe {
        command.pre_exec(move || {
            for (resource, most) in limits {
                libc::setrlimit(resource, &libc::rlimit { rlim_cur: most, rlim_max: most });
            }
            Ok(())
        })
    };
}

#[cfg(not(unix))]
pub fn limit(_: &mut Command, _: u64) {}

#[cfg(target_os = "linux")]
mod linux {
    use std::io;
    use std::path::Path;

    use landlock::{
        ABI, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
        Scope, path_beneath_rules,
    };
    use seccompiler::{
        BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
        SeccompFilter, SeccompRule,
    };

    /// These have one number on every architecture, and libc does not name them on all.
    const FCHMODAT2: i64 = 452;
    const SETXATTRAT: i64 = 463;
    const REMOVEXATTRAT: i64 = 466;

    /// Before its third version, Landlock let any file be truncated.
    pub fn rules(folder: &Path) -> io::Result<RulesetCreated> {
        let writing = AccessFs::from_write(ABI::V3);
        let create = || {
            Ruleset::default()
                .set_compatibility(CompatLevel::HardRequirement)
                .handle_access(writing)?
                .set_compatibility(CompatLevel::BestEffort)
                .scope(Scope::Signal)?
                .create()?
                .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], writing))
        };
        create().map_err(io::Error::other)
    }

    /// For what Landlock leaves open on most kernels.
    pub fn filters() -> Result<[BpfProgram; 2], BackendError> {
        // Even half of a pair can send a datagram to any address.
        let datagrams = SeccompCmpOp::MaskedEq(0xf);
        let datagrams =
            SeccompCondition::new(1, SeccompCmpArgLen::Dword, datagrams, libc::SOCK_DGRAM as u64)?;
        let refused = [
            (libc::SYS_socket, Vec::new()),
            (libc::SYS_socketpair, vec![SeccompRule::new(vec![datagrams])?]),
            (libc::SYS_io_uring_setup, Vec::new()),
        ];
        // A filter cannot see which file a call is for. An error would break every copy of a file, so these
        // succeed and do nothing.
        let ignored = [
            [libc::SYS_setsid, libc::SYS_setpgid, libc::SYS_utimensat].as_slice(),
            &[libc::SYS_fchmod, libc::SYS_fchmodat, FCHMODAT2, libc::SYS_fchown, libc::SYS_fchownat],
            &[libc::SYS_setxattr, libc::SYS_lsetxattr, libc::SYS_fsetxattr, SETXATTRAT],
            &[libc::SYS_removexattr, libc::SYS_lremovexattr, libc::SYS_fremovexattr, REMOVEXATTRAT],
            #[cfg(target_arch = "x86_64")]
            &[
                libc::SYS_chmod,
                libc::SYS_chown,
                libc::SYS_lchown,
                libc::SYS_utime,
                libc::SYS_utimes,
                libc::SYS_futimesat,
            ],
        ];
        let ignored = ignored.concat().into_iter().map(|call| (call, Vec::new()));
        let filter = |calls, error: i32| {
            let answer = SeccompAction::Errno(error as u32);
            SeccompFilter::new(calls, SeccompAction::Allow, answer, std::env::consts::ARCH.try_into()?)?
                .try_into()
        };
        Ok([filter(refused.into(), libc::EACCES)?, filter(ignored.collect(), 0)?])
    }
}
