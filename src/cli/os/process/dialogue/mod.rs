//! An interactive run.
//!
//! When a solution fails, the interactor is not told at once: its input stays open until it falls
//! quiet. So it either rejects what it has read, or visibly needs the end of its input to go on,
//! and which of the two happens does not depend on timing.

mod channel;
mod transcript;

use super::platform::{Events, Orphans};
use super::running::{Chunk, Running, TICK};
use super::{Exceeded, Exit, Launch, Launched, Limits, Program, Wiring};
use anyhow::Result;
use channel::Channel;
use std::io::{PipeReader, PipeWriter};
use std::time::{Duration, Instant};
use transcript::{Speaker, Transcript};

/// A program that has not run for this long is waiting for input.
const QUIET: Duration = Duration::from_millis(250);
/// Relaying this many turns adds a few milliseconds to the solution's time.
const SHORT_TURNS: u64 = 4000;

struct Side {
    speaker: Speaker,
    running: Running,
    /// From this side to the other.
    channel: Channel,
    bytes_said: u64,
}

impl Side {
    fn speak(&mut self, to: &mut Side, log: &mut Transcript, chunk: &mut Chunk) -> Result<()> {
        self.running.check(chunk)?;
        let said = self.channel.relay(&self.running, &to.running, chunk)?;
        if said.is_empty() {
            return Ok(());
        }
        log.add(self.speaker, said)?;
        self.running.note_wait_for_launcher();
        to.running.note_wait_for_launcher();
        self.bytes_said += said.len() as u64;
        if self.bytes_said > self.running.limits.output_bytes {
            self.running.stop(Some(Exceeded::Output), chunk)?;
            self.channel.stop_reading();
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        !self.running.is_alive() && self.channel.is_spent(&self.running)
    }

    fn readable(&self) -> impl Iterator<Item = &PipeReader> {
        self.running.stderr().into_iter().chain(self.channel.readable())
    }

    fn writable(&self) -> impl Iterator<Item = &PipeWriter> {
        self.channel.writable().into_iter()
    }

    /// Time for which the other side waits through no fault of its own.
    fn busy(&self) -> Duration {
        self.running.usage.cpu + self.running.held_up
    }
}

/// Returns the solution's side and the interactor's.
fn start(
    (solution, limits): (&Program, Limits),
    (interactor, its_limits): (&Program, Limits),
    wiring: Wiring,
) -> Result<[Side; 2]> {
    let is_relayed = wiring != Wiring::Direct;
    let (mut questions, its_stdout, stdin) = Channel::open(is_relayed)?;
    let (replies, stdout, its_stdin) = Channel::open(is_relayed)?;
    if !is_relayed {
        // The solution may learn at once that the interactor has hung up.
        questions.release();
    }
    let interactor =
        Running::start(interactor, its_limits, its_stdin.into(), its_stdout, Orphans::OwnGroup)?;
    let solution = Running::start(solution, limits, stdin.into(), stdout, Orphans::OwnGroup)?;
    Ok([
        Side { speaker: Speaker::Solution, running: solution, channel: replies, bytes_said: 0 },
        Side {
            speaker: Speaker::Interactor,
            running: interactor,
            channel: questions,
            bytes_said: 0,
        },
    ])
}

pub fn run(
    request: &Launch,
    (program, its_limits): (&Program, Limits),
    wiring: Wiring,
    events: &Events,
    chunk: &mut Chunk,
) -> Result<Launched> {
    let time_factor = if let Wiring::Relayed { time_factor } = wiring { time_factor } else { 1 };
    let [limits, its_limits] = [request.limits, its_limits].map(|limits| Limits {
        cpu: limits.cpu * time_factor,
        wall: limits.wall * time_factor,
        ..limits
    });
    let mut log = Transcript::create(request.output.as_ref())?;
    let [mut solution, mut interactor] =
        start((&request.program, limits), (program, its_limits), wiring)?;
    let (mut decided_alone, mut cut_short) = (false, false);
    let mut solution_spent_at = None;
    while !(cut_short || solution.is_done() && interactor.is_done()) {
        let readable = solution.readable().chain(interactor.readable());
        events.wait(readable, solution.writable().chain(interactor.writable()), TICK)?;
        solution.running.limits.wall = limits.wall + interactor.busy();
        interactor.running.limits.wall = its_limits.wall + solution.busy();

        interactor.speak(&mut solution, &mut log, chunk)?;
        let has_said_all = interactor.channel.is_spent(&interactor.running);
        if has_said_all {
            interactor.channel.release();
        }
        let hung_up = has_said_all || !interactor.running.is_alive();
        decided_alone |= hung_up && solution.channel.is_held();
        if let (Some(exit), Some(code)) = (interactor.running.exit, program.accepting_code)
            && decided_alone
            && exit != Exit::Code(code)
        {
            // The verdict is settled, whatever the solution does from here on.
            solution.running.stop(None, chunk)?;
        }

        solution.speak(&mut interactor, &mut log, chunk)?;
        if solution.channel.is_spent(&solution.running) {
            let spent_at = *solution_spent_at.get_or_insert_with(Instant::now);
            let is_quiet = spent_at.max(interactor.running.last_active()).elapsed() > QUIET;
            if solution.running.ended_well() || is_quiet {
                solution.channel.release();
            }
        }
        cut_short = wiring == Wiring::RelayedWhileShort && log.turns > SHORT_TURNS;
    }
    log.finish()?;
    Ok(Launched {
        execution: solution.running.finish(chunk)?,
        interactor: Some(interactor.running.finish(chunk)?),
        interactor_decided_alone: decided_alone,
        bytes_relayed: solution.bytes_said,
        cut_short,
    })
}
