//! One live program: its stderr, and its use of time and memory against its limits.

use super::platform::{self, Orphans, Process};
use super::{Exceeded, Execution, Exit, Limits, Program, Usage};
use crate::os::text;
use anyhow::{Context, Result};
use std::io::{self, PipeReader, PipeWriter};
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How often time and memory are read.
pub const TICK: Duration = Duration::from_millis(10);
/// How much of stderr is kept from its start, and again from its end.
const STDERR_KEPT: usize = 2048;
const BACKTRACE_KEPT: usize = 1 << 16;

/// What a pipe holds.
pub const CHUNK: usize = 1 << 16;
pub type Chunk = [u8; CHUNK];

impl Execution {
    /// Whether `stderr` lacks its middle.
    pub fn is_stderr_cut(&self) -> bool {
        self.stderr_bytes > 2 * STDERR_KEPT as u64
    }
}

pub struct Running {
    pub limits: Limits,
    pub usage: Usage,
    pub exit: Option<Exit>,
    /// Time spent waiting for a core or for the launcher. The wall limit leaves it out.
    pub held_up: Duration,
    process: Process,
    stderr: Option<PipeReader>,
    stderr_kept: Vec<u8>,
    stderr_skipped: usize,
    /// How much of the end of stderr is kept.
    stderr_tail: usize,
    started: Instant,
    last_active: Instant,
    waited_for_launcher: bool,
    exceeded: Option<Exceeded>,
}

impl Running {
    pub fn start(
        program: &Program,
        limits: Limits,
        stdin: Stdio,
        stdout: PipeWriter,
        orphans: Orphans,
    ) -> Result<Running> {
        let (stderr, its_stderr) = platform::pipe()?;
        platform::never_block_reads(&stderr)?;
        let mut command = program.command_within(limits.memory_kib);
        command.stdin(stdin).stdout(stdout).stderr(its_stderr);
        let started = Instant::now();
        let process = Process::spawn(command, orphans)
            .with_context(|| format!("cannot start `{program}`"))?;
        Ok(Running {
            limits,
            usage: Usage::default(),
            exit: None,
            held_up: Duration::ZERO,
            process,
            stderr: Some(stderr),
            stderr_kept: Vec::new(),
            stderr_skipped: 0,
            stderr_tail: if program.prints_backtrace { BACKTRACE_KEPT } else { STDERR_KEPT },
            started,
            last_active: started,
            waited_for_launcher: false,
            exceeded: None,
        })
    }

    pub fn is_alive(&self) -> bool {
        self.exit.is_none()
    }

    pub fn ended_well(&self) -> bool {
        self.exit == Some(Exit::Code(0)) && self.exceeded.is_none()
    }

    pub fn has_closed_stdout(&self) -> bool {
        !self.is_alive() || self.process.has_closed_stdout()
    }

    /// When it last ran, or was ready to.
    pub fn last_active(&self) -> Instant {
        self.last_active
    }

    pub fn stderr(&self) -> Option<&PipeReader> {
        self.stderr.as_ref()
    }

    /// The program could not go on until the launcher had served one of its pipes.
    pub fn note_wait_for_launcher(&mut self) {
        self.waited_for_launcher = true;
    }

    /// Takes in stderr, notices an exit, and kills the program if it is over a limit.
    pub fn check(&mut self, chunk: &mut Chunk) -> Result<()> {
        self.read_stderr(chunk)?;
        if !self.is_alive() {
            return Ok(());
        }
        if self.process.has_exited()? {
            return self.stop(None, chunk);
        }
        let interval = self.started.elapsed() - self.usage.wall;
        if interval >= TICK {
            self.measure(interval);
            if self.exceeded.is_some() {
                self.stop(None, chunk)?;
            }
        }
        Ok(())
    }

    fn measure(&mut self, interval: Duration) {
        let reading = self.process.measure();
        let mut held_up = reading.waited_for_core;
        if std::mem::take(&mut self.waited_for_launcher) {
            held_up = held_up.saturating_add(reading.launcher_busy);
        }
        self.held_up += held_up.min(interval);
        if reading.cpu > self.usage.cpu || held_up > interval / 2 {
            self.last_active = Instant::now();
        }
        self.note(reading.cpu, reading.memory_kib);
        if self.usage.wall > self.limits.wall + self.held_up {
            self.exceeded.get_or_insert(Exceeded::Wall);
        }
    }

    fn note(&mut self, cpu: Duration, memory_kib: u64) {
        self.usage = Usage {
            cpu: self.usage.cpu.max(cpu),
            wall: self.started.elapsed(),
            memory_kib: self.usage.memory_kib.max(memory_kib),
        };
        if self.usage.memory_kib > self.limits.memory_kib {
            self.exceeded.get_or_insert(Exceeded::Memory);
        }
        if self.usage.cpu > self.limits.cpu {
            self.exceeded.get_or_insert(Exceeded::Cpu);
        }
    }

    pub fn stop(&mut self, exceeded: Option<Exceeded>, chunk: &mut Chunk) -> Result<()> {
        self.exceeded = self.exceeded.or(exceeded);
        if self.is_alive() {
            let (exit, reading) = self.process.kill_and_reap()?;
            self.exit = Some(exit);
            self.note(reading.cpu, reading.memory_kib);
            // The bound is for a child that got away and keeps writing.
            for _ in 0..32 {
                self.read_stderr(chunk)?;
            }
            self.stderr = None;
        }
        Ok(())
    }

    fn read_stderr(&mut self, chunk: &mut Chunk) -> Result<()> {
        let bytes = read(&mut self.stderr, self.exit.is_none(), chunk)?;
        self.waited_for_launcher |= bytes.len() == CHUNK;
        self.stderr_kept.extend_from_slice(bytes);
        let extra = self.stderr_kept.len().saturating_sub(STDERR_KEPT + self.stderr_tail);
        if extra > 0 {
            self.stderr_kept.drain(STDERR_KEPT..STDERR_KEPT + extra);
            self.stderr_skipped += extra;
        }
        Ok(())
    }

    pub fn finish(mut self, chunk: &mut Chunk) -> Result<Execution> {
        self.stop(None, chunk)?;
        let stderr_bytes = (self.stderr_kept.len() + self.stderr_skipped) as u64;
        if self.stderr_skipped > 0 {
            let gap = format!("\n[{} bytes left out]\n", self.stderr_skipped);
            self.stderr_kept.splice(STDERR_KEPT..STDERR_KEPT, gap.bytes());
        }
        Ok(Execution {
            exit: self.exit.context("the program did not end")?,
            exceeded: self.exceeded,
            usage: self.usage,
            stderr: text::visible_lines(&self.stderr_kept),
            stderr_bytes,
        })
    }
}

/// What `pipe` holds now; a closed one becomes `None`. Once its writer has exited an empty pipe
/// counts as closed, since a child that was left behind may keep the other end open.
pub fn read<'c>(
    pipe: &mut Option<PipeReader>,
    writer_is_alive: bool,
    chunk: &'c mut Chunk,
) -> Result<&'c [u8]> {
    match pipe.as_mut().map(|pipe| platform::read_now(pipe, chunk)) {
        Some(Ok(len)) if len > 0 => return Ok(&chunk[..len]),
        Some(Err(error)) if error.kind() != io::ErrorKind::WouldBlock => return Err(error.into()),
        Some(Err(_)) if writer_is_alive => {}
        _ => *pipe = None,
    }
    Ok(&[])
}
