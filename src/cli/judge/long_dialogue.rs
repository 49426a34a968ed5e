//! Getting both a true time and a transcript for an interactive case.
//!
//! A short dialogue gives both in one run. A long one starts again on direct pipes, as on a judge,
//! and that run gives the verdict. It is played once more if someone will read its transcript.

use super::{Outcome, Runner, Verdict};
use crate::process::{LongDialogue, Wiring};
use anyhow::Result;

/// The run for the transcript is slower, and must still reach the end.
const REPLAY_TIME_FACTOR: u32 = 5;
const NOT_RECORDED: &str = "a long dialogue is recorded only if it fails, or with `test --show`\n";

/// `play` judges the case once, from a fresh start.
pub fn judge(
    runner: &mut Runner,
    play: impl Fn(&mut Runner) -> Result<Outcome>,
) -> Result<Outcome> {
    let wants_transcript = runner.records_dialogues;
    let mut play_with = |wiring| {
        runner.launcher.wiring = wiring;
        play(runner)
    };
    match play_with(Wiring::RelayedWhileShort) {
        Err(error) if error.is::<LongDialogue>() => {}
        other => return other,
    }
    let mut outcome = play_with(Wiring::Direct)?;
    if outcome.verdict.passes() && !wants_transcript {
        std::fs::write(&*outcome.output, NOT_RECORDED)?;
        return Ok(outcome);
    }
    let time_factor = if outcome.verdict == Verdict::TimeLimit { 1 } else { REPLAY_TIME_FACTOR };
    let replay = play_with(Wiring::Relayed { time_factor })?;
    let ended_alike = replay.verdict == outcome.verdict
        && (replay.message == outcome.message || replay.verdict == Verdict::TimeLimit);
    if !ended_alike {
        let note = "the transcript is of a second run, which ended in another way";
        outcome.message = format!("{}\n{note}", outcome.message).trim_start().into();
    }
    Ok(Outcome { output: replay.output, ..outcome })
}
