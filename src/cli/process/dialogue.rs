//! An interactive run. We relay every byte, so neither side ever meets a broken pipe, and we
//! decide when each learns that the other is gone. That news is held back until the listener
//! falls quiet, so a verdict that it reaches from the messages alone does not depend on timing.

use super::platform::{self, Events};
use super::running::{Chunk, Running, TICK};
use super::{Exceeded, Exit, Limits, Program, Reply, Request};
use anyhow::Result;
use std::fs::File;
use std::io::{self, BufWriter, PipeWriter, Write};
use std::time::{Duration, Instant};

/// No messages and no CPU time for this long mean that a side is waiting for input.
const QUIET: Duration = Duration::from_millis(250);
/// Past this many undelivered bytes the speaker has to wait, as it would on a pipe.
const BACKLOG: usize = 1 << 16;

struct Side {
    running: Running,
    stdin: Option<PipeWriter>,
    undelivered: Vec<u8>,
    said: u64,
    last_cpu: Duration,
    last_active: Instant,
}

impl Side {
    fn start(program: &Program, limits: Limits) -> Result<Side> {
        let (theirs, ours) = platform::pipe_to_child()?;
        Ok(Side {
            running: Running::start(program, limits, theirs.into())?,
            stdin: Some(ours),
            undelivered: Vec::new(),
            said: 0,
            last_cpu: Duration::ZERO,
            last_active: Instant::now(),
        })
    }

    fn has_room(&self) -> bool {
        self.undelivered.len() < BACKLOG
    }

    fn pending_stdin(&self) -> Option<&PipeWriter> {
        self.stdin.as_ref().filter(|_| !self.undelivered.is_empty())
    }

    /// Moves what this side says to `listener`, and closes the listener's stdin when it is due.
    fn speak(
        &mut self,
        listener: &mut Side,
        mark: u8,
        log: &mut Transcript,
        chunk: &mut Chunk,
    ) -> Result<()> {
        self.running.check(chunk)?;
        if listener.has_room() {
            let bytes = self.running.read_stdout(chunk)?;
            self.said += bytes.len() as u64;
            log.add(mark, bytes)?;
            listener.undelivered.extend_from_slice(bytes);
            if self.said > self.running.limits.output_bytes {
                self.running.stop(Some(Exceeded::Output), chunk)?;
                self.running.stdout = None;
            }
        }
        listener.deliver();
        // Only a solution's failure can be mistaken for the cause of a rejection.
        let harmless =
            self.running.ended_well() || (mark == INTERACTOR && !self.running.is_alive());
        if self.running.stdout.is_some() || !listener.undelivered.is_empty() {
            listener.last_active = Instant::now();
        } else if harmless || listener.is_quiet() {
            listener.stdin = None;
        }
        Ok(())
    }

    fn deliver(&mut self) {
        let sent = match self.pending_stdin().map(|mut pipe| pipe.write(&self.undelivered)) {
            Some(Ok(len)) if self.running.is_alive() => len,
            Some(Err(e)) if self.running.is_alive() && e.kind() == io::ErrorKind::WouldBlock => 0,
            _ => self.undelivered.len(),
        };
        self.undelivered.drain(..sent);
    }

    fn is_quiet(&mut self) -> bool {
        if self.running.usage.cpu > self.last_cpu {
            (self.last_cpu, self.last_active) = (self.running.usage.cpu, Instant::now());
        }
        self.last_active.elapsed() > QUIET
    }
}

const SOLUTION: u8 = b'>';
const INTERACTOR: u8 = b'<';

/// Lines marked as in Kattis's `.interaction` files.
struct Transcript {
    file: BufWriter<File>,
    /// Who is in the middle of a line.
    speaker: Option<u8>,
}

impl Transcript {
    fn add(&mut self, mark: u8, bytes: &[u8]) -> io::Result<()> {
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            match self.speaker {
                Some(speaker) if speaker == mark => {}
                Some(_) => self.file.write_all(&[b'\n', mark, b' '])?,
                None => self.file.write_all(&[mark, b' '])?,
            }
            self.file.write_all(line)?;
            self.speaker = (!line.ends_with(b"\n")).then_some(mark);
        }
        Ok(())
    }
}

pub fn run(
    request: &Request,
    program: &Program,
    limits: Limits,
    events: &Events,
    chunk: &mut Chunk,
) -> Result<Reply> {
    let file = BufWriter::new(File::create(&request.output)?);
    let mut log = Transcript { file, speaker: None };
    let mut interactor = Side::start(program, limits)?;
    let mut solution = Side::start(&request.program, request.limits)?;
    let mut decided_alone = false;
    while [&solution, &interactor]
        .iter()
        .any(|s| s.running.is_alive() || s.running.stdout.is_some())
    {
        let readable = solution.running.pipes(interactor.has_room());
        let readable = readable.chain(interactor.running.pipes(solution.has_room()));
        let writable = solution.pending_stdin().into_iter().chain(interactor.pending_stdin());
        events.wait(readable, writable, TICK)?;

        // Time that the interactor spends thinking is not the solution's.
        solution.running.limits.wall = request.limits.wall + interactor.running.usage.cpu;
        interactor.speak(&mut solution, INTERACTOR, &mut log, chunk)?;
        let hung_up = !interactor.running.is_alive() || solution.stdin.is_none();
        decided_alone |= hung_up && interactor.stdin.is_some();
        if decided_alone && !matches!(interactor.running.exit, None | Some(Exit::Code(0 | 42))) {
            // Neither convention accepts with this, so nothing that the solution does now counts.
            solution.running.stop(None, chunk)?;
        }
        solution.speak(&mut interactor, SOLUTION, &mut log, chunk)?;
    }
    log.file.flush()?;
    Ok(Reply {
        ending: solution.running.finish(chunk)?,
        interactor: Some(interactor.running.finish(chunk)?),
        interactor_decided_alone: decided_alone,
    })
}
