//! Running a compiler or cargo. An interrupt, or our death, ends it with all that it started.

use super::platform::Tool;
use crate::os::{files, interrupt};
use anyhow::{Context, Result};
use std::io::Seek;
use std::process::{ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

pub struct Finished<T> {
    pub succeeded: bool,
    /// What `read` made of its standard output.
    pub output: T,
    pub stderr: Vec<u8>,
}

pub fn run<T>(command: &mut Command, read: impl FnOnce(ChildStdout) -> T) -> Result<Finished<T>> {
    interrupt::listen();
    interrupt::check()?;
    run_until(interrupt::requested, command, read)
}

/// The same for a command whose output is wanted whole. It fails if an interrupt ended it.
pub fn output(command: &mut Command) -> Result<Finished<Vec<u8>>> {
    let finished = run(command, read_all)?;
    interrupt::check()?;
    with_whole_output(finished)
}

/// For a short question, which is answered even while other work is being cancelled. It leaves
/// Ctrl-C as it is, so that a command that goes on to read the terminal still ends at once.
pub fn ask(command: &mut Command) -> Result<Finished<Vec<u8>>> {
    with_whole_output(run_until(|| false, command, read_all)?)
}

fn read_all(stdout: ChildStdout) -> Result<Vec<u8>> {
    files::read_limited(stdout, files::MAX_TEXT)
}

fn with_whole_output(finished: Finished<Result<Vec<u8>>>) -> Result<Finished<Vec<u8>>> {
    let Finished { succeeded, output, stderr } = finished;
    Ok(Finished { succeeded, output: output?, stderr })
}

fn run_until<T>(
    must_end: fn() -> bool,
    command: &mut Command,
    read: impl FnOnce(ChildStdout) -> T,
) -> Result<Finished<T>> {
    let mut stderr = tempfile::tempfile().context("cannot make a temporary file")?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
    let name = command.get_program().display().to_string();
    let mut tool = Tool::spawn(command).with_context(|| format!("cannot start {name}"))?;
    let stdout = tool.child.stdout.take().context("it has no standard output")?;
    let (reading, is_read) = mpsc::channel::<()>();
    let output = std::thread::scope(|scope| {
        let tool = &mut tool;
        scope.spawn(move || {
            while is_read.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout)
            {
                if must_end() {
                    return tool.end();
                }
            }
        });
        let _reading = reading;
        read(stdout)
    });
    let succeeded = tool.child.wait()?.success();
    stderr.rewind()?;
    Ok(Finished { succeeded, output, stderr: files::read_limited(stderr, files::MAX_TEXT)? })
}
