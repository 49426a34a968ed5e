//! Running programs under limits: what a run is asked to do, and how it ended.

mod dialogue;
pub mod launcher;
pub mod platform;
mod program;
mod running;
pub mod tool;

pub use launcher::{Launcher, LongDialogue};
pub use program::Program;

use serde::{Deserialize, Serialize};
use std::ffi::OsString;
use std::time::Duration;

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

impl Default for Exit {
    fn default() -> Exit {
        Exit::Code(0)
    }
}

impl Exit {
    /// Not an exit of the program's own choice: a signal, or on Windows an exception.
    pub fn is_crash(self) -> bool {
        !matches!(self, Exit::Code(0..=255))
    }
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
pub struct Execution {
    pub exit: Exit,
    pub exceeded: Option<Exceeded>,
    pub usage: Usage,
    /// The start and the end of it, safe to show.
    pub stderr: String,
    /// The length of all of it.
    pub stderr_bytes: u64,
}

/// Its paths are `OsString`s, which serde writes even if they are not UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Launch {
    pub program: Program,
    pub limits: Limits,
    pub stdin: Stdin,
    /// A new file for the output, or for the transcript of a dialogue.
    pub output: OsString,
}

/// What is at the other end of a program's stdin.
#[derive(Serialize, Deserialize)]
pub enum Stdin {
    Empty,
    File(OsString),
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

#[derive(Serialize, Deserialize)]
pub struct Launched {
    pub execution: Execution,
    pub interactor: Option<Execution>,
    /// The interactor finished before it could know that the program had.
    pub interactor_decided_alone: bool,
    /// How much of the program's output was passed on to the interactor.
    pub bytes_relayed: u64,
    cut_short: bool,
}
