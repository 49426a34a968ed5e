//! A compiler that cannot outlive us, nor can what it starts.

use rustix::process::Pid;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// Waits until its stdin closes, as it does when we die in any way, and then ends its process
/// group. It asks first, so that compilers delete their temporary files.
const GUARD: &str = "trap '' TERM; read -r line; kill -s TERM 0; sleep 0.5; kill -s KILL 0";

pub struct Tool {
    pub child: Child,
    guard: Guard,
}

/// A shell, and not a second `ojkit`, which `killall` would end together with us.
struct Guard(Child);

impl Tool {
    pub fn spawn(command: &mut Command) -> io::Result<Tool> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", GUARD]).process_group(0);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // The guard comes first, so that the tool is never without one.
        let guard = Guard(shell.spawn()?);
        let child = command.process_group(Pid::from_child(&guard.0).as_raw_pid()).spawn()?;
        Ok(Tool { child, guard })
    }

    pub fn end(&mut self) {
        self.guard.0.stdin = None;
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
