//! One input through usual starts: generating it, getting its answer, and judging the solution.

use super::programs::Programs;
use crate::engine::judge::{Outcome, Rules, Runner, TempFile, Verdict, overflow, panic_place};
use crate::model::problem::cases::Case;
use crate::model::problem::config::{CompareMode, Judging};
use crate::os::files;
use crate::os::process::{Exit, Program, Stdin};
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

/// How the generator is called for one input.
#[derive(Clone)]
pub struct GeneratorCall {
    pub seed: u64,
    /// Those that `ojkit::generate` reads.
    pub variables: Vec<(&'static str, String)>,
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

/// The generator, the reference or the checker failed, so the solution could not be judged.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct HelperFailure {
    message: String,
    pub input: Option<Vec<u8>>,
}

/// `None` for an input that a helper cannot handle, where any other input will do as well.
pub fn unless_helper_fails<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.is::<HelperFailure>() => Ok(None),
        Err(error) => Err(error),
    }
}

pub fn temp_file_with(runner: &mut Runner, content: impl AsRef<[u8]>) -> Result<TempFile> {
    let file = runner.temp_file();
    fs::write(&*file, content).context("cannot write a temporary file")?;
    Ok(file)
}

impl GeneratorCall {
    pub fn with(
        mut self,
        variable: &'static str,
        value: impl AsRef<std::ffi::OsStr>,
    ) -> GeneratorCall {
        self.variables.push((variable, value.as_ref().to_string_lossy().into_owned()));
        self
    }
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
        let seed = call.seed;
        let mut program = self.programs.generator.built.program.clone().arg(seed.to_string());
        for (name, value) in &call.variables {
            program = program.env(name, value);
        }
        let outcome = self.run_helper(runner, program, Stdin::Empty).context("the generator")?;
        output_of(outcome, &format!("the generator failed on the seed {seed}"), None)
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
        let outcome = self.run_helper(runner, program, stdin).context("the reference")?;
        let answer = output_of(outcome, "the reference failed", Some(input))?;
        if let Some((names, folder)) = named_files.zip(folder.as_ref())
            && let Some(written) = names.written_in(folder.path())
        {
            fs::copy(written, &*answer)?;
        }
        Ok(Some(answer))
    }

    pub fn judge(&self, runner: &mut Runner, input: TempFile) -> Result<Trial> {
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
        let (mut runner, case) = (Runner::new()?, case_of(input, answer.as_deref()));
        let again = checked.run(&mut runner, &case)?;
        if overflow::has_new_panic(&again, outcome.verdict, &outcome.execution.stderr) {
            let panic = checked.explain(&mut runner, &case, &again.execution.stderr)?;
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
        let case = case_of(input, answer);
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

    fn run_helper(&self, runner: &mut Runner, program: Program, stdin: Stdin) -> Result<Outcome> {
        let limits = self.rules.helper_limits();
        let (reply, output) = runner.run(program, limits, stdin)?;
        *self.cpu_used.lock().unwrap() += reply.execution.usage.cpu;
        Ok(Outcome::of_run(reply.execution, output, &limits))
    }
}

fn case_of(input: &Path, answer: Option<&Path>) -> Case {
    Case { name: String::new(), input: input.into(), answer: answer.map(Into::into) }
}

/// What a helper printed, or else an error that starts with `blame`.
fn output_of(outcome: Outcome, blame: &str, input: Option<&Path>) -> Result<TempFile> {
    if outcome.verdict == Verdict::Ran {
        return Ok(outcome.output);
    }
    let mut message = format!("{blame}: {}", outcome.message);
    if panic_place(&outcome.message).is_none() {
        message = format!("{message}\n{}", outcome.execution.stderr).trim_end().into();
    }
    Err(HelperFailure { message, input: input.and_then(|path| fs::read(path).ok()) }.into())
}
