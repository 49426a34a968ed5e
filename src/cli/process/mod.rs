//! Running programs under limits.
//!
//! A child's peak memory counts what its parent held, so programs are started by a launcher: a
//! second `ojkit` process that holds next to nothing. Each worker has its own and sends it one
//! line of JSON a run.

mod dialogue;
pub mod launcher;
pub mod platform;
mod program;
mod running;

pub use program::Program;

use crate::interrupt::{self, Lifeline};
use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::time::Duration;

/// The compiler that `variable` names, or else the usual one.
pub fn compiler(variable: &str, usual: &str) -> PathBuf {
    std::env::var_os(variable).unwrap_or(usual.into()).into()
}

pub fn rustc() -> PathBuf {
    compiler("RUSTC", "rustc")
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub output_bytes: u64,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
}

/// The limit that a program broke.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Exceeded {
    Cpu,
    Wall,
    Memory,
    Output,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl std::fmt::Display for Exit {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Exit::Code(code) => write!(f, "exit code {code}"),
            Exit::Signal(signal) => write!(f, "signal {signal}{}", platform::signal_name(signal)),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub usage: Usage,
    /// The start and the end of it, safe to show.
    pub stderr: String,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub program: Program,
    pub limits: Limits,
    pub stdin: Stdin,
    /// A new file for the output, or for the transcript of a dialogue.
    pub output: PathBuf,
}

/// What is at the other end of a program's stdin.
#[derive(Serialize, Deserialize)]
pub enum Stdin {
    Empty,
    File(PathBuf),
    Interactor(Program, Limits),
}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub ending: Ending,
    pub interactor: Option<Ending>,
    /// The interactor finished before it could know that the program had.
    pub interactor_decided_alone: bool,
}

pub struct Launcher {
    child: Child,
    requests: Arc<Lifeline>,
    replies: BufReader<ChildStdout>,
}

impl Launcher {
    pub fn start() -> Result<Launcher> {
        let mut command = Command::new(platform::own_executable()?);
        command.arg(launcher::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Printing a backtrace takes some 40 MiB, which would turn a panic into an MLE.
        command.env("RUST_BACKTRACE", "0");
        platform::shield_from_ctrl_c(&mut command);
        let mut child = command.spawn().context("cannot start the launcher")?;
        Ok(Launcher {
            requests: interrupt::hold(child.stdin.take()),
            replies: BufReader::new(child.stdout.take().context("the launcher has no stdout")?),
            child,
        })
    }

    pub fn run(&mut self, request: &Request) -> Result<Reply> {
        let mut line = serde_json::to_string(request)? + "\n";
        match self.requests.lock().unwrap().as_mut() {
            Some(requests) => {
                requests.write_all(line.as_bytes()).context("the launcher is gone")?
            }
            None => bail!(interrupt::Interrupted),
        }
        line.clear();
        self.replies.read_line(&mut line)?;
        let reply: Result<Reply, String> = serde_json::from_str(&line)
            .map_err(|_| anyhow!("the launcher was killed while it ran `{}`", request.program))?;
        let reply = reply.map_err(|message| anyhow!(message))?;
        request.program.check_started(&reply.ending)?;
        Ok(reply)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.requests.lock().unwrap().take();
        let _ = self.child.wait();
    }
}
