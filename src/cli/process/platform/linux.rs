//! Linux: live figures from /proc, and adoption of orphans.

use crate::process::Usage;
use libc::pid_t;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

pub const MAXRSS_PER_KIB: u64 = 1;

/// Still works after a rebuild has replaced the file.
pub fn own_executable() -> io::Result<PathBuf> {
    let path = env::current_exe()?;
    Ok(if path.exists() { path } else { "/proc/self/exe".into() })
}

pub fn adopt_orphans() {
    // SAFETY: the call takes only integers.
    unsafe { libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong) };
}

pub fn die_with_parent(command: &mut Command) {
    // SAFETY: the closure makes one system call with integers, which is allowed after fork.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            Ok(())
        });
    }
}

/// The numeric fields of /proc/PID/stat, indexed as proc(5) counts them.
fn stat(pid: pid_t) -> Option<Vec<u64>> {
    let text = fs::read(format!("/proc/{pid}/stat")).ok()?;
    // The second field is the program's name, which may hold anything.
    let rest = std::str::from_utf8(text.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields = rest.split_whitespace().map(|field| field.parse().unwrap_or(0));
    Some([0; 3].into_iter().chain(fields).collect()).filter(|all: &Vec<_>| all.len() > 24)
}

fn children_of(thread: &Path) -> io::Result<Vec<pid_t>> {
    let listed = fs::read_to_string(thread.join("children"))?;
    Ok(listed.split_whitespace().filter_map(|child| child.parse().ok()).collect())
}

/// For a process with one thread.
pub fn own_children() -> Vec<pid_t> {
    if let Ok(children) = children_of(Path::new("/proc/thread-self")) {
        return children;
    }
    // The kernel was built without that file, so every process is asked for its parent.
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    pids.filter(|&pid| stat(pid).is_some_and(|s| s[4] == u64::from(std::process::id()))).collect()
}

/// The sum over `pid` and its descendants.
pub fn usage_so_far(pid: pid_t) -> Usage {
    let (mut ticks, mut pages, mut todo) = (0, 0, vec![pid]);
    while let Some(pid) = todo.pop() {
        let Some(fields) = stat(pid) else { continue };
        ticks += fields[14..=17].iter().sum::<u64>();
        pages += fields[24];
        for task in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
            todo.extend(children_of(&task.path()).unwrap_or_default());
        }
    }
    // SAFETY: the call takes only an integer.
    let setting = |name| unsafe { libc::sysconf(name) }.max(1) as u64;
    Usage {
        cpu: Duration::from_millis(ticks * 1000 / setting(libc::_SC_CLK_TCK)),
        memory_kib: pages * setting(libc::_SC_PAGESIZE) / 1024,
        ..Usage::default()
    }
}

/// The commands that fit this desktop, each with the variable that shows it is there.
fn on_this_desktop(table: &[(&str, &'static [&'static str])]) -> Vec<&'static [&'static str]> {
    let present = table.iter().filter(|(name, _)| env::var_os(name).is_some_and(|v| !v.is_empty()));
    present.map(|(_, command)| *command).collect()
}

pub fn clipboard_commands() -> Vec<&'static [&'static str]> {
    on_this_desktop(&[
        ("WAYLAND_DISPLAY", &["wl-copy"]),
        ("DISPLAY", &["xclip", "-selection", "clipboard"]),
        ("DISPLAY", &["xsel", "--clipboard", "--input"]),
    ])
}

pub fn browser_command() -> Option<&'static [&'static str]> {
    let table = [
        ("WAYLAND_DISPLAY", &["xdg-open"][..]),
        ("DISPLAY", &["xdg-open"]),
        ("WSL_DISTRO_NAME", &["wslview"]),
    ];
    on_this_desktop(&table).first().copied()
}
