//! Systems without warm starts: there is no fork server, so each run loads its program.

use super::Process;
use crate::process::Limits;
use std::io::PipeWriter;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn build_fork_server(_folder: &Path) -> Option<PathBuf> {
    None
}

#[derive(Default)]
pub struct ForkServers {}

impl ForkServers {
    pub fn ids(&self) -> Vec<u32> {
        Vec::new()
    }

    pub fn spawn(
        &mut self,
        _library: &Path,
        _command: Command,
        _limits: &Limits,
        _stdin: Option<&Path>,
        _outputs: [&PipeWriter; 2],
    ) -> Option<Process> {
        None
    }
}
