//! Processes, files, HTTP and the desktop. It knows nothing of problems.

pub mod desktop;
pub mod files;
pub mod formats;
pub mod http;
pub mod interrupt;
pub mod process;
pub mod saves;
pub mod text;
