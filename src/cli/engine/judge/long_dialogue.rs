//! Getting both a true time and a transcript for an interactive case.
//!
//! A short dialogue gives both in one run. A long one starts again on direct pipes, as on a judge,
//! and that run gives the verdict. It is played once more if someone will read its transcript, or
//! if it may have broken the output limit, which only relaying can count exactly.

use super::{Outcome, Rules, Runner, Verdict};
use crate::os::process::{LongDialogue, Wiring};
use anyhow::Result;

/// The run for the transcript is slower, and must still reach the end.
const REPLAY_TIME_FACTOR: u32 = 5;
const NOT_RECORDED: &str = "a long dialogue is recorded only if it fails, or on request\n";

/// `play` judges the case once, from a fresh start.
pub fn judge(
    runner: &mut Runner,
    rules: &Rules,
    play: impl Fn(&mut Runner) -> Result<Outcome>,
) -> Result<Outcome> {
    let play_with = |runner: &mut Runner, wiring| {
        runner.launcher.wiring = wiring;
        play(runner)
    };
    match play_with(runner, Wiring::RelayedWhileShort) {
        Err(error) if error.is::<LongDialogue>() => {}
        other => return other,
    }
    let before = runner.launcher.bytes_written();
    let mut outcome = play_with(runner, Wiring::Direct)?;
    // This holds the interactor's output too. A count that stands still is one that is not kept.
    let written = before.zip(runner.launcher.bytes_written()).map(|(before, now)| now - before);
    let is_within_limit = written.is_some_and(|it| (1..=rules.limits.output_bytes).contains(&it));
    if outcome.verdict.passes() && is_within_limit && !runner.records_dialogues {
        std::fs::write(&*outcome.output, NOT_RECORDED)?;
        return Ok(outcome);
    }
    let time_factor = if outcome.verdict == Verdict::TimeLimit { 1 } else { REPLAY_TIME_FACTOR };
    let replay = play_with(runner, Wiring::Relayed { time_factor })?;
    if replay.verdict == Verdict::OutputLimit {
        return Ok(Outcome { execution: outcome.execution, ..replay });
    }
    let ended_alike = replay.verdict == outcome.verdict
        && (replay.message == outcome.message || replay.verdict == Verdict::TimeLimit);
    if !ended_alike {
        let note = "the transcript is of a second run, which ended in another way";
        outcome.message = format!("{}\n{note}", outcome.message).trim_start().into();
    }
    Ok(Outcome { output: replay.output, ..outcome })
}
