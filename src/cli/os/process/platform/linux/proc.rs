//! The files of /proc that we read. A process may be gone at any moment, and so may each file.

use rustix::process::{Pid, getpid};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_pid()).into()
}

/// From the `stat` of a process or a thread.
pub struct Stat {
    /// Running, or ready to.
    pub is_runnable: bool,
    parent: Option<Pid>,
    pub group: Option<Pid>,
    /// Its own, and that of the children that it has waited for.
    pub cpu: Duration,
    pub virtual_bytes: u64,
    pub resident_kib: u64,
}

pub fn stat(folder: &Path) -> Option<Stat> {
    let text = fs::read(folder.join("stat")).ok()?;
    // The second field is the program's name, which may hold anything.
    let rest = std::str::from_utf8(text.rsplit(|&byte| byte == b')').next()?).ok()?;
    let from_third: Vec<_> = rest.split_whitespace().collect();
    // Fields are numbered as in proc(5).
    let field = |number: usize| from_third.get(number - 3)?.parse::<u64>().ok();
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Stat {
        is_runnable: from_third[0] == "R",
        parent: field(4).and_then(|pid| Pid::from_raw(pid as i32)),
        group: field(5).and_then(|pid| Pid::from_raw(pid as i32)),
        cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        virtual_bytes: field(23)?,
        resident_kib: field(24)? * rustix::param::page_size() as u64 / 1024,
    })
}

/// From a thread's `schedstat`. A wait is added only once it is over.
#[derive(Clone, Copy, Default)]
pub struct Schedule {
    pub ran: Duration,
    pub waited: Duration,
}

/// All zeros on a kernel that does not keep it.
pub fn schedule(thread: &Path) -> Schedule {
    let text = fs::read_to_string(thread.join("schedstat")).unwrap_or_default();
    let mut times = text.split(' ').map(|nanos| Duration::from_nanos(nanos.parse().unwrap_or(0)));
    Schedule { ran: times.next().unwrap_or_default(), waited: times.next().unwrap_or_default() }
}

/// Resident memory, with each shared page divided among the processes that share it.
pub fn proportional_kib(pid: Pid) -> Option<u64> {
    let text = fs::read_to_string(folder(pid).join("smaps_rollup")).ok()?;
    let line = text.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    line.split_whitespace().next()?.parse().ok()
}

pub fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder(pid).join("task")).into_iter().flatten().flatten().map(|task| task.path())
}

pub fn children(thread: &Path) -> Option<Vec<Pid>> {
    let listed = fs::read_to_string(thread.join("children")).ok()?;
    Some(listed.split_whitespace().filter_map(parse_pid).collect())
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

/// For a process with one thread.
pub fn own_children() -> Vec<Pid> {
    if let Some(children) = children(Path::new("/proc/thread-self")) {
        return children;
    }
    // The kernel was built without that file, so every process is asked for its parent.
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.filter_map(|entry| parse_pid(entry.file_name().to_str()?));
    pids.filter(|&pid| stat(&folder(pid)).is_some_and(|its| its.parent == Some(getpid()))).collect()
}
