//! Stress testing: generate inputs until the judge rejects a run, then make that input small.

mod batch;
mod record;
mod shrink;
mod trial;

pub use trial::{Culprit, Failure, Programs};

use crate::judge::{Rules, Runner, Verdict, pool};
use crate::{files, interrupt};
use anyhow::Result;
use batch::Batches;
use std::collections::hash_map::{Entry, HashMap};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use trial::Recipe;

/// How many more seeds are tried for a smaller failure. For a generator that cannot be replayed
/// this is all the shrinking there is; for ours it is the way out of a local minimum.
const FURTHER_SEEDS: u64 = 2000;

pub struct Run {
    pub programs: Programs,
    pub rules: Rules,
    pub seed: u64,
    pub jobs: usize,
}

pub struct Search {
    /// The inputs judged, the failing one included.
    pub tried: u64,
    pub failure: Option<Failure>,
    /// The number of an input that failed, and then passed when it was tried again.
    pub unrepeated: Option<u64>,
}

impl Run {
    /// Runs with neighbouring seeds share no inputs. 31 bits suit a generator in any language.
    pub fn generator_seed(&self, index: u64) -> u64 {
        let start = self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 33;
        start.wrapping_add(index.wrapping_mul(0x2545_F491)) & 0x7FFF_FFFF
    }

    /// Results are taken in order, so the failure is the same whatever `jobs` is.
    pub fn search(&self, count: u64, duration: Duration, tick: impl Fn(u64)) -> Result<Search> {
        let mut search = Search { tried: 0, failure: None, unrepeated: None };
        let (started, batches) = (Instant::now(), Batches::default());
        let work = |runner: &mut Runner, index| {
            let seed = Recipe::Seed(self.generator_seed(index));
            let input = match batches.take(self, runner, index) {
                Some(ready) => ready,
                None => self.programs.generate(runner, &self.rules, seed, None)?,
            };
            self.programs.judge(runner, &self.rules, input)
        };
        let result = pool::run(self.jobs, count, work, |index, failure| {
            (search.tried, search.failure) = (index + 1, failure);
            tick(search.tried);
            let is_over = search.failure.is_some() || started.elapsed() >= duration;
            Ok(if is_over { Break(()) } else { Continue(()) })
        });
        unless_interrupted(result).map(|()| search)
    }

    /// Replaces `best`, the failure of input number `index`, with ever smaller ones of its kind.
    /// When the time is up, and on Ctrl-C, the best so far stays.
    pub fn shrink(
        &mut self,
        best: &mut Failure,
        index: u64,
        time: Duration,
        tick: impl Fn(&Failure),
    ) -> Result<()> {
        let (limits, started) = (self.rules.limits, Instant::now());
        let message = best.outcome.message.clone();
        if best.outcome.verdict == Verdict::TimeLimit {
            // An input shrunk to just over the limit would pass on some later run.
            self.rules.limits.cpu = limits.cpu.mul_f64(1.5);
            self.rules.limits.wall = limits.wall.max(self.rules.limits.cpu * 2);
        }
        let has_time = || started.elapsed() < time && !interrupt::requested();
        let result = (|| {
            self.shrink_choices(best, index, &has_time, &tick)?;
            match self.try_further_seeds(best, index + 1, &has_time, &tick)? {
                Some(index) => self.shrink_choices(best, index, &has_time, &tick),
                None => Ok(()),
            }
        })();
        self.rules.limits = limits;
        if best.outcome.verdict == Verdict::TimeLimit {
            best.outcome.message = message;
        }
        unless_interrupted(result)
    }

    fn shrink_choices(
        &self,
        best: &mut Failure,
        index: u64,
        has_time: &impl Fn() -> bool,
        tick: &impl Fn(&Failure),
    ) -> Result<()> {
        let (programs, rules, mut runner) = (&self.programs, &self.rules, Runner::new()?);
        let seed = self.generator_seed(index);
        let Some((_, record)) =
            programs.generate_recorded(&mut runner, rules, Recipe::Seed(seed))?
        else {
            return Ok(());
        };
        // Many sequences make the same input, which need not be judged twice.
        let mut fails = HashMap::from([(files::fingerprint(&best.input)?.0, true)]);
        shrink::minimise(record, |choices, current| {
            if !has_time() {
                return Ok(Break(()));
            }
            let made = skip_culprit(programs.generate_recorded(
                &mut runner,
                rules,
                Recipe::Replay(seed, choices),
            ))?;
            let Some((input, record)) = made.filter(|(_, record)| record.is_simpler_than(current))
            else {
                return Ok(Continue(None));
            };
            let print = files::fingerprint(&input)?.0;
            if let Entry::Vacant(unknown) = fails.entry(print) {
                let failure = skip_culprit(programs.judge(&mut runner, rules, input))?;
                let failure = failure.filter(|failure| failure.is_like(best));
                unknown.insert(failure.is_some());
                if let Some(smaller) = failure.filter(|failure| failure.size() <= best.size()) {
                    *best = smaller;
                    tick(best);
                }
            }
            Ok(Continue(fails[&print].then_some(record)))
        })
    }

    /// Returns the number of the input that is now the best, if one was smaller.
    fn try_further_seeds(
        &self,
        best: &mut Failure,
        first: u64,
        has_time: &impl Fn() -> bool,
        tick: &impl Fn(&Failure),
    ) -> Result<Option<u64>> {
        let (size_to_beat, mut found) = (AtomicU64::new(best.size()), None);
        let work = |runner: &mut Runner, offset| {
            let seed = Recipe::Seed(self.generator_seed(first + offset));
            skip_culprit(self.programs.generate(runner, &self.rules, seed, None).and_then(
                |input| match files::size(&input) < size_to_beat.load(Ordering::Relaxed) {
                    true => self.programs.judge(runner, &self.rules, input),
                    false => Ok(None),
                },
            ))
        };
        pool::run(
            self.jobs,
            if has_time() { FURTHER_SEEDS } else { 0 },
            work,
            |offset, failure| {
                if let Some(smaller) = failure.filter(|f| f.size() < best.size() && f.is_like(best))
                {
                    size_to_beat.store(smaller.size(), Ordering::Relaxed);
                    (*best, found) = (smaller, Some(first + offset));
                    tick(best);
                }
                Ok(if has_time() { Continue(()) } else { Break(()) })
            },
        )?;
        Ok(found)
    }
}

/// While shrinking, an input that the generator or the reference cannot handle is just no better.
fn skip_culprit<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if error.is::<Culprit>() { Ok(None) } else { Err(error) })
}

fn unless_interrupted(result: Result<()>) -> Result<()> {
    if interrupt::requested() { Ok(()) } else { result }
}
