//! What Linux and macOS share.

use super::os;
pub use super::os::{browser_command, clipboard_commands, own_executable};
use crate::process::{Exit, Limits, Usage};
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::fd::{AsRawFd, IntoRawFd};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicI32, Ordering};
use std::time::{Duration, SystemTime};

pub const PYTHON: &str = "python3";

pub fn needs_shell(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or("");
    let builtin = matches!(first, "cd" | "exec" | "exit" | "ulimit" | "read" | "time");
    builtin || first.contains('=') || line.contains(|c| "|&;<>()$`*?[~#\n".contains(c))
}

/// A shell that runs `line`; arguments added to it go to the end of the line.
pub fn shell(line: &str, with_arguments: bool) -> Command {
    let mut command = Command::new("sh");
    let tail = if with_arguments { " \"$@\"" } else { "" };
    command.args(["-c", &format!("{line}{tail}"), "sh"]);
    command
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755))
}

/// When the file was last written or renamed, whatever date it claims.
pub fn put_in_place(file: &std::fs::Metadata) -> Option<SystemTime> {
    let since_1970 = Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    SystemTime::UNIX_EPOCH.checked_add(since_1970)
}

pub fn shield_from_ctrl_c(command: &mut Command) {
    command.process_group(0);
}

pub fn exit_of(status: ExitStatus) -> Exit {
    status.signal().map_or(Exit::Code(status.code().unwrap_or(-1)), Exit::Signal)
}

pub fn signal_name(signal: i32) -> &'static str {
    match signal {
        libc::SIGSEGV => " (SIGSEGV, a bad memory access or a stack overflow)",
        libc::SIGABRT => " (SIGABRT, aborted)",
        libc::SIGFPE => " (SIGFPE, an arithmetic fault such as division by zero)",
        libc::SIGBUS => " (SIGBUS, a bad memory access)",
        libc::SIGILL => " (SIGILL, an illegal instruction)",
        libc::SIGKILL => " (SIGKILL)",
        libc::SIGTERM => " (SIGTERM)",
        libc::SIGPIPE => " (SIGPIPE)",
        _ => "",
    }
}

fn checked(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

fn never_block(pipe: &impl AsRawFd) -> io::Result<()> {
    // SAFETY: the call takes only integers.
    checked(unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETFL, libc::O_NONBLOCK) }).map(drop)
}

pub fn pipe_from_child() -> io::Result<(PipeReader, PipeWriter)> {
    io::pipe().and_then(|ends| never_block(&ends.0).map(|()| ends))
}

pub fn pipe_to_child() -> io::Result<(PipeReader, PipeWriter)> {
    io::pipe().and_then(|ends| never_block(&ends.1).map(|()| ends))
}

pub fn read_now(pipe: &mut PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    pipe.read(buffer)
}

/// Gives the program a stack as large as its memory limit, and no core file.
pub fn set_stack(command: &mut Command, memory_kib: u64) {
    let wanted = [(libc::RLIMIT_STACK, memory_kib * 1024), (libc::RLIMIT_CORE, 0)];
    // SAFETY: the closure makes only system calls on its own locals, which is allowed after fork.
    unsafe {
        command.pre_exec(move || {
            for (resource, value) in wanted {
                let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
                libc::getrlimit(resource, &mut limit);
                limit.rlim_cur = limit.rlim_max.min(value as libc::rlim_t);
                libc::setrlimit(resource, &limit);
            }
            Ok(())
        });
    }
}

pub(super) fn prepare(command: &mut Command, limits: &Limits) {
    // `pre_exec` also makes std fork. After a vfork the child would inherit our peak memory.
    set_stack(command.process_group(0), limits.memory_kib);
    os::die_with_parent(command);
}

/// A program and its process group.
pub struct Process {
    pid: libc::pid_t,
    reaped: bool,
}

impl Process {
    pub fn spawn(mut command: Command, limits: &Limits) -> io::Result<Process> {
        prepare(&mut command, limits);
        let pid = command.spawn()?.id() as libc::pid_t;
        Ok(Process { pid, reaped: false })
    }

    /// `None` unless `pid` is a child of ours, so that no stranger is ever killed.
    #[cfg(target_os = "linux")]
    pub(super) fn adopt(pid: libc::pid_t) -> Option<Process> {
        let mut process = Process { pid, reaped: false };
        process.reaped = process.has_exited().is_err();
        (!process.reaped).then_some(process)
    }

