//! macOS: live figures for the main process only, and no way to adopt orphans.

use crate::process::Usage;
use libc::pid_t;
pub use std::env::current_exe as own_executable;
use std::process::Command;
use std::time::Duration;

/// `ru_maxrss` counts bytes here.
pub const MAXRSS_PER_KIB: u64 = 1024;

/// macOS has no subreapers; killing the process group has to do.
pub fn adopt_orphans() {}

/// macOS has no parent-death signal.
pub fn die_with_parent(_: &mut Command) {}

/// With no orphans adopted, the launcher has no children between runs.
pub fn own_children() -> Vec<pid_t> {
    Vec::new()
}

unsafe extern "C" {
    fn mach_timebase_info(numerator_and_denominator: *mut [u32; 2]) -> libc::c_int;
}

pub fn usage_so_far(pid: pid_t) -> Usage {
    let mut scale = [1, 1];
    // SAFETY: all zeros is a valid `rusage_info_v2`, and each call fills the local that it is
    // given, whose layout is the one that it documents.
    let info = unsafe {
        let mut info: libc::rusage_info_v2 = std::mem::zeroed();
        libc::proc_pid_rusage(pid, libc::RUSAGE_INFO_V2, (&raw mut info).cast());
        mach_timebase_info(&mut scale);
        info
    };
    let ticks = info.ri_user_time + info.ri_system_time;
    Usage {
        cpu: Duration::from_nanos(ticks * u64::from(scale[0]) / u64::from(scale[1])),
        memory_kib: info.ri_resident_size / 1024,
        ..Usage::default()
    }
}

pub fn clipboard_commands() -> Vec<&'static [&'static str]> {
    vec![&["pbcopy"]]
}

pub fn browser_command() -> Option<&'static [&'static str]> {
    Some(&["open"])
}
