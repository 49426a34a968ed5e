//! Everything that differs between operating systems.

#[cfg(unix)]
mod unix;
#[cfg(unix)]
pub use unix::*;

#[cfg(target_os = "linux")]
#[path = "linux.rs"]
mod os;
#[cfg(target_os = "macos")]
#[path = "macos.rs"]
mod os;

#[cfg_attr(not(target_os = "linux"), path = "always_cold.rs")]
mod warm;
pub use warm::{ForkServers, build_fork_server};

#[cfg(windows)]
mod windows;
#[cfg(windows)]
pub use windows::*;

#[cfg(not(any(target_os = "linux", target_os = "macos", windows)))]
compile_error!(
    "the ojkit tool runs on Linux, macOS and Windows; the library alone builds anywhere"
);
