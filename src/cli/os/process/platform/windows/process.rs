//! Starting, measuring and killing a program. A job object holds it and its children.

use super::exit_of;
use super::job::{self, own};
use crate::os::process::Exit;
use crate::os::process::platform::{Orphans, Reading};
use std::collections::HashMap;
use std::io;
use std::os::windows::io::{AsRawHandle, OwnedHandle, RawHandle};
use std::process::{Child, Command};
use std::ptr::null_mut;
use std::time::{Duration, Instant};
use windows_sys::Win32::System::{JobObjects::*, ProcessStatus::*, Threading::*};

/// Windows does not tell how long a thread waited for a core. A program that has used CPU time
/// this lately is taken to be working or waiting for one, and not asleep.
const LATELY: Duration = Duration::from_millis(500);

/// The linker fixes a Windows program's stack size, so it cannot be set here.
pub fn set_stack(_: &mut Command, _kib: u64) {}

/// Closing a job has already killed all that was in it.
pub fn kill_strays() {}

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one id.
#[derive(Default)]
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; 32],
}

pub struct Process {
    child: Child,
    job: OwnedHandle,
    /// The job's other processes by id. A handle tells a process's peak even after its exit.
    children: HashMap<u32, OwnedHandle>,
    cpu: Duration,
    cpu_grew_at: Option<Instant>,
}

fn memory_of(process: RawHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut memory = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the struct is passed with its own size, and a bad handle only makes the call fail.
    unsafe { K32GetProcessMemoryInfo(process, &mut memory, size_of_val(&memory) as u32) };
    memory
}

impl Process {
    pub fn spawn(mut command: Command, _: Orphans) -> io::Result<Process> {
        let (child, job) = job::spawn(&mut command)?;
        Ok(Process { child, job, children: HashMap::new(), cpu: Duration::ZERO, cpu_grew_at: None })
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    /// We do not look into another process's handles here, so only its exit tells.
    pub fn has_closed_stdout(&self) -> bool {
        false
    }

    /// # Safety
    /// `T` must be the struct of integers that belongs to `class`.
    unsafe fn ask_job<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (mut answer, job) = (T::default(), self.job.as_raw_handle());
        let (place, size) = ((&raw mut answer).cast(), size_of::<T>() as u32);
        // SAFETY: the handle is open, and the struct is passed with its own size.
        unsafe { QueryInformationJobObject(job, class, place, size, null_mut()) };
        answer
    }

    pub fn measure(&mut self) -> Reading {
        // SAFETY: the struct belongs to the class.
        let totals: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            unsafe { self.ask_job(JobObjectBasicAccountingInformation) };
        let cpu =
            Duration::from_nanos((totals.TotalUserTime + totals.TotalKernelTime) as u64 * 100);
        if std::mem::replace(&mut self.cpu, cpu) < cpu {
            self.cpu_grew_at = Some(Instant::now());
        }
        let is_working = self.cpu_grew_at.is_some_and(|at| at.elapsed() < LATELY);
        Reading {
            cpu,
            memory_kib: self.memory_bytes(totals.TotalProcesses) as u64 / 1024,
            waited_for_core: if is_working { Duration::MAX } else { Duration::ZERO },
            ..Reading::default()
        }
    }

    /// `ever_started` counts all processes that the job has had.
    fn memory_bytes(&mut self, ever_started: u32) -> usize {
        // SAFETY: the struct belongs to the class.
        let members: Members = unsafe { self.ask_job(JobObjectBasicProcessIdList) };
        for id in members.ids.iter().take(members.listed as usize).map(|&id| id as u32) {
            if id == self.child.id() || self.children.contains_key(&id) {
                continue;
            }
            // SAFETY: the new handle is ours alone.
            let opened = unsafe { own(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id)) };
            self.children.extend(opened.map(|handle| (id, handle)));
        }
        let handles = self.children.values().map(AsRawHandle::as_raw_handle);
        let all: Vec<_> = handles.chain([self.child.as_raw_handle()]).map(memory_of).collect();
        let together: usize = all.iter().map(|memory| memory.WorkingSetSize).sum();
        let peak = all.iter().map(|memory| memory.PeakWorkingSetSize).fold(together, usize::max);
        if all.len() >= ever_started as usize {
            return peak;
        }
        // A child came and went between two readings. Of that one the job knows only the memory
        // that it had committed.
        // SAFETY: the struct belongs to the class.
        let job: JOBOBJECT_EXTENDED_LIMIT_INFORMATION =
            unsafe { self.ask_job(JobObjectExtendedLimitInformation) };
        peak.max(job.PeakProcessMemoryUsed)
    }

    pub fn kill_and_reap(&mut self) -> io::Result<(Exit, Reading)> {
        job::kill_all(&self.job);
        Ok((exit_of(self.child.wait()?), self.measure()))
    }
}
