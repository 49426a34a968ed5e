//! Making a failing input smaller, while it keeps failing in the same way.

mod passes;
mod record;
#[cfg(test)]
mod tests;

use super::clock::Clock;
use super::inputs::Inputs;
use super::trial::{Found, Tester, Trial};
use super::unless_interrupted;
use crate::engine::event::{Event, Observer, Stage};
use crate::engine::generator::{GeneratorCall, unless_helper_fails};
use crate::engine::judge::{Runner, TempFile, Verdict, pool};
use crate::os::files;
use anyhow::Result;
use ojkit::generate::join;
use record::Record;
use std::collections::hash_map::{Entry, HashMap};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// How many more seeds are tried for a smaller failure. For a generator that cannot be replayed
/// this is all the shrinking there is; for ours it is the way out of a local minimum.
const FURTHER_SEEDS: u64 = 2000;
const SEEDS_IN_A_BATCH: u64 = 250;

/// Replaces the trial in `found` with ever smaller ones. When the time is up, and on Ctrl-C, the
/// best so far stays.
pub fn shrink(
    tester: &mut Tester,
    found: &mut Found,
    time: Duration,
    observer: Observer,
) -> Result<()> {
    let (limits, message) = (tester.rules.limits, found.trial.outcome.message.clone());
    let is_timeout = found.trial.outcome.verdict == Verdict::TimeLimit;
    if is_timeout {
        // An input shrunk to just over the limit would pass on some later run.
        tester.rules.limits.cpu = limits.cpu.mul_f64(1.5);
        tester.rules.limits.wall = limits.wall.max(tester.rules.limits.cpu * 2);
    }
    let clock = Clock::start(time);
    let mut shrinking = Shrinking { tester, best: &mut found.trial, clock: &clock, observer };
    let result = shrinking.run(&found.call, found.number);
    tester.rules.limits = limits;
    if is_timeout {
        found.trial.outcome.message = message;
    }
    unless_interrupted(result)
}

struct Shrinking<'a> {
    tester: &'a Tester,
    best: &'a mut Trial,
    clock: &'a Clock,
    observer: Observer<'a>,
}

impl Shrinking<'_> {
    fn run(&mut self, call: &GeneratorCall, number: u64) -> Result<()> {
        self.announce();
        self.edit_choices(call)?;
        match self.try_further_seeds(number + 1)? {
            Some(smaller) => self.edit_choices(&smaller),
            None => Ok(()),
        }
    }

    fn announce(&mut self) {
        let (verdict, bytes) = (self.best.outcome.verdict, self.best.size());
        (self.observer)(Event::Stage(Stage::Shrinking { verdict, bytes }));
    }

    /// `None` from a generator that fails, or that keeps no record.
    fn generate(
        &self,
        runner: &mut Runner,
        call: GeneratorCall,
    ) -> Result<Option<(TempFile, Record)>> {
        let path = runner.temp_file();
        let made = self.tester.generate(runner, &call.with("OJKIT_RECORD", &*path));
        let Some(input) = unless_helper_fails(made)? else { return Ok(None) };
        let text = std::fs::read_to_string(&*path).unwrap_or_default();
        Ok(Record::parse(&text, files::size(&input)).map(|record| (input, record)))
    }

    fn edit_choices(&mut self, call: &GeneratorCall) -> Result<()> {
        let mut runner = Runner::new()?;
        let Some((_, record)) = self.generate(&mut runner, call.clone())? else {
            return Ok(());
        };
        // Many sequences make the same input, which need not be judged twice.
        let mut fails = HashMap::from([(files::hash(&self.best.input)?, true)]);
        passes::minimise(record, |choices, current| {
            if self.clock.is_over() {
                return Ok(Break(()));
            }
            let choices = runner.temp_file_with(join(choices, " "))?;
            let made = self.generate(&mut runner, call.clone().with("OJKIT_REPLAY", &*choices))?;
            let Some((input, record)) = made.filter(|(_, record)| record.is_simpler_than(current))
            else {
                return Ok(Continue(None));
            };
            let still_fails = match fails.entry(files::hash(&input)?) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(unknown) => *unknown.insert(self.still_fails(&mut runner, input)?),
            };
            Ok(Continue(still_fails.then_some(record)))
        })
    }

    /// If it does, and is no larger, it becomes the best.
    fn still_fails(&mut self, runner: &mut Runner, input: TempFile) -> Result<bool> {
        let trial = unless_helper_fails(self.tester.judge(runner, input))?;
        let Some(trial) = trial.filter(|trial| trial.symptom() == self.best.symptom()) else {
            return Ok(false);
        };
        if trial.size() <= self.best.size() {
            *self.best = trial;
            self.announce();
        }
        Ok(true)
    }

    /// Returns the call that made the best input, if one of these was smaller.
    fn try_further_seeds(&mut self, first: u64) -> Result<Option<GeneratorCall>> {
        if self.clock.is_over() {
            return Ok(None);
        }
        let (tester, clock, symptom) = (self.tester, self.clock, self.best.symptom());
        let (inputs, size_to_beat) = (Inputs::quickest(tester)?, AtomicU64::new(self.best.size()));
        let batch_len = if inputs.come_in_batches() { SEEDS_IN_A_BATCH } else { 1 };
        let smallest_of_batch = |runner: &mut Runner, batch| {
            let (mut number, mut smallest) = (first + batch * batch_len, None);
            let (last, mut size) = (number + batch_len - 1, size_to_beat.load(Ordering::Relaxed));
            while number <= last && !clock.is_over() {
                let Some(made) = unless_helper_fails(inputs.generate(runner, number..=last))?
                else {
                    break;
                };
                for input in made {
                    if (input.len() as u64) < size && !clock.is_over() {
                        let input = runner.temp_file_with(input)?;
                        let trial = unless_helper_fails(tester.judge(runner, input))?;
                        if let Some(trial) = trial.filter(|trial| trial.symptom() == symptom) {
                            size = trial.size();
                            smallest = Some((number, trial));
                        }
                    }
                    number += 1;
                }
            }
            Ok(smallest)
        };
        let mut found = None;
        pool::run(tester.jobs, FURTHER_SEEDS / batch_len, smallest_of_batch, |_, smallest| {
            if let Some((number, trial)) = smallest.filter(|(_, t)| t.size() < self.best.size()) {
                size_to_beat.store(trial.size(), Ordering::Relaxed);
                (*self.best, found) = (trial, Some(tester.generator_call(number)));
                self.announce();
            }
            Ok(if clock.is_over() { Break(()) } else { Continue(()) })
        })?;
        Ok(found)
    }
}
