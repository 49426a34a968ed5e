//! Windows: a job object holds each program and its children.

use crate::process::{Exit, Limits, Usage};
pub use std::env::current_exe as own_executable;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::Duration;
use windows_sys::Win32::System::{JobObjects::*, Pipes::*, ProcessStatus::*, Threading::*};

pub const PYTHON: &str = "python";

/// Backslashes are path separators here, so POSIX word splitting must not see them.
pub fn needs_shell(line: &str) -> bool {
    line.contains(|c| "|&<>%^\\".contains(c))
}

pub fn shell(line: &str, _with_arguments: bool) -> Command {
    let mut command = Command::new("cmd");
    command.arg("/C").raw_arg(line);
    command
}

/// Windows has no execute bit.
pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// std does not tell when a file was renamed here.
pub fn put_in_place(_: &std::fs::Metadata) -> Option<std::time::SystemTime> {
    None
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn exit_of(status: ExitStatus) -> Exit {
    Exit::Code(status.code().unwrap_or(-1))
}

/// Windows has no signals.
pub fn signal_name(_: i32) -> &'static str {
    ""
}

/// The linker fixes a Windows program's stack size, so it cannot be set here.
pub fn set_stack(_: &mut Command, _memory_kib: u64) {}

/// Closing a job has already killed all that was in it.
pub fn kill_strays(_spared: &[u32]) {}

pub fn clipboard_commands() -> Vec<&'static [&'static str]> {
    // clip.exe would read the text in the console's code page.
    const SCRIPT: &str = "[Console]::InputEncoding = [Text.Encoding]::UTF8; Set-Clipboard ([Console]::In.ReadToEnd())";
    vec![&["powershell", "-NoProfile", "-Command", SCRIPT]]
}

pub fn browser_command() -> Option<&'static [&'static str]> {
    Some(&["rundll32", "url.dll,FileProtocolHandler"])
}

fn checked(success: i32) -> io::Result<()> {
    if success == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

pub use std::io::pipe as pipe_from_child;

pub fn pipe_to_child() -> io::Result<(PipeReader, PipeWriter)> {
    let ends = io::pipe()?;
    // SAFETY: the handle is open, the mode outlives the call, and the other pointers may be null.
    checked(unsafe {
        SetNamedPipeHandleState(ends.1.as_raw_handle(), &PIPE_NOWAIT, null(), null())
    })?;
    Ok(ends)
}

/// The bytes waiting in a pipe; an error once it is closed.
fn waiting(pipe: &impl AsRawHandle) -> io::Result<u32> {
    let mut count = 0;
    // SAFETY: the handle is open, `count` outlives the call, and the other pointers may be null.
    checked(unsafe {
        PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut count, null_mut())
    })?;
    Ok(count)
}

pub fn read_now(pipe: &mut PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    match waiting(pipe) {
        Ok(0) => Err(io::ErrorKind::WouldBlock.into()),
        Ok(_) => pipe.read(buffer),
        Err(_) => Ok(0),
    }
}

pub struct Process {
    child: Child,
    job: OwnedHandle,
}

impl Process {
    pub fn spawn(mut command: Command, _: &Limits) -> io::Result<Process> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        // SAFETY: the new handle is checked and owned once; `limits` is passed with its own size.
        unsafe {
            let raw = CreateJobObjectW(null(), null());
            checked(!raw.is_null() as i32)?;
            let job = OwnedHandle::from_raw_handle(raw);
            let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
            checked(SetInformationJobObject(raw, class, (&raw const limits).cast(), size))?;
            let child = command.spawn()?;
            // This fails for a program that has already exited, which needs no job.
            AssignProcessToJobObject(raw, child.as_raw_handle());
            Ok(Process { child, job })
        }
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    pub fn usage_so_far(&self) -> Usage {
        let mut times = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = PROCESS_MEMORY_COUNTERS::default();
        // SAFETY: both handles are open, and each struct is passed with its own size.
        unsafe {
            let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&times) as u32);
            QueryInformationJobObject(
                self.job.as_raw_handle(),
                class,
                (&raw mut times).cast(),
                size,
                null_mut(),
            );
            K32GetProcessMemoryInfo(
                self.child.as_raw_handle(),
                &mut memory,
                size_of_val(&memory) as u32,
            );
        }
        Usage {
            cpu: Duration::from_nanos((times.TotalUserTime + times.TotalKernelTime) as u64 * 100),
            memory_kib: memory.PeakWorkingSetSize as u64 / 1024,
            ..Usage::default()
        }
    }

    pub fn kill_and_reap(&mut self) -> io::Result<(Exit, Usage)> {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.child.kill();
        Ok((exit_of(self.child.wait()?), self.usage_so_far()))
    }
}

/// Anonymous pipes cannot be waited on, so this polls.
pub struct Events;

impl Events {
    pub fn new() -> io::Result<Events> {
        Ok(Events)
    }

    /// Fails once our stdin is closed: the judge is gone, or was interrupted.
    pub fn wait<'a>(
        &self,
        readable: impl IntoIterator<Item = &'a PipeReader>,
        _writable: impl IntoIterator<Item = &'a PipeWriter>,
        _timeout: Duration,
    ) -> io::Result<()> {
        waiting(&io::stdin()).map_err(|_| io::Error::other("interrupted"))?;
        if readable.into_iter().all(|pipe| matches!(waiting(pipe), Ok(0))) {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}
