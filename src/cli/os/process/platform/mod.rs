//! Everything that differs between operating systems.

use std::time::Duration;

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(target_os = "linux")]
#[path = "linux/mod.rs"]
mod os;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod os;

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!(
    "the ojkit tool runs on Linux, macOS and Windows; the library alone builds anywhere"
);

/// Which of the processes that have lost their parent count as a program's.
#[derive(Clone, Copy, PartialEq)]
pub enum Orphans {
    All,
    /// Only those in its process group, since another program runs beside it.
    OwnGroup,
}

/// One look at a program and its children.
#[derive(Default)]
pub struct Reading {
    /// Since the start.
    pub cpu: Duration,
    pub memory_kib: u64,
    /// Since the last reading; `Duration::MAX` stands for all of that time.
    pub waited_for_core: Duration,
    /// How long the launcher ran, or waited for a core, since the last reading.
    pub launcher_busy: Duration,
}
