//! Windows.

mod job;
mod pipes;
mod process;

pub use job::Tool;
pub use pipes::*;
pub use process::*;

use crate::os::process::Exit;
pub use std::env::current_exe as own_executable;
use std::ffi::{OsStr, OsString};
use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::Console::SetConsoleCtrlHandler;
use windows_sys::Win32::System::Threading::CREATE_NEW_PROCESS_GROUP;

pub const PYTHON: &str = "python";

/// The system does not add the children's to it.
pub fn bytes_written(_: &Child) -> Option<u64> {
    None
}

pub fn needs_shell(line: &str) -> bool {
    line.contains(|c| "|&<>%^".contains(c))
}

/// A backslash separates folders here, and escapes nothing.
pub fn split(line: &str) -> Option<Vec<String>> {
    shlex::split(&line.replace('\\', r"\\"))
}

/// A shell that runs `line`, with `arguments` at its end.
pub fn shell(line: &OsStr, arguments: &[impl AsRef<OsStr>]) -> Command {
    // With /S, cmd takes off the outer quotes and leaves all others.
    let mut script = OsString::from("/S /C \"");
    script.push(line);
    for argument in arguments.iter().map(AsRef::as_ref) {
        script.push(" \"");
        script.push(argument);
        // A folder's last backslash would escape the quote.
        script.push(if argument.as_encoded_bytes().ends_with(b"\\") { "\\\"" } else { "\"" });
    }
    script.push("\"");
    let mut command = Command::new("cmd");
    command.raw_arg(script);
    command
}

/// Windows has no execute bit.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// Windows cannot swap two folders in one step.
pub fn swap(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Windows does not read a script's `#!` line.
pub fn runs_as_script(_: &Path) -> bool {
    false
}

/// std does not tell when a file was renamed here.
pub fn put_in_place(_: &std::fs::Metadata) -> Option<std::time::SystemTime> {
    None
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub struct CtrlCIgnored;

impl CtrlCIgnored {
    pub fn new() -> CtrlCIgnored {
        // SAFETY: with no handler, it only sets a flag of this process.
        unsafe { SetConsoleCtrlHandler(None, TRUE) };
        CtrlCIgnored
    }
}

impl Drop for CtrlCIgnored {
    fn drop(&mut self) {
        // SAFETY: with no handler, it only clears that flag.
        unsafe { SetConsoleCtrlHandler(None, FALSE) };
    }
}

pub fn exit_of(status: ExitStatus) -> Exit {
    Exit::Code(status.code().unwrap_or(-1))
}

/// What an exit means, where the system gives it a meaning.
pub fn explain(exit: Exit) -> Option<&'static str> {
    let Exit::Code(code) = exit else { return None };
    Some(match code {
        STATUS_STACK_OVERFLOW => "a stack overflow",
        STATUS_ACCESS_VIOLATION => "a bad memory access",
        STATUS_INTEGER_DIVIDE_BY_ZERO => "division by zero",
        STATUS_ILLEGAL_INSTRUCTION => "an illegal instruction",
        STATUS_STACK_BUFFER_OVERRUN => "aborted",
        STATUS_DLL_NOT_FOUND => "a DLL that it needs is missing",
        _ => return None,
    })
}

fn checked(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
