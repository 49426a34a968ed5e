//! Running programs under limits.
//!
//! A child's peak memory counts what its parent held, so programs are started by a launcher: a
//! second `ojkit` process that holds next to nothing. Each worker has its own and sends it one
//! line of JSON a run.

mod dialogue;
pub mod launcher;
mod os_text;
pub mod platform;
mod program;
mod running;
pub mod tool;

pub use program::Program;

use crate::interrupt::{self, Lifeline};
use anyhow::{Context, Result, anyhow, bail, ensure};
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
    /// Time spent waiting for a core does not count.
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
            Exit::Code(code) => write!(f, "exit code {code}")?,
            Exit::Signal(signal) => write!(f, "signal {signal}")?,
        }
        platform::explain(*self).map_or(Ok(()), |meaning| write!(f, " ({meaning})"))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Ending {
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub usage: Usage,
    /// The start and the end of it, safe to show.
    pub stderr: String,
    /// The length of all of it.
    pub stderr_bytes: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Request {
    pub program: Program,
    pub limits: Limits,
    pub stdin: Stdin,
    /// A new file for the output, or for the transcript of a dialogue.
    #[serde(with = "os_text")]
    pub output: PathBuf,
}

/// What is at the other end of a program's stdin.
#[derive(Serialize, Deserialize)]
pub enum Stdin {
    Empty,
    File(#[serde(with = "os_text")] PathBuf),
    Interactor(Program, Limits),
}

/// How a dialogue's messages travel. Only relayed ones can be recorded, but relaying makes each
/// of them several times slower.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Wiring {
    /// The time limits are multiplied by `time_factor`.
    Relayed {
        time_factor: u32,
    },
    /// The run fails with `LongDialogue` before relaying can distort its times.
    RelayedWhileShort,
    Direct,
}

#[derive(Debug)]
pub struct LongDialogue;

impl std::fmt::Display for LongDialogue {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("the dialogue is too long to relay")
    }
}

impl std::error::Error for LongDialogue {}

#[derive(Serialize, Deserialize)]
pub struct Reply {
    pub ending: Ending,
    pub interactor: Option<Ending>,
    /// The interactor finished before it could know that the program had.
    pub interactor_decided_alone: bool,
    cut_short: bool,
}

pub struct Launcher {
    /// For the dialogues that it runs from now on.
    pub wiring: Wiring,
    child: Child,
    requests: Arc<Lifeline>,
    replies: BufReader<ChildStdout>,
}

impl Launcher {
    pub fn start() -> Result<Launcher> {
        let mut command = Command::new(platform::own_executable()?);
        command.arg(launcher::ARGUMENT).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Printing a backtrace takes some 40 MiB, which would turn a panic into an MLE. A
        // program that should print one gets the variable through `Program::env`.
        command.env("RUST_BACKTRACE", "0");
        platform::shield_from_ctrl_c(&mut command);
        let mut child = command.spawn().context("cannot start the launcher")?;
        Ok(Launcher {
            wiring: Wiring::Relayed { time_factor: 1 },
            requests: interrupt::hold(child.stdin.take()),
            replies: BufReader::new(child.stdout.take().context("the launcher has no stdout")?),
            child,
        })
    }

    pub fn run(&mut self, request: &Request) -> Result<Reply> {
        let mut line = serde_json::to_string(&(request, self.wiring))? + "\n";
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
        ensure!(!reply.cut_short, LongDialogue);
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
