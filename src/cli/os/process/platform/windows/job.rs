//! A job object holds a process and all that it starts, and kills them when we die.

use super::checked;
use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null;
use windows_sys::Win32::System::{JobObjects::*, Threading::CREATE_SUSPENDED};

// std keeps the first thread's handle to itself, and so rules out `ResumeThread`.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

/// # Safety
/// `handle` must be null, or open and owned by no one else.
pub(super) unsafe fn own(handle: RawHandle) -> io::Result<OwnedHandle> {
    // SAFETY: the caller's promise.
    let handle = unsafe { HandleOrNull::from_raw_handle(handle) };
    handle.try_into().map_err(|_| io::Error::last_os_error())
}

fn set_flags(job: &OwnedHandle, flags: JOB_OBJECT_LIMIT) -> io::Result<()> {
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = flags;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    let limits = (&raw const limits).cast();
    // SAFETY: the handle is open, and `limits` is passed with its own size.
    checked(unsafe { SetInformationJobObject(job.as_raw_handle(), class, limits, size) })
}

/// Returns the process and its job.
pub(super) fn spawn(command: &mut Command) -> io::Result<(Child, OwnedHandle)> {
    // SAFETY: the new handle is ours alone.
    let job = unsafe { own(CreateJobObjectW(null(), null()))? };
    // With the second flag a crash opens no dialog.
    set_flags(
        &job,
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    )?;
    // It starts suspended, so that it can have no child outside the job.
    let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
    // SAFETY: both handles are open.
    let has_started = unsafe {
        AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) != 0
            && NtResumeProcess(child.as_raw_handle()) >= 0
    };
    if !has_started {
        let error = io::Error::last_os_error();
        let _ = child.kill();
        return Err(error);
    }
    Ok((child, job))
}

pub(super) fn kill_all(job: &OwnedHandle) {
    // SAFETY: the handle is open.
    unsafe { TerminateJobObject(job.as_raw_handle(), 1) };
}

/// A compiler that cannot outlive us, nor can what it starts.
pub struct Tool {
    pub child: Child,
    job: OwnedHandle,
}

impl Tool {
    pub fn spawn(command: &mut Command) -> io::Result<Tool> {
        spawn(command).map(|(child, job)| Tool { child, job })
    }

    pub fn end(&mut self) {
        kill_all(&self.job);
    }
}

impl Drop for Tool {
    fn drop(&mut self) {
        // A server that a finished build leaves behind, such as mspdbsrv, may serve other builds.
        let _ = set_flags(&self.job, 0);
    }
}