    /// Leaves the process unreaped, so that its id cannot be reused before the group is killed.
    pub fn has_exited(&mut self) -> io::Result<bool> {
        let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
        // SAFETY: all zeros is a valid `siginfo_t`, and the call writes only to it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            checked(libc::waitid(libc::P_PID, self.pid as libc::id_t, &mut info, options))?;
            Ok(info.si_signo != 0)
        }
    }

    pub fn usage_so_far(&self) -> Usage {
        os::usage_so_far(self.pid)
    }

    pub fn kill_and_reap(&mut self) -> io::Result<(Exit, Usage)> {
        self.reaped = true;
        let mut status = 0;
        // SAFETY: the id is still ours. All zeros is a valid `rusage`; `wait4` writes only to locals.
        let used = unsafe {
            libc::kill(-self.pid, libc::SIGKILL);
            libc::kill(self.pid, libc::SIGKILL);
            let mut used: libc::rusage = std::mem::zeroed();
            checked(libc::wait4(self.pid, &mut status, 0, &mut used))?;
            used
        };
        let time = |t: libc::timeval| Duration::new(t.tv_sec as u64, t.tv_usec as u32 * 1000);
        let usage = Usage {
            cpu: time(used.ru_utime) + time(used.ru_stime),
            memory_kib: used.ru_maxrss as u64 / os::MAXRSS_PER_KIB,
            ..Usage::default()
        };
        Ok((exit_of(ExitStatus::from_raw(status)), usage))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.reaped {
            let _ = self.kill_and_reap();
        }
    }
}

/// Kills what a run left behind. Orphans become our children, even those in a new session.
pub fn kill_strays(spared: &[u32]) {
    // SAFETY: both calls take only integers and a null status pointer, which is allowed.
    unsafe {
        while let reaped @ 0.. = libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) {
            if reaped == 0 {
                let mut strays = os::own_children();
                strays.retain(|&pid| !spared.contains(&(pid as u32)));
                let killed = strays.iter().filter(|&&pid| libc::kill(pid, libc::SIGKILL) == 0);
                if killed.count() == 0 {
                    return;
                }
                libc::waitpid(-1, std::ptr::null_mut(), 0);
            }
        }
    }
}

static WAKE_PIPE: AtomicI32 = AtomicI32::new(-1);

extern "C" fn on_child_exit(_: libc::c_int) {
    // SAFETY: `write` may be called in a signal handler, and the byte outlives the call.
    unsafe { libc::write(WAKE_PIPE.load(Ordering::Relaxed), b"!".as_ptr().cast(), 1) };
}

/// Sleeps until a pipe is ready or a child exits.
pub struct Events {
    child_exits: PipeReader,
}

impl Events {
    pub fn new() -> io::Result<Events> {
        os::adopt_orphans();
        let (child_exits, wake) = pipe_from_child()?;
        never_block(&wake)?;
        WAKE_PIPE.store(wake.into_raw_fd(), Ordering::Relaxed);
        // SAFETY: the handler is async-signal-safe.
        unsafe { libc::signal(libc::SIGCHLD, on_child_exit as *const () as libc::sighandler_t) };
        Ok(Events { child_exits })
    }

    /// Fails once our stdin is closed: the judge is gone, or was interrupted.
    pub fn wait<'a>(
        &self,
        readable: impl IntoIterator<Item = &'a PipeReader>,
        writable: impl IntoIterator<Item = &'a PipeWriter>,
        timeout: Duration,
    ) -> io::Result<()> {
        let watch = |fd, events| libc::pollfd { fd, events, revents: 0 };
        let mut all =
            vec![watch(0, libc::POLLIN), watch(self.child_exits.as_raw_fd(), libc::POLLIN)];
        all.extend(readable.into_iter().map(|pipe| watch(pipe.as_raw_fd(), libc::POLLIN)));
        all.extend(writable.into_iter().map(|pipe| watch(pipe.as_raw_fd(), libc::POLLOUT)));
        // SAFETY: the pointer and length are those of `all`. A failure is just an early wake-up.
        unsafe { libc::poll(all.as_mut_ptr(), all.len() as _, timeout.as_millis() as _) };
        if all[0].revents != 0 {
            return Err(io::Error::other("interrupted"));
        }
        if all[1].revents != 0 {
            let _ = (&self.child_exits).read(&mut [0; 64]);
        }
        Ok(())
    }
}
