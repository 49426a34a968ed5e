//! A child's peak memory counts what its parent held, so programs are started by a launcher: a
//! second `ojkit` process that holds next to nothing. Each worker has its own and sends it one
//! line of JSON a run. This is the worker's side.

mod serve;
#[cfg(all(test, unix))]
mod under_test;

pub use serve::serve;

use super::{Launch, Launched, Wiring, platform};
use crate::os::interrupt::{self, Lifeline};
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Arc;

pub const ARGUMENT: &str = "--be-launcher";

#[derive(Debug, thiserror::Error)]
#[error("the dialogue is too long to relay")]
pub struct LongDialogue;

pub struct Launcher {
    /// For the dialogues that it runs from now on.
    pub wiring: Wiring,
    child: Child,
    requests: Arc<Lifeline>,
    replies: BufReader<ChildStdout>,
}

fn command() -> std::io::Result<Command> {
    let mut command = Command::new(platform::own_executable()?);
    command.arg(ARGUMENT);
    #[cfg(all(test, unix))]
    let command = under_test::command()?;
    Ok(command)
}

impl Launcher {
    pub fn start() -> Result<Launcher> {
        let mut command = command()?;
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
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

    /// By the launcher and all programs that it has run, to any stream or file. Not every system
    /// counts that.
    pub fn bytes_written(&self) -> Option<u64> {
        platform::bytes_written(&self.child)
    }

    pub fn run(&mut self, request: &Launch) -> Result<Launched> {
        let mut line = serde_json::to_string(&(request, self.wiring))? + "\n";
        match self.requests.lock().unwrap().as_mut() {
            Some(requests) => {
                requests.write_all(line.as_bytes()).context("the launcher is gone")?
            }
            None => bail!(interrupt::Interrupted),
        }
        line.clear();
        self.replies.read_line(&mut line)?;
        let reply: Result<Launched, String> = serde_json::from_str(&line)
            .map_err(|_| anyhow!("the launcher was killed while it ran `{}`", request.program))?;
        let reply = reply.map_err(|message| anyhow!(message))?;
        ensure!(!reply.cut_short, LongDialogue);
        request.program.check_started(&reply.execution)?;
        Ok(reply)
    }
}

impl Drop for Launcher {
    fn drop(&mut self) {
        self.requests.lock().unwrap().take();
        let _ = self.child.wait();
    }
}
