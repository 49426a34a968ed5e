//! One direction of a dialogue. We keep a reading end open, so the speaker never meets a broken
//! pipe, and a writing end, so the listener meets the end of its input only when we choose.
//!
//! ```text
//! relayed   speaker -> source | launcher | sink -> listener
//! direct    speaker ------------------------------> listener   (source and sink are spare ends)
//! ```

use crate::os::process::platform;
use crate::os::process::running::{self, CHUNK, Chunk, Running};
use anyhow::Result;
use std::io::{self, PipeReader, PipeWriter, Write};

pub struct Channel {
    source: Option<PipeReader>,
    sink: Option<PipeWriter>,
    /// We read `source`. In a direct channel that begins once the listener has exited.
    is_relayed: bool,
    undelivered: Vec<u8>,
}

impl Channel {
    /// Also returns the speaker's stdout and the listener's stdin.
    pub fn open(is_relayed: bool) -> io::Result<(Channel, PipeWriter, PipeReader)> {
        let (source, stdout) = platform::pipe()?;
        let (stdin, sink);
        if is_relayed {
            (stdin, sink) = platform::pipe()?;
            platform::never_block_reads(&source)?;
            platform::never_block_writes(&sink)?;
        } else {
            (stdin, sink) = (source.try_clone()?, stdout.try_clone()?);
        }
        let (source, sink) = (Some(source), Some(sink));
        Ok((Channel { source, sink, is_relayed, undelivered: Vec::new() }, stdout, stdin))
    }

    /// `None` while much is undelivered: the speaker then waits, as it would on a full pipe.
    pub fn readable(&self) -> Option<&PipeReader> {
        self.source.as_ref().filter(|_| self.is_relayed && self.undelivered.len() < CHUNK)
    }

    pub fn writable(&self) -> Option<&PipeWriter> {
        self.sink.as_ref().filter(|_| !self.undelivered.is_empty())
    }

    /// Passes on what the speaker has said, and returns the part of it that is new.
    pub fn relay<'c>(
        &mut self,
        speaker: &Running,
        listener: &Running,
        chunk: &'c mut Chunk,
    ) -> Result<&'c [u8]> {
        if let (false, false, Some(source)) = (self.is_relayed, listener.is_alive(), &self.source) {
            platform::never_block_reads(source)?;
            self.is_relayed = true;
        }
        let mut said: &[u8] = &[];
        if self.readable().is_some() {
            said = running::read(&mut self.source, speaker.is_alive(), chunk)?;
            self.undelivered.extend_from_slice(said);
        }
        let sent = match self.writable() {
            Some(sink) if listener.is_alive() => write_what_fits(sink, &self.undelivered).ok(),
            _ => None,
        };
        // What the listener can no longer receive is dropped.
        self.undelivered.drain(..sent.unwrap_or(self.undelivered.len()));
        Ok(said)
    }

    pub fn stop_reading(&mut self) {
        self.source = None;
    }

    /// Whether all that the speaker will ever say is in the listener's pipe.
    pub fn is_spent(&self, speaker: &Running) -> bool {
        if self.is_relayed {
            self.source.is_none() && self.undelivered.is_empty()
        } else {
            speaker.has_closed_stdout()
        }
    }

    /// Lets the listener meet the end of its input, once the speaker's own end is closed too.
    pub fn release(&mut self) {
        self.sink = None;
    }

    pub fn is_held(&self) -> bool {
        self.sink.is_some()
    }
}

/// A Windows pipe that never blocks takes all of a write or none of it, so we offer less and less.
fn write_what_fits(mut pipe: impl Write, mut bytes: &[u8]) -> io::Result<usize> {
    while !bytes.is_empty() {
        match pipe.write(bytes) {
            Ok(0) => bytes = &bytes[..bytes.len() / 2],
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => break,
            other => return other,
        }
    }
    Ok(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct AllOrNothing {
        room: usize,
    }

    impl Write for AllOrNothing {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            Ok(if bytes.len() <= self.room { bytes.len() } else { 0 })
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_message_longer_than_the_pipe_does_not_stall() {
        let sent = |room| write_what_fits(AllOrNothing { room }, &[b'x'; 100_000]).unwrap();
        assert_eq!([sent(4096), sent(1), sent(0)], [3125, 1, 0]);
    }
}
