//! Running a compiler or cargo, which an interrupt ends together with all that it started.

use crate::{files, interrupt};
use anyhow::{Context, Result};
use std::io::Seek;
use std::process::{Child, ChildStdout, Command, Stdio};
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
    let mut stderr = tempfile::tempfile().context("cannot make a temporary file")?;
    command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(stderr.try_clone()?);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    let name = command.get_program().display().to_string();
    let mut child = command.spawn().with_context(|| format!("cannot start {name}"))?;
    let stdout = child.stdout.take().context("it has no standard output")?;
    let (reading, is_read) = mpsc::channel::<()>();
    let output = std::thread::scope(|scope| {
        let child = &mut child;
        scope.spawn(move || {
            while is_read.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout)
            {
                if interrupt::requested() {
                    return end(child);
                }
            }
        });
        let _reading = reading;
        read(stdout)
    });
    let succeeded = child.wait()?.success();
    stderr.rewind()?;
    Ok(Finished { succeeded, output, stderr: files::read_limited(stderr, files::MAX_TEXT)? })
}

/// The same for a command whose output is wanted whole. It fails if an interrupt ended it.
pub fn output(command: &mut Command) -> Result<Finished<Vec<u8>>> {
    let Finished { succeeded, output, stderr } =
        run(command, |stdout| files::read_limited(stdout, files::MAX_TEXT))?;
    interrupt::check()?;
    Ok(Finished { succeeded, output: output?, stderr })
}

/// Not a kill, so that compilers delete their temporary files.
#[cfg(unix)]
fn end(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::TERM);
}

/// Cargo keeps its compilers in a job that ends with it.
#[cfg(windows)]
fn end(child: &mut Child) {
    let _ = child.kill();
}
