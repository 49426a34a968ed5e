//! One live program: its pipes, and its use of time and memory against its limits.

use super::platform::{self, ForkServers, Process};
use super::{Ending, Exceeded, Exit, Limits, Program, Usage};
use crate::text;
use anyhow::{Context, Result};
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

/// How often time and memory are read.
pub const TICK: Duration = Duration::from_millis(10);
/// How much of stderr is kept from its start, and again from its end.
const STDERR_KEPT: usize = 2048;

pub type Chunk = [u8; 1 << 16];

pub struct Running {
    pub stdout: Option<PipeReader>,
    pub limits: Limits,
    pub usage: Usage,
    pub exit: Option<Exit>,
    process: Process,
    stderr: Option<PipeReader>,
    stderr_kept: Vec<u8>,
    stderr_skipped: usize,
    started: Instant,
    exceeded: Option<Exceeded>,
}

impl Running {
    pub fn start(program: &Program, limits: Limits, stdin: Stdio) -> Result<Running> {
        Running::watch(limits, |out, err| {
            let mut command = program.command();
            command.stdin(stdin).stdout(out).stderr(err);
            Process::spawn(command, &limits).with_context(|| format!("cannot start `{program}`"))
        })
    }

    /// `None` if the program did not ask for a warm start, or cannot have one.
    pub fn start_warm(
        program: &Program,
        limits: Limits,
        stdin: Option<&Path>,
        servers: &mut ForkServers,
    ) -> Option<Running> {
        let library = program.fork_server.as_ref()?;
        let fork = |out, err| {
            let process = servers.spawn(library, program.command(), &limits, stdin, [&out, &err]);
            process.context("no warm start")
        };
        Running::watch(limits, fork).ok()
    }

    fn watch(
        limits: Limits,
        spawn: impl FnOnce(PipeWriter, PipeWriter) -> Result<Process>,
    ) -> Result<Running> {
        let ((stdout, out), (stderr, err)) =
            (platform::pipe_from_child()?, platform::pipe_from_child()?);
        let started = Instant::now();
        let process = spawn(out, err)?;
        Ok(Running {
            stdout: Some(stdout),
            limits,
            usage: Usage::default(),
            process,
            stderr: Some(stderr),
            stderr_kept: Vec::new(),
            stderr_skipped: 0,
            started,
            exit: None,
            exceeded: None,
        })
    }

    pub fn is_alive(&self) -> bool {
        self.exit.is_none()
    }

    pub fn ended_well(&self) -> bool {
        self.exit == Some(Exit::Code(0)) && self.exceeded.is_none()
    }

    pub fn pipes(&self, with_stdout: bool) -> impl Iterator<Item = &PipeReader> {
        self.stderr.iter().chain(self.stdout.iter().filter(move |_| with_stdout))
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
        if self.started.elapsed() >= self.usage.wall + TICK {
            self.note(self.process.usage_so_far());
            let asleep = self.usage.wall > self.limits.wall;
            self.exceeded = self.exceeded.or(asleep.then_some(Exceeded::Wall));
            if self.exceeded.is_some() {
                self.stop(None, chunk)?;
            }
        }
        Ok(())
    }

    pub fn stop(&mut self, exceeded: Option<Exceeded>, chunk: &mut Chunk) -> Result<()> {
        self.exceeded = self.exceeded.or(exceeded);
        if self.is_alive() {
            let (exit, usage) = self.process.kill_and_reap()?;
            self.exit = Some(exit);
            self.note(usage);
            // What is left fits the pipe; the bound is for a stray child that keeps writing.
            for _ in 0..32 {
                self.read_stderr(chunk)?;
            }
            self.stderr = None;
        }
        Ok(())
    }

    fn note(&mut self, usage: Usage) {
        self.usage = Usage {
            cpu: self.usage.cpu.max(usage.cpu),
            wall: self.started.elapsed(),
            memory_kib: self.usage.memory_kib.max(usage.memory_kib),
        };
        let memory = (self.usage.memory_kib > self.limits.memory_kib).then_some(Exceeded::Memory);
        let cpu = (self.usage.cpu > self.limits.cpu).then_some(Exceeded::Cpu);
        self.exceeded = self.exceeded.or(memory).or(cpu);
    }

    pub fn read_stdout<'c>(&mut self, chunk: &'c mut Chunk) -> Result<&'c [u8]> {
        read(&mut self.stdout, self.exit.is_some(), chunk)
    }

    fn read_stderr(&mut self, chunk: &mut Chunk) -> Result<()> {
        let bytes = read(&mut self.stderr, self.exit.is_some(), chunk)?;
        self.stderr_kept.extend_from_slice(bytes);
        let extra = self.stderr_kept.len().saturating_sub(2 * STDERR_KEPT);
        if extra > 0 {
            self.stderr_kept.drain(STDERR_KEPT..STDERR_KEPT + extra);
            self.stderr_skipped += extra;
        }
        Ok(())
    }

    pub fn finish(mut self, chunk: &mut Chunk) -> Result<Ending> {
        self.stop(None, chunk)?;
        if self.stderr_skipped > 0 {
            let gap = format!("\n[{} bytes left out]\n", self.stderr_skipped);
            self.stderr_kept.splice(STDERR_KEPT..STDERR_KEPT, gap.bytes());
        }
        Ok(Ending {
            exit: self.exit.context("the program did not end")?,
            exceeded: self.exceeded,
            usage: self.usage,
            stderr: text::visible_lines(&self.stderr_kept),
        })
    }
}

/// What `pipe` holds now. Once the program has exited an empty pipe counts as closed, since a
/// child that it left behind may keep the other end open.
fn read<'c>(pipe: &mut Option<PipeReader>, exited: bool, chunk: &'c mut Chunk) -> Result<&'c [u8]> {
    match pipe.as_mut().map(|pipe| platform::read_now(pipe, chunk)) {
        Some(Ok(len)) if len > 0 => return Ok(&chunk[..len]),
        Some(Err(error)) if error.kind() != io::ErrorKind::WouldBlock => return Err(error.into()),
        Some(Err(_)) if !exited => {}
        _ => *pipe = None,
    }
    Ok(&[])
}
