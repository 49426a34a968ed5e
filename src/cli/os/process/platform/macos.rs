//! macOS: live figures for the main process only, and no way to adopt orphans.

use super::{Orphans, Reading};
use rustix::process::Pid;
pub use std::env::current_exe as own_executable;
use std::process::{Child, Command};
use std::time::Duration;

/// `ru_maxrss` counts bytes here.
pub const MAXRSS_PER_KIB: u64 = 1024;

/// macOS has no subreapers; killing the process group has to do.
pub fn adopt_orphans() {}

/// macOS has no parent-death signal.
pub fn die_with_parent(_: &mut Command) {}

/// With no orphans adopted, the launcher has no children between runs.
pub fn own_children() -> Vec<Pid> {
    Vec::new()
}

/// The system does not add the children's to it.
pub fn bytes_written(_: &Child) -> Option<u64> {
    None
}

/// We do not look into another process's files here, so only its exit tells.
pub fn has_closed_stdout(_: Pid) -> bool {
    false
}

unsafe extern "C" {
    fn mach_timebase_info(numerator_and_denominator: *mut [u32; 2]) -> libc::c_int;
}

#[derive(Default)]
pub struct Meter {
    waited: Duration,
}

impl Meter {
    pub fn read(&mut self, main: Pid, _: Orphans) -> Reading {
        let mut scale = [1, 1];
        // SAFETY: all zeros is a valid `rusage_info_v4`, and each call fills the local that it is
        // given, whose layout is the one that it documents.
        let info = unsafe {
            let mut info: libc::rusage_info_v4 = std::mem::zeroed();
            libc::proc_pid_rusage(main.as_raw_pid(), libc::RUSAGE_INFO_V4, (&raw mut info).cast());
            mach_timebase_info(&mut scale);
            info
        };
        let time = |ticks| Duration::from_nanos(ticks * u64::from(scale[0]) / u64::from(scale[1]));
        let cpu = time(info.ri_user_time + info.ri_system_time);
        // The runnable time includes the time on a core.
        let waited = time(info.ri_runnable_time).saturating_sub(cpu);
        Reading {
            cpu,
            memory_kib: info.ri_resident_size / 1024,
            waited_for_core: waited.saturating_sub(std::mem::replace(&mut self.waited, waited)),
            ..Reading::default()
        }
    }
}
