//! One input through usual starts: generating it, getting its answer, and judging the solution.

use super::programs::Programs;
use crate::engine::generator::{self, GeneratorCall, HelperFailure, output_of};
use crate::engine::judge::{Outcome, Rules, Runner, TempFile, Verdict, overflow, panic_place};
use crate::model::problem::cases::Case;
use crate::model::problem::config::{CompareMode, Judging};
use crate::os::files;
use crate::os::process::{Exit, Stdin};
use anyhow::{Context, Result};
use std::fs;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

#[derive(Clone, Copy)]
pub enum Overflow {
    Unknown,
    /// The input has passed in the harness, which has the checks.
    RuledOut,
}

/// What every step of a stress run works with.
pub struct Tester {
    pub programs: Programs,
    pub rules: Rules,
    pub seed: u64,
    pub jobs: usize,
    /// By all usual starts so far.
    pub cpu_used: Mutex<Duration>,
}

pub struct Trial {
    pub input: TempFile,
    pub answer: Option<TempFile>,
    pub outcome: Outcome,
}

/// What two failures share if they are likely to be one bug.
#[derive(PartialEq)]
pub struct Symptom {
    verdict: Verdict,
    /// The exit, and the place of a panic.
    crash: Option<(Exit, Option<String>)>,
}

/// A trial that failed, and where its input came from.
pub struct Found {
    /// Inputs count from 1.
    pub number: u64,
    pub call: GeneratorCall,
    pub trial: Trial,
}

impl Trial {
    pub fn size(&self) -> u64 {
        files::size(&self.input)
    }

    pub fn fails(&self) -> bool {
        !self.outcome.verdict.passes()
    }

    pub fn symptom(&self) -> Symptom {
        let (verdict, execution) = (self.outcome.verdict, &self.outcome.execution);
        let place = panic_place(&execution.stderr).map(String::from);
        Symptom {
            verdict,
            crash: (verdict == Verdict::RuntimeError).then_some((execution.exit, place)),
        }
    }
}

impl Tester {
    /// Whether anything can tell a wrong output.
    pub fn checks_outputs(&self) -> bool {
        match self.rules.config.judging() {
            Judging::Interactor | Judging::Checker => true,
            Judging::Comparison(mode) => {
                mode != CompareMode::Any && self.programs.reference.is_some()
            }
        }
    }

    /// Runs with neighbouring seeds share no inputs. 31 bits suit a generator in any language.
    pub fn generator_call(&self, number: u64) -> GeneratorCall {
        let start = self.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 33;
        let seed = start.wrapping_add((number - 1).wrapping_mul(0x2545_F491)) & 0x7FFF_FFFF;
        GeneratorCall { seed, variables: Vec::new() }
    }

    pub fn generate(&self, runner: &mut Runner, call: &GeneratorCall) -> Result<TempFile> {
        let generator = &self.programs.generator.built.program;
        let (input, cpu) = call.run(runner, generator, self.rules.helper_limits())?;
        *self.cpu_used.lock().unwrap() += cpu;
        Ok(input)
    }

    /// Fails if the user's own generator made an input that the description refuses.
    pub fn check_input(&self, input: &[u8]) -> Result<()> {
        generator::check_input(self.programs.description_to_meet.as_ref(), input)
    }

    /// `None` if there is no reference.
    pub fn answer(&self, runner: &mut Runner, input: &Path) -> Result<Option<TempFile>> {
        let Some(reference) = &self.programs.reference else { return Ok(None) };
        let (mut program, stdin) = (reference.built.program.clone(), Stdin::File(input.into()));
        // Where the judge names files, a reference may use those or the streams.
        let named_files = self.rules.named_files.as_ref();
        let folder = named_files.map(|names| names.folder_with(input)).transpose()?;
        if let Some(folder) = &folder {
            program = program.moved_to(folder.path());
        }
        let limits = self.rules.helper_limits();
        let (reply, output) = runner.run(program, limits, stdin).context("the reference")?;
        *self.cpu_used.lock().unwrap() += reply.execution.usage.cpu;
        let outcome = Outcome::of_run(reply.execution, output, &limits);
        let answer = output_of(outcome, "the reference failed", Some(input))?;
        if let Some((names, folder)) = named_files.zip(folder.as_ref())
            && let Some(written) = names.written_in(folder.path())
        {
            fs::copy(written, &*answer)?;
        }
        Ok(Some(answer))
    }

    pub fn judge(&self, runner: &mut Runner, input: TempFile) -> Result<Trial> {
        if self.programs.description_to_meet.is_some() {
            self.check_input(&fs::read(&*input)?)?;
        }
        let answer = self.answer(runner, &input)?;
        self.judge_against(runner, input, answer, Overflow::Unknown)
    }

    pub fn judge_against(
        &self,
        runner: &mut Runner,
        input: TempFile,
        answer: Option<TempFile>,
        overflow: Overflow,
    ) -> Result<Trial> {
        let outcome = self.run_solution(runner, &input, answer.as_deref(), overflow)?;
        Ok(Trial { input, answer, outcome })
    }

    pub fn judge_again(&self, runner: &mut Runner, trial: &Trial) -> Result<Outcome> {
        self.run_solution(runner, &trial.input, trial.answer.as_deref(), Overflow::Unknown)
    }

    /// Finding the line may take a backtrace, which is too slow to do for each trial.
    pub fn name_overflow(&self, trial: &mut Trial) -> Result<()> {
        let Trial { input, answer, outcome } = trial;
        let (Some(checked), None) = (&self.programs.checked, outcome.execution.exceeded) else {
            return Ok(());
        };
        let (mut runner, case) = (Runner::new()?, Case::unnamed(input, answer.as_deref()));
        if let Some(panic) = checked.new_panic(&mut runner, &case, outcome)? {
            outcome.message = format!("{}\nwith overflow checks it {panic}", outcome.message);
        }
        Ok(())
    }

    fn run_solution(
        &self,
        runner: &mut Runner,
        input: &Path,
        answer: Option<&Path>,
        overflow: Overflow,
    ) -> Result<Outcome> {
        let case = Case::unnamed(input, answer);
        let mut outcome =
            runner.judge(&self.programs.solution.built.program, &self.rules, &case)?;
        if let (Some(checked), Overflow::Unknown) = (&self.programs.checked, overflow)
            && outcome.verdict.passes()
        {
            let again = checked.run(runner, &case)?;
            if overflow::has_new_panic(&again, outcome.verdict, &outcome.execution.stderr) {
                (outcome.verdict, outcome.message) = (Verdict::RuntimeError, "it overflows".into());
            }
        }
        *self.cpu_used.lock().unwrap() += outcome.execution.usage.cpu;
        if outcome.verdict == Verdict::JudgeError {
            let input = fs::read(input).ok();
            return Err(HelperFailure { message: outcome.message, input }.into());
        }
        Ok(outcome)
    }
}
