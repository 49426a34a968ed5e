//! Judging a block of inputs. The harness may only pass an input: whatever fails there is a
//! suspect, on which usual starts decide.

use super::harness::{Batch, Harness, Reply};
use super::inputs::Inputs;
use super::keep::KeptInputs;
use super::results::{Suspect, Timing};
use super::trial::{Found, Overflow, Tester, Trial};
use crate::engine::judge::Runner;
use crate::engine::judge::compare::Agreement;
use crate::model::problem::config::CompareMode;
use crate::os::files;
use crate::os::text::Hash;
use anyhow::Result;
use std::fs;
use std::ops::RangeInclusive;
use std::time::Duration;

/// The solution gets a usual start on one input of this many, whatever the harness says. That
/// finds the bugs that only a fresh process has.
const USUAL_START_EVERY: u64 = 32;

#[derive(Default)]
pub struct Tally {
    /// One for each input that was tried.
    pub inputs: Vec<Hash>,
    pub passed_in_harness: u64,
    pub slowest: Option<Timing>,
    pub suspects: Vec<Suspect>,
    pub found: Option<Found>,
}

pub struct Blocks<'a> {
    pub tester: &'a Tester,
    pub inputs: &'a Inputs<'a>,
    pub harness: &'a Harness,
    pub kept_inputs: &'a KeptInputs,
    pub is_over: &'a (dyn Fn() -> bool + Sync),
}

/// One input, with what the harness made of it.
struct Screened<'a> {
    number: u64,
    input: &'a [u8],
    reference: Reply,
    solution: Reply,
}

impl Blocks<'_> {
    /// The first input goes through usual starts of all three programs.
    pub fn judge(&self, runner: &mut Runner, numbers: RangeInclusive<u64>) -> Result<Tally> {
        let (mut number, last) = numbers.into_inner();
        let mut tally = Tally::default();
        let input = self.tester.generate(runner, &self.tester.generator_call(number))?;
        tally.inputs.push(files::hash(&input)?);
        self.count(&mut tally, number, self.tester.judge(runner, input)?);
        let is_over = |tally: &Tally| tally.found.is_some() || (self.is_over)();
        while number < last && !is_over(&tally) {
            let inputs = self.inputs.generate(runner, number + 1..=last)?;
            let mut answers = Batch::new(self.harness.reference.as_ref(), &inputs);
            let mut outputs = Batch::new(self.harness.solution.as_ref(), &inputs);
            for input in &inputs {
                number += 1;
                self.tester.check_input(input)?;
                tally.inputs.push(Hash::of(input));
                let (reference, solution) = (answers.next(runner)?, outputs.next(runner)?);
                self.decide(runner, &mut tally, Screened { number, input, reference, solution })?;
                if is_over(&tally) {
                    break;
                }
            }
        }
        Ok(tally)
    }

    fn decide(&self, runner: &mut Runner, tally: &mut Tally, screened: Screened) -> Result<()> {
        let Screened { number, input, reference, solution } = screened;
        let mut suspected = None;
        if matches!(reference, Reply::Failed) {
            suspected = Some(&self.harness.reference);
        }
        let is_harness_answer = matches!(reference, Reply::Printed { .. });
        let answer = match reference {
            Reply::Printed { output, .. } => Some(output),
            _ => self.usual_answer(runner, input)?,
        };

        let mut overflow = Overflow::Unknown;
        let is_doubted = match solution {
            Reply::Printed { output, time }
                if self.agrees(runner, answer.as_deref(), &output)? =>
            {
                // Only a usual start gives a time that can be reported.
                let slowest = tally.slowest.map_or(Duration::ZERO, |timing| timing.cpu);
                if time <= slowest && number % USUAL_START_EVERY != 0 && suspected.is_none() {
                    tally.passed_in_harness += 1;
                    return Ok(());
                }
                overflow = Overflow::RuledOut;
                false
            }
            Reply::Printed { .. } | Reply::Failed => true,
            Reply::NotRun => false,
        };
        if is_doubted {
            suspected = Some(&self.harness.solution);
        }

        let mut trial = self.usual_start(runner, input, answer.as_deref(), overflow)?;
        if trial.fails() && is_harness_answer {
            let true_answer = self.usual_answer(runner, input)?;
            // Otherwise the failure stands. A second run might lose one that depends on chance.
            if true_answer != answer {
                suspected = Some(&self.harness.reference);
                trial = self.usual_start(runner, input, true_answer.as_deref(), overflow)?;
            }
        }
        if let (Some(Some(program)), false) = (suspected, trial.fails())
            && program.retire()
        {
            let input = self.kept_inputs.keep(&format!("suspect-{number}"), input)?;
            tally.suspects.push(Suspect { number, role: program.role, input });
        }
        self.count(tally, number, trial);
        Ok(())
    }

    fn usual_answer(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<Vec<u8>>> {
        if self.tester.programs.reference.is_none() {
            return Ok(None);
        }
        let input = runner.temp_file_with(input)?;
        Ok(self.tester.answer(runner, &input)?.map(|answer| fs::read(&*answer)).transpose()?)
    }

    fn usual_start(
        &self,
        runner: &mut Runner,
        input: &[u8],
        answer: Option<&[u8]>,
        overflow: Overflow,
    ) -> Result<Trial> {
        let input = runner.temp_file_with(input)?;
        let answer = answer.map(|answer| runner.temp_file_with(answer)).transpose()?;
        self.tester.judge_against(runner, input, answer, overflow)
    }

    fn agrees(&self, runner: &mut Runner, answer: Option<&[u8]>, output: &[u8]) -> Result<bool> {
        let comparison = &self.tester.rules.comparison;
        match answer {
            Some(answer) if answer != output && comparison.mode != CompareMode::Any => {
                let (answer, output) =
                    (runner.temp_file_with(answer)?, runner.temp_file_with(output)?);
                Ok(!matches!(comparison.compare(&answer, &output)?, Agreement::Different(_)))
            }
            _ => Ok(true),
        }
    }

    fn count(&self, tally: &mut Tally, number: u64, trial: Trial) {
        Timing::of(number, &trial).replaces(&mut tally.slowest);
        if trial.fails() {
            tally.found = Some(Found { number, call: self.tester.generator_call(number), trial });
        }
    }
}
