//! Pipes that never block, and waiting for them.

use crate::os::process::platform::os;
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{OFlags, fcntl_setfl};
pub use std::io::pipe;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::time::Duration;

pub fn never_block_reads(pipe: &PipeReader) -> io::Result<()> {
    Ok(fcntl_setfl(pipe, OFlags::NONBLOCK)?)
}

pub fn never_block_writes(pipe: &PipeWriter) -> io::Result<()> {
    Ok(fcntl_setfl(pipe, OFlags::NONBLOCK)?)
}

pub fn read_now(pipe: &mut PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    pipe.read(buffer)
}

/// Sleeps until a pipe is ready or a child exits.
pub struct Events {
    requests: io::Stdin,
    child_exits: PipeReader,
}

impl Events {
    pub fn new() -> io::Result<Events> {
        os::adopt_orphans();
        let (child_exits, wake) = pipe()?;
        never_block_reads(&child_exits)?;
        signal_hook::low_level::pipe::register(signal_hook::consts::SIGCHLD, wake)?;
        Ok(Events { requests: io::stdin(), child_exits })
    }

    /// Fails once our stdin is closed: the judge is gone, or was interrupted.
    pub fn wait<'a>(
        &self,
        readable: impl IntoIterator<Item = &'a PipeReader>,
        writable: impl IntoIterator<Item = &'a PipeWriter>,
        timeout: Duration,
    ) -> io::Result<()> {
        let mut all = Vec::with_capacity(8);
        all.push(PollFd::new(&self.requests, PollFlags::IN));
        all.push(PollFd::new(&self.child_exits, PollFlags::IN));
        all.extend(readable.into_iter().map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        all.extend(writable.into_iter().map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        // A signal makes it fail, which is only an early wake-up.
        let _ = rustix::event::poll(&mut all, Timespec::try_from(timeout).ok().as_ref());
        if !all[0].revents().is_empty() {
            return Err(io::Error::other("interrupted"));
        }
        if !all[1].revents().is_empty() {
            let _ = (&self.child_exits).read(&mut [0; 64]);
        }
        Ok(())
    }
}
