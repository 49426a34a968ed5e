//! Linux: adoption of orphans, and live figures from /proc.

mod meter;
mod proc;

pub use meter::Meter;
pub use proc::own_children;

use rustix::process::{Pid, Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::{env, fs, io};

pub const MAXRSS_PER_KIB: u64 = 1;

/// Still works after a rebuild has replaced the file.
pub fn own_executable() -> io::Result<PathBuf> {
    let path = env::current_exe()?;
    Ok(if path.exists() { path } else { "/proc/self/exe".into() })
}

pub fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
}

pub fn die_with_parent(command: &mut Command) {
    let ask = || {
        let _ = set_parent_process_death_signal(Some(Signal::KILL));
        Ok(())
    };
    // SAFETY: the closure makes one system call, which is allowed after fork.
    unsafe { command.pre_exec(ask) };
}

/// By this process and the children that it has waited for.
pub fn bytes_written(process: &Child) -> Option<u64> {
    let text = fs::read_to_string(proc::folder(Pid::from_child(process)).join("io")).ok()?;
    text.lines().find_map(|line| line.strip_prefix("wchar: "))?.parse().ok()
}

pub fn has_closed_stdout(pid: Pid) -> bool {
    let link = fs::symlink_metadata(proc::folder(pid).join("fd/1"));
    link.is_err_and(|error| error.kind() == io::ErrorKind::NotFound)
}
