//! The search for a failing input: first through usual starts, then in blocks through the harness.

use super::block::{Blocks, Tally};
use super::clock::Clock;
use super::harness::Harness;
use super::inputs::Inputs;
use super::keep::KeptInputs;
use super::results::Report;
use super::trial::{Found, Tester};
use super::{Request, unless_interrupted};
use crate::engine::event::Observer;
use crate::engine::judge::{Runner, pool};
use crate::model::workspace::Workspace;
use anyhow::Result;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// Most bugs show within this many inputs, and so before building the harness would pay.
const FIRST_INPUTS: u64 = 100;
const MIN_BLOCK_LEN: u64 = 8;
const MAX_BLOCK_LEN: u64 = 512;
/// A block holds at most what usual starts would get through in this much CPU time.
const BLOCK_TIME: Duration = Duration::from_secs(2);

pub fn search(
    tester: &Tester,
    workspace: &Workspace,
    request: &Request,
    kept_inputs: &KeptInputs,
    report: &mut Report,
    observer: Observer,
) -> Result<Option<Found>> {
    let budget = request.budget();
    let mut search = Search {
        tester,
        kept_inputs,
        clock: Clock::start(budget.duration),
        inputs: Inputs::one_by_one(tester),
        harness: Harness::default(),
        block_len: 1,
        report,
        found: None,
    };
    let mut run = || {
        search.judge(1..=budget.count.min(FIRST_INPUTS), observer)?;
        if search.found.is_some() {
            return Ok(());
        }
        search.report.variety.check()?;
        if budget.count <= FIRST_INPUTS || search.clock.is_over() {
            return Ok(());
        }
        search.speed_up(workspace, observer)?;
        search.judge(FIRST_INPUTS + 1..=budget.count, observer)
    };
    let result = run();
    search.report.elapsed = search.clock.elapsed();
    if let Some(found) = &search.found {
        kept_inputs.announce_failure(found.number, &found.trial, observer);
    }
    unless_interrupted(result).map(|()| search.found)
}

struct Search<'a> {
    tester: &'a Tester,
    kept_inputs: &'a KeptInputs,
    clock: Clock,
    inputs: Inputs<'a>,
    harness: Harness,
    block_len: u64,
    report: &'a mut Report,
    found: Option<Found>,
}

impl Search<'_> {
    /// Builds the harness, unless the programs are so slow that their starts do not matter.
    fn speed_up(&mut self, workspace: &Workspace, observer: Observer) -> Result<()> {
        let tester = self.tester;
        // CPU time, since a busy machine makes starts dearer and the harness worth more.
        let each = *tester.cpu_used.lock().unwrap() / FIRST_INPUTS as u32;
        let block_len = (BLOCK_TIME.div_duration_f64(each) as u64).min(MAX_BLOCK_LEN);
        if block_len < MIN_BLOCK_LEN {
            return Ok(());
        }
        self.inputs = Inputs::quickest(tester)?;
        self.harness = self.clock.paused(|| Harness::build(tester, workspace, observer));
        if self.inputs.come_in_batches() || !self.harness.is_empty() {
            self.block_len = block_len;
        }
        Ok(())
    }

    /// Blocks are taken in order, so the failure is the same whatever `jobs` is.
    fn judge(&mut self, numbers: RangeInclusive<u64>, observer: Observer) -> Result<()> {
        let Search { tester, kept_inputs, ref clock, ref inputs, ref harness, block_len, .. } =
            *self;
        let (first, last) = numbers.into_inner();
        let has_failed = AtomicBool::new(false);
        let is_over = || has_failed.load(Ordering::Relaxed) || clock.is_over();
        let blocks = Blocks { tester, inputs, harness, kept_inputs, is_over: &is_over };
        let work = |runner: &mut Runner, block: u64| {
            let start = first + block * block_len;
            if start > 1 && is_over() {
                return Ok(Tally::default());
            }
            blocks.judge(runner, start..=last.min(start + block_len - 1))
        };
        pool::run(tester.jobs, (last - first) / block_len + 1, work, |_, tally| {
            let report = &mut *self.report;
            report.tried += tally.inputs.len() as u64;
            tally.inputs.iter().for_each(|&input| report.variety.add(input));
            report.passed_in_harness += tally.passed_in_harness;
            report.suspects.extend(tally.suspects);
            if let Some(timing) = tally.slowest {
                timing.replaces(&mut report.slowest);
            }
            observer(report.progress());
            self.found = tally.found;
            has_failed.store(self.found.is_some(), Ordering::Relaxed);
            if self.found.is_some() || tally.inputs.is_empty() {
                return Ok(ControlFlow::Break(()));
            }
            Ok(ControlFlow::Continue(()))
        })
    }
}
