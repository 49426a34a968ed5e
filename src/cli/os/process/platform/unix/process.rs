//! Starting, measuring and killing a program together with its children.

use super::exit_of;
use crate::os::process::Exit;
use crate::os::process::platform::{Orphans, Reading, os};
use rustix::process::{
    Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, getrlimit, kill_process,
    kill_process_group, setrlimit, waitid,
};
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::time::Duration;

const ANY_CHILD: libc::pid_t = -1;

/// glibc makes each thread's stack as large as the stack limit, and the system refuses a mapping
/// that the machine could never fill. So the limit stays at half of the machine's memory.
static LARGEST_STACK: LazyLock<u64> = LazyLock::new(|| {
    // SAFETY: the call takes only an integer.
    let pages = unsafe { libc::sysconf(libc::_SC_PHYS_PAGES) };
    u64::try_from(pages).map_or(u64::MAX, |pages| pages / 2 * rustix::param::page_size() as u64)
});

/// Also turns core files off. `pre_exec` makes std fork, which measuring needs: after a vfork the
/// child would inherit our peak memory.
pub fn set_stack(command: &mut Command, kib: u64) {
    let stack = (kib * 1024).min(*LARGEST_STACK);
    let limits = [(Resource::Stack, stack), (Resource::Core, 0)].map(|(resource, wanted)| {
        let maximum = getrlimit(resource).maximum;
        (resource, Rlimit { current: Some(wanted.min(maximum.unwrap_or(wanted))), maximum })
    });
    let apply = move || {
        for (resource, limit) in limits {
            let _ = setrlimit(resource, limit);
        }
        Ok(())
    };
    // SAFETY: the closure makes only system calls, which is allowed after fork.
    unsafe { command.pre_exec(apply) };
}

/// A program and its process group.
pub struct Process {
    pid: Pid,
    orphans: Orphans,
    meter: os::Meter,
    reaped: bool,
}

impl Process {
    pub fn spawn(mut command: Command, orphans: Orphans) -> io::Result<Process> {
        command.process_group(0);
        os::die_with_parent(&mut command);
        let pid = Pid::from_child(&command.spawn()?);
        Ok(Process { pid, orphans, meter: os::Meter::default(), reaped: false })
    }

    /// Leaves the process unreaped, so that its id cannot be reused before the group is killed.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(waitid(WaitId::Pid(self.pid), options)?.is_some())
    }

    pub fn has_closed_stdout(&self) -> bool {
        os::has_closed_stdout(self.pid)
    }

    pub fn measure(&mut self) -> Reading {
        self.meter.read(self.pid, self.orphans)
    }

    pub fn kill_and_reap(&mut self) -> io::Result<(Exit, Reading)> {
        self.reaped = true;
        let _ = kill_process_group(self.pid, Signal::KILL);
        let _ = kill_process(self.pid, Signal::KILL);
        let (pid, mut used) = (self.pid.as_raw_pid(), Reading::default());
        let status = reap(pid, 0, &mut used)?.ok_or(io::ErrorKind::NotFound)?;
        match self.orphans {
            Orphans::All => kill_children(&mut used),
            Orphans::OwnGroup => while reap(-pid, 0, &mut used).is_ok() {},
        }
        Ok((exit_of(status), used))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill_and_reap();
        }
    }
}

/// `wait4`, which adds what the child used to `total`. `None` if no child has exited yet.
fn reap(
    which: libc::pid_t,
    options: libc::c_int,
    total: &mut Reading,
) -> io::Result<Option<ExitStatus>> {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and the call writes only to the two locals.
    let (reaped, used) = unsafe {
        let mut used: libc::rusage = std::mem::zeroed();
        (libc::wait4(which, &mut status, options, &mut used), used)
    };
    if reaped < 0 {
        return Err(io::Error::last_os_error());
    }
    let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
    total.cpu += time(used.ru_utime) + time(used.ru_stime);
    total.memory_kib = total.memory_kib.max(used.ru_maxrss as u64 / os::MAXRSS_PER_KIB);
    Ok((reaped > 0).then(|| ExitStatus::from_raw(status)))
}

/// Orphans become our children, even those in a new session, so this reaches every descendant.
fn kill_children(used: &mut Reading) {
    while let Ok(exited) = reap(ANY_CHILD, libc::WNOHANG, used) {
        if exited.is_none() {
            let mut killed = os::own_children();
            killed.retain(|&child| kill_process(child, Signal::KILL).is_ok());
            if killed.is_empty() {
                return;
            }
            let _ = reap(ANY_CHILD, 0, used);
        }
    }
}

/// Kills what a run left behind.
pub fn kill_strays() {
    kill_children(&mut Reading::default());
}
