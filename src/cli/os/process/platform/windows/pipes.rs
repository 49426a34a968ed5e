//! Pipes that never block, and waiting for them.

use super::checked;
use crate::os::process::running::CHUNK;
use std::io::{self, PipeReader, PipeWriter, Read};
use std::os::windows::io::{AsRawHandle, FromRawHandle};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};
use windows_sys::Win32::System::Pipes::*;

/// A sleep lasts at least a millisecond, and most replies in a dialogue come much sooner.
const POLL_BEFORE_SLEEPING: Duration = Duration::from_micros(300);

/// std's pipes hold only 4 KiB.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: the call fills the two locals, and each new handle gets one owner.
    unsafe {
        checked(CreatePipe(&mut reader, &mut writer, null(), CHUNK as u32))?;
        Ok((PipeReader::from_raw_handle(reader), PipeWriter::from_raw_handle(writer)))
    }
}

/// `read_now` looks before it reads.
pub fn never_block_reads(_: &PipeReader) -> io::Result<()> {
    Ok(())
}

pub fn never_block_writes(pipe: &PipeWriter) -> io::Result<()> {
    // SAFETY: the handle is open, the mode outlives the call, and the other pointers may be null.
    checked(unsafe { SetNamedPipeHandleState(pipe.as_raw_handle(), &PIPE_NOWAIT, null(), null()) })
}

/// The bytes waiting in a pipe; an error once it is closed.
fn waiting(pipe: &impl AsRawHandle) -> io::Result<u32> {
    let mut count = 0;
    // SAFETY: the handle is open, `count` outlives the call, and the other pointers may be null.
    checked(unsafe {
        PeekNamedPipe(pipe.as_raw_handle(), null_mut(), 0, null_mut(), &mut count, null_mut())
    })?;
    Ok(count)
}

pub fn read_now(pipe: &mut PipeReader, buffer: &mut [u8]) -> io::Result<usize> {
    match waiting(pipe) {
        Ok(0) => Err(io::ErrorKind::WouldBlock.into()),
        Ok(_) => pipe.read(buffer),
        Err(_) => Ok(0),
    }
}

/// Anonymous pipes cannot be waited on, so this polls.
pub struct Events {
    last_ready: std::cell::Cell<Instant>,
}

impl Events {
    pub fn new() -> io::Result<Events> {
        Ok(Events { last_ready: Instant::now().into() })
    }

    /// Fails once our stdin is closed: the judge is gone, or was interrupted.
    pub fn wait<'a>(
        &self,
        readable: impl IntoIterator<Item = &'a PipeReader>,
        _writable: impl IntoIterator<Item = &'a PipeWriter>,
        _timeout: Duration,
    ) -> io::Result<()> {
        waiting(&io::stdin()).map_err(|_| io::Error::other("interrupted"))?;
        if readable.into_iter().any(|pipe| !matches!(waiting(pipe), Ok(0))) {
            self.last_ready.set(Instant::now());
        } else if self.last_ready.get().elapsed() < POLL_BEFORE_SLEEPING {
            std::thread::yield_now();
        } else {
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(())
    }
}
