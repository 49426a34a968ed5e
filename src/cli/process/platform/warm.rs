//! Warm starts on Linux: a program is loaded once, and forked for each run.
//!
//! Loading and linking are most of what a tiny run costs. Whatever goes wrong here, the answer is
//! `None`, and the program is started in the usual way.

use super::unix::{Process, prepare};
use crate::process::{Limits, rustc};
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{PipeWriter, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, process};

/// A pipe delivers this much in one piece, and the server reads no more.
const MAX_REQUEST: usize = libc::PIPE_BUF;
const PATIENCE_MS: libc::c_int = 1000;

/// Compiles the library that makes a program its own fork server.
pub fn build_fork_server(folder: &Path) -> Option<PathBuf> {
    let (source, library) = (folder.join("fork_server.rs"), folder.join("fork_server.so"));
    fs::write(&source, include_str!("../../templates/fork_server.rs")).ok()?;
    let mut rustc = Command::new(rustc());
    rustc.args(["-O", "--edition=2021", "--crate-type=cdylib", "-Cpanic=abort", "-o"]);
    rustc.arg(&library).arg(source).output().ok()?.status.success().then_some(library)
}

/// A server for each command line, its last argument aside. A dropped one counts as a stray.
#[derive(Default)]
pub struct ForkServers(HashMap<(Vec<OsString>, u64), Option<Child>>);

impl ForkServers {
    pub fn ids(&self) -> Vec<u32> {
        self.0.values().flatten().map(Child::id).collect()
    }

    pub fn spawn(
        &mut self,
        library: &Path,
        command: Command,
        limits: &Limits,
        stdin: Option<&Path>,
        outputs: [&PipeWriter; 2],
    ) -> Option<Process> {
        let mut words: Vec<_> = command.get_args().map(OsString::from).collect();
        let last = words.last_mut().map(std::mem::take).unwrap_or_default();
        words.push(command.get_program().into());
        let slot = self.0.entry((words, limits.memory_kib));
        let slot = slot.or_insert_with(|| start_server(library, command, limits));

        let [out, err] =
            outputs.map(|pipe| format!("/proc/{}/fd/{}", process::id(), pipe.as_raw_fd()));
        let stdin = stdin.unwrap_or(Path::new("/dev/null")).as_os_str().as_bytes();
        let request = [stdin, out.as_bytes(), err.as_bytes(), last.as_bytes(), b""].join(&0);
        let server = slot.as_mut().filter(|_| request.len() <= MAX_REQUEST)?;
        let sent = server.stdin.as_mut()?.write_all(&request).ok();
        let pid = sent.and_then(|()| reply(server)).filter(|&pid| pid > 0);
        if pid.is_none() {
            *slot = None;
        }
        Process::adopt(pid?)
    }
}

fn start_server(library: &Path, mut command: Command, limits: &Limits) -> Option<Child> {
    // Any other program would ignore the library, and run once for nothing.
    if !is_loaded_by_glibc(command.get_program())? || env::var_os("LD_PRELOAD").is_some() {
        return None;
    }
    prepare(&mut command, limits);
    command.env("LD_PRELOAD", library).env("LD_BIND_NOW", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut server = command.spawn().ok()?;
    (reply(&mut server)? == 0).then_some(server)
}

fn is_loaded_by_glibc(program: &OsStr) -> Option<bool> {
    let file = match program.as_bytes().contains(&b'/') {
        true => File::open(program).ok()?,
        false => env::split_paths(&env::var_os("PATH")?)
            .find_map(|folder| File::open(folder.join(program)).ok())?,
    };
    let mut head = Vec::new();
    file.take(4096).read_to_end(&mut head).ok()?;
    Some(head.starts_with(b"\x7fELF") && memchr::memmem::find(&head, b"/ld-linux").is_some())
}

fn reply(server: &mut Child) -> Option<libc::pid_t> {
    let (replies, mut id) = (server.stdout.as_mut()?, [0; 4]);
    let mut watched = libc::pollfd { fd: replies.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    // SAFETY: the pointer is to one live `pollfd`. A signal, such as a child's exit, means again.
    while unsafe { libc::poll(&mut watched, 1, PATIENCE_MS) } < 0
        && std::io::Error::last_os_error().kind() == std::io::ErrorKind::Interrupted
    {}
    (watched.revents != 0 && replies.read(&mut id).ok()? == 4).then(|| i32::from_ne_bytes(id))
}
