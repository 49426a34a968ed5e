//! What Linux and macOS share.

mod pipes;
mod process;
mod tool;

pub use super::os::{bytes_written, own_executable};
pub use pipes::*;
pub use process::*;
pub use tool::Tool;

use crate::os::process::Exit;
pub use shlex::split;
use std::ffi::OsStr;
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, SystemTime};

pub const PYTHON: &str = "python3";

pub fn needs_shell(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or("");
    let builtin = matches!(first, "cd" | "exec" | "exit" | "ulimit" | "read" | "time");
    builtin || first.contains('=') || line.contains(|c| "|&;<>()$`*?[~#\n".contains(c))
}

/// A shell that runs `line`, with `arguments` at its end.
pub fn shell(line: &OsStr, arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut script = line.to_owned();
    if !arguments.is_empty() {
        script.push(" \"$@\"");
    }
    let mut command = Command::new("sh");
    command.arg("-c").arg(script).arg("sh").args(arguments);
    command
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755))
}

/// Each takes the other's place, in one step. Not every file system can do that.
pub fn swap(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

pub fn runs_as_script(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// When the file was last written or renamed, whatever date it claims.
pub fn put_in_place(file: &std::fs::Metadata) -> Option<SystemTime> {
    let since_1970 = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_1970)
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

/// While another program has the terminal, Ctrl-C is meant for that one. Start it first, or it
/// ignores the key too.
pub struct CtrlCIgnored(libc::sigaction);

impl CtrlCIgnored {
    pub fn new() -> CtrlCIgnored {
        // SAFETY: all zeros are a valid `sigaction`, and both pointers are to live values.
        unsafe {
            let mut before = std::mem::zeroed();
            let mut ignoring: libc::sigaction = std::mem::zeroed();
            ignoring.sa_sigaction = libc::SIG_IGN;
            libc::sigaction(libc::SIGINT, &ignoring, &mut before);
            CtrlCIgnored(before)
        }
    }
}

impl Drop for CtrlCIgnored {
    fn drop(&mut self) {
        // SAFETY: it puts back the action that the system gave us.
        unsafe { libc::sigaction(libc::SIGINT, &self.0, std::ptr::null_mut()) };
    }
}

pub fn exit_of(status: ExitStatus) -> Exit {
    status.signal().map_or(Exit::Code(status.code().unwrap_or(-1)), Exit::Signal)
}

/// What an exit means, where the system gives it a meaning.
pub fn explain(exit: Exit) -> Option<&'static str> {
    let Exit::Signal(signal) = exit else { return None };
    Some(match signal {
        libc::SIGSEGV => "SIGSEGV, a bad memory access or a stack overflow",
        libc::SIGABRT => "SIGABRT, aborted",
        libc::SIGFPE => "SIGFPE, an arithmetic fault such as division by zero",
        libc::SIGBUS => "SIGBUS, a bad memory access",
        libc::SIGILL => "SIGILL, an illegal instruction",
        libc::SIGKILL => "SIGKILL",
        libc::SIGTERM => "SIGTERM",
        libc::SIGPIPE => "SIGPIPE",
        _ => return None,
    })
}
